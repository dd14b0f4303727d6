//! The "possible intended match" of a pattern that was not found.

use crate::directive::{Meaning, Wanted};
use crate::{Checks, Directive, Kind, Report, Text};

/// How far past the start of the search a near miss may be.
const REACH: usize = 4096;
/// A candidate's score counts edits in hundreds and skipped lines in ones, and must be below this.
const WORST_SCORE: usize = 50 * 100;
/// How many cells of edit distance one report may fill. Later failures get no hint.
const CELL_BUDGET: usize = 500_000_000;

pub(super) fn find_all(
    checks: &Checks<'_>,
    input: &Text<'_>,
    report: &Report,
) -> Vec<Option<usize>> {
    let mut budget = CELL_BUDGET;
    let near_miss = |event: &crate::Event| {
        let directive = &checks.directives[event.directive];
        if event.outcome.is_match() || directive.kind == Kind::Not || budget == 0 {
            return None;
        }
        let searched = &input.bytes()[event.span.clone()];
        Some(event.span.start + closest(&spelling(checks, directive), searched, &mut budget)?)
    };
    report.events.iter().map(near_miss).collect()
}

/// The start of the text that is most like `wanted`, unless that is where the search began.
fn closest(wanted: &[u8], text: &[u8], budget: &mut usize) -> Option<usize> {
    let (mut best, mut best_score, mut lines) = (0, WORST_SCORE, 0);
    let mut row = Vec::new();
    for (start, &byte) in text.iter().enumerate().take(REACH) {
        lines += usize::from(byte == b'\n');
        if lines >= best_score {
            break;
        }
        if crate::cursor::is_blank(byte) {
            continue;
        }
        let candidate = &text[start..text.len().min(start + wanted.len())];
        let candidate = &candidate[..memchr::memchr(b'\n', candidate).unwrap_or(candidate.len())];
        let most_edits = (best_score - lines - 1) / 100;
        if wanted.len() - candidate.len() > most_edits {
            continue;
        }
        *budget = budget.saturating_sub(candidate.len() * (2 * most_edits + 1));
        if *budget == 0 {
            return None;
        }
        if let Some(edits) = edit_distance(candidate, wanted, most_edits, &mut row) {
            (best, best_score) = (start, edits * 100 + lines);
        }
    }
    (best > 0).then_some(best)
}

/// The Levenshtein distance, if it is at most `limit`. Only a band around the diagonal is filled.
fn edit_distance(short: &[u8], long: &[u8], limit: usize, row: &mut Vec<usize>) -> Option<usize> {
    row.clear();
    row.extend(0..=long.len());
    for (index, &byte) in short.iter().enumerate() {
        let band = index.saturating_sub(limit)..long.len().min(index + limit + 1);
        let mut diagonal = std::mem::replace(&mut row[band.start], index + 1);
        let (mut left, mut least) = (index + 1, index + 1);
        for (cell, &other) in row[band.start + 1..].iter_mut().zip(&long[band]) {
            left = (diagonal + usize::from(byte != other)).min(left.min(*cell) + 1);
            diagonal = std::mem::replace(cell, left);
            least = least.min(left);
        }
        if least > limit {
            return None;
        }
    }
    Some(row[long.len()]).filter(|&edits| edits <= limit)
}

/// The text that LLVM compares with: the pattern as one regex, less the values of variables.
fn spelling(checks: &Checks<'_>, directive: &Directive<'_>) -> Vec<u8> {
    if directive.kind == Kind::Empty {
        return b"(\n$)".to_vec();
    }
    if directive.parts.is_empty() {
        return directive.pattern.to_vec();
    }
    let mut text = Vec::new();
    for part in checks.parts_of(directive) {
        let (regex, is_group) = match &part.meaning {
            Meaning::Text => {
                for &byte in part.source {
                    text.extend(b"()^$|*+?.[]\\{}".contains(&byte).then_some(b'\\'));
                    text.push(byte);
                }
                continue;
            }
            Meaning::UseAgain(_) => {
                text.extend(b"\\1");
                continue;
            }
            Meaning::Use(_) => continue,
            Meaning::Regex(id) => (Some(*id), part.source.contains(&b'|')),
            Meaning::Define { regex, .. } => (*regex, true),
            Meaning::Number(block) => match block.wanted {
                Wanted::Any(id) => (Some(id), block.defines.is_some()),
                Wanted::ValueOf(_) => (None, block.defines.is_some()),
            },
        };
        text.extend(is_group.then_some(b'('));
        text.extend(regex.map_or(&[][..], |id| &checks.regexes[id].text));
        text.extend(is_group.then_some(b')'));
    }
    match (checks.options.match_full_lines, checks.options.strict_whitespace) {
        (true, true) => [b"^", &text[..], b"$"].concat(),
        (true, false) => [b"^ *", &text[..], b" *$"].concat(),
        (false, _) => text,
    }
}
