//! Lines that are meant as directives, and that neither lit nor FileCheck takes as one.

use std::collections::{HashMap, HashSet};

use super::head::{after_colon, before_suffix, split_name, suffixes};
use super::lines::Line;
use super::usage::Usage;
use super::{Finding, Rule, prose};
use crate::script::Keyword;

/// No directive's name is longer.
const MAX_NAME: usize = 64;
/// How many different names of a file are compared with the valid ones, which bounds the time.
const MAX_COMPARED_NAMES: usize = 2000;

/// The text at the start of a comment, or of a line in a file whose directives need no comment.
struct Candidate<'a> {
    text: &'a str,
    name: &'a str,
    /// What follows the name.
    rest: &'a str,
    /// Whether it stands where this file's directives do, rather than in code or data.
    is_in_place: bool,
    /// Whether its comment is marked as prose, or goes on with a sentence.
    is_in_prose: bool,
    is_beside_directive: bool,
}

type Verdict = Option<(Rule, String)>;

struct Judge<'a> {
    usage: &'a Usage,
    /// Each valid name, with its [`skeleton`].
    valid: Vec<(String, String)>,
    nearest: HashMap<String, Option<(usize, usize)>>,
    /// The prefixes that are written with a suffix somewhere, and so are surely prefixes.
    with_suffix: HashSet<&'a str>,
}

pub(super) fn find<'a>(lines: &[Line<'a>], usage: &'a Usage) -> Vec<Finding> {
    let candidates = candidates(lines);
    let with_suffix = candidates.iter().filter_map(|(_, it)| before_suffix(it.name)).collect();
    let mut judge =
        Judge { usage, valid: valid_names(usage), nearest: HashMap::new(), with_suffix };
    let finding = |(line, candidate): &(usize, Candidate<'a>)| {
        let (rule, message) = judge.judge(candidate)?;
        Some(Finding { line: *line, offset: lines[*line].offset_of(candidate.text), rule, message })
    };
    candidates.iter().filter_map(finding).collect()
}

fn candidates<'a>(lines: &[Line<'a>]) -> Vec<(usize, Candidate<'a>)> {
    let is_bare = |line: &Line<'_>| line.leading().0.is_empty() && line.trailing().is_none();
    let directives = || lines.iter().filter(|line| line.directive.is_some());
    let (has_bare_directives, mut in_yaml) =
        (directives().any(is_bare) || directives().next().is_none(), false);
    let has_directive =
        |index: usize| lines.get(index).is_some_and(|line| line.directive.is_some());
    let mut candidates = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        in_yaml = line.text.starts_with("--- !")
            || in_yaml && line.directive.is_none() && line.text != "...";
        let leading = line.leading();
        let trailing = leading.0.is_empty().then(|| line.trailing()).flatten();
        for (mark, text) in
            [leading].into_iter().chain(trailing).filter(|_| line.directive.is_none())
        {
            let (name, rest) = split_name(text);
            let is_in_place = !mark.is_empty() || has_bare_directives && !in_yaml;
            if name.len() > MAX_NAME
                || !name.starts_with(char::is_alphabetic)
                || !(is_in_place || name.contains('-'))
            {
                continue;
            }
            let above = index
                .checked_sub(1)
                .map(|above| &lines[above])
                .filter(|above| above.directive.is_none());
            let goes_on = above
                .map(Line::leading)
                .is_some_and(|above| above.0 == mark && prose::is_unfinished(above.1));
            let is_in_prose =
                goes_on && prose::could_end_sentence(rest) || matches!(mark, "##" | ";;" | "///");
            let is_beside_directive =
                has_directive(index.wrapping_sub(1)) || has_directive(index + 1);
            candidates.push((
                index,
                Candidate { text, name, rest, is_in_place, is_in_prose, is_beside_directive },
            ));
        }
    }
    candidates
}

