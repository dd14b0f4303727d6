//! One line of a diff, cut to length, with its differing words marked.

use std::ops::Range;

use super::paint::{Painter, ink};

/// How many bytes of a line are shown, and how many of those stand before its first mark.
const MAX_BYTES: usize = 160;
const BYTES_BEFORE_MARK: usize = 60;

/// Where a line is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Both,
    Checks,
    Input,
    Note,
}

pub(super) struct Line<'a> {
    pub side: Side,
    /// What stands between the sign and the text.
    pub margin: String,
    pub text: &'a [u8],
    /// The offset of `text`, which `marked` counts from the same start as.
    pub start: usize,
    pub marked: &'a [Range<usize>],
}

impl Line<'_> {
    /// Marked text is in reverse video, or without colour, has carets under it.
    pub fn write(&self, out: &mut Painter) {
        let (sign, color) = match self.side {
            Side::Both => (" ", ink::PLAIN),
            Side::Checks => ("-", ink::THIN_RED),
            Side::Input => ("+", ink::THIN_GREEN),
            Side::Note => (" ", ink::THIN_CYAN),
        };
        let characters = self.characters();
        let margin = if characters.is_empty() { self.margin.trim_end() } else { &self.margin };
        out.ink(color).text(sign).text(margin);
        let mut carets = String::new();
        for run in characters.chunk_by(|a, b| a.1 == b.1) {
            let (text, is_marked) = (run.iter().map(|pair| pair.0).collect::<String>(), run[0].1);
            match is_marked {
                true => out.ink(ink::REVERSE).text(text).ink(color),
                false => out.text(text),
            };
            carets.extend(run.iter().map(|_| if is_marked { '^' } else { ' ' }));
        }
        out.ink(ink::PLAIN).text("\n");
        if !out.has_color && carets.contains('^') {
            let bar = self.margin.find('|').unwrap_or(0);
            out.repeat(b' ', 1 + bar).text("|").repeat(b' ', self.margin.len() - bar - 1);
            out.text(carets.trim_end()).text("\n");
        }
    }

    /// What to show, and whether each character is marked. Nothing in it can steer a terminal.
    fn characters(&self) -> Vec<(char, bool)> {
        let first_mark =
            self.marked.first().map_or(0, |mark| mark.start.saturating_sub(self.start));
        let latest = self.text.len().saturating_sub(MAX_BYTES);
        let first = first_mark.saturating_sub(BYTES_BEFORE_MARK).min(latest);
        let end = self.text.len().min(first + MAX_BYTES);
        let dots = |is_cut: bool| "...".chars().filter(move |_| is_cut).map(|dot| (dot, false));
        let mut characters: Vec<_> = dots(first > 0).collect();
        let mut offset = self.start + first;
        let mut add = |shown: &mut dyn Iterator<Item = char>, bytes: usize| {
            let is_marked = self.marked.iter().any(|mark| mark.contains(&offset));
            characters.extend(shown.map(|character| (character, is_marked)));
            offset += bytes;
        };
        for chunk in self.text[first..end].utf8_chunks() {
            for character in chunk.valid().chars() {
                match character.is_control() {
                    true => add(&mut character.escape_default(), character.len_utf8()),
                    false => add(&mut std::iter::once(character), character.len_utf8()),
                }
            }
            chunk
                .invalid()
                .iter()
                .for_each(|byte| add(&mut byte.escape_ascii().map(char::from), 1));
        }
        characters.extend(dots(end < self.text.len()));
        characters
    }
}
