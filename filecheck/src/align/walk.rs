//! Going through the directives with the real variables, and recording what becomes of each.

use std::ops::Range;

use super::forbidden::Guard;
use super::likeness::Fingerprint;
use super::plan::{Action, Step};
use super::{Budget, Change, Fate, Place, Row, WordEdit};
use crate::matcher::Matcher;
use crate::run::Run;
use crate::taken::Taken;
use crate::{Checks, Detail, Directive, Kind, Text};

/// Each method that returns an `Option<()>` gives `None` when the work runs out.
pub(super) struct Walk<'a> {
    pub checks: &'a Checks<'a>,
    pub input: &'a Text<'a>,
    pub run: Run<'a>,
    pub budget: Budget,
    pub guard: Guard<'a>,
    pub rows: Vec<Row>,
    pub place: Place,
    /// Where the current label block ends.
    pub limit: usize,
    /// Where the match of its label ends. Searches go that far, or `$` would match at `limit`.
    pub reach: usize,
    /// Whether the start of a CHECK-NEXT run is missing, so that its next line may be anywhere.
    is_adrift: bool,
}

impl<'a> Walk<'a> {
    pub fn new(checks: &'a Checks<'a>, input: &'a Text<'a>) -> Self {
        Self {
            checks,
            input,
            run: Run::new(Matcher::new(checks, input.bytes()), Detail::Failures),
            budget: Budget::FULL,
            guard: Guard::new(checks),
            rows: Vec::new(),
            place: Place::default(),
            limit: 0,
            reach: 0,
            is_adrift: false,
        }
    }

    /// A label that is not found ends no block, and is dealt with like a plain directive.
    pub fn all_blocks(&mut self) -> Option<()> {
        let (directives, end) = (&self.checks.directives, self.input.bytes().len());
        let mut first = self.checks.implicit().end;
        for (index, directive) in directives.iter().enumerate() {
            if matches!(directive.kind, Kind::Label | Kind::End)
                && let Some(found) = self.find_within(directive, self.place.offset..end)?
            {
                self.block(first..index, found.clone())?;
                self.settle(Row { directive: index, fate: Fate::Matched, span: found })?;
                if directive.kind == Kind::Label {
                    self.run.matcher.forget_locals();
                }
                first = index + 1;
            }
        }
        self.block(first..directives.len(), end..end)
    }

    fn block(
        &mut self,
        Range { start: mut index, end }: Range<usize>,
        label: Range<usize>,
    ) -> Option<()> {
        (self.limit, self.reach) = (label.start, label.end);
        let kind = |index: usize| self.checks.directives[index].kind;
        let is_apart = |index: &usize| matches!(kind(*index), Kind::Dag | Kind::Count(_));
        while index < end {
            let next = match kind(index) {
                Kind::Dag => self.checks.end_of_dag_group(index),
                Kind::Count(_) => index + 1,
                _ => (index..end).find(is_apart).unwrap_or(end),
            };
            match kind(index) {
                Kind::Dag => self.dag_group(index..next)?,
                Kind::Count(count) => self.counted(index, count)?,
                _ => self.sequence(index..next)?,
            }
            index = next;
        }
        Some(())
    }

    fn sequence(&mut self, indices: Range<usize>) -> Option<()> {
        let directives = &self.checks.directives;
        let ordered: Vec<_> =
            indices.clone().filter(|&i| directives[i].kind != Kind::Not).collect();
        let (mut rest, mut steps) = (&ordered[..], Vec::new().into_iter());
        for index in indices {
            if directives[index].kind == Kind::Not {
                self.guard.add(index);
                continue;
            }
            if steps.len() == 0 {
                steps = self.plan(rest)?.into_iter();
            }
            rest = &rest[1..];
            self.follow(index, steps.next()?)?;
        }
        Some(())
    }

