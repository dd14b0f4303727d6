//! The name of a check directive: a prefix and perhaps a suffix.

use objlit_filecheck::Kind;

/// The suffixes, with `-COUNT` for `-COUNT-n`.
pub(super) fn suffixes() -> [&'static str; 7] {
    [Kind::Next, Kind::Same, Kind::Not, Kind::Dag, Kind::Label, Kind::Empty, Kind::Count(2)]
        .map(Kind::suffix)
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// The name that `text` starts with, and what follows it.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()))
}

/// The prefix of a name that ends in a valid suffix.
pub(super) fn before_suffix(name: &str) -> Option<&str> {
    let without_count = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let prefix = if without_count.len() < name.len() {
        without_count.strip_suffix("-COUNT-")
    } else {
        suffixes()[..6].iter().find_map(|suffix| name.strip_suffix(suffix))
    };
    prefix.filter(|prefix| !prefix.is_empty())
}

/// What follows the colon that ends a name, and whether `{LITERAL}` stands before that colon.
pub(super) fn after_colon(rest: &str) -> Option<(&str, bool)> {
    if let Some(pattern) = rest.strip_prefix(':') {
        return Some((pattern, false));
    }
    let inside = rest.strip_prefix('{')?;
    let (modifiers, after) = inside.split_at(inside.find(['{', '}'])?);
    let pattern = after.strip_prefix("}:")?;
    modifiers.split(',').all(|modifier| modifier.trim() == "LITERAL").then_some((pattern, true))
}
