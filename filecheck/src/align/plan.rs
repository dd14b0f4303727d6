//! Choosing the line for each of a sequence of ordered directives: an edit distance.
//!
//! Variables have no values yet, so here a use of one matches any text.

use std::ops::Range;

use super::Place;
use super::likeness::Fingerprint;
use super::walk::Walk;
use crate::directive::Part;
use crate::{Directive, Kind};

/// The costs. One new line is cheaper than changing a check, so that checks which still match
/// stay; many new lines are dearer than one small change; any change is cheaper than a removal.
const FIRST_EXTRA_LINE: u32 = 23;
const FURTHER_EXTRA_LINE: u32 = 3;
const LEAST_CHANGE: u32 = 30;
const GREATEST_CHANGE: u32 = 145;
const REMOVAL: u32 = 150;

/// The largest table. A longer stretch is planned a window at a time.
const MAX_CELLS: usize = 2_000_000;
const WINDOW_DIRECTIVES: usize = 64;
const WINDOW_LINES: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Action {
    #[default]
    Keep,
    Change,
    Remove,
}

/// What to do with one directive.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub action: Action,
    /// The line that it is meant for, if the plan had to choose one.
    pub line: usize,
    /// How many lines it skips after the match before it.
    pub skipped: usize,
}

/// The best way found to have dealt with some directives, and to stand in some line.
#[derive(Clone, Copy)]
struct Cell {
    cost: u32,
    offset: usize,
    link: Link,
}

/// How a cell was reached. Lines count from the first of the table.
#[derive(Clone, Copy, Default)]
struct Link {
    action: Action,
    from: u32,
    line: u32,
}

const UNREACHED: Cell =
    Cell { cost: u32::MAX / 2, offset: 0, link: Link { action: Action::Keep, from: 0, line: 0 } };

/// The lines that a table covers: the one of the last match, and those after it.
struct Window {
    first_line: usize,
    fingerprints: Vec<Fingerprint>,
    end: usize,
}

/// The last match of the current directive, which serves every search that starts before it.
type LastMatch = Option<Option<Range<usize>>>;

impl<'a> Walk<'a> {
    /// Plans the first of `indices`, and as many more as it can. `None` if the work runs out.
    pub(super) fn plan(&mut self, indices: &[usize]) -> Option<Vec<Step>> {
        let matching = self.count_matching(indices)?;
        let lines = self.input.line_of(self.limit) - self.place.line + 1;
        if matching < indices.len() && indices.len() * lines <= MAX_CELLS {
            return self.cheapest(indices, lines);
        }
        if matching > 0 {
            return Some(vec![Step::default(); matching]);
        }
        let is_bound = |index: &&usize| self.checks.directives[**index].kind.is_bound();
        let run = 1 + indices[1..].iter().take(WINDOW_DIRECTIVES - 1).take_while(is_bound).count();
        let reach = if is_bound(&&indices[0]) { WINDOW_LINES } else { MAX_CELLS / run };
        let mut steps = self.cheapest(&indices[..run], lines.min(reach))?;
        // The later steps of a full window were chosen without seeing what follows.
        steps.truncate(if run == WINDOW_DIRECTIVES { run / 2 } else { run });
        Some(steps)
    }

    /// How many of the directives match one after the other.
    fn count_matching(&mut self, indices: &[usize]) -> Option<usize> {
        let mut place = self.place;
        for (count, &index) in indices.iter().enumerate() {
            let directive = &self.checks.directives[index];
            let _ = self.run.matcher.compile(directive, true);
            let (range, starts_by) = self.scope(directive, place);
            match self.find_compiled(directive, range)?.filter(|found| found.start <= starts_by) {
                Some(found) => place = Place::at(self.input, found.end),
                None => return Some(count),
            }
        }
        Some(indices.len())
    }

    fn cheapest(&mut self, indices: &[usize], lines: usize) -> Option<Vec<Step>> {
        let first_line = self.place.line;
        let end = self.input.line_span(first_line + lines - 1).end.min(self.limit);
        self.budget.spend(indices.len() * lines + (end - self.place.offset) / 4)?;
        let fingerprints = (first_line..first_line + lines).map(|line| self.fingerprint(line));
        let window = Window { first_line, fingerprints: fingerprints.collect(), end };
        let mut cells = vec![UNREACHED; lines];
        cells[0] = Cell { cost: 0, offset: self.place.offset, link: Link::default() };
        let mut links = Vec::with_capacity(indices.len());
        for &index in indices {
            cells = self.next_row(&self.checks.directives[index], &cells, &window)?;
            links.push(cells.iter().map(|cell| cell.link).collect::<Vec<_>>());
        }
        let mut at = (0..lines).min_by_key(|&line| cells[line].cost)?;
        let mut steps = Vec::with_capacity(indices.len());
        for row in links.iter().rev() {
            let (action, from, line) =
                (row[at].action, row[at].from as usize, row[at].line as usize);
            steps.push(Step {
                action,
                line: first_line + line,
                skipped: line.saturating_sub(from + 1),
            });
            at = from;
        }
        steps.reverse();
        Some(steps)
    }

