//! Lining the directives up with an input that fails them, to find every mismatch.
//!
//! A run stops at its first failure, and cannot tell a changed line from a new one. Here `plan`
//! picks the cheapest set of changed, missing and extra lines, `walk` follows that plan with the
//! real variables, and `words` finds what differs within a line.

mod edits;
mod forbidden;
mod likeness;
mod plan;
mod unordered;
mod walk;
mod words;

use std::ops::Range;

pub use edits::edits;

use crate::{Checks, Event, Mistake, Outcome, Report, Substitution, Text};

/// A piece of a pattern, and what the input has in its place. Either may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordEdit {
    /// A span of the check file.
    pub pattern: Range<usize>,
    /// A span of the input.
    pub input: Range<usize>,
}

/// How a directive differs from the line that it was meant for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// What would make the pattern match, from left to right.
    pub edits: Vec<WordEdit>,
    /// What the pattern's variables stood for.
    pub substitutions: Vec<Substitution>,
    /// Why the pattern could not be looked for, if it could not.
    pub mistakes: Vec<Mistake>,
}

/// What became of a directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It matches the span.
    Matched,
    /// It would match the span after a change.
    Changed(Change),
    /// The input has no line for it. The span is empty.
    Missing(Change),
    /// It is a `CHECK-COUNT` that matches only this many times.
    Miscounted(u32),
    /// The span is a line that stands between it and the match before it.
    ExtraLine,
    /// It is a `CHECK-NOT` that matches the span.
    Forbidden,
}

/// One row of an [`Alignment`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// An index into [`Checks::directives`].
    pub directive: usize,
    /// What became of it.
    pub fate: Fate,
    /// A span of the input.
    pub span: Range<usize>,
}

/// The directives beside the input, in the order of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alignment {
    /// The rows. A `CHECK-NOT` that holds has none.
    pub rows: Vec<Row>,
    /// False if the work ran out before the last directive.
    pub is_complete: bool,
}

impl Alignment {
    /// Just the failures of a run, for when aligning ends before it reaches one.
    pub(crate) fn of_failures(report: &Report) -> Self {
        let row = |event: &Event| {
            let mut change =
                Change { substitutions: event.substitutions.clone(), ..Change::default() };
            if let Outcome::Invalid(mistakes) = &event.outcome {
                change.mistakes.clone_from(mistakes);
            }
            let (fate, span) = match event.outcome {
                Outcome::Forbidden => (Fate::Forbidden, event.span.clone()),
                _ => (Fate::Missing(change), event.span.start..event.span.start),
            };
            Row { directive: event.directive, fate, span }
        };
        Self { rows: report.failures().map(row).collect(), is_complete: false }
    }

    /// The rows that are not plain matches.
    pub fn mismatches(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.fate != Fate::Matched)
    }
}

impl Checks<'_> {
    /// Lines the directives up with `input`, going on after each mismatch.
    pub fn align(&self, input: &Text<'_>) -> Alignment {
        let mut walk = walk::Walk::new(self, input);
        let is_complete = walk.all_blocks().is_some();
        Alignment { rows: walk.rows, is_complete }
    }
}

/// The work that one alignment may do, in cells of its tables. A second or so.
struct Budget(usize);

impl Budget {
    const FULL: Self = Self(50_000_000);
    /// What setting up a search costs, and how many bytes it then gets through for one cell.
    const SEARCH: usize = 8;
    const BYTES_PER_CELL: usize = 32;

    fn spend(&mut self, cells: usize) -> Option<()> {
        self.0 = self.0.checked_sub(cells)?;
        Some(())
    }

    /// Pays for a search of `range` that found this.
    fn searched(&mut self, range: &Range<usize>, found: Option<&Range<usize>>) -> Option<()> {
        let bytes = found.unwrap_or(range).end - range.start;
        self.spend(Self::SEARCH + bytes / Self::BYTES_PER_CELL)
    }
}

/// The end of the last match. Before the first, `line` is 0.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    line: usize,
    offset: usize,
}

impl Place {
    fn at(input: &Text<'_>, offset: usize) -> Self {
        Self { line: input.line_of(offset), offset }
    }
}
