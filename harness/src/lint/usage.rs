//! Which prefixes the RUN lines of a test give FileCheck.
//!
//! The lines are read as words, both as written and after substitution. The shell's parser would
//! miss the branches of `%if` that are not taken, and the syntax of an external shell.

use std::collections::BTreeSet;

use crate::script::{Keyword, Script, keyword_lines};
use crate::suite::Test;

/// How far the name of a command is looked for, which keeps a line of operators linear.
const MAX_PATH: usize = 512;

#[derive(Default)]
pub(super) struct Usage {
    pub checks: BTreeSet<String>,
    pub comments: BTreeSet<String>,
    pub calls_filecheck: bool,
    /// Whether a command or a prefix is unknown, so that any check may be in use.
    pub is_uncertain: bool,
}

impl Usage {
    pub fn of(test: &Test, text: &str, script: Option<&Script>) -> Self {
        let mut usage = Self { comments: ["COM".into()].into(), ..Self::default() };
        let Some(script) = script else {
            let commands = keyword_lines(text).filter(|(_, keyword, _)| *keyword == Keyword::Run);
            usage.read(
                &commands
                    .map(|(.., command)| command)
                    .collect::<Vec<_>>()
                    .join("\n")
                    .replace("\\\n", " "),
                false,
            );
            return usage;
        };
        let expanded =
            test.commands(script, &test.paths()).unwrap_or_else(|_| script.steps.clone());
        expanded.iter().for_each(|command| usage.read(&command.text, true));
        script.steps.iter().for_each(|step| usage.read(&step.text, false));
        if script
            .steps
            .iter()
            .any(|step| step.text.contains("FileCheck %S") || step.text.contains("FileCheck %p"))
        {
            usage.forget_other_files(script);
        }
        usage
    }

    /// If every call reads its checks from another file of the suite, it uses none of this one's.
    fn forget_other_files(&mut self, script: &Script) {
        let mut calls = script.steps.iter().flat_map(|step| step.text.split("FileCheck").skip(1));
        if calls.all(|call| {
            (call.starts_with(" %S") || call.starts_with(" %p")) && !call.contains("%s")
        }) {
            self.checks.clear();
        }
    }

    fn read(&mut self, line: &str, is_expanded: bool) {
        let is_separator = |c: char| c.is_whitespace() || "'\"".contains(c);
        for command in commands(line) {
            let words: Vec<_> =
                command.split(is_separator).filter(|word| !word.is_empty()).collect();
            self.is_uncertain |= is_expanded
                && words
                    .first()
                    .is_some_and(|word| word.starts_with(['%', '$']) && !is_filecheck(word));
            let prefixes = option_values(&words, &["check-prefix", "check-prefixes"]);
            let calls_filecheck = words.iter().any(|word| is_filecheck(word));
            self.calls_filecheck |= calls_filecheck;
            // As written, a substitution may yet bring the prefixes. In a branch, it may not be expanded.
            let is_whole =
                is_expanded || !words.iter().any(|word| word.contains("%{") && word.ends_with('}'));
            if calls_filecheck && is_whole && (prefixes.is_empty() || command.contains("%if")) {
                self.checks.insert("CHECK".into());
            }
            self.is_uncertain |=
                is_expanded && prefixes.iter().any(|prefix| prefix.contains(['%', '$']));
            self.checks.extend(
                prefixes.into_iter().map(|prefix| prefix.trim_end_matches("%}").to_owned()),
            );
            self.comments
                .extend(option_values(&words, &["comment-prefixes"]).into_iter().map(String::from));
        }
    }
}

/// Splits at the shell's operators. One in quotes counts only if a FileCheck call follows, as in `sh -c`.
fn commands(line: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut start) = (None, 0);
    let ends = line.char_indices().filter(move |&(at, c)| {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if open == c && !(c == '"' && line[..at].ends_with('\\')) => {
                quote = None
            }
            _ => {}
        }
        let is_operator = "|;\n".contains(c) || line[at..].starts_with("&&");
        let next_word = || {
            let rest = &line[at + 1..];
            rest[..rest.floor_char_boundary(MAX_PATH)].split_whitespace().next()
        };
        is_operator && (quote.is_none() || next_word().is_some_and(is_filecheck))
    });
    ends.map(|(at, _)| at).chain([line.len()]).map(move |end| {
        let command = &line[start..end];
        start = end + 1;
        command
    })
}

/// `FileCheck`, `FileCheck-22`, `%FileCheck`, a path to one, or `objlit filecheck`'s second word.
fn is_filecheck(word: &str) -> bool {
    let name = word.rsplit(['/', '%', '{', '(']).next().unwrap_or(word);
    name.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("filecheck"))
        && (!name.contains('.') || name.ends_with(".exe"))
}

/// The items of the lists that these options are given.
fn option_values<'a>(words: &[&'a str], options: &[&str]) -> Vec<&'a str> {
    let mut values = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let word = word.trim_start_matches("%{");
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        if name.starts_with('-') && options.contains(&name.trim_start_matches('-')) {
            let list = if value.is_empty() { words.get(index + 1).unwrap_or(&"") } else { value };
            values.extend(list.trim_end_matches(')').split(',').filter(|item| !item.is_empty()));
        }
    }
    values
}
