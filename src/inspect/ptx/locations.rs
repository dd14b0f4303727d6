//! `.file` and `.loc` directives.

use super::lexer::{Token, unescape};
use super::parser::{Parsed, Parser};
use super::{Position, Row, SourceFile};

const COMMA: Token<'static> = Token::Mark(b',');

impl Parser<'_> {
    pub(super) fn source_file(&mut self, line: usize) -> Parsed<()> {
        if self.address.is_some() {
            self.invalid(line, ".file is only legal outside a function".into());
        }
        let number = self.unsigned("a file number")?;
        let mut name = self.text().ok_or("a file name in quotes")?;
        // Some compilers write the folder and the name apart.
        if let Some(last) = self.text() {
            name = if last.starts_with('/') { last } else { format!("{name}/{last}") };
        }
        let mut optional =
            |what| if self.lexer.accept(COMMA) { self.unsigned(what) } else { Ok(0) };
        let (timestamp, size) = (optional("a timestamp")?, optional("a size")?);
        self.ptx.files.push(SourceFile { number, name, timestamp, size });
        Ok(())
    }

    pub(super) fn location(&mut self, ptx_line: usize) -> Parsed<()> {
        let position = self.position()?;
        let (mut function_name, mut inlined_at) = (None, None);
        while self.lexer.accept(COMMA) {
            match self.lexer.next() {
                Token::Word("function_name") => function_name = Some(self.symbolic()?),
                Token::Word("inlined_at") => inlined_at = Some(self.position()?),
                _ => return Err("function_name or inlined_at"),
            }
        }
        match self.address.zip(self.ptx.functions.last_mut()) {
            Some((address, function)) => {
                function.rows.push(Row {
                    address,
                    position,
                    function_name,
                    function_name_offset: None,
                    inlined_at,
                    ptx_line,
                });
            }
            None => self.invalid(ptx_line, ".loc is only legal inside a function".into()),
        }
        Ok(())
    }

    fn position(&mut self) -> Parsed<Position> {
        Ok(Position {
            file: self.unsigned("a file number")?,
            line: self.unsigned("a line")?,
            column: self.unsigned("a column")?,
        })
    }

    fn unsigned(&mut self, what: &'static str) -> Parsed<u64> {
        self.number().and_then(|number| number.try_into().ok()).ok_or(what)
    }

    fn text(&mut self) -> Option<String> {
        let Token::Text(text) = self.lexer.peek() else { return None };
        self.lexer.next();
        Some(unescape(text))
    }
}
