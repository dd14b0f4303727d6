//! Features that are a slip for one that the suite declares.

use super::lines::{Directive, Line};
use super::{Finding, Rule};
use crate::script::Keyword;
use crate::script::condition::{Condition, Features};

/// A suite declares only the system that it runs on, but a test may name any.
const SYSTEMS: [&str; 9] = [
    "system-linux",
    "system-darwin",
    "system-windows",
    "system-freebsd",
    "system-netbsd",
    "system-openbsd",
    "system-solaris",
    "system-aix",
    "system-zos",
];

pub(super) fn find(lines: &[Line<'_>], declared: &Features) -> Vec<Finding> {
    let known = || declared.iter().map(String::as_str).chain(SYSTEMS);
    let mut findings = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(Directive::Script(
            Keyword::Requires | Keyword::Unsupported | Keyword::Xfail,
            list,
        )) = line.directive
        else {
            continue;
        };
        // An expression may go on in the next line, so its names are read one by one.
        for word in list.split(|c: char| c.is_whitespace() || ",!&|()\\".contains(c)) {
            let is_name = Condition::parse(word).is_ok_and(|condition| condition.names == [word]);
            if !is_name || known().any(|feature| feature == word) {
                continue;
            }
            if let Some(meant) = known().find(|feature| is_slip(word, feature)) {
                let message =
                    format!("the suite has no feature '{word}'; write '{meant}', or declare it");
                findings.push(Finding {
                    line: index,
                    offset: line.offset_of(word),
                    rule: Rule::MisspeltFeature,
                    message,
                });
            }
        }
    }
    findings
}

/// Short names such as `asan` and `msan`, and numbered ones such as `gfx900` and `gfx906`, differ on purpose.
fn is_slip(written: &str, feature: &str) -> bool {
    if matches!(written, "system-macos" | "macos") {
        return feature == "system-darwin";
    }
    let part = |name: &str, keep: fn(char) -> bool| {
        name.matches(keep).collect::<String>().to_ascii_lowercase()
    };
    let (left, right) = (part(written, char::is_alphabetic), part(feature, char::is_alphabetic));
    let is_one_edit = || {
        let is_swapped_letter =
            left.len() == right.len() && strsim::hamming(&left, &right) == Ok(1);
        right.len() >= if is_swapped_letter { 5 } else { 4 }
            && left.len().abs_diff(right.len()) <= 1
            && strsim::osa_distance(&left, &right) == 1
    };
    let has_digits = written.contains(char::is_numeric);
    part(written, char::is_numeric) == part(feature, char::is_numeric)
        && (left == right
            || feature.strip_prefix("system-") == Some(written)
            || !has_digits && is_one_edit())
}
