//! Finding the directives among the other text of a check file.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use memchr::memmem::Finder;

use crate::cursor::{Cursor, is_word_byte};
use crate::{Kind, Mistake};

/// The part of a directive up to its colon.
pub(super) struct Head<'a> {
    /// An index into the prefixes.
    pub prefix: usize,
    pub start: usize,
    pub kind: Kind,
    pub is_literal: bool,
    /// From the colon to the end of the line.
    pub rest_of_line: Cursor<'a>,
}

pub(super) struct Scanner<'a> {
    text: &'a [u8],
    cursor: Cursor<'a>,
    /// The check prefixes, then the comment prefixes.
    finders: Vec<Finder<'a>>,
    check_prefixes: usize,
    /// The next place of each prefix: the earliest first, and there the longest.
    upcoming: BinaryHeap<(Reverse<usize>, usize, usize)>,
}

pub(super) fn is_prefix_byte(byte: u8) -> bool {
    is_word_byte(byte) || byte == b'-'
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], checks: &[&'a str], comments: &[&'a str]) -> Self {
        let finders: Vec<_> = checks.iter().chain(comments).map(|&p| Finder::new(p)).collect();
        let upcoming = (finders.iter().enumerate())
            .filter_map(|(index, finder)| {
                Some((Reverse(finder.find(text)?), finder.needle().len(), index))
            })
            .collect();
        Self { text, cursor: Cursor::new(text, 0), finders, check_prefixes: checks.len(), upcoming }
    }

    /// How far the text has been read.
    pub fn offset(&self) -> usize {
        self.cursor.offset
    }

    pub fn next_head(&mut self) -> Result<Option<Head<'a>>, Mistake> {
        while let Some((start, prefix)) = self.next_prefix() {
            let name = self.finders[prefix].needle();
            self.cursor.skip(start + name.len() - self.cursor.offset);
            let mut after = self.cursor;
            if start == 0 || !is_prefix_byte(self.text[start - 1]) {
                if prefix >= self.check_prefixes {
                    if after.at(":") {
                        self.rest_of_line();
                        continue;
                    }
                } else if let Some((kind, is_literal)) = suffix(&mut after, name, self.text)? {
                    self.cursor = after;
                    let rest_of_line = self.rest_of_line();
                    return Ok(Some(Head { prefix, start, kind, is_literal, rest_of_line }));
                }
            }
            self.cursor.take_while(is_prefix_byte);
        }
        Ok(None)
    }

    fn next_prefix(&mut self) -> Option<(usize, usize)> {
        loop {
            let mut first = self.upcoming.peek_mut()?;
            let (Reverse(start), _, prefix) = *first;
            if start >= self.cursor.offset {
                return Some((start, prefix));
            }
            match self.finders[prefix].find(self.cursor.rest) {
                Some(distance) => first.0 = Reverse(self.cursor.offset + distance),
                None => drop(std::collections::binary_heap::PeekMut::pop(first)),
            }
        }
    }

    fn rest_of_line(&mut self) -> Cursor<'a> {
        let rest = self.cursor.rest;
        self.cursor.take(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()))
    }
}

/// Reads from the end of a prefix through the colon. `None` if this is no directive.
fn suffix(
    cursor: &mut Cursor<'_>,
    prefix: &[u8],
    text: &[u8],
) -> Result<Option<(Kind, bool)>, Mistake> {
    let start = cursor.offset - prefix.len();
    let has_underscore = cursor.at("_");
    let parsed = if cursor.eat("-") || cursor.eat("_") {
        kind(cursor).map(|kind| kind.zip(kind.and_then(|_| modifiers(cursor))))
    } else {
        Ok(modifiers(cursor).map(|is_literal| (Kind::Plain, is_literal)))
    };
    if has_underscore && parsed != Ok(None) {
        let written = String::from_utf8_lossy(&text[start..cursor.offset]);
        return Err(Mistake::at(start, format!("misspelled directive '{written}'")));
    }
    parsed.map_err(|what| {
        Mistake::at(cursor.offset, format!("{what} on prefix '{}'", prefix.escape_ascii()))
    })
}

fn kind(cursor: &mut Cursor<'_>) -> Result<Option<Kind>, &'static str> {
    if cursor.eat("COUNT-") {
        return count(cursor).map(Some).ok_or("invalid count in -COUNT specification");
    }
    let start = *cursor;
    let Some(kind) = simple_kind(cursor) else { return Ok(None) };
    let mut after = *cursor;
    if after.eat("-")
        && let Some(second) = simple_kind(&mut after)
        && after.at(":")
        && (kind == Kind::Not) != (second == Kind::Not)
        && ![kind, second].contains(&Kind::Label)
    {
        *cursor = start;
        return Err("unsupported -NOT combo");
    }
    Ok(Some(kind))
}

fn simple_kind(cursor: &mut Cursor<'_>) -> Option<Kind> {
    let kind = match cursor.rest {
        [b'N', b'E', ..] => Kind::Next,
        [b'N', ..] => Kind::Not,
        [b'S', ..] => Kind::Same,
        [b'D', ..] => Kind::Dag,
        [b'L', ..] => Kind::Label,
        _ => Kind::Empty,
    };
    cursor.eat(&kind.suffix()[1..]).then_some(kind)
}

fn count(cursor: &mut Cursor<'_>) -> Option<Kind> {
    let mut after = *cursor;
    let is_negative = after.eat("-");
    let digits = after.take_while(|byte| byte.is_ascii_digit());
    let count: i64 = str::from_utf8(digits).ok()?.parse().ok()?;
    *cursor = after;
    let count = i32::try_from(count).ok().filter(|&count| count > 0 && !is_negative)?;
    (cursor.at(":") || cursor.at("{")).then_some(Kind::Count(count.unsigned_abs()))
}

/// Reads `:` or `{LITERAL}:`, and tells which.
fn modifiers(cursor: &mut Cursor<'_>) -> Option<bool> {
    if cursor.eat(":") {
        return Some(false);
    }
    cursor.eat("{").then_some(())?;
    loop {
        cursor.skip_blanks();
        cursor.eat("LITERAL").then_some(())?;
        cursor.skip_blanks();
        if !cursor.eat(",") {
            return cursor.eat("}:").then_some(true);
        }
    }
}
