//! Editing check lines to follow an alignment. Every other byte of the file stays.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use objlit_filecheck::align::{Alignment, Fate, Row, WordEdit};
use objlit_filecheck::{Checks, Directive, Kind, Options, Text, decode_byte_order_mark};

use super::call::Check;
use super::escape::{Escaper, Pattern};
use super::first::FirstChecks;
use super::layout::{RawLine, is_blank, pad, raw_lines, split_leader, width};
use crate::script::{Keyword, keyword_lines};

/// The pattern for a line that holds nothing but blanks.
const BLANK_LINE: &[u8] = b"{{^[[:blank:]]+$}}";

pub(super) struct Rewrite<'a> {
    lines: Vec<RawLine<'a>>,
    output: Vec<Vec<u8>>,
    check: &'a Check<'a>,
    options: &'a Options,
    input: &'a Text<'a>,
    escaper: &'a Escaper,
    /// The prefix for new lines, if they are not to have their neighbour's.
    new_prefix: Option<&'a str>,
    /// By index into `lines`: the new lines to put before it, and its new text, if it stays.
    inserted: BTreeMap<usize, Vec<Vec<u8>>>,
    replaced: BTreeMap<usize, Option<Vec<u8>>>,
    touched: BTreeSet<String>,
}

/// A directive, and its pieces within its line.
struct Written<'a> {
    directive: &'a Directive<'a>,
    index: usize,
    line: RawLine<'a>,
    prefix_start: usize,
    pattern: Range<usize>,
}

impl<'a> Rewrite<'a> {
    pub fn new(
        text: &'a [u8],
        check: &'a Check<'a>,
        input: &'a Text<'a>,
        new_prefix: Option<&'a str>,
        escaper: &'a Escaper,
    ) -> Self {
        let output = decode_byte_order_mark(&check.call.input);
        Self {
            lines: raw_lines(text),
            output: raw_lines(&output).iter().map(|line| line.text.to_vec()).collect(),
            check,
            options: &check.options,
            input,
            escaper,
            new_prefix,
            inserted: BTreeMap::new(),
            replaced: BTreeMap::new(),
            touched: BTreeSet::new(),
        }
    }

    /// The new text. Adds the prefixes of the changed lines to `touched`.
    pub fn finish(mut self, touched: &mut BTreeSet<String>) -> Vec<u8> {
        touched.append(&mut self.touched);
        let mut newline = &b"\n"[..];
        let mut text = Vec::new();
        for index in 0..=self.lines.len() {
            let old = self.lines.get(index);
            newline =
                old.map(|old| old.ending).filter(|ending| !ending.is_empty()).unwrap_or(newline);
            let kept =
                self.replaced.remove(&index).unwrap_or_else(|| old.map(|old| old.text.to_vec()));
            for line in self.inserted.remove(&index).into_iter().flatten().chain(kept) {
                text.extend([&line, newline].concat());
            }
        }
        if self.lines.last().is_some_and(|last| last.ending.is_empty()) {
            text.truncate(text.len().saturating_sub(newline.len()));
        }
        text
    }

    pub fn apply(&mut self, checks: &Checks<'_>, source: &Text<'_>, alignment: &Alignment) {
        // Whether the first directive of a run was removed, so that the next one starts it.
        let mut is_headless = false;
        let mut indentation = 0;
        for (position, row) in alignment.rows.iter().enumerate() {
            let Some(written) = self.written(&checks.directives()[row.directive], source) else {
                continue;
            };
            let (directive, index) = (written.directive, written.index);
            let starts_run = is_headless && directive.kind.is_bound();
            let is_run_start = !directive.kind.is_bound() && directive.kind != Kind::Dag;
            is_headless = matches!(row.fate, Fate::Missing(_)) && (is_headless || is_run_start);
            let new = match &row.fate {
                Fate::ExtraLine => {
                    if position == 0 || alignment.rows[position - 1].fate != Fate::ExtraLine {
                        indentation = self.indentation_after(&alignment.rows[position..]);
                    }
                    self.insert_before(&written, row, indentation);
                    continue;
                }
                Fate::Missing(_) => {
                    let (code, _) = split_leader(&written.line.text[..written.prefix_start]);
                    (!code.is_empty()).then(|| code.to_vec())
                }
                Fate::Miscounted(count) => {
                    Some(self.with_suffix(&written, &format!("-COUNT-{count}")))
                }
                _ if starts_run => Some(self.with_suffix(&written, "")),
                Fate::Changed(change) => Some(self.edited(&written, source, &change.edits)),
                Fate::Matched | Fate::Forbidden => continue,
            };
            self.replaced.insert(index, new);
            self.touched.insert(directive.prefix.into());
        }
    }

