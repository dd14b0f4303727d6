//! `CHECK-NOT` in an alignment. What a changed or new line would hide from one still counts.

use std::ops::Range;

use super::walk::Walk;
use super::{Fate, Row};
use crate::matcher::Matcher;
use crate::{Checks, Kind};

/// How many matches of one `CHECK-NOT` are reported from one gap.
const MAX_MATCHES: usize = 20;

/// The `CHECK-NOT`s that apply at the current place.
pub(super) struct Guard<'a> {
    checks: &'a Checks<'a>,
    active: Vec<usize>,
    /// The last row, if it is a change. Its new words reach into the gap after it.
    last_change: Option<Row>,
    /// Searches the check file, for what a pattern said before its change.
    in_checks: Matcher<'a>,
}

impl<'a> Guard<'a> {
    pub fn new(checks: &'a Checks<'a>) -> Self {
        let in_checks = Matcher::new(checks, checks.source.bytes());
        Self { checks, active: checks.implicit().collect(), last_change: None, in_checks }
    }

    pub fn add(&mut self, index: usize) {
        self.active.push(index);
    }

    /// Moves past a row. One whose whole pattern changed may be a wrong guess, and ends no range.
    pub fn pass(&mut self, row: &Row) {
        let directive = &self.checks.directives[row.directive];
        let is_guess = matches!(&row.fate, Fate::Changed(change)
            if directive.kind == Kind::Plain
                && change.edits.iter().any(|edit| edit.pattern.len() == directive.pattern.len()));
        let implicit = self.checks.implicit();
        self.active.retain(|index| is_guess && !implicit.contains(index));
        self.active.splice(0..0, implicit);
        self.last_change = matches!(row.fate, Fate::Changed(_)).then(|| row.clone());
    }

    /// As in LLVM, implicit patterns do not apply right after a DAG group.
    pub fn pass_dag_group(&mut self) {
        self.active.clear();
    }

    /// Whether the pattern of `directive` already spells out what `not` forbids.
    fn is_expected(&mut self, not: usize, directive: usize) -> bool {
        let (not, directive) = (&self.checks.directives[not], &self.checks.directives[directive]);
        let pattern = directive.pattern_start..directive.pattern_start + directive.pattern.len();
        let _ = self.in_checks.compile(not, true);
        matches!(self.in_checks.find_compiled(not, pattern), Ok(Some(_)))
    }
}

impl Walk<'_> {
    pub(super) fn check_gap(&mut self, gap: Range<usize>) -> Option<()> {
        let last_change = self.guard.last_change.take();
        for not in self.guard.active.clone() {
            if let Some(row) = last_change.as_ref().filter(|row| row.directive < not) {
                self.check_edits(not, row)?;
            }
            self.report_matches(not, gap.clone(), |_| true)?;
        }
        Some(())
    }

    pub(super) fn check_new_words(&mut self, row: &Row) -> Option<()> {
        self.guard.active.clone().into_iter().try_for_each(|not| self.check_edits(not, row))
    }

    fn check_edits(&mut self, not: usize, row: &Row) -> Option<()> {
        let Fate::Changed(change) = &row.fate else { return Some(()) };
        if self.guard.is_expected(not, row.directive) {
            return Some(());
        }
        self.report_matches(not, row.span.clone(), |found| {
            change
                .edits
                .iter()
                .any(|edit| edit.input.start < found.end && found.start < edit.input.end)
        })
    }

    /// Adds a row for each match in `range` that `counts`, and one at most for a line.
    fn report_matches(
        &mut self,
        not: usize,
        mut range: Range<usize>,
        counts: impl Fn(&Range<usize>) -> bool,
    ) -> Option<()> {
        for _ in 0..MAX_MATCHES {
            let Some(span) = self.find_within(&self.checks.directives[not], range.clone())? else {
                break;
            };
            range.start = span.end.max(span.start + 1);
            if counts(&span) {
                range.start = self.input.line_span(self.input.line_of(span.end)).end + 1;
                self.rows.push(Row { directive: not, fate: Fate::Forbidden, span });
            }
            if range.is_empty() {
                break;
            }
        }
        Some(())
    }
}