    fn follow(&mut self, index: usize, step: Step) -> Option<()> {
        let directive = &self.checks.directives[index];
        let is_free = self.is_adrift || !directive.kind.is_bound();
        if step.action == Action::Remove || (self.is_adrift && directive.kind == Kind::Empty) {
            self.missing(index);
            return Some(());
        }
        let mut place = self.place;
        if directive.kind.needs_next_line() && !self.is_adrift {
            let skipped = (place.line + 1..).take(step.skipped);
            for line in skipped.take_while(|&line| line <= self.input.line_count()) {
                let span = self.clipped_line(line);
                place = Place { line, offset: span.end };
                self.rows.push(Row { directive: index, fate: Fate::ExtraLine, span });
            }
        }
        let _ = self.run.matcher.compile(directive, true);
        let (range, starts_by) = match self.is_adrift {
            true => (place.offset..self.limit, self.limit),
            false => self.scope(directive, place),
        };
        if directive.kind == Kind::Next && step.skipped == 0 && !self.is_adrift {
            self.cover_rest_of_line(directive)?;
        }
        if step.action == Action::Keep
            && let Some(span) =
                self.find(directive, range)?.filter(|found| found.start <= starts_by)
        {
            return self.settle(Row { directive: index, fate: Fate::Matched, span });
        }
        let segment = match directive.kind {
            _ if is_free && step.line > place.line => self.clipped_line(step.line),
            _ if is_free => self.likest_line(directive, &Taken::default())?,
            Kind::Same => self.rest_of_line_for(index)?,
            _ => self.clipped_line(place.line + 1),
        };
        self.changed(index, segment)
    }

    /// Where to look for the directive that was compiled last, and how late its match may start.
    pub fn scope(&self, directive: &Directive<'a>, after: Place) -> (Range<usize>, usize) {
        let line = match directive.kind {
            Kind::Next | Kind::Empty => self.clipped_line(after.line + 1),
            Kind::Same => after.offset..self.clipped_line(after.line).end.max(after.offset),
            _ => return (after.offset..self.limit, self.limit),
        };
        match directive.kind {
            Kind::Empty => (after.offset..self.limit.min(line.end + 1), line.start),
            _ if self.run.matcher.can_match_newline(directive) => {
                (line.start..self.limit, line.end)
            }
            _ => (line.clone(), line.end),
        }
    }

    /// A CHECK-NEXT fails if it also matches what the last match left of its line. That last
    /// pattern is then the one to change.
    fn cover_rest_of_line(&mut self, next: &Directive<'a>) -> Option<()> {
        let rest = self.place.offset..self.clipped_line(self.place.line).end;
        if rest.is_empty() || self.find(next, rest.clone())?.is_none() {
            return Some(());
        }
        let is_last = |row: &&mut Row| matches!(row.fate, Fate::Matched | Fate::Changed(_));
        let Some(row) = self.rows.iter_mut().rfind(is_last) else {
            return Some(());
        };
        let last = &self.checks.directives[row.directive];
        let end = last.pattern_start + last.pattern.len();
        let mut change =
            if let Fate::Changed(change) = &row.fate { change.clone() } else { Change::default() };
        change.edits.push(WordEdit { pattern: end..end, input: rest.clone() });
        (row.fate, row.span.end) = (Fate::Changed(change), rest.end);
        Some(())
    }

    /// What is left of the line for a CHECK-SAME, up to the match of one that follows.
    fn rest_of_line_for(&mut self, index: usize) -> Option<Range<usize>> {
        let rest = self.place.offset..self.clipped_line(self.place.line).end.max(self.place.offset);
        Some(rest.start..self.start_of_next(index, rest.clone(), |kind| kind == Kind::Same)?)
    }