    fn written<'d>(&self, directive: &'d Directive<'d>, source: &Text<'_>) -> Option<Written<'d>>
    where
        'a: 'd,
    {
        let number = directive.line?;
        let line = *self.lines.get(number - 1)?;
        let pattern = directive.pattern_start..directive.pattern_start + directive.pattern.len();
        Some(Written {
            directive,
            index: number - 1,
            line,
            prefix_start: line.columns(source, number, &(directive.start..pattern.start)).start,
            pattern: line.columns(source, number, &pattern),
        })
    }

    fn output_line(&self, offset: usize) -> (usize, RawLine<'_>) {
        let number = self.input.line_of(offset);
        (
            number,
            RawLine { text: self.output.get(number - 1).map_or(&[], |line| line), ending: &[] },
        )
    }

    /// The line with another suffix for its prefix, and its pattern where it was.
    fn with_suffix(&self, written: &Written<'_>, suffix: &str) -> Vec<u8> {
        let modifier = if written.directive.is_literal { "{LITERAL}" } else { "" };
        let pattern = &written.line.text[written.pattern.start..];
        self.with_head(written, &format!("{suffix}{modifier}"), pattern)
    }

    fn with_head(&self, written: &Written<'_>, suffix: &str, pattern: &[u8]) -> Vec<u8> {
        let text = written.line.text;
        let mut line = text[..written.prefix_start].to_vec();
        line.extend(format!("{}{suffix}:", written.directive.prefix).bytes());
        if !self.options.keeps_outer_blanks() {
            pad(&mut line, width(&text[..written.pattern.start]));
        }
        [&line, pattern].concat()
    }

    fn edited(&self, written: &Written<'_>, source: &Text<'_>, edits: &[WordEdit]) -> Vec<u8> {
        let Written { directive, line, .. } = written;
        let mut pattern = Pattern::new(self.escaper, self.options);
        let keep = if directive.is_literal { Pattern::add_text } else { Pattern::add_syntax };
        let mut done = written.pattern.start;
        for edit in edits {
            let old = line.columns(source, written.index + 1, &edit.pattern);
            keep(&mut pattern, &line.text[done..old.start]);
            let (number, output) = self.output_line(edit.input.start);
            pattern.add_output(output.text, output.columns(self.input, number, &edit.input));
            done = old.end;
        }
        keep(&mut pattern, &line.text[done..written.pattern.end]);
        pattern.protect_end();
        let (head, tail) = (&line.text[..written.pattern.start], &line.text[written.pattern.end..]);
        match directive.is_literal.then(|| pattern.literal()) {
            None => [head, &pattern.finish(), tail].concat(),
            Some(Some(literal)) => [head, &literal, tail].concat(),
            Some(None) => {
                let rest = &head[written.prefix_start + directive.prefix.len()..];
                let suffix = rest.split(|&byte| byte == b'{').next().unwrap_or_default();
                self.with_head(written, &String::from_utf8_lossy(suffix), &pattern.finish())
            }
        }
    }

    /// How far the output line is indented that the directive after some extra lines is for.
    fn indentation_after(&self, rows: &[Row]) -> usize {
        let next = rows.iter().find(|row| matches!(row.fate, Fate::Matched | Fate::Changed(_)));
        next.map_or(0, |row| width(self.output_line(row.span.start).1.indentation()))
    }

    fn insert_before(&mut self, next: &Written<'_>, row: &Row, next_indentation: usize) {
        let prefix = self.new_prefix.unwrap_or(next.directive.prefix);
        let (code, leader) = split_leader(&next.line.text[..next.prefix_start]);
        let head = [leader, prefix.as_bytes(), b"-NEXT: "].concat();
        let (_, output) = self.output_line(row.span.start);
        let (column, indentation) =
            (width(&next.line.text[..next.pattern.start]), width(output.indentation()));
        // If the neighbour is indented as its output is, so is the new line.
        let column =
            match column.checked_sub(next_indentation).filter(|&start| start >= width(&head)) {
                _ if next.directive.kind == Kind::Empty || !code.is_empty() => {
                    width(&head) + indentation
                }
                Some(start) => start + indentation,
                None => column,
            };
        let line = self.new_line(leader, prefix, "-NEXT", output.text, column);
        self.inserted.entry(next.index).or_default().push(line);
        self.touched.insert(prefix.into());
    }

    /// A directive for a whole line of output, with its pattern at `column`.
    fn new_line(
        &self,
        leader: &[u8],
        prefix: &str,
        suffix: &str,
        output: &[u8],
        column: usize,
    ) -> Vec<u8> {
        let mut line = [leader, prefix.as_bytes()].concat();
        if output.is_empty() {
            return [&line[..], b"-EMPTY:"].concat();
        }
        line.extend([suffix.as_bytes(), b":"].concat());
        let mut span = 0..output.len();
        if !self.options.keeps_outer_blanks() {
            pad(&mut line, column);
            let is_text = |byte: &u8| !is_blank(*byte);
            span = output.iter().position(is_text).unwrap_or(0)
                ..output.iter().rposition(is_text).map_or(0, |last| last + 1);
        }
        let mut pattern = Pattern::new(self.escaper, self.options);
        match span.is_empty() {
            true => pattern.add_syntax(BLANK_LINE),
            false => pattern.add_output(output, span),
        }
        [line, pattern.finish()].concat()
    }

    /// Writes them below the check that they continue, or else in a paragraph of their own.
    pub fn write_first_checks(&mut self, first: &FirstChecks<'_>) {
        let (mut index, leader) = self.place_for_first_checks();
        index = first.after.unwrap_or(index);
        let prefixes = self.options.effective_check_prefixes();
        let longest = prefixes.iter().map(|prefix| prefix.len()).max().unwrap_or(0);
        let column = width(leader) + longest + "-NEXT: ".len();
        let mut lines = Vec::from_iter(first.after.is_none().then(Vec::new));
        for number in first.lines.clone() {
            let (_, output) = self.output_line(self.input.line_span(number).start);
            let starts_run = first.after.is_none() && number == first.lines.start;
            let suffix = if starts_run { "" } else { "-NEXT" };
            let column = column + width(output.indentation());
            lines.push(self.new_line(leader, first.prefix, suffix, output.text, column));
        }
        self.inserted.insert(index, lines);
        self.touched.insert(first.prefix.into());
    }

    /// The line to insert before, and how comments start. A `split-file` part gets them last.
    fn place_for_first_checks(&self) -> (usize, &'a [u8]) {
        let keyword = |line: &RawLine<'_>| {
            keyword_lines(&String::from_utf8_lossy(line.text)).next().map(|found| found.1)
        };
        let mut directives =
            (0..self.lines.len()).filter(|&index| keyword(&self.lines[index]).is_some());
        let Some(run) = directives.nth(self.check.directives_before) else {
            return (self.lines.len(), b"");
        };
        let text = self.lines[run].text;
        let start = memchr::memmem::find(text, Keyword::Run.spelling().as_bytes()).unwrap_or(0);
        let paragraph = self.lines[run..].iter().take_while(|line| keyword(line).is_some()).count();
        (run + paragraph, split_leader(&text[..start]).1)
    }
}
