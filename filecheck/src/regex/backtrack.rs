//! Finding the longest match that starts at one position.
//!
//! Once a search has done some work, it remembers each instruction and position that it has been
//! at, and never explores one twice. Only back-references can then make it more than linear in
//! the text, and a budget of steps ends those.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::program::Instruction;
use super::{ByteSet, Look, Program};
use crate::cursor::is_word_byte;

/// The steps that all searches of one input may take together, beyond those that are free.
const STEP_BUDGET: usize = 300_000_000;
/// The steps that are free for each byte that a search gets through.
const FREE_STEPS_PER_BYTE: usize = 40;
/// Remembering costs more than it saves before this many steps.
const STEPS_BEFORE_REMEMBERING: usize = 1000;
/// What remembering one visit costs, in steps.
const VISIT_STEPS: usize = 2;
/// How many choices and visits may be held at a time.
const MAX_HELD: usize = 8_000_000;
const UNSET: usize = usize::MAX;

/// The search was given up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooCostly;

/// What to do when the current path fails.
#[derive(Clone, Copy, Debug)]
enum Retry {
    At {
        next: usize,
        position: usize,
    },
    /// Gives back a byte of a run that now ends at `position`.
    Shorter {
        next: usize,
        shortest: usize,
        position: usize,
    },
    Restore {
        slot: usize,
        value: usize,
    },
    FromEachEnd {
        next: usize,
    },
}

/// The working memory of searches.
#[derive(Debug, Default)]
pub(crate) struct Backtracker {
    retries: Vec<Retry>,
    slots: Vec<usize>,
    best_slots: Vec<usize>,
    ends: Vec<usize>,
    /// For an instruction and 64 positions, those that were visited.
    visited: FxHashMap<(usize, usize), u64>,
    remember_from: usize,
    /// The steps and furthest position of this search.
    steps: usize,
    furthest: usize,
    /// The steps that earlier searches were charged.
    charged: usize,
}

impl Backtracker {
    /// What a group matched in the last successful search.
    pub fn group(&self, group: usize) -> Range<usize> {
        self.best_slots[2 * group]..self.best_slots[2 * group + 1]
    }

    pub(super) fn begin_search(&mut self, program: &Program) {
        self.charged += self.excess();
        (self.steps, self.furthest) = (program.instructions.len(), 0);
        self.slots.clear();
        self.slots.resize(2 * (program.groups + 1) + program.loops, UNSET);
        self.forget();
    }

    fn excess(&self) -> usize {
        self.steps.saturating_sub(FREE_STEPS_PER_BYTE * (self.furthest + 16))
    }

    fn forget(&mut self) {
        self.remember_from = self.steps + STEPS_BEFORE_REMEMBERING;
        if !self.visited.is_empty() {
            self.visited = FxHashMap::default();
        }
    }

    /// The end of the longest match from `start`. The starts of one search must ascend.
    pub(super) fn longest_from(
        &mut self,
        program: &Program,
        text: &[u8],
        start: usize,
    ) -> Result<Option<usize>, TooCostly> {
        if start > self.furthest {
            self.forget();
        }
        self.retries.clear();
        self.ends.clear();
        let mut best = None;
        let mut path = Some((0, start));
        while let Some((next, position)) = path {
            if let Some(end) = self.follow(program, text, next, position)?
                && Some(end) > best
            {
                best = Some(end);
                self.best_slots.clone_from(&self.slots);
                let is_stuck = |&byte: &u8| byte == b'\n' && !program.can_match_newline;
                if !program.is_ambiguous || text.get(end).is_none_or(is_stuck) {
                    break;
                }
            }
            path = self.next_path(program, text);
        }
        Ok(best)
    }

    fn check_budget(&self) -> Result<(), TooCostly> {
        let held = self.retries.len() + self.visited.len() + self.ends.len();
        if self.charged + self.excess() > STEP_BUDGET || held > MAX_HELD {
            return Err(TooCostly);
        }
        Ok(())
    }

