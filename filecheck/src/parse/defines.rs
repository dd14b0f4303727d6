//! The variables that options define.

use super::Parser;
use super::expression::NumberSyntax;
use super::names::{is_pseudo, read_name};
use crate::cursor::Cursor;
use crate::directive::Values;
use crate::matcher::explain;
use crate::{Mistake, ParseError, Text};

impl<'a> Parser<'a> {
    pub(super) fn defines(&mut self, values: &mut Values<'a>) -> Result<(), ParseError> {
        // Messages point into a made-up file that lists the definitions.
        let mut listing = Vec::new();
        let mut mistakes = Vec::new();
        for (index, define) in self.options.defines.iter().enumerate() {
            listing.extend(format!("Global define #{}: ", index + 1).bytes());
            let written = Cursor::new(define, listing.len());
            listing.extend(define);
            let defined = match written.position(b'=') {
                None => Err(Mistake::at(written.offset, "missing equal sign in global definition")),
                Some(equals) if written.at("#") => {
                    listing.extend(b" (parsed as: [[");
                    let block = Cursor::new(&define[1..], listing.len() + 1);
                    listing
                        .extend([&define[..equals], b":", &define[equals + 1..], b"]])"].concat());
                    self.define_number(block, values)
                }
                Some(equals) => self.define_string(written, equals, values),
            };
            mistakes.extend(defined.err());
            listing.push(b'\n');
        }
        if mistakes.is_empty() {
            return Ok(());
        }
        let listing = Text::verbatim("Global defines", listing);
        let diagnostics = mistakes.iter().map(|mistake| mistake.locate(&listing)).collect();
        Err(ParseError { diagnostics, exit_status: 2 })
    }

    fn define_string(
        &mut self,
        mut define: Cursor<'a>,
        equals: usize,
        values: &mut Values<'a>,
    ) -> Result<(), Mistake> {
        let written = define.take(equals);
        let mut rest = written;
        if is_pseudo(read_name(&mut rest)?) || !rest.is_empty() {
            let name = String::from_utf8_lossy(written.rest);
            let message = format!("invalid name in string variable definition '{name}'");
            return Err(Mistake::at(written.offset, message));
        }
        let id = self.names.define_string(written, 0)?;
        // As in LLVM, the first of two definitions wins.
        slot(&mut values.strings, id).get_or_insert(&define.rest[1..]);
        Ok(())
    }

    fn define_number(&mut self, text: Cursor<'a>, values: &mut Values<'a>) -> Result<(), Mistake> {
        let block = self.number_block(text, NumberSyntax::Option)?;
        let (Some(name), Some(expression)) = (block.name, block.expression) else {
            return Err(Mistake::at(text.offset, "expected NAME=expression"));
        };
        let id = self.names.define_number(name, block.format, None)?;
        let value = expression.evaluate(&values.numbers);
        *slot(&mut values.numbers, id) = Some(value.map_err(|why| explain(&why[0], text.offset))?);
        Ok(())
    }
}

fn slot<T: Clone>(values: &mut Vec<Option<T>>, id: usize) -> &mut Option<T> {
    values.resize(values.len().max(id + 1), None);
    &mut values[id]
}
