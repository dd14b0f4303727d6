//! Perl's escapes, and classes outside brackets, which a POSIX regex reads as plain letters.

use super::lines::{Directive, Line};
use super::{Finding, Rule};
use crate::script::Keyword;

pub(super) fn find(lines: &[Line<'_>]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let pattern = match line.directive {
            Some(Directive::Check { pattern, is_literal: false }) => pattern,
            Some(Directive::Script(Keyword::Run, command)) => implicit_patterns(command),
            _ => continue,
        };
        let escapes = regexes(pattern).flat_map(letter_escapes).map(|escape| {
            let letter = &escape[1..];
            (escape, format!("the letter '{letter}'; {}", fix(letter)))
        });
        let classes = regexes(pattern).flat_map(bare_classes);
        let classes =
            classes.map(|class| (class, format!("one of those letters; write [{class}]")));
        for (written, meaning) in escapes.chain(classes) {
            let message = format!("a POSIX regex reads '{written}' as {meaning}");
            findings.push(Finding {
                line: index,
                offset: line.offset_of(written),
                rule: Rule::PerlClass,
                message,
            });
        }
    }
    findings
}

/// The part of a command that holds the patterns of `--implicit-check-not`.
fn implicit_patterns(command: &str) -> &str {
    let rest = command.split_once("-implicit-check-not").map_or("", |(_, rest)| rest);
    rest.split(" | ").next().unwrap_or(rest)
}

/// What is inside each `{{regex}}` and `[[NAME:regex]]`.
fn regexes(mut pattern: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let open = pattern.as_bytes().windows(2).position(|pair| pair == b"{{" || pair == b"[[")?;
        let (is_block, inside) = (pattern[open..].starts_with('['), &pattern[open + 2..]);
        let len = if is_block { block_len(inside)? } else { inside.find("}}")? };
        pattern = &inside[len + 2..];
        Some(&inside[..len])
    })
}

/// Where the `]]` is that closes a block, past the brackets of its regex.
fn block_len(inside: &str) -> Option<usize> {
    let mut depth = 0usize;
    inside.bytes().enumerate().position(|(at, byte)| {
        let closes = depth == 0 && inside.as_bytes()[at..].starts_with(b"]]");
        match byte {
            _ if inside.as_bytes()[..at].ends_with(b"\\") => {}
            b'[' => depth += 1,
            b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        closes
    })
}

fn letter_escapes(mut regex: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let escape = &regex[regex.find('\\')?..];
            let escaped = escape[1..].chars().next()?;
            regex = &escape[1 + escaped.len_utf8()..];
            if escaped.is_ascii_alphabetic() {
                return Some(&escape[..2]);
            }
        }
    })
}

/// Each `[:digit:]` that lacks the brackets around it.
fn bare_classes(regex: &str) -> impl Iterator<Item = &str> {
    let (mut is_escaped, mut is_in_brackets, mut skip_to) = (false, false, 0);
    regex.char_indices().filter_map(move |(at, character)| {
        if std::mem::take(&mut is_escaped) || at < skip_to {
            return None;
        }
        let class = regex[at..].strip_prefix("[:").and_then(|rest| {
            let name = rest.bytes().take_while(u8::is_ascii_lowercase).count();
            (name >= "word".len() && rest[name..].starts_with(":]"))
                .then(|| &regex[at..][..name + 4])
        });
        skip_to = at + class.map_or(0, str::len);
        match character {
            _ if class.is_some() => return class.filter(|_| !is_in_brackets),
            '\\' if !is_in_brackets => is_escaped = true,
            '[' if !is_in_brackets => {
                // A `]` that comes first is a member.
                let first = ["[]", "[^]"].into_iter().find(|start| regex[at..].starts_with(start));
                (is_in_brackets, skip_to) = (true, at + first.map_or(0, str::len));
            }
            ']' => is_in_brackets = false,
            _ => {}
        }
        None
    })
}

fn fix(letter: &str) -> &'static str {
    match letter {
        "d" => "write [0-9]",
        "D" => "write [^0-9]",
        "w" => "write [[:alnum:]_]",
        "W" => "write [^[:alnum:]_]",
        "s" | "n" | "r" => "write [[:space:]]",
        "S" => "write [^[:space:]]",
        "t" | "h" => "write [[:blank:]]",
        "b" => "write [[:<:]] or [[:>:]]",
        "A" => "write ^",
        "z" | "Z" => "write $",
        _ => "drop the backslash, or double it to match one",
    }
}
