//! From a script's steps to its commands.

use std::borrow::Cow;

use super::condition::Features;
use super::substitution::{MAX_COMMAND_BYTES, too_long};
use super::{Directive, Keyword, Malformed, Substitution, TestPaths, branches};
use crate::shell::Quoting;

/// Stands for a `%` that starts no substitution. Unicode keeps this code point for such uses.
const PLAIN_PERCENT: &str = "\u{FDD0}";

const MAX_DEFINITIONS: usize = 10_000;
const MAX_SCRIPT_BYTES: usize = 16 << 20;
const MAX_SCRIPT_WORDS: usize = 500_000;

/// How many bytes may be searched in all. Each substitution searches each line anew.
const MAX_SEARCHED_BYTES: u64 = 1 << 30;

/// Applies the substitutions of a suite, of a test's `DEFINE:` lines, and of its paths.
pub(crate) struct Expander<'a> {
    pub substitutions: Cow<'a, [Substitution]>,
    pub features: &'a Features,
    pub paths: &'a TestPaths,
    /// How many passes may change a line; without it there is one pass, and no check.
    pub recursion_limit: Option<u32>,
    /// Starts at zero.
    pub searched_bytes: u64,
}

impl Expander<'_> {
    /// The `RUN:` steps, with everything substituted.
    pub fn commands<'s>(
        mut self,
        steps: impl Iterator<Item = &'s Directive>,
    ) -> Result<Vec<Directive>, Malformed> {
        let mut commands = Vec::new();
        let (mut size, mut words) = (0, 0);
        for step in steps {
            let malformed = |cause| Malformed::at(step.line, cause);
            if step.keyword != Keyword::Run {
                self.define(step).map_err(malformed)?;
                continue;
            }
            let text = self.expand(&step.text).map_err(malformed)?;
            size += text.len();
            let is_separator = |c: char| c.is_ascii_whitespace() || ";|&<>(".contains(c);
            words += text.split(is_separator).filter(|word| !word.is_empty()).count();
            if size > MAX_SCRIPT_BYTES || words > MAX_SCRIPT_WORDS {
                let limits = format!("{} MiB or {MAX_SCRIPT_WORDS} words", MAX_SCRIPT_BYTES >> 20);
                return Err(malformed(format!("the commands have more than {limits} in all")));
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
        self.count_search(name.len().saturating_mul(self.substitutions.len()))?;
        let is_builtin = self.paths.lookup(&name[1..]).is_some();
        let new = Substitution::literal(name, value);
        let substitutions = self.substitutions.to_mut();
        let count = substitutions.len();
        let mut users = substitutions.iter_mut().filter(|other| other.pattern.contains(name));
        let problem = match (step.keyword, users.next(), users.next()) {
            (Keyword::Define, Some(other), _) => {
                &format!("is already defined, by '{}'", other.pattern)
            }
            (Keyword::Define, None, _) if is_builtin => "is already defined, by lit",
            (_, None, _) if count >= MAX_DEFINITIONS => {
                &format!("comes after {MAX_DEFINITIONS} others")
            }
            (Keyword::Define, None, _) => {
                substitutions.insert(0, new);
                return Ok(());
            }
            (_, None, _) if is_builtin => {
                substitutions.push(new);
                return Ok(());
            }
            (_, None, _) => "is not defined",
            (_, Some(only), None) if only.pattern == name => {
                *only = new;
                return Ok(());
            }
            _ => "is part of another substitution's pattern",
        };
        Err(format!("{keyword} '{name}' {problem}"))
    }

    fn count_search(&mut self, bytes: usize) -> Result<(), String> {
        self.searched_bytes += bytes as u64;
        if self.searched_bytes > MAX_SEARCHED_BYTES {
            return Err("the script has too many substitutions for its length".into());
        }
        Ok(())
    }

    fn expand(&mut self, text: &str) -> Result<String, String> {
        if text.len() > MAX_COMMAND_BYTES {
            return Err(too_long());
        }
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

    fn pass(&mut self, text: &str) -> Result<String, String> {
        let mut line = branches::choose(&text.replace("%%", PLAIN_PERCENT), self.features)?;
        for index in 0..self.substitutions.len() {
            // Starting a search costs about as much as searching this many bytes.
            self.count_search(line.len() + 32)?;
            if let Some(changed) = self.substitutions[index].apply(&line)? {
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
