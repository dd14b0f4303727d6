//! Running the directives in order: label blocks, DAG groups, and the gaps that NOTs guard.

use std::ops::Range;

use crate::directive::Part;
use crate::matcher::Matcher;
use crate::taken::Taken;
use crate::{Checks, Detail, Event, Kind, Outcome, Report, Text};

/// Equal DAGs step over each other's matches, which takes time by the square of their number.
const MAX_DISCARDS: usize = 20_000_000;

impl Checks<'_> {
    /// Matches the directives against `input`. Each label block stops at its first failure.
    pub fn run(&self, input: &Text<'_>, detail: Detail) -> Report {
        let mut run = Run::new(Matcher::new(self, input.bytes()), detail);
        run.all_blocks();
        Report { detail, events: run.events, has_given_up: run.matcher.has_given_up }
    }
}

/// Each method that returns an `Option` records why it gives `None`.
pub(crate) struct Run<'a> {
    checks: &'a Checks<'a>,
    pub matcher: Matcher<'a>,
    detail: Detail,
    pub events: Vec<Event>,
    /// The `CHECK-NOT`s that wait for the next match to end their range.
    nots: Vec<usize>,
    /// How many matches of DAGs have overlapped earlier ones.
    discards: usize,
}

impl<'a> Run<'a> {
    pub fn new(matcher: Matcher<'a>, detail: Detail) -> Self {
        Self {
            checks: matcher.checks,
            matcher,
            detail,
            events: Vec::new(),
            nots: Vec::new(),
            discards: 0,
        }
    }

    fn all_blocks(&mut self) -> Option<()> {
        let (directives, end) = (&self.checks.directives, self.matcher.input.len());
        let (mut first, mut start) = (self.checks.implicit().end, 0);
        while first < directives.len() && !self.matcher.has_given_up {
            // A block ends with the match of the next label, which is then matched once more.
            let label = (first..directives.len()).find(|&i| directives[i].kind == Kind::Label);
            let block_end = match label {
                Some(label) => self.expect(label, 1, start..end)?.end,
                None => end,
            };
            if first > self.checks.implicit().end {
                self.matcher.forget_locals();
            }
            let next = label.map_or(directives.len(), |label| label + 1);
            self.block(first..next, start..block_end);
            (first, start) = (next, block_end);
        }
        Some(())
    }

    /// Runs these directives, the last of which is no NOT or DAG, on a part of the input.
    pub fn block(&mut self, indices: Range<usize>, mut range: Range<usize>) -> Option<()> {
        let directives = &self.checks.directives;
        self.reset_nots();
        let mut index = indices.start;
        while index < indices.end {
            let mut next = index + 1;
            match directives[index].kind {
                Kind::Not => self.nots.push(index),
                Kind::Dag => {
                    next = self.checks.end_of_dag_group(index);
                    range.start = self.dag_group(index..next, range.clone())?;
                }
                _ => range.start = self.ordered(index, range.clone())?,
            }
            index = next;
        }
        Some(())
    }

    fn reset_nots(&mut self) {
        self.nots.clear();
        self.nots.extend(self.checks.implicit());
    }

    /// Matches a directive that follows the last match, and returns where it ends.
    fn ordered(&mut self, index: usize, range: Range<usize>) -> Option<usize> {
        let kind = self.checks.directives[index].kind;
        let first = self.expect(index, 1, range.clone())?;
        let mut last = first.clone();
        for round in 2..=kind.count() {
            let found = self.expect(index, round, last.end..range.end)?;
            // An empty match would only repeat itself, up to two billion times.
            if std::mem::replace(&mut last, found) == last {
                break;
            }
        }
        let skipped = range.start..first.start;
        let breaks = || line_breaks(&self.matcher.input[skipped.clone()]).take(2).count();
        if (kind.needs_next_line() && breaks() != 1) || (kind == Kind::Same && breaks() != 0) {
            let outcome = Outcome::WrongLine { previous_end: range.start };
            self.events.pop_if(|_| self.detail >= Detail::Matches);
            self.record(index, 1, outcome, first);
            return None;
        }
        self.forbid(skipped)?;
        self.reset_nots();
        Some(last.end)
    }

    fn dag_group(&mut self, indices: Range<usize>, range: Range<usize>) -> Option<usize> {
        let group = &self.checks.directives[indices.clone()];
        let mut first_lines =
            self.checks.first_lines(group, self.matcher.input, &range).into_iter();
        let (mut taken, mut last_end) = (Taken::default(), range.start);
        for index in indices.clone() {
            let is_repeat = index > indices.start && self.repeats_search(index);
            let start = if is_repeat { last_end } else { range.start };
            let first_line = first_lines.next().unwrap_or(0);
            last_end = self.dag(index, start..range.end, first_line, &mut taken)?.end;
        }
        self.forbid(range.start..taken.spans().map(|found| found.start).min()?)?;
        self.nots.clear();
        taken.end()
    }

