//! Aligning what a table of lines cannot: `CHECK-DAG` groups and `CHECK-COUNT`s.

use std::ops::Range;

use super::likeness::Fingerprint;
use super::walk::Walk;
use super::{Fate, Place, Row};
use crate::taken::Taken;
use crate::{Directive, Kind};

impl<'a> Walk<'a> {
    pub(super) fn counted(&mut self, index: usize, count: u32) -> Option<()> {
        let directive = &self.checks.directives[index];
        let Some(mut span) = self.find(directive, self.place.offset..self.limit)? else {
            let line = self.likest_line(directive, &Taken::default())?;
            return self.changed(index, line);
        };
        let mut fate = Fate::Matched;
        for found in 1..count {
            match self.find(directive, span.end..self.limit)? {
                Some(next) if next.end > span.end => span.end = next.end,
                Some(_) => break,
                None => {
                    fate = Fate::Miscounted(found);
                    break;
                }
            }
        }
        self.settle(Row { directive: index, fate, span })
    }

    /// Those that match go first. Each of the others gets the likest line that is left.
    pub(super) fn dag_group(&mut self, indices: Range<usize>) -> Option<()> {
        let (mut taken, mut rows, mut failed) = (Taken::default(), Vec::new(), Vec::new());
        for index in indices.clone() {
            match self.dag(index, &mut taken)? {
                Some(row) => rows.push(row),
                None => failed.push(index),
            }
        }
        let end = taken.end().unwrap_or(self.place.offset);
        let next =
            self.start_of_next(indices.end - 1, end..self.limit, |kind| kind == Kind::Plain)?;
        let limit = std::mem::replace(&mut self.limit, next);
        for index in failed {
            // It may have lacked only a variable that a changed line has now defined.
            if let Some(row) = self.dag(index, &mut taken)? {
                rows.push(row);
                continue;
            }
            let line = self.likest_line(&self.checks.directives[index], &taken)?;
            match self.compare(index, line.clone())? {
                Some(row) => {
                    taken.insert(&line);
                    rows.push(row);
                }
                None => self.missing(index),
            }
        }
        self.limit = limit;
        self.settle_group(rows)
    }

    fn dag(&mut self, index: usize, taken: &mut Taken) -> Option<Option<Row>> {
        let range = self.place.offset..self.reach;
        let found = self.run.dag(index, range.clone(), 0, taken);
        self.run.events.clear();
        self.budget.searched(&range, found.as_ref())?;
        if let Some(too_far) = found.as_ref().filter(|found| found.end > self.limit) {
            taken.remove(too_far);
            return Some(None);
        }
        Some(found.map(|span| Row { directive: index, fate: Fate::Matched, span }))
    }

    /// No CHECK-NOT looks between the matches of a group.
    fn settle_group(&mut self, mut rows: Vec<Row>) -> Option<()> {
        rows.sort_by_key(|row| row.span.start);
        let Some(end) = rows.iter().map(|row| row.span.end).max() else { return Some(()) };
        let mut rows = rows.into_iter();
        self.settle(rows.next()?)?;
        for row in rows {
            self.check_new_words(&row)?;
            self.rows.push(row);
        }
        self.guard.pass_dag_group();
        self.place = Place::at(self.input, end);
        Some(())
    }

    /// The line of the block that is most like the pattern and touches none of `taken`. It is
    /// empty if there is none.
    pub(super) fn likest_line(
        &mut self,
        directive: &Directive<'a>,
        taken: &Taken,
    ) -> Option<Range<usize>> {
        self.budget.spend((self.limit - self.place.offset) / 4)?;
        let wanted = Fingerprint::of_pattern(self.checks, directive);
        let difference = |line: usize| {
            let (span, fingerprint) = (self.clipped_line(line), self.fingerprint(line));
            (taken.overlapped_by(&span).is_none() && !fingerprint.is_blank())
                .then(|| (wanted.difference_from(&fingerprint), line))
        };
        let best =
            (self.place.line + 1..=self.input.line_of(self.limit)).filter_map(difference).min();
        Some(best.map_or(self.limit..self.limit, |(_, line)| self.clipped_line(line)))
    }
}