fn valid_names(usage: &Usage) -> Vec<(String, String)> {
    let keywords = Keyword::ALL
        .iter()
        .filter_map(|keyword| keyword.spelling().strip_suffix(':'))
        .map(String::from);
    let prefixes = usage
        .checks
        .iter()
        .map(String::as_str)
        .chain((!usage.checks.contains("CHECK")).then_some("CHECK"));
    let checks = prefixes.flat_map(|prefix| {
        [""].into_iter().chain(suffixes()).map(move |suffix| [prefix, suffix].concat())
    });
    keywords
        .chain(checks)
        .map(|name| (skeleton(&name), name))
        .map(|(skeleton, name)| (name, skeleton))
        .collect()
}

/// A name without what people get wrong most easily: case, separators and a count.
fn skeleton(name: &str) -> String {
    let letters: String =
        name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect();
    let uncounted = letters.trim_end_matches(|c: char| c.is_ascii_digit());
    if uncounted.len() > 5 && strsim::osa_distance(&uncounted[uncounted.len() - 5..], "COUNT") <= 2
    {
        uncounted.into()
    } else {
        letters
    }
}

/// Whether a changed letter is likely a slip. Short prefixes such as `X86` and `A86` are all alike.
fn is_telling(written: &str, meant: &str) -> bool {
    let prefix = before_suffix(meant).unwrap_or(meant);
    prefix.len() > 3
        || written.starts_with(prefix) && prefix != meant && before_suffix(written).is_none()
}

fn is_mostly_upper(name: &str) -> bool {
    name.matches(char::is_uppercase).count() > name.matches(char::is_lowercase).count()
}

