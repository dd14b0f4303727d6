//! What differs between a pattern and a line, word by word. Blocks that still match are kept.

use std::ops::Range;

use similar::DiffOp;

use super::walk::Walk;
use super::{Budget, Change, Fate, Row, WordEdit, edits};
use crate::cursor::{is_blank, is_word_byte};
use crate::directive::Meaning;
use crate::{Directive, Kind};

/// With more words than this, a pattern or a line counts as changed throughout.
const MAX_WORDS: usize = 2000;
/// How many words may stand before the match of a block, in a stretch that changed.
const MAX_WORDS_BEFORE_BLOCK: usize = 8;

const ANYTHING: &[u8] = b"{{.*}}";

/// A word or one other character. In a pattern, a word may include blocks.
struct Word {
    span: Range<usize>,
    has_block: bool,
}

#[derive(Default)]
struct Words {
    words: Vec<Word>,
    /// Whether the last word goes on, if a word character comes right after it.
    is_open: bool,
}

impl Words {
    fn add(&mut self, span: Range<usize>, joins: bool, has_block: bool) {
        match self.words.last_mut() {
            Some(last) if self.is_open && joins && last.span.end == span.start => {
                last.span.end = span.end;
                last.has_block |= has_block;
            }
            _ => self.words.push(Word { span, has_block }),
        }
        self.is_open = joins;
    }

    fn add_text(&mut self, text: &[u8], start: usize) {
        for (&byte, offset) in text.iter().zip(start..).filter(|(byte, _)| !is_blank(**byte)) {
            self.add(offset..offset + 1, is_word_byte(byte) || !byte.is_ascii(), false);
        }
    }
}

/// A pattern without the `{{^}}` and `{{$}}` at its ends.
struct Body {
    span: Range<usize>,
    covers_start: bool,
    covers_end: bool,
}

impl<'a> Walk<'a> {
    /// The row for a directive that was meant for `segment`. The inner `None` is for a blank one.
    pub(super) fn compare(&mut self, index: usize, segment: Range<usize>) -> Option<Option<Row>> {
        let directive = &self.checks.directives[index];
        let mut line = Words::default();
        line.add_text(&self.input.bytes()[segment.clone()], segment.start);
        let (Some(first), Some(last)) = (line.words.first(), line.words.last()) else {
            return Some(None);
        };
        if directive.kind == Kind::Empty {
            return Some(None);
        }
        let change = self.unedited_change(directive);
        let body = self.body(directive);
        let pattern = self.pattern_words(directive, &body.span);
        self.budget
            .spend(segment.len() + (pattern.len() * line.words.len()).min(MAX_WORDS.pow(2)) / 8)?;
        let kept = self.kept_words(directive, &pattern, &line.words)?;

        let options = self.checks.options;
        let is_spaced = |is_anchored| {
            options.keeps_outer_blanks() || (is_anchored && !options.match_full_lines)
        };
        let mut span = first.span.start..last.span.end;
        if is_spaced(body.covers_start) {
            span.start = segment.start;
        }
        if is_spaced(body.covers_end) {
            span.end = segment.end;
        }
        if let Some(first) = kept.first().filter(|_| !body.covers_start) {
            let lead = &self.checks.source.bytes()[body.span.start..first.pattern.start];
            span.start = self.start_of_lead(span.start..first.input.start, lead);
        }
        if let Some(last) =
            kept.last().filter(|last| !body.covers_end && last.pattern.end == body.span.end)
        {
            span.end = last.input.end;
        }
        let edits = self.edits_between(&kept, WordEdit { pattern: body.span, input: span.clone() });
        let fate = if edits.is_empty() {
            Fate::Matched
        } else {
            Fate::Changed(Change { edits, ..change })
        };
        Some(Some(Row { directive: index, fate, span }))
    }

    fn body(&self, directive: &Directive<'a>) -> Body {
        let parts = self.checks.parts_of(directive);
        let start =
            parts.first().filter(|part| part.source == b"{{^}}").map(|part| part.source.len());
        let end = parts.last().filter(|part| part.source == b"{{$}}").map(|part| part.source.len());
        let is_full_line = self.checks.options.match_full_lines && !directive.is_literal;
        let span = directive.pattern_start + start.unwrap_or(0)
            ..directive.pattern_start + directive.pattern.len() - end.unwrap_or(0);
        Body {
            span,
            covers_start: is_full_line || start.is_some(),
            covers_end: is_full_line || end.is_some(),
        }
    }

    fn pattern_words(&self, directive: &Directive<'a>, body: &Range<usize>) -> Vec<Word> {
        let mut words = Words::default();
        let parts = self.checks.parts_of(directive);
        if parts.is_empty() {
            words.add_text(directive.pattern, directive.pattern_start);
        }
        for part in parts.iter().filter(|part| body.contains(&part.offset)) {
            match part.meaning {
                Meaning::Text => words.add_text(part.source, part.offset),
                _ => words.add(
                    part.offset..part.offset + part.source.len(),
                    part.source != ANYTHING,
                    true,
                ),
            }
        }
        words.words
    }

