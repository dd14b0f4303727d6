//! Deciding what the first checks of a prefix cover.

use std::ops::Range;

use objlit_filecheck::{Checks, Detail, Kind, Options, Text};

/// The checks to write for a prefix that has none.
pub(super) struct FirstChecks<'a> {
    pub prefix: &'a str,
    /// The lines of the output, counted from 1.
    pub lines: Range<usize>,
    /// The line of the check that they continue, if the call has checks under other prefixes.
    pub after: Option<usize>,
}

/// The checks for the next prefix that lacks any, if one does.
///
/// They cover the output after the last match. FileCheck wants a check for every prefix, so each
/// but the last takes only one line, which RUN lines that share it are likely to agree on.
pub(super) fn next<'a>(
    options: &'a Options,
    text: &[u8],
    input: &Text<'_>,
) -> Result<Option<FirstChecks<'a>>, String> {
    let prefixes = options.effective_check_prefixes();
    let lacks_checks = |prefix: &&str| {
        !Options { check_prefixes: vec![(*prefix).into()], ..options.clone() }
            .has_directives_in(text)
    };
    let missing: Vec<_> = prefixes.iter().copied().filter(lacks_checks).collect();
    let is_blank = missing.len() == prefixes.len();
    let Some(&prefix) = missing.first().filter(|_| is_blank || !options.allow_unused_prefixes)
    else {
        return Ok(None);
    };
    let has_text = |&line: &usize| !input.bytes()[input.line_span(line)].trim_ascii().is_empty();
    let (after, start) = if is_blank {
        require_nothing_forbidden(options, input)?;
        (None, (1..=input.line_count()).find(has_text).unwrap_or(1))
    } else {
        let (check, line) = last_match(options, text, input).ok_or_else(|| {
            format!("{prefix} has no checks, and the others do not end in a match to continue from")
        })?;
        (Some(check), line + 1)
    };
    let last = (start..=input.line_count()).rfind(has_text);
    let last = last.ok_or_else(|| format!("the output has no line left for {prefix} to check"))?;
    let takes_rest = missing.len() == 1 || options.allow_unused_prefixes;
    Ok(Some(FirstChecks { prefix, lines: start..if takes_rest { last } else { start } + 1, after }))
}

/// The lines of the last check and of its match, if all checks pass and that is no NOT or DAG.
fn last_match(options: &Options, text: &[u8], input: &Text<'_>) -> Option<(usize, usize)> {
    let options = Options { allow_unused_prefixes: true, ..options.clone() };
    let source = Text::new("", text, &options);
    let checks = Checks::parse(&source, &options).ok()?;
    let last = checks.directives().iter().rfind(|directive| directive.kind != Kind::End)?;
    let report = checks.run(input, Detail::Matches);
    let is_open = matches!(last.kind, Kind::Not | Kind::Dag);
    let found = report.events.last().filter(|_| report.passed() && !is_open)?;
    Some((last.line?, input.line_of(found.span.end)))
}

/// First checks cover the whole output, which would hide it from an implicit pattern.
fn require_nothing_forbidden(options: &Options, input: &Text<'_>) -> Result<(), String> {
    let options = Options { check_prefixes: Vec::new(), ..options.clone() };
    let nothing = Text::new("", &[], &options);
    match Checks::parse(&nothing, &options) {
        Ok(checks) if !checks.run(input, Detail::Failures).passed() => {
            Err("the output has what --implicit-check-not forbids".into())
        }
        _ => Ok(()),
    }
}
