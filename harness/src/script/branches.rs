//! `%if CONDITION %{ ... %} %else %{ ... %}`.

use super::condition::{Condition, Features};

const MAX_NESTING: usize = 100;

/// Replaces each conditional by the branch that applies.
pub(super) fn choose(line: &str, features: &Features) -> Result<String, String> {
    let mut chooser = Chooser { rest: line, features, chosen: String::new() };
    chooser.text(0, true)?;
    Ok(chooser.chosen)
}

struct Chooser<'a> {
    rest: &'a str,
    features: &'a Features,
    chosen: String,
}

impl Chooser<'_> {
    /// Reads up to the end of the line or, inside a branch, past its `%}`.
    fn text(&mut self, depth: usize, keep: bool) -> Result<(), String> {
        loop {
            let is_marker = |&at: &usize| {
                let rest = &self.rest[at..];
                rest.starts_with("%if ") || (depth > 0 && rest.starts_with("%}"))
            };
            let marker = memchr::memchr_iter(b'%', self.rest.as_bytes()).find(is_marker);
            let (plain, rest) = self.rest.split_at(marker.unwrap_or(self.rest.len()));
            if keep {
                self.chosen.push_str(plain);
            }
            if let Some(rest) = rest.strip_prefix("%if ") {
                self.rest = rest;
                self.conditional(depth + 1, keep)?;
            } else if let Some(rest) = rest.strip_prefix("%}") {
                self.rest = rest;
                return Ok(());
            } else if depth > 0 {
                return Err("'%}' is missing for %if substitution".into());
            } else {
                return Ok(());
            }
        }
    }

    fn conditional(&mut self, depth: usize, keep: bool) -> Result<(), String> {
        if depth > MAX_NESTING {
            return Err(format!("%if is nested more than {MAX_NESTING} deep"));
        }
        let (condition, rest) =
            self.rest.split_once("%{").ok_or("'%{' is missing for %if substitution")?;
        let holds = Condition::parse(condition)?.holds(self.features);
        self.rest = rest;
        self.text(depth, keep && holds)?;
        if let Some(rest) = self.rest.trim_start().strip_prefix("%else") {
            self.rest = (rest.trim_start().strip_prefix("%{"))
                .ok_or("'%{' is missing for %else substitution")?;
            self.text(depth, keep && !holds)?;
        }
        Ok(())
    }
}