    /// The words of the pattern that stay, each with the input that it stands for.
    fn kept_words(
        &mut self,
        directive: &Directive<'a>,
        pattern: &[Word],
        line: &[Word],
    ) -> Option<Vec<WordEdit>> {
        let mut kept = Vec::new();
        if pattern.len().max(line.len()) > MAX_WORDS {
            return Some(kept);
        }
        // No word of the line is empty, so none equals one with a block.
        let keys = |words: &[Word], text: &'a [u8]| -> Vec<&'a [u8]> {
            let key = |word: &Word| if word.has_block { &[] } else { &text[word.span.clone()] };
            words.iter().map(key).collect()
        };
        let (old, new) =
            (keys(pattern, self.checks.source.bytes()), keys(line, self.input.bytes()));
        for operation in edits(&old, &new, None) {
            let (pattern, line) = (&pattern[operation.old_range()], &line[operation.new_range()]);
            match operation {
                DiffOp::Equal { .. } => kept.extend(pattern.iter().zip(line).map(|(old, new)| {
                    WordEdit { pattern: old.span.clone(), input: new.span.clone() }
                })),
                _ => self.keep_blocks(directive, pattern, line, &mut kept)?,
            }
        }
        // What is left of a pattern must not be one that matches anything.
        let source = self.checks.source.bytes();
        if kept.iter().all(|word| source[word.pattern.clone()] == *ANYTHING) {
            kept.clear();
        }
        Some(kept)
    }

    /// Finds a place for each block within a stretch that has no fixed word in common.
    fn keep_blocks(
        &mut self,
        directive: &Directive<'a>,
        pattern: &[Word],
        mut line: &[Word],
        kept: &mut Vec<WordEdit>,
    ) -> Option<()> {
        let mut dropped = 0;
        for (index, word) in pattern.iter().enumerate() {
            // The words that changed before it keep a word each, so that a `.*` cannot hide them.
            let earliest = dropped.min(line.len().saturating_sub(1));
            let starts = (earliest..line.len()).take(if word.has_block {
                MAX_WORDS_BEFORE_BLOCK
            } else {
                0
            });
            let next = pattern.get(index + 1);
            let is_spaced = next.is_some_and(|next| next.span.start > word.span.end);
            let ends = |start: usize| -> Vec<usize> {
                let is_gap = |&end: &usize| {
                    line.get(end + 1).is_none_or(|next| next.span.start > line[end].span.end)
                };
                match next {
                    None => (start..line.len()).rev().collect(),
                    Some(_) => {
                        (start..line.len()).filter(|end| !is_spaced || is_gap(end)).collect()
                    }
                }
            };
            self.budget.spend(starts.len() * line.len() * Budget::SEARCH)?;
            let span = |(start, end): (usize, usize)| line[start].span.start..line[end].span.end;
            let mut places =
                starts.flat_map(|start| ends(start).into_iter().map(move |end| (start, end)));
            dropped += 1;
            if let Some(place) =
                places.find(|&place| self.run.matcher.fits(directive, &word.span, span(place)))
            {
                kept.push(WordEdit { pattern: word.span.clone(), input: span(place) });
                (line, dropped) = (&line[place.1 + 1..], 0);
            }
        }
        Some(())
    }

    /// A pattern that did not start at the start of its line takes only as many words as it had.
    fn start_of_lead(&self, lead: Range<usize>, pattern_lead: &[u8]) -> usize {
        let count =
            pattern_lead.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty()).count();
        let text = self.input.bytes();
        let is_start =
            |&at: &usize| !is_blank(text[at]) && (at == lead.start || is_blank(text[at - 1]));
        lead.clone().rev().filter(is_start).take(count).last().unwrap_or(lead.end)
    }

    /// The stretches of `whole` around the kept words that differ, less the blanks they share.
    fn edits_between(&self, kept: &[WordEdit], whole: WordEdit) -> Vec<WordEdit> {
        let (source, input) = (self.checks.source.bytes(), self.input.bytes());
        let starts = [(whole.pattern.start, whole.input.start)].into_iter();
        let starts = starts.chain(kept.iter().map(|word| (word.pattern.end, word.input.end)));
        let ends = kept.iter().map(|word| (word.pattern.start, word.input.start));
        let ends = ends.chain([(whole.pattern.end, whole.input.end)]);
        let edit = |(start, end): ((usize, usize), (usize, usize))| {
            let (old, new) = (&source[start.0..end.0], &input[start.1..end.1]);
            let is_shared = |(old, new): &(&u8, &u8)| old == new && is_blank(**old);
            let before = old.iter().zip(new).take_while(is_shared).count();
            let after = old[before..]
                .iter()
                .rev()
                .zip(new[before..].iter().rev())
                .take_while(is_shared)
                .count();
            (old != new).then(|| WordEdit {
                pattern: start.0 + before..end.0 - after,
                input: start.1 + before..end.1 - after,
            })
        };
        starts.zip(ends).filter_map(edit).collect()
    }
}