impl Judge<'_> {
    fn judge(&mut self, candidate: &Candidate<'_>) -> Verdict {
        let Candidate { text, name, rest, .. } = *candidate;
        if let Some((pattern, _)) = after_colon(rest) {
            return self
                .misspelt(candidate, name, pattern)
                .or_else(|| self.unused(candidate, pattern));
        }
        if !candidate.is_in_place {
            return None;
        }
        // `CHECK NEXT:`, `CHECK.NEXT:` or `CHECK{LITRAL}:`.
        if let Some((head, pattern)) =
            text.split_once(':').filter(|(head, _)| head.len() <= name.len() + 12)
        {
            if rest.starts_with('{') && head.ends_with('}') && self.is_valid(name) {
                return Some((
                    Rule::MisspeltDirective,
                    format!("'{head}:' is no directive; write '{name}{{LITERAL}}:'"),
                ));
            }
            if skeleton(head).len() > skeleton(name).len() + 2
                && let Some(verdict) = self.misspelt(candidate, head, pattern)
            {
                return Some(verdict);
            }
        }
        self.without_colon(candidate)
    }

    fn is_valid(&self, name: &str) -> bool {
        let prefix = before_suffix(name).unwrap_or(name);
        prefix == "CHECK"
            || self.usage.checks.contains(prefix)
            || Keyword::ALL.iter().any(|keyword| keyword.spelling().strip_suffix(':') == Some(name))
    }

    /// The valid name that `written` is a slip for, and how many letters apart they are.
    fn nearest(&mut self, written: &str) -> Option<(&str, usize)> {
        let (written, valid) = (skeleton(written), &self.valid);
        if self.nearest.len() >= MAX_COMPARED_NAMES && !self.nearest.contains_key(&written) {
            return None;
        }
        let (distance, index) = (*self.nearest.entry(written).or_insert_with_key(|written| {
            let reach = if written.len() < 9 { 1 } else { 2 };
            let close = valid
                .iter()
                .enumerate()
                .filter(|(_, (_, name))| name.len().abs_diff(written.len()) <= reach);
            let distances =
                close.map(|(index, (_, name))| (strsim::osa_distance(written, name), index));
            distances.min().filter(|&(distance, _)| distance <= reach)
        }))?;
        Some((&valid[index].0, distance))
    }

    fn misspelt(&mut self, candidate: &Candidate<'_>, head: &str, pattern: &str) -> Verdict {
        // FileCheck needs no comment mark, and code seldom has a name such as `CHECK-NXET`.
        let is_in_place = candidate.is_in_place || !head.contains(char::is_lowercase);
        if !is_in_place || self.is_valid(head) || prose::is_note_label(head) {
            return None;
        }
        let usage = self.usage;
        let (meant, distance) = self.nearest(head)?;
        let has_suffix = suffixes().iter().any(|suffix| meant.ends_with(suffix));
        let digits = |name: &str| name.matches(|c: char| c.is_ascii_digit()).collect::<String>();
        let is_slip = if is_mostly_upper(head) {
            // `CHECK2` beside `CHECK1` is a prefix of its own.
            (digits(head) == digits(meant) || meant.ends_with("-COUNT"))
                && (distance == 0 || meant == "RUN" || is_telling(head, meant))
        } else if has_suffix {
            distance <= usize::from(!head.contains(' '))
                && !(head.contains(' ') && candidate.is_in_prose)
        } else {
            let is_common = meant == "CHECK" || !usage.checks.contains(meant);
            let is_prose =
                candidate.is_in_prose || pattern.trim().is_empty() || prose::is_sentence(pattern);
            distance == 0
                && !is_prose
                && !head.contains(' ')
                && (is_common || candidate.is_beside_directive)
        };
        let count = if meant.ends_with("-COUNT") { "-n" } else { "" };
        is_slip.then(|| {
            (Rule::MisspeltDirective, format!("'{head}:' is no directive; write '{meant}{count}:'"))
        })
    }

    fn without_colon(&mut self, candidate: &Candidate<'_>) -> Verdict {
        let Candidate { name, rest, .. } = *candidate;
        let name = name.trim_end_matches(['-', '_']);
        let meant = if self.is_valid(name) {
            name.to_owned()
        } else {
            let (meant, _) = self
                .nearest(name)
                .filter(|&(meant, distance)| distance <= 1 && before_suffix(meant).is_some())?;
            is_mostly_upper(name).then(|| meant.to_owned())?
        };
        let has_mark = rest.trim_start().starts_with([':', '：']) || rest.starts_with(';');
        let is_own_prefix = name != "CHECK" && self.usage.checks.contains(name);
        let is_prose = prose::continues_sentence(rest)
            || candidate.is_in_prose
            || matches!(rest.trim(), "" | ".") && !meant.ends_with("-EMPTY")
            || before_suffix(&meant).is_none()
                && !candidate.is_beside_directive
                && prose::is_sentence(rest)
            || is_own_prefix && !(candidate.is_beside_directive && is_mostly_upper(name));
        (has_mark || !is_prose).then(|| {
            (Rule::MissingColon, format!("'{name}' needs a colon right after it; write '{meant}:'"))
        })
    }

    fn unused(&self, candidate: &Candidate<'_>, pattern: &str) -> Verdict {
        let prefix = before_suffix(candidate.name).unwrap_or(candidate.name);
        let is_check = self.with_suffix.contains(prefix)
            && (candidate.is_in_place || prefix != candidate.name)
            || candidate.is_in_place
                && !pattern.trim().is_empty()
                && self.looks_like_prefix(candidate, pattern);
        if !is_check || self.usage.is_uncertain || self.usage.comments.contains(prefix) {
            return None;
        }
        let fix = match self.usage.calls_filecheck {
            true => format!(
                "no RUN line uses the prefix '{prefix}'; add it with --check-prefixes, or remove the line"
            ),
            false => "no RUN line calls FileCheck; add '| FileCheck %s' to one, or remove the line"
                .into(),
        };
        Some((Rule::UnusedCheck, fix))
    }

    /// Whether a name with no suffix is a prefix, rather than the label of a remark.
    fn looks_like_prefix(&self, candidate: &Candidate<'_>, pattern: &str) -> bool {
        let name = candidate.name;
        let stem = |name: &'_ str| {
            name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default().to_owned()
        };
        let is_related = || {
            name.starts_with("CHECK")
                || self.usage.checks.iter().any(|used| stem(used) == stem(name))
        };
        name.len() > 1
            && !name.contains(char::is_lowercase)
            && !candidate.is_in_prose
            && (is_related()
                || !prose::is_note_label(name)
                    && self.usage.calls_filecheck
                    && !prose::is_sentence(pattern))
    }
}