    fn next_row(
        &mut self,
        directive: &Directive<'a>,
        cells: &[Cell],
        window: &Window,
    ) -> Option<Vec<Cell>> {
        let _ = self.run.matcher.compile(directive, true);
        let (kind, wanted) = (directive.kind, Fingerprint::of_pattern(self.checks, directive));
        // With a variable, the first loose match need not be the first true one.
        let may_skip_matches = self.checks.parts_of(directive).iter().any(Part::uses_variables);
        let (first_extra, further_extra) =
            if kind.needs_next_line() { (FIRST_EXTRA_LINE, FURTHER_EXTRA_LINE) } else { (0, 0) };
        let mut row = vec![UNREACHED; cells.len()];
        let mut offer = |to: Place, cost: u32, action, from: usize, line: usize| {
            let link = Link { action, from: from as u32, line: line as u32 };
            match row.get_mut(to.line - window.first_line) {
                Some(cell) if cost < cell.cost => *cell = Cell { cost, offset: to.offset, link },
                _ => {}
            }
        };
        let (mut skipping, mut last_match) = ((UNREACHED.cost, 0), None);
        for (at, cell) in cells.iter().enumerate() {
            let here = Place { line: window.first_line + at, offset: cell.offset };
            let end_of = |walk: &Self, line| Place { line, offset: walk.clipped_line(line).end };
            if cell.cost < UNREACHED.cost && !kind.needs_next_line() {
                let found =
                    self.cached_match(directive, cell.offset..window.end, &mut last_match)?;
                let start_line = |found: &Range<usize>| self.input.line_of(found.start);
                if let Some(found) =
                    found.filter(|found| kind != Kind::Same || start_line(found) == here.line)
                {
                    let line = start_line(&found) - window.first_line;
                    offer(Place::at(self.input, found.end), cell.cost, Action::Keep, at, line);
                } else if kind == Kind::Same
                    && here.line > 0
                    && cell.offset < end_of(self, here.line).offset
                {
                    offer(here, cell.cost + 2 * LEAST_CHANGE, Action::Change, at, at);
                }
            }
            // A CHECK-EMPTY often says that nothing more follows, so it is the last to go.
            let removal = if kind == Kind::Empty { 2 * REMOVAL } else { REMOVAL };
            offer(here, cell.cost + removal, Action::Remove, at, at);
            let Some(line) = window.fingerprints.get(at + 1).filter(|_| kind != Kind::Same) else {
                continue;
            };
            // The cheapest way to have the next line as this directive's.
            let (cost, from) = if cell.cost <= skipping.0 { (cell.cost, at) } else { skipping };
            if !kind.is_bound() && from < at {
                offer(end_of(self, here.line), cost + removal, Action::Remove, from, at);
            }
            skipping = (skipping.0 + further_extra, skipping.1).min((cell.cost + first_extra, at));
            let span = self.clipped_line(here.line + 1);
            if kind.needs_next_line() || may_skip_matches {
                let start = span.start - usize::from(kind == Kind::Empty && span.start > 0);
                let found = self.cached_match(directive, start..window.end, &mut last_match)?;
                if let Some(found) =
                    found.filter(|found| (span.start..=span.end).contains(&found.start))
                {
                    offer(Place::at(self.input, found.end), cost, Action::Keep, from, at + 1);
                }
            }
            if kind != Kind::Empty && !line.is_blank() {
                let difference = wanted.difference_from(line).pow(2);
                let change = LEAST_CHANGE + (GREATEST_CHANGE - LEAST_CHANGE) * difference / 10_000;
                offer(end_of(self, here.line + 1), cost + change, Action::Change, from, at + 1);
            }
        }
        Some(row)
    }

    /// The first match in `range`. The outer `None` means that the work ran out.
    fn cached_match(
        &mut self,
        directive: &Directive<'a>,
        range: Range<usize>,
        last: &mut LastMatch,
    ) -> LastMatch {
        // The match of a CHECK-EMPTY starts after the newline that it needs.
        let earliest = range.start + usize::from(directive.kind == Kind::Empty);
        let is_stale = |found: &Option<Range<usize>>| {
            found.as_ref().is_some_and(|found| found.start < earliest)
        };
        if last.as_ref().is_none_or(is_stale) {
            *last = Some(self.find_compiled(directive, range)?);
        }
        last.clone()
    }
}
