//! The errors, remarks and notes for each event.

use std::fmt::Write;
use std::ops::Range;

use super::Explanation;
use crate::parse::implicit_source;
use crate::run::line_breaks;
use crate::{Capture, Detail, Diagnostic, Event, Kind, Outcome, Severity, Substitution};

/// How many bytes of source lines the messages may quote. Each quotes a whole line.
const MAX_QUOTED: usize = 128 << 20;

impl Explanation<'_> {
    /// The messages about failures and, if `with_remarks`, about the other recorded events.
    pub fn diagnostics(&self, with_remarks: bool) -> Vec<Diagnostic> {
        let mut messages = Vec::new();
        let mut quoted = 0;
        for (event, near_miss) in self.events_with_near_misses() {
            let first = messages.len();
            let is_verbose = with_remarks && self.report.detail >= Detail::Matches;
            let is_wrong_line = matches!(event.outcome, Outcome::WrongLine { .. });
            if is_verbose || (event.outcome.is_failure() && !is_wrong_line) {
                self.describe_search(event, &mut messages);
            }
            match event.outcome {
                Outcome::WrongLine { previous_end } => {
                    self.describe_wrong_line(event, previous_end, &mut messages);
                }
                Outcome::Discarded(ref earlier) if is_verbose => {
                    let message = "match discarded, overlaps earlier DAG match here";
                    messages.push(self.note(message, earlier.clone()));
                }
                _ => {}
            }
            messages.extend(near_miss.map(|at| self.note("possible intended match here", at..at)));
            let excerpts = messages[first..].iter().filter_map(|message| message.excerpt.as_ref());
            quoted += excerpts.map(|excerpt| excerpt.text.len()).sum::<usize>();
            if quoted > MAX_QUOTED {
                let message = "further messages are left out, as their lines are too long".into();
                messages.push(Diagnostic { severity: Severity::Note, message, excerpt: None });
                break;
            }
        }
        messages
    }

    fn describe_search(&self, event: &Event, messages: &mut Vec<Diagnostic>) {
        let start = event.span.start..event.span.start;
        if let Outcome::Invalid(mistakes) = &event.outcome {
            messages.extend(mistakes.iter().map(|mistake| {
                self.at_directive(event, Severity::Error, &mistake.message, Some(mistake.offset))
            }));
        } else {
            let is_error = matches!(event.outcome, Outcome::Missing | Outcome::Forbidden);
            let severity = if is_error { Severity::Error } else { Severity::Remark };
            messages.push(self.at_directive(event, severity, &self.headline(event), None));
            messages.push(match event.outcome.is_match() {
                true => self.note("found here", event.span.clone()),
                false => self.note("scanning from here", start.clone()),
            });
        }
        let values = event.substitutions.iter().map(describe_substitution);
        messages.extend(values.map(|message| self.note(&message, start.clone())));
        let captures = event.captures.iter();
        messages
            .extend(captures.map(|found| self.note(&describe_capture(found), found.span.clone())));
    }

    fn headline(&self, event: &Event) -> String {
        let directive = &self.checks.directives[event.directive];
        let sort = if directive.kind == Kind::Not { "excluded" } else { "expected" };
        let found = if event.outcome.is_match() { "found" } else { "not found" };
        let mut headline = format!("{}: {sort} string {found} in input", directive.name());
        if directive.kind.count() > 1 {
            let _ = write!(headline, " ({} out of {})", event.round, directive.kind.count());
        }
        headline
    }

    fn describe_wrong_line(&self, event: &Event, previous_end: usize, out: &mut Vec<Diagnostic>) {
        let directive = &self.checks.directives[event.directive];
        let start = event.span.start;
        let next_line = line_breaks(&self.input.bytes()[previous_end..start]).next();
        let fault = match (directive.kind, next_line) {
            (Kind::Same, _) => "is not on the same line as the previous match",
            (_, None) => "is on the same line as previous match",
            (_, Some(_)) => "is not on the line after the previous match",
        };
        let message = format!("{}{}: {fault}", directive.prefix, directive.kind.suffix());
        out.push(self.at_directive(event, Severity::Error, &message, None));
        out.push(self.note("'next' match was here", start..start));
        out.push(self.note("previous match ended here", previous_end..previous_end));
        if let Some(distance) = next_line.filter(|_| directive.kind != Kind::Same) {
            let line = previous_end + distance;
            out.push(self.note("non-matching line after previous match is here", line..line));
        }
    }

    /// A message at `offset` in the event's pattern, or else at its start.
    fn at_directive(
        &self,
        event: &Event,
        severity: Severity,
        message: &str,
        offset: Option<usize>,
    ) -> Diagnostic {
        let start = offset.unwrap_or(self.checks.directives[event.directive].pattern_start);
        let span = start..start;
        match self.checks.options.implicit_check_not.get(event.directive) {
            Some(pattern) => Diagnostic::new(severity, message, &implicit_source(pattern), span),
            None => Diagnostic::new(severity, message, self.checks.source, span),
        }
    }

    fn note(&self, message: &str, span: Range<usize>) -> Diagnostic {
        Diagnostic::new(Severity::Note, message, self.input, span)
    }
}

pub(super) fn describe_capture(capture: &Capture) -> String {
    format!("captured var \"{}\"", capture.name)
}

pub(super) fn describe_substitution(substitution: &Substitution) -> String {
    let Substitution { text, value } = substitution;
    let text = escaped(text.as_bytes());
    if value.iter().all(|&byte| is_printable(byte) && byte != b'"') {
        return format!("with \"{text}\" equal to \"{}\"", String::from_utf8_lossy(value));
    }
    format!("with \"{text}\" equal to \"{}\" (escaped value)", escaped(value))
}

fn is_printable(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte)
}

/// As in a C string, with octal for what has no letter.
fn escaped(text: &[u8]) -> String {
    let mut result = String::new();
    for &byte in text {
        let _ = match byte {
            b'\\' | b'"' | b'\t' | b'\n' => write!(result, "{}", byte.escape_ascii()),
            _ if is_printable(byte) => result.write_char(byte.into()),
            _ => write!(result, "\\{byte:03o}"),
        };
    }
    result
}
