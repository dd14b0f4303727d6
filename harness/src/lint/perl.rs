//! Perl's escapes, which a POSIX regex reads as plain letters.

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
        for escape in regexes(pattern).flat_map(letter_escapes) {
            let letter = &escape[1..];
            let message =
                format!("a POSIX regex reads '{escape}' as the letter '{letter}'; {}", fix(letter));
            findings.push(Finding {
                line: index,
                offset: line.offset_of(escape),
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
