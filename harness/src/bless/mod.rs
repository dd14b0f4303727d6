//! Rewriting the failing CHECK lines of a test from what its commands printed.
//!
//! This file alone decides whether anything may be rewritten. `rewrite` turns an alignment into
//! edits, `escape` makes output safe as a pattern, and `file` keeps the file's encoding.

mod call;
mod escape;
mod file;
mod first;
mod layout;
mod paths;
mod rewrite;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt::Write;

use objlit_filecheck::align::{Alignment, Fate};
use objlit_filecheck::{Checks, Detail, Options, Outcome, Text};

use crate::script::TestPaths;
use crate::shell::checks::CheckCall;
use call::Check;
use escape::Escaper;
use file::TestFile;
use rewrite::Rewrite;

/// How often the checks of one call are rewritten. A new line can change what others match.
const MAX_PASSES: usize = 8;

/// One run of a test, in which no failure of FileCheck ended the script.
pub(crate) struct Run<'a> {
    /// The test as it was read for this run.
    pub text: &'a str,
    pub paths: &'a TestPaths,
    pub calls: &'a [CheckCall],
    /// Whether every other command succeeded, so that `calls` is complete.
    pub finished: bool,
}

/// Rewrites what may be rewritten, tells of it in `notes`, and returns whether the file changed.
pub(crate) fn bless(run: &Run<'_>, color: bool, notes: &mut String) -> bool {
    let path = run.paths.source.display();
    try_bless(run, color, notes).unwrap_or_else(|reason| {
        let _ = writeln!(notes, "{path}: not blessed: {reason}");
        false
    })
}

fn try_bless(run: &Run<'_>, color: bool, notes: &mut String) -> Result<bool, String> {
    if let Some(call) = run.calls.iter().find(|call| call.others_failed) {
        return Err(format!(
            "a command on line {} failed, so its output is not trusted",
            call.line
        ));
    }
    if !run.finished {
        return Err("a command other than FileCheck failed".into());
    }
    let file = TestFile::read(&run.paths.source, run.text)?;
    let mut checks: Vec<_> =
        run.calls.iter().filter_map(|call| Check::new(call, run, &file)).collect();
    let escaper = Escaper::new(run.paths, &checks);
    let mut text = file.text.clone();
    let mut refusals = String::new();
    // First checks go right below their RUN line, so the last call's are written first.
    for index in (0..checks.len()).rev() {
        let line = checks[index].call.line;
        if let Err(reason) = bless_call(index, &mut checks, &mut text, &escaper) {
            refusals
                .insert_str(0, &format!("{}:{line}: not blessed: {reason}\n", file.path.display()));
        }
    }
    let is_changed = text != file.text;
    if is_changed {
        file.replace(&text)?;
        notes.push_str(&file.diff(&text, color));
    } else {
        // After a change the test is run and blessed again, which repeats the refusals.
        notes.push_str(&refusals);
    }
    Ok(is_changed)
}