    /// Whether a DAG would only discard the matches up to that of the one before it, unrecorded.
    fn repeats_search(&self, index: usize) -> bool {
        let (last, next) = (&self.checks.directives[index - 1], &self.checks.directives[index]);
        (last.pattern, last.is_literal) == (next.pattern, next.is_literal)
            && !self.checks.parts_of(next).iter().any(Part::uses_variables)
            && !self.checks.options.allow_dag_overlap
            && self.detail < Detail::Everything
    }

    /// Finds a match that overlaps none of `taken`, and adds it to those.
    ///
    /// `first_line` is as for [`Matcher::find_from_line`].
    pub fn dag(
        &mut self,
        index: usize,
        mut range: Range<usize>,
        first_line: usize,
        taken: &mut Taken,
    ) -> Option<Range<usize>> {
        loop {
            let found = self.search(index, 1, range.clone(), first_line)?;
            let overlapped = taken.overlapped_by(&found);
            let Some(earlier) = overlapped.filter(|_| !self.checks.options.allow_dag_overlap)
            else {
                taken.insert(&found);
                self.record(index, 1, Outcome::Found, found.clone());
                return Some(found);
            };
            // One that is recorded takes memory too.
            self.discards += if self.detail == Detail::Everything { 20 } else { 1 };
            if self.discards > MAX_DISCARDS {
                let message = "gave up on DAGs that overlap each other's matches too often";
                let mistakes = self.matcher.give_up(&self.checks.directives[index], message);
                self.record(index, 1, Outcome::Invalid(mistakes), range);
                return None;
            }
            self.record(index, 1, Outcome::Discarded(earlier.clone()), found);
            range.start = earlier.end;
        }
    }

    /// Looks for every waiting NOT in `range`.
    fn forbid(&mut self, range: Range<usize>) -> Option<()> {
        let mut is_clear = true;
        for waiting in 0..self.nots.len() {
            let index = self.nots[waiting];
            let (outcome, span) =
                match self.matcher.find(&self.checks.directives[index], range.clone()) {
                    Ok(None) => (Outcome::Absent, range.clone()),
                    Ok(Some(found)) => (Outcome::Forbidden, found),
                    Err(mistakes) => (Outcome::Invalid(mistakes), range.clone()),
                };
            is_clear &= outcome == Outcome::Absent;
            self.record(index, 1, outcome, span);
        }
        is_clear.then_some(())
    }

    fn expect(&mut self, index: usize, round: u32, range: Range<usize>) -> Option<Range<usize>> {
        let found = self.search(index, round, range, 0)?;
        self.record(index, round, Outcome::Found, found.clone());
        Some(found)
    }

    fn search(
        &mut self,
        index: usize,
        round: u32,
        range: Range<usize>,
        first_line: usize,
    ) -> Option<Range<usize>> {
        let directive = &self.checks.directives[index];
        let outcome = match self.matcher.find_from_line(directive, range.clone(), first_line) {
            Ok(Some(found)) => return Some(found),
            Ok(None) => Outcome::Missing,
            Err(mistakes) => Outcome::Invalid(mistakes),
        };
        self.record(index, round, outcome, range);
        None
    }

    #[inline]
    fn record(&mut self, index: usize, round: u32, outcome: Outcome, span: Range<usize>) {
        let directive = &self.checks.directives[index];
        let needed = match outcome {
            Outcome::Found if directive.kind != Kind::End => Detail::Matches,
            Outcome::Found | Outcome::Absent | Outcome::Discarded(_) => Detail::Everything,
            _ => Detail::Failures,
        };
        if self.detail >= needed {
            let captures = if outcome.is_match() { self.matcher.captures() } else { Vec::new() };
            let substitutions = self.matcher.substitutions(directive);
            self.events.push(Event {
                directive: index,
                round,
                outcome,
                span,
                substitutions,
                captures,
            });
        }
    }
}

impl Checks<'_> {
    pub(crate) fn end_of_dag_group(&self, first: usize) -> usize {
        first + self.directives[first..].iter().take_while(|next| next.kind == Kind::Dag).count()
    }
}

/// The offset after each line break. CR and LF together, in either order, are one.
pub(crate) fn line_breaks(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        offset += text[offset..].iter().position(|byte| matches!(byte, b'\n' | b'\r'))?;
        offset +=
            if matches!(text[offset..], [b'\n', b'\r', ..] | [b'\r', b'\n', ..]) { 2 } else { 1 };
        Some(offset)
    })
}
