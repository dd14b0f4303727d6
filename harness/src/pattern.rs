//! Python's regular expressions, which lit uses for features, filters and substitutions.

use regress::{Flags, Regex};

const MAX_BYTES: usize = 128 << 10;

/// The engine recurses into groups, and has no limit of its own.
const MAX_GROUPS: usize = 200;

/// Compiles `pattern`. The engine's dialect is JavaScript's, which spells a few things otherwise.
pub(crate) fn compile(pattern: &str) -> Result<Regex, String> {
    compile_with(pattern, false)
}

pub(crate) fn compile_ignoring_case(pattern: &str) -> Result<Regex, String> {
    compile_with(pattern, true)
}

fn compile_with(pattern: &str, ignore_case: bool) -> Result<Regex, String> {
    if pattern.len() > MAX_BYTES || pattern.matches('(').count() > MAX_GROUPS {
        return Err(format!(
            "a regular expression has more than {MAX_BYTES} bytes or {MAX_GROUPS} groups"
        ));
    }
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

/// The longest text that every match of `pattern` holds, and whether the pattern is only that.
///
/// Searching for it first spares most of a suite's patterns from being compiled or run.
pub(crate) fn required_text(pattern: &str) -> (String, bool) {
    let mut runs = vec![String::new()];
    let mut chars = pattern.chars().peekable();
    let mut depth = 0_usize;
    while let Some(c) = chars.next() {
        let is_count = c == '{' && chars.peek().is_some_and(|&c| c.is_ascii_digit() || c == ',');
        let run = runs.last_mut().expect("there is always one");
        match (c, c == '\\' && chars.peek().is_some_and(|c| !c.is_alphanumeric())) {
            (_, true) if depth == 0 => {
                run.extend(chars.next());
                continue;
            }
            (_, true) => drop(chars.next()),
            ('\\', _) if chars.next_if(|c| "bBdDsSwWAZ".contains(*c)).is_some() => {}
            ('(', _) if split_flags(pattern).0.is_empty() => depth += 1,
            (')', _) => depth = depth.saturating_sub(1),
            ('*' | '?', _) => drop(run.pop()),
            ('.' | '^' | '$' | '+', _) => {}
            ('|', _) if depth > 0 => {}
            // Alternatives, flags, classes, counts and longer escapes are not worth following.
            ('|' | '(' | '[' | '\\', _) => return (String::new(), false),
            _ if is_count => return (String::new(), false),
            _ if depth == 0 => {
                run.push(c);
                continue;
            }
            _ => {}
        }
        runs.push(String::new());
    }
    let is_whole = runs.len() == 1;
    (runs.into_iter().max_by_key(String::len).unwrap_or_default(), is_whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_python() {
        let cases = [
            (r"(?<!(\.|\-|\^|/|\\|<))\bnm\b(?!(\-|\.))", "x-nm nm.o nm ", "nm"),
            (r"%{a}\[(\d{1,2})]", "%{a}[123] %{a}[12]", "%{a}[12]"),
            (r"(?P<word>\w+) (?P=word)\Z", "a b b", "b b"),
            (r"(?i)\Aé\ \%[\w-]+", "É %a-b c", "É %a-b"),
        ];
        for (pattern, text, expected) in cases {
            assert_eq!(&text[compile(pattern).unwrap().find(text).unwrap().range()], expected);
        }
        assert!(compile(&("(".repeat(MAX_GROUPS) + &")".repeat(MAX_GROUPS))).is_ok());
    }

    #[test]
    fn finds_the_name_in_a_tool_substitution() {
        assert_eq!(
            required_text(r"(?<!(\.|\-|/))\bllvm\-nm\b(?!(\-|\.))"),
            ("llvm-nm".into(), false)
        );
        assert_eq!(required_text(r"%{a}\.b"), ("%{a}.b".into(), true));
    }

    #[test]
    fn every_match_holds_the_required_text() {
        let pieces = [
            "a", "b", "a", r"\.", ".", "*", "?", "+", "(", ")", "|", r"\b", "[ab]", "{2}", "(?!a)",
            r"\x61", "(?i)",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let pattern: String = (0..rng.usize(1..7)).filter_map(|_| rng.choice(pieces)).collect();
            let Ok(regex) = compile(&pattern) else { continue };
            let (required, is_whole) = required_text(&pattern);
            for _ in 0..10 {
                let text: String =
                    (0..rng.usize(..6)).filter_map(|_| rng.choice(['a', 'b', '.', 'A'])).collect();
                let (matches, holds) = (regex.find(&text).is_some(), text.contains(&required));
                assert!(
                    if is_whole { matches == holds } else { holds || !matches },
                    "{pattern} on {text}"
                );
            }
        }
    }
}