/// Makes one call pass, in `text`, unless that would break another.
fn bless_call(
    index: usize,
    checks: &mut [Check<'_>],
    text: &mut Vec<u8>,
    escaper: &Escaper,
) -> Result<(), String> {
    let check = &checks[index];
    if check.call.negated || check.call.status == 0 {
        return Ok(());
    }
    let Some(region) = check.region.clone() else {
        return Err("its checks are not in the test file, and other tests may share them".into());
    };
    let others: Vec<_> = checks
        .iter()
        .filter(|other| other.region == check.region && !std::ptr::eq(*other, check))
        .collect();
    let old = &text[region.clone()];
    let attempt = |new_prefix| {
        let (new, touched) = repair(check, old, new_prefix, escaper)?;
        match others
            .iter()
            .find_map(|other| Some((other.call.line, objection(other, check, &new, &touched)?)))
        {
            Some((line, prefix)) => {
                Err(format!("this RUN line and the one on line {line} disagree about {prefix}"))
            }
            None => Ok(new),
        }
    };
    // A new line that only this call's output has can go under a prefix of its own.
    let new = attempt(None).or_else(|reason| match check.own_prefix(&others) {
        Some(prefix) => attempt(Some(prefix)).map_err(|_| reason),
        None => Err(reason),
    })?;
    checks.iter_mut().for_each(|check| check.move_region(&region, new.len()));
    text.splice(region, new);
    Ok(())
}

/// Checks that the call's input satisfies, and the prefixes that had to change for that.
fn repair(
    check: &Check<'_>,
    old: &[u8],
    new_prefix: Option<&str>,
    escaper: &Escaper,
) -> Result<(Vec<u8>, BTreeSet<String>), String> {
    let (options, mut touched) = (&check.options, BTreeSet::new());
    let input = Text::new("the output", &check.call.input, options);
    if input.bytes().trim_ascii().is_empty() {
        return Err("the output is empty".into());
    }
    let mut text = old.to_vec();
    let rewrite = |text: &[u8], touched: &mut _, edit: &dyn Fn(&mut Rewrite<'_>)| {
        let mut rewrite = Rewrite::new(text, check, &input, new_prefix, escaper);
        edit(&mut rewrite);
        rewrite.finish(touched)
    };
    for _ in options.effective_check_prefixes() {
        let Some(first) = first::next(options, &text, &input)? else { break };
        text = rewrite(&text, &mut touched, &|rewrite| rewrite.write_first_checks(&first));
    }
    for pass in 0..MAX_PASSES {
        let source = Text::new("the test", &text, options);
        let checks = Checks::parse(&source, options).map_err(|error| match pass {
            0 => format!("the checks cannot be used: {}", error.diagnostics[0].message),
            _ => "the output has no line left for a prefix to check".into(),
        })?;
        let report = checks.run(&input, Detail::Failures);
        // If lines have moved, `@LINE` can be judged only against the output of the next run.
        if report.passed() || (pass > 0 && moves_line_numbers(old, &text)) {
            return Ok((text, touched));
        }
        if let Some(Outcome::Invalid(mistakes)) =
            report.failures().map(|event| &event.outcome).next().filter(|_| pass == 0)
        {
            return Err(format!("a pattern is at fault, not the output: {}", mistakes[0].message));
        }
        let alignment = checks.align(&input);
        require_allowed(&alignment, &checks, &input)?;
        let edited =
            rewrite(&text, &mut touched, &|rewrite| rewrite.apply(&checks, &source, &alignment));
        if edited == text {
            break;
        }
        text = edited;
    }
    Err("no edit was found that makes the checks pass".into())
}

fn moves_line_numbers(old: &[u8], new: &[u8]) -> bool {
    let lines = |text| memchr::memchr_iter(b'\n', text).count();
    memchr::memmem::find(new, b"@LINE").is_some() && lines(old) != lines(new)
}

fn require_allowed(
    alignment: &Alignment,
    checks: &Checks<'_>,
    input: &Text<'_>,
) -> Result<(), String> {
    if let Some(row) = alignment.rows.iter().find(|row| row.fate == Fate::Forbidden) {
        let (not, line) = (&checks.directives()[row.directive], input.line_of(row.span.start));
        let (name, pattern) = (not.name(), String::from_utf8_lossy(not.pattern));
        return Err(format!("line {line} of the output has what '{name}: {pattern}' forbids"));
    }
    if alignment.is_complete { Ok(()) } else { Err("too much differs to compare".into()) }
}

/// A prefix that `other` shares with the `blessed` call, and needs to be other than in `text`.
fn objection<'a>(
    other: &'a Check<'_>,
    blessed: &Check<'_>,
    text: &[u8],
    touched: &BTreeSet<String>,
) -> Option<&'a str> {
    // A prefix that has no checks yet gets them in its own turn.
    let options = &Options { allow_unused_prefixes: true, ..other.options.clone() };
    let shared = other
        .options
        .effective_check_prefixes()
        .into_iter()
        .find(|name| touched.contains(*name))?;
    let (source, input) = (Text::new("", text, options), Text::new("", &other.call.input, options));
    let Ok(checks) = Checks::parse(&source, options) else {
        return (other.call.status != crate::filecheck::UNUSABLE).then_some(shared);
    };
    let passes = checks.run(&input, Detail::Failures).passed();
    if passes || other.call.negated || other.call.status == 0 {
        return (passes == other.call.negated).then_some(shared);
    }
    // It failed before too. What it needs of its own prefixes, it gets in its own turn.
    let has_own_prefix = other.own_prefix(&[blessed]).is_some();
    let alignment = checks.align(&input);
    let needs_shared = alignment.mismatches().any(|row| {
        touched.contains(checks.directives()[row.directive].prefix)
            && !(row.fate == Fate::ExtraLine && has_own_prefix)
    });
    (needs_shared || !alignment.is_complete).then_some(shared)
}
