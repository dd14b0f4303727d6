//! The input, with annotations under its lines.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use super::Explanation;
use super::annotations::Annotation;
use super::paint::{Painter, ink};
use crate::{Detail, Text};

/// The rows that stand for left-out lines. Lines that take no more rows are shown instead.
const ELLIPSIS_ROWS: usize = 3;
/// The dump is cut after this many bytes. Each annotation is as long as its line.
const MAX_LENGTH: usize = 256 << 20;

/// Which lines a dump shows, from fewest to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DumpFilter {
    /// Those where an error's annotation starts.
    Error,
    /// Those where any annotation starts.
    Annotation,
    /// Those with any part of an annotation.
    AnnotationFull,
    /// Every line.
    All,
}

/// How to dump the input.
#[derive(Clone, Copy, Debug)]
pub struct DumpOptions {
    /// Which lines to show.
    pub filter: DumpFilter,
    /// How many lines to show before and after those.
    pub context: usize,
    /// Whether to use colour.
    pub color: bool,
}

struct Dump<'a> {
    input: &'a Text<'a>,
    annotations: &'a [Annotation],
    /// The lines that each annotation touches.
    lines: Vec<RangeInclusive<usize>>,
    label_width: usize,
    shades_unmatched: bool,
}

impl Explanation<'_> {
    /// The annotated input, from `<<<<<<` to `>>>>>>`.
    pub fn input_dump(&self, options: DumpOptions) -> Vec<u8> {
        let (input, annotations) = (self.input, &self.annotations());
        let lines_of = |span: &Range<usize>| {
            input.line_of(span.start)..=input.line_of(span.end.saturating_sub(1).max(span.start))
        };
        let widest = annotations.iter().map(|annotation| annotation.label.len()).max();
        let dump = Dump {
            input,
            annotations,
            lines: annotations.iter().map(|annotation| lines_of(&annotation.span)).collect(),
            label_width: widest.unwrap_or(0).max(input.line_count().to_string().len()) + 3,
            shades_unmatched: options.color && self.report.detail >= Detail::Matches,
        };
        let mut out = Painter::new(options.color);
        out.text("<<<<<<\n").ink(ink::BOLD).ink(ink::PLAIN);
        dump.write_lines(&mut out, options);
        out.text(">>>>>>\n");
        out.into_bytes()
    }
}

impl Dump<'_> {
    /// The runs of lines that the filter selects, with their context, by their first line.
    fn selected(&self, options: DumpOptions) -> Vec<RangeInclusive<usize>> {
        let select = |(annotation, lines): (&Annotation, &RangeInclusive<usize>)| {
            let last = match options.filter {
                DumpFilter::Error if !annotation.is_error => return None,
                DumpFilter::AnnotationFull => lines.end(),
                _ => lines.start(),
            };
            Some(
                lines.start().saturating_sub(options.context)
                    ..=last.saturating_add(options.context),
            )
        };
        let mut runs: Vec<_> =
            self.annotations.iter().zip(&self.lines).filter_map(select).collect();
        runs.extend((options.filter == DumpFilter::All).then_some(0..=usize::MAX));
        runs.sort_by_key(|run| *run.start());
        runs
    }

    fn write_lines(&self, out: &mut Painter, options: DumpOptions) {
        let mut selected = self.selected(options).into_iter().peekable();
        let mut upcoming: Vec<_> = (0..self.lines.len()).collect();
        upcoming.sort_by_key(|&index| std::cmp::Reverse(self.lines[index].start()));
        let last_marked = self.lines.iter().map(|lines| *lines.end()).max().unwrap_or(0);
        let (mut active, mut shown_through) = (BTreeSet::new(), 0);
        let (mut hidden, mut hidden_rows) = (Painter::new(options.color), 0);
        for line in 1..=self.input.line_count().max(last_marked) {
            while let Some(run) = selected.next_if(|run| *run.start() <= line) {
                shown_through = shown_through.max(*run.end());
            }
            active.retain(|&index: &usize| self.lines[index].contains(&line));
            active
                .extend(std::iter::from_fn(|| upcoming.pop_if(|i| self.lines[*i].contains(&line))));
            if line <= shown_through {
                self.flush_hidden(out, &mut hidden, std::mem::take(&mut hidden_rows));
                self.write_line(out, line, &active);
            } else {
                hidden_rows += 1 + active.len();
                if hidden_rows <= ELLIPSIS_ROWS {
                    self.write_line(&mut hidden, line, &active);
                }
            }
            if out.len() > MAX_LENGTH {
                hidden_rows = usize::MAX;
                break;
            }
        }
        self.flush_hidden(out, &mut hidden, hidden_rows);
    }

    fn flush_hidden(&self, out: &mut Painter, hidden: &mut Painter, rows: usize) {
        if rows <= ELLIPSIS_ROWS {
            return out.append(hidden);
        }
        *hidden = Painter::new(out.has_color);
        for _ in 0..ELLIPSIS_ROWS {
            out.painted(ink::GREY, format!("{:>1$}", ".", self.label_width)).text("\n");
        }
    }

    fn write_line(&self, out: &mut Painter, line: usize, active: &BTreeSet<usize>) {
        let span = self.input.line_span(line);
        let mut text = self.input.bytes()[span.clone()].to_vec();
        // A space stands for the newline, so that it can be marked.
        text.extend((span.end < self.input.bytes().len()).then_some(b' '));
        let annotations = || active.iter().map(|&index| &self.annotations[index]);
        let columns = |annotation: &Annotation| {
            let Range { start, end } = annotation.span;
            let last = end.min(span.start + text.len()).max(start + 1);
            start.saturating_sub(span.start)..last - span.start
        };
        out.painted(ink::GREY, format!("{line:>0$}: ", self.label_width)).ink(ink::BOLD);
        if self.shades_unmatched {
            let good = annotations().filter(|annotation| annotation.is_good_match);
            write_shaded(out, &text, good.map(columns));
        } else {
            out.text(&text);
        }
        out.ink(ink::PLAIN).text("\n");
        for annotation in annotations() {
            let (is_first, columns) = (annotation.span.start >= span.start, columns(annotation));
            out.ink(annotation.ink).text(format!("{:<1$}  ", annotation.label, self.label_width));
            out.repeat(b' ', columns.start).text([if is_first { annotation.lead } else { b'~' }]);
            out.repeat(b'~', columns.len() - 1);
            if is_first && !annotation.note.is_empty() {
                out.repeat(b' ', text.len().saturating_sub(columns.end) + 1).text(&annotation.note);
            }
            out.text("\n").ink(ink::PLAIN);
            if out.len() > MAX_LENGTH {
                return;
            }
        }
    }
}

/// Writes a line with a background behind what no directive matched.
fn write_shaded(out: &mut Painter, text: &[u8], matches: impl Iterator<Item = Range<usize>>) {
    let mut is_matched = vec![false; text.len() + 1];
    matches.for_each(|columns| is_matched[columns].fill(true));
    out.ink(ink::ON_CYAN);
    let mut was_matched = false;
    for (&byte, is_matched) in text.iter().zip(is_matched) {
        if std::mem::replace(&mut was_matched, is_matched) != is_matched {
            out.ink(if is_matched { ink::PLAIN } else { ink::ON_CYAN });
        }
        out.text([byte]);
    }
}
