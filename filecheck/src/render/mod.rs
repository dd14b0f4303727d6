//! Turning results into text: LLVM's messages and input dump.

mod annotations;
mod dump;
mod messages;
mod near_miss;
mod paint;
mod snippet;

use crate::{Checks, Diagnostic, Report, Text};
pub use dump::{DumpFilter, DumpOptions};
use paint::Painter;

/// Writes each diagnostic with its place, its line and a caret.
pub fn diagnostics(diagnostics: &[Diagnostic], color: bool) -> Vec<u8> {
    let mut painter = Painter::new(color);
    diagnostics.iter().for_each(|diagnostic| snippet::write(&mut painter, diagnostic));
    painter.into_bytes()
}

/// A report, with what is needed to put it into LLVM's words.
pub struct Explanation<'a> {
    checks: &'a Checks<'a>,
    input: &'a Text<'a>,
    report: &'a Report,
    /// For each event, the place that looks most like what was missing.
    near_misses: Vec<Option<usize>>,
}

impl<'a> Explanation<'a> {
    /// Prepares to explain `report`, which came from running `checks` on `input`.
    pub fn new(checks: &'a Checks<'a>, input: &'a Text<'a>, report: &'a Report) -> Self {
        Self { checks, input, report, near_misses: near_miss::find_all(checks, input, report) }
    }
}
