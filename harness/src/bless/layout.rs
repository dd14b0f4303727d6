//! The lines of a file as they are written, and how a check line is laid out.

use std::ops::Range;

use objlit_filecheck::Text;

const TAB_WIDTH: usize = 8;

pub(super) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// A line as it is in its file, before FileCheck merges its blanks.
#[derive(Clone, Copy)]
pub(super) struct RawLine<'a> {
    pub text: &'a [u8],
    /// LF, CRLF, or nothing.
    pub ending: &'a [u8],
}

pub(super) fn raw_lines(text: &[u8]) -> Vec<RawLine<'_>> {
    let split = |whole| {
        let whole: &[u8] = whole;
        let text = whole.strip_suffix(b"\r\n").or(whole.strip_suffix(b"\n")).unwrap_or(whole);
        RawLine { text, ending: &whole[text.len()..] }
    };
    text.split_inclusive(|&byte| byte == b'\n').map(split).collect()
}

impl RawLine<'_> {
    /// Where `span` of the `prepared` text is in this, its line number `line`.
    pub fn columns(&self, prepared: &Text<'_>, line: usize, span: &Range<usize>) -> Range<usize> {
        let whole = prepared.line_span(line);
        let is_verbatim = whole.len() == self.text.len();
        let is_kept = |&at: &usize| {
            is_verbatim || at == 0 || !(is_blank(self.text[at]) && is_blank(self.text[at - 1]))
        };
        let column = |offset: usize| {
            (0..self.text.len())
                .filter(is_kept)
                .nth(offset.saturating_sub(whole.start))
                .unwrap_or(self.text.len())
        };
        column(span.start)..column(span.end)
    }

    pub fn indentation(&self) -> &[u8] {
        &self.text[..self.text.iter().take_while(|&&byte| is_blank(byte)).count()]
    }
}

/// Parts what precedes a directive into code, as in `ret ; CHECK:`, and the start of the comment.
pub(super) fn split_leader(before: &[u8]) -> (&[u8], &[u8]) {
    let trimmed = before.trim_ascii_end();
    let marks = trimmed.iter().rev().take_while(|byte| byte.is_ascii_punctuation()).count();
    let code = &trimmed[..trimmed.len() - marks];
    if marks == 0 || !code.iter().any(u8::is_ascii_alphanumeric) {
        return (&[], before);
    }
    (code.trim_ascii_end(), &before[code.len()..])
}

/// The column after `text`.
pub(super) fn width(text: &[u8]) -> usize {
    let step = |column: usize, &byte| {
        column + if byte == b'\t' { TAB_WIDTH - column % TAB_WIDTH } else { 1 }
    };
    text.iter().fold(0, step)
}

/// Pads `line` with one space or more, up to `column`.
pub(super) fn pad(line: &mut Vec<u8>, column: usize) {
    line.resize(line.len() + column.saturating_sub(width(line)).max(1), b' ');
}
