//! The marks that the input dump puts under lines.

use std::ops::Range;

use super::Explanation;
use super::messages::{describe_capture, describe_substitution};
use super::paint::ink;
use crate::{Detail, Event, Kind, Outcome};

/// A mark under a span of the input.
pub(super) struct Annotation {
    /// The directive, such as `next:12`, and which of its annotations this is.
    pub label: String,
    pub span: Range<usize>,
    /// The first character of the mark.
    pub lead: u8,
    pub ink: &'static str,
    pub note: String,
    pub is_error: bool,
    pub is_good_match: bool,
}

impl Explanation<'_> {
    /// Every annotation, in the order of the events.
    pub(super) fn annotations(&self) -> Vec<Annotation> {
        let mut owned = Vec::new();
        let mut totals = vec![0_usize; self.checks.directives.len()];
        for (event, near_miss) in self.events_with_near_misses() {
            let annotations = self.annotate(event, near_miss);
            totals[event.directive] += annotations.len();
            owned.extend(annotations.into_iter().map(|annotation| (event.directive, annotation)));
        }
        let mut seen = vec![0_usize; totals.len()];
        let numbered = |(directive, mut annotation): (usize, Annotation)| {
            if totals[directive] > 1 {
                annotation.label += &format!("'{}", seen[directive]);
                seen[directive] += 1;
            }
            annotation
        };
        owned.into_iter().map(numbered).collect()
    }

    fn annotate(&self, event: &Event, near_miss: Option<usize>) -> Vec<Annotation> {
        let (lead, ink, verdict) = match event.outcome {
            Outcome::Found => (b'^', ink::GREEN, ""),
            Outcome::Absent => (b'X', ink::GREEN, ""),
            Outcome::Discarded(_) => (b'!', ink::CYAN, "discard: overlaps earlier match"),
            Outcome::Missing => (b'X', ink::RED, "error: no match found"),
            Outcome::Forbidden => (b'!', ink::RED, "error: no match expected"),
            Outcome::WrongLine { .. } => (b'!', ink::RED, "error: match on wrong line"),
            Outcome::Invalid(_) => (b'X', ink::RED, "error: match failed for invalid pattern"),
        };
        let label = self.label(event.directive);
        let mark = |span: &Range<usize>, lead: u8, note: String| Annotation {
            label: label.clone(),
            span: span.clone(),
            lead,
            ink,
            note,
            is_error: event.outcome.is_failure(),
            is_good_match: event.outcome == Outcome::Found,
        };
        let note =
            |span: &Range<usize>, text| mark(span, if span.is_empty() { b' ' } else { lead }, text);
        let start = event.span.start..event.span.start;
        let mut all = vec![mark(&event.span, lead, verdict.into())];
        match &event.outcome {
            Outcome::WrongLine { .. } if self.report.detail == Detail::Failures => return all,
            Outcome::Invalid(mistakes) => {
                all.extend(mistakes.iter().map(|mistake| note(&start, mistake.message.clone())));
            }
            _ => {}
        }
        all.extend(
            event.substitutions.iter().map(|used| note(&start, describe_substitution(used))),
        );
        all.extend(event.captures.iter().map(|found| note(&found.span, describe_capture(found))));
        all.extend(near_miss.map(|at| Annotation {
            ink: ink::MAGENTA,
            ..mark(&(at..at), b'?', "possible intended match".into())
        }));
        all
    }

    fn label(&self, index: usize) -> String {
        let directive = &self.checks.directives[index];
        let sort = match directive.kind {
            Kind::End => "eof".into(),
            kind => kind.suffix().get(1..).unwrap_or("check").to_ascii_lowercase(),
        };
        match directive.line {
            Some(line) => format!("{sort}:{line}"),
            None => format!("{sort}:imp{}", index + 1),
        }
    }
}
