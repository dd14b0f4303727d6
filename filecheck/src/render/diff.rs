//! An alignment as a short diff of the checks against the input.

use std::ops::Range;

use super::diff_line::{Line, Side};
use super::messages::describe_substitution;
use super::paint::{Painter, ink};
use crate::align::{Alignment, Change, Fate, Row};
use crate::{Checks, Directive, Text};

/// How many matching rows are shown on each side of a mismatch.
const CONTEXT: usize = 2;
/// How many mismatches are shown in all, and how many new lines in a row.
const MAX_MISMATCHES: usize = 50;
const MAX_EXTRA_LINES: usize = 10;
/// How many values are listed for one directive.
const MAX_NOTES: usize = 8;

struct Diff<'a> {
    checks: &'a Checks<'a>,
    input: &'a Text<'a>,
    out: Painter,
    /// The widths of the line numbers of the check file and of the input, and of the directives.
    widths: (usize, usize, usize),
}

/// Shows each mismatch of `alignment` among the lines that matched. Empty if there is none.
pub(super) fn write(
    checks: &Checks<'_>,
    input: &Text<'_>,
    alignment: &Alignment,
    color: bool,
) -> Vec<u8> {
    let Some(first) = alignment.mismatches().next() else { return Vec::new() };
    let rows = &alignment.rows;
    let shown = shown_rows(rows);
    let directive = |index: &usize| &checks.directives[rows[*index].directive];
    let digits = |number: Option<usize>| number.unwrap_or(0).to_string().len();
    let widths = (
        digits(shown.iter().filter_map(|index| directive(index).line).max()),
        digits(shown.iter().map(|&index| input.line_of(rows[index].span.start)).max()),
        shown.iter().map(|index| head(checks, directive(index)).len()).max().unwrap_or(0),
    );
    let mut diff = Diff { checks, input, out: Painter::new(color), widths };
    let total = alignment.mismatches().count();
    diff.heading(first, total);
    for (position, &index) in shown.iter().enumerate() {
        if position > 0 && shown[position - 1] + 1 < index {
            diff.out.painted(ink::CYAN, "  ...").text("\n");
        }
        diff.row(&rows[index]);
    }
    let left_out = total - shown.iter().filter(|&&index| rows[index].fate != Fate::Matched).count();
    if left_out > 0 {
        diff.out.text(format!("{left_out} of the mismatches are not shown\n"));
    }
    if !alignment.is_complete {
        diff.out.text("the comparison stopped here, so there may be more\n");
    }
    diff.out.into_bytes()
}

/// The first mismatches, and the matches around them.
fn shown_rows(rows: &[Row]) -> Vec<usize> {
    let is_extra = |row: &Row| row.fate == Fate::ExtraLine;
    let is_shown = |&index: &usize| {
        let run = index.checked_sub(MAX_EXTRA_LINES).map(|first| &rows[first..=index]);
        rows[index].fate != Fate::Matched && !run.is_some_and(|run| run.iter().all(is_extra))
    };
    let mut shown = Vec::new();
    for index in (0..rows.len()).filter(is_shown).take(MAX_MISMATCHES) {
        let is_match = |other: &usize| rows[*other].fate == Fate::Matched;
        shown.extend((0..index).rev().take(CONTEXT).take_while(is_match));
        shown.push(index);
        let after = (index + 1..rows.len()).skip_while(|&other| is_extra(&rows[other]));
        shown.extend(after.take(CONTEXT).take_while(is_match));
    }
    shown.sort_unstable();
    shown.dedup();
    shown
}

/// The directive up to its colon, as it is written.
fn head(checks: &Checks<'_>, directive: &Directive<'_>) -> String {
    if directive.line.is_none() {
        return format!("{}:", directive.name());
    }
    let written = &checks.source.bytes()[directive.start..directive.pattern_start];
    String::from_utf8_lossy(written.trim_ascii_end()).into_owned()
}

impl Diff<'_> {
    fn heading(&mut self, first: &Row, total: usize) {
        let line = self.checks.directives[first.directive].line;
        let place = line.map(|line| format!(":{line}")).unwrap_or_default();
        let (plural, input) = (if total == 1 { "" } else { "es" }, self.input.name());
        self.out.painted(ink::BOLD, format!("{}{place}: ", self.checks.source.name()));
        self.out.painted(ink::RED, "error: ");
        let summary = format!("{total} mismatch{plural} between the checks (-) and {input} (+)");
        self.out.painted(ink::BOLD, summary).text("\n");
    }

    fn row(&mut self, row: &Row) {
        let directive = &self.checks.directives[row.directive];
        match &row.fate {
            Fate::Matched => self.check_line(Side::Both, row, &[]),
            Fate::Changed(change) => {
                let (old, new): (Vec<_>, Vec<_>) = change
                    .edits
                    .iter()
                    .map(|edit| (edit.pattern.clone(), edit.input.clone()))
                    .unzip();
                self.check_line(Side::Checks, row, &old);
                self.input_line(row, &new);
                self.values(change);
            }
            Fate::Missing(change) => {
                self.check_line(Side::Checks, row, &[]);
                self.values(change);
            }
            Fate::Miscounted(found) => {
                self.check_line(Side::Checks, row, &[]);
                self.note(&format!("only {found} of {} found", directive.kind.count()));
            }
            Fate::ExtraLine => self.input_line(row, &[]),
            Fate::Forbidden => {
                self.check_line(Side::Checks, row, &[]);
                self.input_line(row, std::slice::from_ref(&row.span));
            }
        }
    }

    fn check_line(&mut self, side: Side, row: &Row, marked: &[Range<usize>]) {
        let directive = &self.checks.directives[row.directive];
        let input_line = (side == Side::Both).then(|| self.input.line_of(row.span.start));
        let margin = self.margin(directive.line, input_line, &head(self.checks, directive));
        let (text, start) = (directive.pattern, directive.pattern_start);
        Line { side, margin, text, start, marked }.write(&mut self.out);
    }

    fn input_line(&mut self, row: &Row, marked: &[Range<usize>]) {
        let number = self.input.line_of(row.span.start);
        let span = self.input.line_span(number);
        let whole = &self.input.bytes()[span.clone()];
        let text =
            if self.checks.options.keeps_outer_blanks() { whole } else { whole.trim_ascii_start() };
        let (margin, start) = (self.margin(None, Some(number), ""), span.end - text.len());
        Line { side: Side::Input, margin, text, start, marked }.write(&mut self.out);
    }

    fn values(&mut self, change: &Change) {
        let mistakes = change.mistakes.iter().map(|mistake| mistake.message.clone());
        let notes = mistakes.chain(change.substitutions.iter().map(describe_substitution));
        let mut notes: Vec<_> = notes.take(MAX_NOTES).collect();
        notes.dedup();
        notes.iter().for_each(|note| self.note(note));
    }

    fn note(&mut self, note: &str) {
        let (margin, text) = (self.margin(None, None, ""), note.as_bytes());
        Line { side: Side::Note, margin, text, start: 0, marked: &[] }.write(&mut self.out);
    }

    fn margin(&self, check_line: Option<usize>, input_line: Option<usize>, head: &str) -> String {
        let (first, second, third) = self.widths;
        let number = |line: Option<usize>| line.map(|line| line.to_string()).unwrap_or_default();
        format!(" {:>first$} {:>second$} | {head:third$} ", number(check_line), number(input_line))
    }
}
