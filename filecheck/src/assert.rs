//! Checking a string in an ordinary test.

use crate::render::{self, Explanation};
use crate::{Checks, Detail, Options, Text};

/// Panics with a diff unless `input` satisfies the CHECK lines in `checks`.
///
/// ```
/// objlit_filecheck::assert_matches("CHECK: add r[[#N:]]\nCHECK-SAME: r[[#N+1]]", "add r4, r5");
/// ```
#[track_caller]
pub fn assert_matches(checks: impl AsRef<[u8]>, input: impl AsRef<[u8]>) {
    if let Err(failure) = verify(checks, input, &Options::default()) {
        panic!("{failure}");
    }
}

/// Runs `checks` on `input`. The error says what is wrong with either, ready to be shown.
pub fn verify(
    checks: impl AsRef<[u8]>,
    input: impl AsRef<[u8]>,
    options: &Options,
) -> Result<(), String> {
    let source = Text::new("checks", checks.as_ref(), options);
    let input = Text::new("the input", input.as_ref(), options);
    let checks = Checks::parse(&source, options).map_err(|error| error.to_string())?;
    let mut text = render::diagnostics(checks.warnings(), false);
    let report = checks.run(&input, Detail::Failures);
    if !report.passed() {
        text.extend(Explanation::new(&checks, &input, &report).diff(false));
    }
    if text.is_empty() { Ok(()) } else { Err(String::from_utf8_lossy(&text).into_owned()) }
}
