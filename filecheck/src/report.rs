//! What a run found, as data.

use std::ops::Range;

use crate::Mistake;

/// How much a [`Report`] records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Only what went wrong.
    #[default]
    Failures,
    /// Also each match, as `-v` does.
    Matches,
    /// Also absent `CHECK-NOT`s and discarded `CHECK-DAG` matches, as `-vv` does.
    Everything,
}

/// What came of one search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The pattern matched, as it should.
    Found,
    /// A `CHECK-NOT` did not match, as it should not.
    Absent,
    /// A `CHECK-DAG` matched within this earlier match, so the search went on.
    Discarded(Range<usize>),
    /// The pattern did not match.
    Missing,
    /// A `CHECK-NOT` matched.
    Forbidden,
    /// The first match is not on the line that it must be on.
    WrongLine {
        /// Where the match before it ended.
        previous_end: usize,
    },
    /// The pattern could not be looked for, as when it uses an undefined variable.
    Invalid(Vec<Mistake>),
}

impl Outcome {
    /// Whether it fails the run.
    pub fn is_failure(&self) -> bool {
        !matches!(self, Self::Found | Self::Absent | Self::Discarded(_))
    }

    /// Whether the pattern matched, rightly or not.
    pub fn is_match(&self) -> bool {
        !matches!(self, Self::Absent | Self::Missing | Self::Invalid(_))
    }
}

/// A variable that a match defined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The name of the variable.
    pub name: String,
    /// Its text in the input.
    pub span: Range<usize>,
}

/// A variable or an expression that a pattern uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Substitution {
    /// How it is written.
    pub text: String,
    /// What it stood for.
    pub value: Vec<u8>,
}

/// One search for one directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// An index into [`Checks::directives`](crate::Checks::directives).
    pub directive: usize,
    /// Which match of a `CHECK-COUNT` this is, from 1.
    pub round: u32,
    /// What came of it.
    pub outcome: Outcome,
    /// The match, or if there is none, the part of the input that was searched.
    pub span: Range<usize>,
    /// What the pattern's variables stood for.
    pub substitutions: Vec<Substitution>,
    /// What the match defined.
    pub captures: Vec<Capture>,
}

/// The result of running checks on an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// How much was recorded.
    pub detail: Detail,
    /// The searches, in the order that they were made.
    pub events: Vec<Event>,
    /// Whether a pattern was too costly to search for. The run then fails, but proves nothing.
    pub has_given_up: bool,
}

impl Report {
    /// The events that fail the run.
    pub fn failures(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| event.outcome.is_failure())
    }

    /// Whether the input satisfies the checks.
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }
}
