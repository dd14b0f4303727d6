//! Splitting a pattern into fixed text, `{{regexes}}` and `[[blocks]]`.

use super::Parser;
use super::expression::NumberSyntax;
use super::names::{is_pseudo, read_name};
use crate::cursor::{Cursor, is_blank};
use crate::directive::{Meaning, NumberBlock, Part, Wanted};
use crate::regex::{MAX_SIZE, Regex, SyntaxError};
use crate::{Kind, Mistake};

pub(super) const STRAY_BRACKET: &str = "missing closing \"]\" for regex variable";

/// The offset of the first `{{` or `[[`.
fn next_block(text: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(b'{', b'[', text).find(|&start| text.get(start + 1) == Some(&text[start]))
}

impl<'a> Parser<'a> {
    /// Appends the parts of a pattern, unless it is fixed text that may match anywhere.
    pub(super) fn pattern(&mut self, mut cursor: Cursor<'a>, kind: Kind) -> Result<(), Mistake> {
        let is_full_line = self.options.match_full_lines && kind != Kind::Not;
        if !is_full_line && next_block(cursor.rest).is_none() {
            return Ok(());
        }
        let first_part = self.parts.len();
        let mut size = 0;
        while !cursor.is_empty() {
            let start = cursor;
            let meaning = if cursor.at("{{") {
                self.regex_block(&mut cursor)?
            } else if cursor.at("[[") && !cursor.at("[[[") {
                let inside = bracketed(&mut cursor)?;
                self.variable_block(inside, first_part)?
            } else {
                let rest = &cursor.rest[1..];
                cursor.skip(1 + next_block(rest).unwrap_or(rest.len()));
                Meaning::Text
            };
            if let Meaning::Regex(id) | Meaning::Define { regex: Some(id), .. } = meaning {
                size += self.regexes[id].size;
                if size > MAX_SIZE {
                    return Err(invalid_regex(start.offset, SyntaxError::TooLarge));
                }
            }
            self.parts.push(Part { source: start.up_to(&cursor), offset: start.offset, meaning });
        }
        Ok(())
    }

    fn regex_block(&mut self, cursor: &mut Cursor<'a>) -> Result<Meaning<'a>, Mistake> {
        let Some(end) = cursor.rest.windows(2).position(|pair| pair == b"}}") else {
            let message = "found start of regex string with no end '}}'";
            return Err(Mistake::at(cursor.offset, message));
        };
        let mut regex = cursor.take(end);
        regex.skip("{{".len());
        cursor.skip("}}".len());
        self.regex(regex.rest, regex.offset).map(Meaning::Regex)
    }

    /// Parses a regex, unless the same one came before.
    fn regex(&mut self, text: &[u8], offset: usize) -> Result<usize, Mistake> {
        if let Some(&id) = self.regex_ids.get(text) {
            return Ok(id);
        }
        let regex = Regex::parse(text, self.options.ignore_case);
        self.regexes.push(regex.map_err(|error| invalid_regex(offset, error))?);
        self.regex_ids.insert(text.to_vec(), self.regexes.len() - 1);
        Ok(self.regexes.len() - 1)
    }

    fn variable_block(
        &mut self,
        mut inside: Cursor<'a>,
        first_part: usize,
    ) -> Result<Meaning<'a>, Mistake> {
        if inside.eat("#") {
            return self.number_part(inside, NumberSyntax::Full);
        }
        let colon = inside.position(b':');
        let before_colon = &inside.rest[..colon.unwrap_or(inside.rest.len())];
        if let Some(blank) = before_colon.iter().position(|&byte| is_blank(byte)) {
            return Err(Mistake::at(inside.offset + blank, "unexpected whitespace"));
        }
        let mut rest = inside;
        let name = read_name(&mut rest)?;
        let invalid = |role| {
            Err(Mistake::at(inside.offset, format!("invalid name in string variable {role}")))
        };
        if colon.is_some() {
            if is_pseudo(name) || !rest.eat(":") {
                return invalid("definition");
            }
            let name = Cursor::new(name, inside.offset);
            let variable = self.names.define_string(name, self.parts.len() + 1)?;
            let regex = (!rest.is_empty()).then(|| self.regex(rest.rest, rest.offset));
            return Ok(Meaning::Define { variable, regex: regex.transpose()? });
        }
        if is_pseudo(name) {
            return self.number_part(inside, NumberSyntax::LineOffset);
        }
        if !rest.is_empty() {
            return invalid("use");
        }
        let known = self.names.string(name);
        let is_defined_here = known.defined_by > Some(first_part);
        Ok(if is_defined_here { Meaning::UseAgain(known.id) } else { Meaning::Use(known.id) })
    }

    fn number_part(
        &mut self,
        inside: Cursor<'a>,
        syntax: NumberSyntax,
    ) -> Result<Meaning<'a>, Mistake> {
        let block = self.number_block(inside, syntax)?;
        let defines = (block.name)
            .map(|name| self.names.define_number(name, block.format, self.line))
            .transpose()?;
        let wanted = match block.expression {
            Some(expression) => Wanted::ValueOf(expression),
            None => Wanted::Any(self.regex(block.format.regex().as_bytes(), inside.offset)?),
        };
        let (text, offset, format) = (inside.rest, inside.offset, block.format);
        Ok(Meaning::Number(Box::new(NumberBlock { text, offset, format, defines, wanted })))
    }
}

fn invalid_regex(offset: usize, error: SyntaxError) -> Mistake {
    Mistake::at(offset, format!("invalid regex: {error}"))
}

/// Steps over `[[...]]`, and returns the inside, which may have brackets and escapes of its own.
fn bracketed<'a>(cursor: &mut Cursor<'a>) -> Result<Cursor<'a>, Mistake> {
    let start = cursor.offset;
    cursor.skip("[[".len());
    let (mut end, mut depth) = (*cursor, 0_usize);
    while depth > 0 || !end.at("]]") {
        match end.next_byte() {
            None => return Err(Mistake::at(start, "Invalid substitution block, no ]] found")),
            Some(b'\\') => _ = end.next_byte(),
            Some(b'[') => depth += 1,
            Some(b']') if depth == 0 => return Err(Mistake::at(end.offset - 1, STRAY_BRACKET)),
            Some(b']') => depth -= 1,
            Some(_) => {}
        }
    }
    let inside = cursor.take(end.offset - cursor.offset);
    cursor.skip("]]".len());
    Ok(inside)
}
