//! Skipping to the places where a match can start.

use std::ops::Range;

use memchr::{memchr, memchr2_iter, memmem, memrchr};

use super::program::{Instruction, Needle};
use super::{Backtracker, Look, Program, TooCostly};

/// Most matches start this close, where comparing is cheaper than preparing a search.
const NEARBY: usize = 16;
/// Alternatives are looked for this far at a time, so that an absent one is not sought to the end.
const STRIDE: usize = 2048;

/// The first place of `needle`, which is not empty, in `text`.
pub(crate) fn find_literal(text: &[u8], needle: &[u8], ignore_case: bool) -> Option<usize> {
    let first = *needle.first()?;
    if ignore_case {
        let is_here = |&start: &usize| {
            let found = text.get(start..start + needle.len());
            found.is_some_and(|found| found.eq_ignore_ascii_case(needle))
        };
        let (lower, upper) = (first.to_ascii_lowercase(), first.to_ascii_uppercase());
        return memchr2_iter(lower, upper, text).find(is_here);
    }
    (0..text.len().min(NEARBY))
        .find(|&start| text[start] == first && text[start..].starts_with(needle))
        .or_else(|| memmem::find(text, needle))
}

impl Program {
    /// The leftmost match in `text`, and of those the longest.
    pub fn find(
        &self,
        text: &[u8],
        backtracker: &mut Backtracker,
    ) -> Result<Option<Range<usize>>, TooCostly> {
        backtracker.begin_search(self);
        // Which needle is rare is not known, so they take turns, and the rare one skips far.
        let mut choices = self.needles.chunk_by(|a, b| a.choice == b.choice).cycle();
        let mut from = 0;
        while from <= text.len() {
            let Some(starts) = self.possible_starts(text, from, choices.next()) else { break };
            from = starts.start;
            while let Some(start) = self.next_start(text, from..starts.end) {
                if let Some(end) = backtracker.longest_from(self, text, start)? {
                    return Ok(Some(start..end));
                }
                from = start + 1;
            }
            from = starts.end;
        }
        Ok(None)
    }

    /// The starts that lead up to the next of these needles. No earlier start can match.
    fn possible_starts(
        &self,
        text: &[u8],
        from: usize,
        needles: Option<&[Needle]>,
    ) -> Option<Range<usize>> {
        let Some(needles) = needles else { return Some(from..text.len() + 1) };
        let found = from + self.find_any(&text[from..], needles)?;
        let newline = (!self.can_match_newline).then(|| memrchr(b'\n', &text[from..found]));
        Some(newline.flatten().map_or(from, |newline| from + newline + 1)..found + 1)
    }

    fn find_any(&self, text: &[u8], needles: &[Needle]) -> Option<usize> {
        if let [needle] = needles {
            return find_literal(text, self.text_of(needle.instruction), self.ignore_case);
        }
        let find_from = |start: usize, needle: &Needle| {
            let needle = self.text_of(needle.instruction);
            let end = text.len().min(start + STRIDE + needle.len() - 1);
            Some(start + find_literal(&text[start..end], needle, self.ignore_case)?)
        };
        (0..text.len())
            .step_by(STRIDE)
            .find_map(|start| needles.iter().filter_map(|needle| find_from(start, needle)).min())
    }

    /// The first of `starts` that the first instruction does not rule out.
    fn next_start(&self, text: &[u8], starts: Range<usize>) -> Option<usize> {
        if starts.is_empty() {
            return None;
        }
        let candidates = &text[starts.start..starts.end.min(text.len())];
        let skipped = match self.first_test(0) {
            Instruction::Text(range) if !self.ignore_case => {
                memchr(self.bytes[range.start], candidates)?
            }
            Instruction::Run { set, min: 1.., .. } => {
                candidates.iter().position(|&byte| set.contains(byte))?
            }
            Instruction::Look(Look::LineStart) if starts.start > 0 => {
                memchr(b'\n', &text[starts.start - 1..starts.end - 1])?
            }
            _ => 0,
        };
        Some(starts.start + skipped)
    }

    /// The first instruction from this one on that can fail or branch.
    fn first_test(&self, instruction: usize) -> &Instruction {
        let mut rest = self.instructions[instruction..].iter();
        rest.find(|next| !matches!(next, Instruction::Save(_))).unwrap_or(&Instruction::Match)
    }

    /// The byte that must come next for the path from this instruction to go on, if there is one.
    pub(super) fn first_byte(&self, instruction: usize) -> Option<u8> {
        let Instruction::Text(range) = self.first_test(instruction) else { return None };
        Some(self.bytes[range.start])
            .filter(|byte| !(self.ignore_case && byte.is_ascii_alphabetic()))
    }
}
