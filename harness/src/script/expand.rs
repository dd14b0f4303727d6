//! From a script's steps to its commands.

use std::borrow::Cow;

use super::condition::Features;
use super::substitution::{MAX_COMMAND_BYTES, too_long};
use super::{Directive, Keyword, Malformed, Substitution, TestPaths, branches};
use crate::shell::Quoting;

/// Stands for a `%` that starts no substitution. Unicode keeps this code point for such uses.
const PLAIN_PERCENT: &str = "\u{FDD0}";

const MAX_DEFINITIONS: usize = 10_000;
const MAX_SCRIPT_BYTES: usize = 4 * MAX_COMMAND_BYTES;

/// Applies the substitutions of a suite, of a test's `DEFINE:` lines, and of its paths.
pub(crate) struct Expander<'a> {
    pub substitutions: Cow<'a, [Substitution]>,
    pub features: &'a Features,
    pub paths: &'a TestPaths,
    /// How many passes may change a line; without it there is one pass, and no check.
    pub recursion_limit: Option<u32>,
}

impl Expander<'_> {
    /// The `RUN:` steps, with everything substituted.
    pub fn commands<'s>(
        mut self,
        steps: impl Iterator<Item = &'s Directive>,
    ) -> Result<Vec<Directive>, Malformed> {
        let mut commands = Vec::new();
        let mut size = 0;
        for step in steps {
            let malformed = |cause| Malformed::at(step.line, cause);
            if step.keyword != Keyword::Run {
                self.define(step).map_err(malformed)?;
                continue;
            }
            let text = self.expand(&step.text).map_err(malformed)?;
            size += text.len();
            if size > MAX_SCRIPT_BYTES {
                let limit = MAX_SCRIPT_BYTES >> 20;
                return Err(malformed(format!("the commands are longer than {limit} MiB in all")));
            }
            commands.push(Directive { text, ..*step });
        }
        Ok(commands)
    }

    fn define(&mut self, step: &Directive) -> Result<(), String> {
        let keyword = step.keyword.spelling();
        let (name, value) = (step.text.split_once('='))
            .ok_or_else(|| format!("{keyword} needs the form '%{{name}} = value'"))?;
        let (name, value) = (name.trim(), value.trim());
        if !is_valid_name(name) {
            return Err(format!(
                "{keyword} '{name}' is not of the form '%{{name}}', where the name starts with a \
                 letter or '_' and goes on with letters, digits, '-', '_' and ':'"
            ));
        }
        let substitutions = self.substitutions.to_mut();
        let mut users = substitutions.iter_mut().filter(|other| other.pattern.contains(name));
        match (step.keyword, users.next(), users.next()) {
            (Keyword::Define, Some(other), _) => {
                return Err(format!(
                    "{keyword} '{name}' is already defined, by '{}'",
                    other.pattern
                ));
            }
            (Keyword::Define, None, _) => {
                substitutions.insert(0, Substitution::literal(name, value))
            }
            (_, Some(only), None) if only.pattern == name => {
                *only = Substitution::literal(name, value)
            }
            (_, None, _) => return Err(format!("{keyword} '{name}' is not defined")),
            _ => {
                return Err(format!(
                    "{keyword} '{name}' is part of another substitution's pattern"
                ));
            }
        }
        if substitutions.len() > MAX_DEFINITIONS {
            return Err(format!("there are more than {MAX_DEFINITIONS} substitutions"));
        }
        Ok(())
    }

    fn expand(&self, text: &str) -> Result<String, String> {
        let mut line = self.pass(text)?;
        if let Some(limit) = self.recursion_limit {
            let mut passes = u32::from(line != text);
            while passes <= limit {
                let next = self.pass(&line)?;
                if next == line {
                    break;
                }
                (line, passes) = (next, passes + 1);
            }
            if passes > limit {
                return Err(format!("substitution does not finish within {limit} passes"));
            }
        }
        Ok(line.trim().replace(PLAIN_PERCENT, "%"))
    }

    fn pass(&self, text: &str) -> Result<String, String> {
        let mut line = branches::choose(&text.replace("%%", PLAIN_PERCENT), self.features)?;
        for substitution in self.substitutions.iter() {
            if let Some(changed) = substitution.apply(&line)? {
                line = changed.replace("%%", PLAIN_PERCENT);
            }
        }
        self.with_paths(&line)
    }

    /// Each path is quoted to suit its place in the line, so that it stays text and one word.
    fn with_paths(&self, mut rest: &str) -> Result<String, String> {
        let mut line = String::with_capacity(rest.len() + 128);
        let mut quoting = Quoting::default();
        while let Some((plain, after)) = rest.split_once('%') {
            line.push_str(plain);
            quoting = quoting.after(plain);
            let known = self.paths.lookup(after);
            if let Some((value, _)) = &known {
                line.push_str(&quoting.quote(value).replace('%', PLAIN_PERCENT));
            } else if after.starts_with('T') {
                return Err("%T is no longer supported; make a folder from %t instead".into());
            } else {
                line.push('%');
            }
            quoting = quoting.after("%");
            rest = known.map_or(after, |(_, rest)| rest);
            if line.len() > MAX_COMMAND_BYTES {
                return Err(too_long());
            }
        }
        Ok(line + rest)
    }
}

fn is_valid_name(name: &str) -> bool {
    let inner = name.strip_prefix("%{").and_then(|rest| rest.strip_suffix('}'));
    inner.is_some_and(|inner| {
        inner.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && inner.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
    })
}
