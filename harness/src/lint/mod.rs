//! Mistakes that let a test pass silently. `docs/lint.md` describes the rules.

mod command;
mod features;
mod head;
mod lines;
mod near_miss;
mod perl;
mod prose;
mod usage;

use std::fmt::Write;
use std::path::Path;

use crate::suite::Test;
use lines::Line;
use usage::Usage;

pub use command::run;

/// Allows the named rules on the next line.
const ALLOW: &str = "LINT-ALLOW:";
/// Allows the named rules in the whole file.
const ALLOW_IN_FILE: &str = "LINT-ALLOW-FILE:";

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    MissingColon,
    MisspeltDirective,
    UnusedCheck,
    PerlClass,
    MisspeltFeature,
}

impl Rule {
    const ALL: [Self; 5] = [
        Self::MissingColon,
        Self::MisspeltDirective,
        Self::UnusedCheck,
        Self::PerlClass,
        Self::MisspeltFeature,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::MissingColon => "missing-colon",
            Self::MisspeltDirective => "misspelt-directive",
            Self::UnusedCheck => "unused-check",
            Self::PerlClass => "perl-class",
            Self::MisspeltFeature => "misspelt-feature",
        }
    }

    fn named(name: &str) -> Result<Self, String> {
        let unknown = || {
            format!("'{name}' is no lint rule; they are {}", Self::ALL.map(Self::name).join(", "))
        };
        Self::ALL.into_iter().find(|rule| rule.name() == name).ok_or_else(unknown)
    }
}

/// One mistake.
#[derive(Debug)]
struct Finding {
    /// An index into the lines.
    line: usize,
    /// A byte offset in the line.
    offset: usize,
    rule: Rule,
    /// What is wrong, and the fix.
    message: String,
}

/// The findings in `test`, one a line, with `shown` as the file's name.
pub(crate) fn report(test: &Test, text: &str, shown: &Path) -> Option<String> {
    let script = test.script(text).ok();
    let usage = Usage::of(test, text, script.as_ref());
    let lines = lines::read(text, &usage);
    let mut findings = near_miss::find(&lines, &usage);
    findings.extend(perl::find(&lines));
    findings.extend(features::find(&lines, &test.config.declared_features));

    let mut report = String::new();
    let mut allowed = Vec::new();
    for name in test.config.lint_allows.iter().flatten() {
        match Rule::named(name) {
            Ok(rule) => allowed.push(rule),
            Err(cause) => {
                report += &format!("{}: error: in the suite's settings, {cause}\n", shown.display())
            }
        }
    }
    for (index, line) in
        lines.iter().enumerate().filter(|(_, line)| line.text.contains("LINT-ALLOW"))
    {
        allowed.extend(allowed_by(line, ALLOW_IN_FILE).flatten());
        for cause in [ALLOW, ALLOW_IN_FILE]
            .iter()
            .flat_map(|mark| allowed_by(line, mark))
            .filter_map(Result::err)
        {
            findings.push(Finding {
                line: index,
                offset: 0,
                rule: Rule::MisspeltDirective,
                message: cause,
            });
        }
    }
    findings.retain(|finding| {
        let above = finding.line.checked_sub(1).map(|above| &lines[above]);
        !allowed.contains(&finding.rule)
            && !above
                .is_some_and(|above| allowed_by(above, ALLOW).any(|rule| rule == Ok(finding.rule)))
    });
    findings.sort_by_key(|finding| (finding.line, finding.offset));
    for Finding { line, offset, rule, message } in findings {
        let _ = writeln!(
            report,
            "{}:{}:{}: error: {message} [{}]",
            shown.display(),
            line + 1,
            offset + 1,
            rule.name()
        );
    }
    (!report.is_empty()).then_some(report)
}

/// The rules after `mark`. A reason may follow them in brackets.
fn allowed_by(line: &Line<'_>, mark: &str) -> impl Iterator<Item = Result<Rule, String>> {
    let list = line
        .text
        .split_once(mark)
        .filter(|_| line.directive.is_none())
        .map_or("", |(_, list)| list);
    let list = list.split(['(', '*']).next().unwrap_or(list);
    list.split([',', ' ', '\t']).filter(|name| !name.is_empty()).map(Rule::named)
}
