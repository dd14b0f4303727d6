//! Python's regular expressions, which lit uses for features, filters and substitutions.

use regress::{Flags, Regex};

/// Compiles `pattern`. The engine's dialect is JavaScript's, which spells a few things otherwise.
pub(crate) fn compile(pattern: &str) -> Result<Regex, String> {
    compile_with(pattern, false)
}

pub(crate) fn compile_ignoring_case(pattern: &str) -> Result<Regex, String> {
    compile_with(pattern, true)
}

fn compile_with(pattern: &str, ignore_case: bool) -> Result<Regex, String> {
    let (flags, mut rest) = split_flags(pattern);
    let mut flags = Flags::from(flags);
    flags.icase |= ignore_case;
    let mut translated = String::with_capacity(pattern.len());
    while let Some(next) = rest.chars().next() {
        let named_reference = rest.strip_prefix("(?P=").and_then(|name| name.split_once(')'));
        if let Some((name, after)) = named_reference {
            translated.push_str(&format!("\\k<{name}>"));
            rest = after;
            continue;
        }
        let spellings =
            [("(?P<", "(?<"), (r"\A", "^"), (r"\Z", "$"), (r"\\", r"\\"), (r"\(", r"\(")];
        let same = &rest[..next.len_utf8()];
        let (python, script) =
            spellings.into_iter().find(|(from, _)| rest.starts_with(from)).unwrap_or((same, same));
        translated.push_str(script);
        rest = &rest[python.len()..];
    }
    Regex::with_flags(&translated, flags)
        .map_err(|error| format!("invalid regular expression '{pattern}': {error}"))
}

/// Splits off leading flags such as `(?i)`.
fn split_flags(pattern: &str) -> (&str, &str) {
    let group = pattern.strip_prefix("(?").and_then(|rest| rest.split_once(')'));
    group.filter(|(flags, _)| flags.chars().all(|c| "ims".contains(c))).unwrap_or(("", pattern))
}

/// A pattern that matches just `text`.
pub(crate) fn escape(text: &str) -> String {
    regress::escape(text)
}

/// The one text that `pattern` matches, if it has no operator.
pub(crate) fn as_literal(pattern: &str) -> Option<String> {
    let mut literal = String::new();
    let mut chars = pattern.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' => literal.push(chars.next().filter(|c| !c.is_alphanumeric())?),
            '{' if chars.peek().is_some_and(|&c| c.is_ascii_digit() || c == ',') => return None,
            '.' | '^' | '$' | '*' | '+' | '?' | '(' | ')' | '[' | '|' => return None,
            _ => literal.push(c),
        }
    }
    Some(literal)
}
