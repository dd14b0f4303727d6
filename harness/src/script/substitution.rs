//! One substitution of a suite or a test.

use std::sync::{Arc, OnceLock};

use regress::{Match, Regex};

use crate::pattern;

/// A command may grow to this size, which also ends substitutions that multiply each other.
pub(super) const MAX_COMMAND_BYTES: usize = 1 << 20;

pub(super) fn too_long() -> String {
    format!("the command is longer than {} MiB", MAX_COMMAND_BYTES >> 20)
}

#[derive(Clone)]
pub(crate) struct Substitution {
    /// The pattern as its author wrote it.
    pub pattern: String,
    pub value: String,
    matcher: Matcher,
}

#[derive(Clone)]
enum Matcher {
    Literal(String),
    Regex { required: String, compiled: Arc<OnceLock<Result<Regex, String>>>, with_groups: bool },
}

impl Substitution {
    /// Replaces the very text of `pattern`.
    pub fn literal(pattern: &str, value: &str) -> Self {
        let matcher = Matcher::Literal(pattern.into());
        Self { pattern: pattern.into(), value: value.into(), matcher }
    }

    /// Replaces the matches of a Python regular expression. With groups, `\1` in `value` is one.
    pub fn regex(pattern: String, value: String, with_groups: bool) -> Self {
        let matcher = match pattern::required_text(&pattern) {
            (text, true) if !with_groups => Matcher::Literal(text),
            (required, _) => Matcher::Regex { required, compiled: Arc::default(), with_groups },
        };
        Self { pattern, value, matcher }
    }

    /// The line after the substitution, or `None` if it does not occur.
    pub(super) fn apply(&self, line: &str) -> Result<Option<String>, String> {
        let mut result = String::new();
        let mut copied = None;
        let mut replace = |range: std::ops::Range<usize>, value: &str| {
            result.extend([&line[copied.unwrap_or(0)..range.start], value]);
            copied = Some(range.end);
            if result.len() > MAX_COMMAND_BYTES { Err(too_long()) } else { Ok(()) }
        };
        match &self.matcher {
            Matcher::Literal(required) | Matcher::Regex { required, .. }
                if !line.contains(required) => {}
            Matcher::Literal(text) => {
                for (at, _) in line.match_indices(text) {
                    replace(at..at + text.len(), &self.value)?;
                }
            }
            Matcher::Regex { compiled, with_groups, .. } => {
                let regex = compiled.get_or_init(|| pattern::compile(&self.pattern));
                for found in regex.as_ref()?.find_iter(line) {
                    let filled = with_groups.then(|| fill_groups(&self.value, &found, line));
                    replace(found.range(), filled.as_ref().unwrap_or(&self.value))?;
                }
            }
        }
        Ok(copied.map(|copied| result + &line[copied..]))
    }
}

/// Expands `\1`, `\g<1>`, `\g<name>`, `\n`, `\t` and `\\` as Python does.
fn fill_groups(mut template: &str, found: &Match, line: &str) -> String {
    let mut filled = String::new();
    while let Some((plain, escape)) = template.split_once('\\') {
        filled.push_str(plain);
        let digits = escape.bytes().take(2).take_while(u8::is_ascii_digit).count();
        let bracketed = escape.strip_prefix("g<").and_then(|rest| rest.split_once('>'));
        let (group, rest) = bracketed.unwrap_or(escape.split_at(digits));
        if group.is_empty() {
            let known = [('\\', '\\'), ('n', '\n'), ('t', '\t')]
                .into_iter()
                .find(|(letter, _)| escape.starts_with(*letter));
            filled.push(known.map_or('\\', |(_, meaning)| meaning));
            template = &escape[usize::from(known.is_some())..];
        } else {
            let range = group.parse().map_or_else(|_| found.named_group(group), |n| found.group(n));
            filled.push_str(range.map_or("", |range| &line[range]));
            template = rest;
        }
    }
    filled + template
}
