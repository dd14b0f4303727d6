//! `.section` blocks and their data directives.

use super::lexer::{Token, data_size, number};
use super::parser::{Parsed, Parser};
use super::{Reference, Section, Symbolic};

impl<'a> Parser<'a> {
    pub(super) fn section(&mut self) -> Parsed<()> {
        let Token::Word(name) = self.lexer.next() else { return Err("a section's name") };
        let open_line = self.lexer.line();
        if !self.lexer.accept(Token::Mark(b'{')) {
            return Err("'{'");
        }
        let index = *self.section_indices.entry(name).or_insert(self.ptx.sections.len());
        if index == self.ptx.sections.len() {
            self.ptx.sections.push(Section { name, ..Section::default() });
        }
        let mut section = std::mem::take(&mut self.ptx.sections[index]);
        while !self.lexer.accept(Token::Mark(b'}')) {
            if let Token::End
            | Token::Word(".section" | ".entry" | ".func" | ".visible" | ".file") =
                self.lexer.peek()
            {
                self.never_closed(open_line);
                break;
            }
            self.section_item(&mut section);
        }
        self.ptx.sections[index] = section;
        Ok(())
    }

    fn section_item(&mut self, section: &mut Section<'a>) {
        let line = self.lexer.line();
        match self.lexer.next() {
            Token::Word(directive) if let Some(size) = data_size(directive) => {
                section.lines.push((section.bytes.len(), line));
                if let Err(expected) = self.values(section, size) {
                    self.skip_malformed(directive, expected, line);
                }
            }
            Token::Word(label) if self.lexer.accept(Token::Mark(b':')) => {
                section.labels.push((label, section.bytes.len()));
            }
            Token::Mark(b';') => {}
            _ => self.skip_malformed(section.name, "a label, .b8, .b16, .b32 or .b64", line),
        }
    }

    fn values(&mut self, section: &mut Section<'a>, size: usize) -> Parsed<()> {
        loop {
            let (line, offset) = (self.lexer.line(), section.bytes.len());
            section.bytes.resize(offset + size, 0);
            if let Some(value) = self.signed_number()? {
                self.store(value, &mut section.bytes[offset..], line);
            } else {
                let value = self.symbolic()?;
                if size < 4 {
                    self.lost(
                        line,
                        format!(
                            "'{value}' is too wide for .b{}: a label needs .b32 or .b64",
                            size * 8
                        ),
                    );
                } else {
                    section.references.push(Reference { offset, size, value, resolved: None });
                }
            }
            if !self.lexer.accept(Token::Mark(b',')) {
                return Ok(());
            }
        }
    }

    /// Writes `value`, which must fit in `place` either signed or unsigned.
    pub(super) fn store(&mut self, value: i128, place: &mut [u8], line: usize) {
        let bits = place.len() * 8;
        if !(-(1 << (bits - 1))..1 << bits).contains(&value) {
            self.lost(line, format!("the value {value} is too wide for .b{bits}"));
        }
        place.copy_from_slice(&value.to_le_bytes()[..place.len()]);
    }

    pub(super) fn symbolic(&mut self) -> Parsed<Symbolic<'a>> {
        let mut value =
            Symbolic { label: self.name().ok_or("a number or a label")?, minus: None, addend: 0 };
        loop {
            let sign = match self.lexer.peek() {
                Token::Mark(b'+') => 1,
                Token::Mark(b'-') => -1,
                _ => return Ok(value),
            };
            self.lexer.next();
            if let Some(number) = self.signed_number()? {
                let sum = (sign * number).saturating_add(value.addend.into());
                value.addend = sum.try_into().map_err(|_| "an offset of at most 64 bits")?;
            } else if sign < 0 && value.minus.is_none() {
                value.minus = Some(self.name().ok_or("a number or a label after '-'")?);
            } else {
                return Err("a number after the sign");
            }
        }
    }

    fn name(&mut self) -> Option<&'a str> {
        let is_name = |word: &str| {
            data_size(word).is_none() && !word.starts_with(|c: char| c.is_ascii_digit())
        };
        let Token::Word(word) = self.lexer.peek() else { return None };
        (is_name(word) && self.lexer.accept(Token::Word(word))).then_some(word)
    }

    fn signed_number(&mut self) -> Parsed<Option<i128>> {
        if self.lexer.accept(Token::Mark(b'-')) {
            return Ok(Some(-self.number().ok_or("a number after '-'")?));
        }
        Ok(self.number())
    }

    pub(super) fn number(&mut self) -> Option<i128> {
        let Token::Word(word) = self.lexer.peek() else { return None };
        number(word).inspect(|_| _ = self.lexer.next())
    }
}
