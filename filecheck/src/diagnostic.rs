//! Messages that point at a place.

use std::fmt;
use std::ops::Range;

use crate::Text;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The run fails.
    Error,
    /// Something went as it should.
    Remark,
    /// More about the message before.
    Note,
}

/// A line of a file, with a place in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The name of the file.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The text of the line.
    pub text: Vec<u8>,
    /// The bytes of `text` that are meant. It may be empty.
    pub marked: Range<usize>,
}

/// One message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What it says.
    pub message: String,
    /// What it points at.
    pub excerpt: Option<Excerpt>,
}

impl Diagnostic {
    pub(crate) fn new(
        severity: Severity,
        message: impl Into<String>,
        text: &Text<'_>,
        span: Range<usize>,
    ) -> Self {
        let line = text.shown_line(span.start);
        let excerpt = Excerpt {
            file: text.name().into(),
            line: text.line_of(span.start),
            marked: span.start - line.start..span.end.min(line.end) - line.start,
            text: text.bytes()[line].to_vec(),
        };
        Self { severity, message: message.into(), excerpt: Some(excerpt) }
    }
}

/// Why a check file or the options cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// What is wrong, and where.
    pub diagnostics: Vec<Diagnostic>,
    /// The status that FileCheck exits with: 2, but for one mistake that LLVM gives 1.
    pub exit_status: i32,
}

impl ParseError {
    pub(crate) fn without_place(message: String) -> Self {
        let diagnostic = Diagnostic { severity: Severity::Error, message, excerpt: None };
        Self { diagnostics: vec![diagnostic], exit_status: 2 }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = crate::render::diagnostics(&self.diagnostics, false);
        formatter.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}

impl std::error::Error for ParseError {}

/// A mistake at a place in the text that is being parsed or evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// What is wrong.
    pub message: String,
    /// Where it is, in the check file or the implicit pattern.
    pub offset: usize,
}

impl Mistake {
    pub(crate) fn at(offset: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), offset }
    }

    pub(crate) fn locate(&self, text: &Text<'_>) -> Diagnostic {
        Diagnostic::new(Severity::Error, &self.message, text, self.offset..self.offset)
    }
}
