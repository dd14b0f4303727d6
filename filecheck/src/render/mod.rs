//! Turning results into text: LLVM's messages and input dump, or a diff.

mod annotations;
mod diff;
mod diff_line;
mod dump;
mod messages;
mod near_miss;
mod paint;
mod snippet;

use std::cell::OnceCell;

use crate::align::Alignment;
use crate::{Checks, Diagnostic, Event, Report, Text};
pub use dump::{DumpFilter, DumpOptions};
use paint::Painter;

/// Writes each diagnostic with its place, its line and a caret.
pub fn diagnostics(diagnostics: &[Diagnostic], color: bool) -> Vec<u8> {
    let mut painter = Painter::new(color);
    diagnostics.iter().for_each(|diagnostic| snippet::write(&mut painter, diagnostic));
    painter.into_bytes()
}

/// A report, with what is needed to put it into words.
pub struct Explanation<'a> {
    checks: &'a Checks<'a>,
    input: &'a Text<'a>,
    report: &'a Report,
    /// For each event, the place that looks most like what was missing.
    near_misses: OnceCell<Vec<Option<usize>>>,
}

impl<'a> Explanation<'a> {
    /// Prepares to explain `report`, which came from running `checks` on `input`.
    pub fn new(checks: &'a Checks<'a>, input: &'a Text<'a>, report: &'a Report) -> Self {
        Self { checks, input, report, near_misses: OnceCell::new() }
    }

    /// For a failed run, a diff of the checks against the input, with every mismatch.
    pub fn diff(&self, color: bool) -> Vec<u8> {
        let mut alignment = self.checks.align(self.input);
        if alignment.mismatches().next().is_none() {
            alignment = Alignment::of_failures(self.report);
        }
        diff::write(self.checks, self.input, &alignment, color)
    }

    fn events_with_near_misses(&self) -> impl Iterator<Item = (&Event, Option<usize>)> {
        let find = || near_miss::find_all(self.checks, self.input, self.report);
        self.report.events.iter().zip(self.near_misses.get_or_init(find).iter().copied())
    }
}