    /// Where the directive after `index` matches in `range`, if it is `wanted`, or else the end.
    pub fn start_of_next(
        &mut self,
        index: usize,
        range: Range<usize>,
        wanted: fn(Kind) -> bool,
    ) -> Option<usize> {
        let next = self.checks.directives[index + 1..].iter().find(|next| next.kind != Kind::Not);
        let Some(next) = next.filter(|next| wanted(next.kind)) else { return Some(range.end) };
        let _ = self.run.matcher.compile(next, true);
        Some(self.find_compiled(next, range.clone())?.map_or(range.end, |found| found.start))
    }

    /// Records that the directive was meant for `segment`, or for nothing if that is blank.
    pub fn changed(&mut self, index: usize, segment: Range<usize>) -> Option<()> {
        let Some(mut row) = self.compare(index, segment.clone())? else {
            self.missing(index);
            return Some(());
        };
        // A CHECK-SAME after it still gets its part of the line.
        if let Fate::Changed(_) = row.fate
            && let end = self.start_of_next(index, segment.clone(), |kind| kind == Kind::Same)?
            && end < row.span.end
        {
            row = self.compare(index, segment.start..end)?.unwrap_or(row);
        }
        self.settle(row)
    }

    pub fn missing(&mut self, index: usize) {
        let directive = &self.checks.directives[index];
        let span = self.place.offset..self.place.offset;
        let fate = Fate::Missing(self.unedited_change(directive));
        self.rows.push(Row { directive: index, fate, span });
        self.is_adrift |= matches!(directive.kind, Kind::Plain | Kind::Label | Kind::Count(_));
    }

    pub fn unedited_change(&mut self, directive: &Directive<'a>) -> Change {
        let mistakes = self.run.matcher.compile(directive, false).err().unwrap_or_default();
        Change {
            edits: Vec::new(),
            substitutions: self.run.matcher.substitutions(directive),
            mistakes,
        }
    }

    /// Records a row that takes up some input, and moves past it.
    pub fn settle(&mut self, row: Row) -> Option<()> {
        self.check_gap(self.place.offset..row.span.start)?;
        self.check_new_words(&row)?;
        self.guard.pass(&row);
        self.place = Place::at(self.input, row.span.end);
        self.is_adrift = false;
        if self.checks.directives[row.directive].kind != Kind::End {
            self.rows.push(row);
        }
        Some(())
    }

    /// The first match in a range of the block, which sets variables.
    pub fn find(
        &mut self,
        directive: &Directive<'a>,
        range: Range<usize>,
    ) -> Option<Option<Range<usize>>> {
        let found = self.find_within(directive, self.widened(range))?;
        Some(found.filter(|found| found.end <= self.limit))
    }

    /// The same for the pattern that was compiled last, without setting variables.
    pub fn find_compiled(
        &mut self,
        directive: &Directive<'a>,
        range: Range<usize>,
    ) -> Option<Option<Range<usize>>> {
        let range = self.widened(range);
        let found = self.run.matcher.find_compiled(directive, range.clone()).ok().flatten();
        self.budget.searched(&range, found.as_ref())?;
        Some(found.filter(|found| found.end <= self.limit))
    }

    pub fn widened(&self, range: Range<usize>) -> Range<usize> {
        range.start..if range.end == self.limit { self.reach } else { range.end }
    }

    /// The first match in just `range`. Here and above, the outer `None` is for the budget.
    pub fn find_within(
        &mut self,
        directive: &Directive<'a>,
        range: Range<usize>,
    ) -> Option<Option<Range<usize>>> {
        let found = self.run.matcher.find(directive, range.clone()).ok().flatten();
        self.budget.searched(&range, found.as_ref())?;
        (!self.run.matcher.has_given_up).then_some(found)
    }

    /// The part of a line that is within the block.
    pub fn clipped_line(&self, line: usize) -> Range<usize> {
        let span = if line == 0 { 0..0 } else { self.input.line_span(line) };
        span.start.min(self.limit)..span.end.min(self.limit)
    }

    pub fn fingerprint(&self, line: usize) -> Fingerprint {
        Fingerprint::of_line(&self.input.bytes()[self.clipped_line(line)])
    }
}