    /// Follows one path, to the end of a match or to a failure.
    fn follow(
        &mut self,
        program: &Program,
        text: &[u8],
        mut next: usize,
        mut position: usize,
    ) -> Result<Option<usize>, TooCostly> {
        loop {
            self.steps += 1;
            self.furthest = self.furthest.max(position);
            if self.steps >= self.remember_from {
                self.check_budget()?;
            }
            let here = next;
            next += 1;
            let after = match program.instructions[here] {
                Instruction::Text(ref range) => {
                    self.text(&program.bytes[range.clone()], text, position, program.ignore_case)
                }
                Instruction::Run { ref set, min, max } => {
                    let remembers = self.remembers(program, here);
                    self.run(here, set, min..max, text, position, remembers)
                }
                Instruction::Look(look) => holds(look, text, position).then_some(position),
                Instruction::Save(slot) => Some(self.save(slot, position)),
                Instruction::SameAs(group) => (self.slots.get(2 * group..2 * group + 2))
                    .and_then(|ends| text.get(ends[0]..ends[1]))
                    .and_then(|captured| self.text(captured, text, position, false)),
                Instruction::Fork(other) => {
                    let is_new = !self.remembers(program, here) || self.visit(here, position);
                    self.retries.extend(is_new.then_some(Retry::At { next: other, position }));
                    is_new.then_some(position)
                }
                Instruction::Jump(target) => {
                    next = target;
                    Some(position)
                }
                Instruction::BeginRound(number) => Some(self.save(self.round(number), position)),
                Instruction::EndRound { number, head } => {
                    if self.slots[self.round(number)] != position {
                        next = head;
                    }
                    Some(position)
                }
                Instruction::BeginLongest(after) => {
                    self.retries.push(Retry::FromEachEnd { next: after });
                    Some(position)
                }
                Instruction::EndLongest => {
                    self.ends.push(position);
                    None
                }
                Instruction::Match => return Ok(Some(position)),
            };
            let Some(after) = after else { return Ok(None) };
            position = after;
        }
    }

    fn next_path(&mut self, program: &Program, text: &[u8]) -> Option<(usize, usize)> {
        loop {
            match self.retries.pop()? {
                Retry::At { next, position } => return Some((next, position)),
                Retry::Restore { slot, value } => self.slots[slot] = value,
                Retry::Shorter { next, shortest, position } => {
                    // The run was paid for, so looking back through it is free.
                    let found = match program.first_byte(next) {
                        Some(byte) => memchr::memrchr(byte, &text[shortest..position]),
                        None => Some(position - shortest - 1),
                    };
                    if let Some(length) = found {
                        return Some((next, self.end_run(next, shortest, shortest + length)));
                    }
                }
                Retry::FromEachEnd { next } => {
                    self.ends.sort_unstable();
                    self.ends.dedup();
                    let ends = self.ends.drain(..);
                    self.retries.extend(ends.map(|position| Retry::At { next, position }));
                }
            }
        }
    }

    fn text(&mut self, wanted: &[u8], text: &[u8], start: usize, any_case: bool) -> Option<usize> {
        let found = text.get(start..start + wanted.len())?;
        self.steps += wanted.len() / if any_case { 4 } else { 64 };
        let is_equal = if any_case {
            found.eq_ignore_ascii_case(wanted)
        } else {
            found.first() == wanted.first() && found == wanted
        };
        is_equal.then_some(start + wanted.len())
    }

    fn run(
        &mut self,
        here: usize,
        set: &ByteSet,
        Range { start: min, end: max }: Range<usize>,
        text: &[u8],
        start: usize,
        remembers: bool,
    ) -> Option<usize> {
        let (rest, shortest) = (&text[start..], start + min);
        let is_endless = max == usize::MAX;
        if remembers && !is_endless && min != max && !self.visit(here, start) {
            return None;
        }
        let limit = if remembers && is_endless { min } else { max };
        let mut end = start + set.run_length(&rest[..rest.len().min(limit)]);
        self.steps += (end - start) / 2;
        if end < shortest {
            return None;
        }
        if remembers && is_endless {
            // Every end from a visited one on has been tried already.
            self.visit(here, end).then_some(())?;
            while text.get(end).is_some_and(|&byte| set.contains(byte)) && self.visit(here, end + 1)
            {
                end += 1;
            }
        }
        Some(self.end_run(here + 1, shortest, end))
    }

    fn end_run(&mut self, next: usize, shortest: usize, position: usize) -> usize {
        if position > shortest {
            self.retries.push(Retry::Shorter { next, shortest, position });
        }
        position
    }

    fn save(&mut self, slot: usize, position: usize) -> usize {
        let value = std::mem::replace(&mut self.slots[slot], position);
        self.retries.push(Retry::Restore { slot, value });
        position
    }

    /// The slot of a loop. These come after those of the groups.
    fn round(&self, number: usize) -> usize {
        self.slots.len() - 1 - number
    }

    fn remembers(&self, program: &Program, instruction: usize) -> bool {
        self.steps >= self.remember_from && !program.capture_dependent.contains(&instruction)
    }

    /// Whether this is the first visit.
    fn visit(&mut self, instruction: usize, position: usize) -> bool {
        self.steps += VISIT_STEPS;
        let positions = self.visited.entry((instruction, position / 64)).or_default();
        let before = *positions;
        *positions |= 1 << (position % 64);
        *positions != before
    }
}

/// The ends of `text` count as the ends of a line, as they do for LLVM.
fn holds(look: Look, text: &[u8], position: usize) -> bool {
    let before = position.checked_sub(1).map_or(b'\n', |index| text[index]);
    let after = text.get(position).copied().unwrap_or(b'\n');
    match look {
        Look::LineStart => before == b'\n',
        Look::LineEnd => after == b'\n',
        Look::WordStart => !is_word_byte(before) && is_word_byte(after),
        Look::WordEnd => is_word_byte(before) && !is_word_byte(after),
    }
}
