//! Turning output into a pattern that means just that text, to FileCheck and to the runner.

use std::ops::Range;

use objlit_filecheck::Options;

use super::call::Check;
use super::paths::Places;
use crate::script::{Keyword, TestPaths};

/// One byte of a pattern that is being put together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Byte {
    /// Of the old pattern, or of a block that stands for a path.
    Syntax(u8),
    /// Of the output.
    Text(u8),
}

impl Byte {
    fn value(self) -> u8 {
        let (Self::Syntax(value) | Self::Text(value)) = self;
        value
    }
}

/// What one test's patterns must not spell out.
pub(super) struct Escaper {
    places: Places,
    prefixes: Vec<String>,
}

impl Escaper {
    pub fn new(paths: &TestPaths, checks: &[Check<'_>]) -> Self {
        let used = checks.iter().flat_map(|check| check.options.effective_check_prefixes());
        let mut prefixes: Vec<_> = used.chain(["CHECK"]).map(String::from).collect();
        prefixes.sort_unstable();
        prefixes.dedup();
        Self { places: Places::new(paths), prefixes }
    }

    /// The length of the directive that starts at `text[at]`, if one does.
    fn directive_at(&self, text: &[u8], at: usize) -> Option<usize> {
        let (before, rest) = text.split_at(at);
        let keyword = Keyword::ALL
            .map(Keyword::spelling)
            .into_iter()
            .find(|word| rest.starts_with(word.as_bytes()));
        let starts_word =
            before.last().is_none_or(|last| !last.is_ascii_alphanumeric() && !b"-_".contains(last));
        let is_prefix = |prefix: &&String| {
            starts_word
                && matches!(
                    rest.strip_prefix(prefix.as_bytes()),
                    Some([b':' | b'-' | b'_' | b'{', ..])
                )
        };
        keyword.map(str::len).or_else(|| Some(self.prefixes.iter().find(is_prefix)?.len() + 1))
    }
}

/// A pattern, from pieces of an old one and pieces of output.
pub(super) struct Pattern<'a> {
    escaper: &'a Escaper,
    options: &'a Options,
    bytes: Vec<Byte>,
}

impl<'a> Pattern<'a> {
    pub fn new(escaper: &'a Escaper, options: &'a Options) -> Self {
        Self { escaper, options, bytes: Vec::new() }
    }

    pub fn add_syntax(&mut self, text: &[u8]) {
        self.bytes.extend(text.iter().copied().map(Byte::Syntax));
    }

    pub fn add_text(&mut self, text: &[u8]) {
        for chunk in text.utf8_chunks() {
            for character in chunk.valid().chars() {
                let encoded = &mut [0; 4];
                let encoded = character.encode_utf8(encoded).as_bytes();
                if (character.is_control() && character != '\t')
                    || character == char::REPLACEMENT_CHARACTER
                {
                    self.add_any(encoded.len());
                } else {
                    self.bytes.extend(encoded.iter().copied().map(Byte::Text));
                }
            }
            self.add_any(chunk.invalid().len());
        }
    }

    /// Stands in for bytes that do not belong in a text file.
    fn add_any(&mut self, count: usize) {
        if count > 0 {
            self.add_syntax(&[b"{{", &b".".repeat(count)[..], b"}}"].concat());
        }
    }

    /// Adds a part of a line of output, with a block for each path in it.
    pub fn add_output(&mut self, line: &[u8], Range { mut start, end }: Range<usize>) {
        for path in self.escaper.places.find(line, self.options) {
            let span = path.span.start.max(start)..path.span.end.min(end);
            if span.is_empty() {
                continue;
            }
            self.add_text(&line[start..span.start]);
            match path.variable.filter(|_| span == path.span) {
                Some(name) => self.add_syntax(&[b"[[", name, b"]]"].concat()),
                // With no text beside it, `.*` would match at the end of the line before.
                None if line.trim_ascii().len() == span.len() => self.add_syntax(b"{{.+}}"),
                None => self.add_syntax(b"{{.*}}"),
            }
            start = span.end;
        }
        self.add_text(&line[start..end]);
    }

    /// Spells out the new blanks at the end, which FileCheck would trim.
    pub fn protect_end(&mut self) {
        let is_new_blank = |byte: &&Byte| matches!(byte, Byte::Text(b' ' | b'\t'));
        let blanks = self.bytes.iter().rev().take_while(is_new_blank).count();
        if blanks > 0 && !self.options.keeps_outer_blanks() {
            self.bytes.truncate(self.bytes.len() - blanks);
            self.add_syntax(b"{{[[:blank:]]+}}");
        }
    }

    fn values(&self) -> Vec<u8> {
        self.bytes.iter().map(|byte| byte.value()).collect()
    }

    /// The pattern for a `{LITERAL}` directive, if it needs no block.
    pub fn literal(&self) -> Option<Vec<u8>> {
        let text = self.values();
        let is_plain = |at| {
            matches!(self.bytes[at], Byte::Text(_))
                && self.escaper.directive_at(&text, at).is_none()
        };
        (0..text.len()).all(is_plain).then_some(text)
    }

    pub fn finish(&self) -> Vec<u8> {
        let text = self.values();
        let is_new = |at: usize| matches!(self.bytes.get(at), Some(Byte::Text(_)));
        let mut is_wrapped = vec![false; text.len() + 1];
        for at in (0..text.len()).rev() {
            if let Some(length) = self.escaper.directive_at(&text, at) {
                (at..at + length)
                    .find(|&at| is_new(at))
                    .into_iter()
                    .for_each(|at| is_wrapped[at] = true);
            }
        }
        for at in (0..text.len()).rev() {
            let next = if is_wrapped[at + 1] { Some(b'{') } else { text.get(at + 1).copied() };
            let is_doubled = b"{[".contains(&text[at]) && next == Some(text[at]);
            // Old text that ends in one bracket is no block, even if new text or a block follows.
            let is_single = at == 0 || text[at - 1] != text[at];
            let starts_block = text.get(at + 2) == Some(&text[at]) && text[at] == b'{';
            is_wrapped[at] |=
                is_doubled && (is_new(at) || is_new(at + 1) || (is_single && starts_block));
        }
        let mut pattern = Vec::with_capacity(text.len());
        for (byte, is_wrapped) in text.into_iter().zip(is_wrapped) {
            match (is_wrapped, byte) {
                (false, _) => pattern.push(byte),
                (true, b'{' | b'[' | b'.') => pattern.extend([b'{', b'{', b'\\', byte, b'}', b'}']),
                (true, _) => pattern.extend([b'{', b'{', byte, b'}', b'}']),
            }
        }
        pattern
    }
}
