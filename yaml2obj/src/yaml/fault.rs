//! A mistake at a place in the text.

use std::ops::Range;

use crate::error::{Diagnostic, Place};

/// The result of reading a value. The fault is boxed, as nearly every read succeeds.
pub(crate) type Read<T> = Result<T, Box<Fault>>;

/// A mistake in a description, and perhaps how to mend it.
#[derive(Debug)]
pub(crate) struct Fault {
    span: Range<usize>,
    message: String,
    note: Option<(Range<usize>, String)>,
}

impl Fault {
    #[cold]
    pub(crate) fn new(span: Range<usize>, message: String) -> Box<Self> {
        Box::new(Self { span, message, note: None })
    }

    pub(crate) fn with_note(mut self: Box<Self>, span: Range<usize>, note: String) -> Box<Self> {
        self.note = Some((span, note));
        self
    }

    /// Adds the valid spelling that is nearest to `word`.
    pub(crate) fn suggesting<'a>(
        self: Box<Self>,
        word: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Box<Self> {
        let span = self.span.clone();
        match nearest(word, valid) {
            Some(name) => self.with_note(span, format!("did you mean '{name}'?")),
            None => self,
        }
    }

    /// Turns byte offsets into lines and columns of `text`.
    pub(crate) fn locate(self, text: &str) -> Diagnostic {
        Diagnostic {
            place: Place::of(self.span, text),
            message: self.message,
            note: self.note.map(|(span, note)| (Place::of(span, text), note)),
        }
    }
}

/// The candidate with the fewest edits from `word`, whatever the case.
pub(super) fn nearest<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // No name is this long, and the distance takes quadratic time.
    let word: String = word.chars().take(100).collect();
    valid.into_iter().min_by_key(|name| distance(&word, name))
}

pub(super) fn distance(left: &str, right: &str) -> usize {
    strsim::osa_distance(&left.to_ascii_lowercase(), &right.to_ascii_lowercase())
}
