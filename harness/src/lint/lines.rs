//! The lines of a test, each with the directive that takes effect in it.

use super::head::{after_colon, before_suffix, is_name_char, split_name};
use super::usage::Usage;
use crate::script::{Keyword, keyword_lines};

pub(super) struct Line<'a> {
    pub text: &'a str,
    pub directive: Option<Directive<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Directive<'a> {
    /// One of lit's, with the rest of the line.
    Script(Keyword, &'a str),
    Check {
        pattern: &'a str,
        is_literal: bool,
    },
    Comment,
}

pub(super) fn read<'a>(text: &'a str, usage: &Usage) -> Vec<Line<'a>> {
    let mut lines: Vec<_> =
        text.lines().map(|text| Line { text, directive: check_in(text, usage) }).collect();
    for (number, keyword, rest) in
        keyword_lines(text).filter(|(_, keyword, _)| *keyword != Keyword::End)
    {
        lines[number - 1].directive = Some(Directive::Script(keyword, rest));
    }
    lines
}

/// FileCheck takes the first directive of a line, wherever it stands.
fn check_in<'a>(line: &'a str, usage: &Usage) -> Option<Directive<'a>> {
    let mut rest = line.contains(':').then_some(line)?;
    loop {
        let (name, after) = split_name(&rest[rest.find(is_name_char)?..]);
        if let Some((pattern, is_literal)) = after_colon(after) {
            if usage.checks.contains(name)
                || before_suffix(name).is_some_and(|prefix| usage.checks.contains(prefix))
            {
                return Some(Directive::Check { pattern, is_literal });
            } else if usage.comments.contains(name) {
                return Some(Directive::Comment);
            }
        }
        rest = after;
    }
}

impl<'a> Line<'a> {
    /// Where `part`, a slice of this line, starts in it.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The comment mark that opens the line, which may be empty, and the text after it.
    pub fn leading(&self) -> (&'a str, &'a str) {
        let text = self.text.trim_start();
        let body = text.trim_start_matches(|c| "#/;*@!%<-".contains(c));
        let mark = &text[..text.len() - body.len()];
        // A single dash opens an item of a list.
        if mark == "-" { ("", text) } else { (mark, body.trim_start()) }
    }

    /// The same for a comment that follows code.
    pub fn trailing(&self) -> Option<(&'a str, &'a str)> {
        let text = self.text.trim_start();
        let after_code = |&(at, _): &(usize, &str)| text[..at].ends_with([' ', '\t']);
        let first = |mark| text.match_indices(mark).find(after_code);
        let (at, mark) = ["#", "//", ";", "/*"].into_iter().filter_map(first).min()?;
        Some((mark, text[at + mark.len()..].trim_start()))
    }
}
