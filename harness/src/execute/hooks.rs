//! Where lint and bless join the run of a test.

use crate::script::TestPaths;
use crate::shell::checks::CheckCall;
use crate::suite::Test;

/// The findings that fail `test`, as text.
pub(crate) fn lint(test: &Test, text: &str) -> Option<String> {
    test.config.lint_allows.as_ref()?;
    crate::lint::report(test, text, &test.source())
}

/// Rewrites the failing checks of `test`, adds to `notes`, and returns whether the file changed.
///
/// `finished` tells whether the script ran to its end, so that `checks` holds all its calls.
pub(super) fn bless(
    _test: &Test,
    _text: &str,
    _paths: &TestPaths,
    _checks: &[CheckCall],
    _finished: bool,
    _color: bool,
    notes: &mut String,
) -> bool {
    notes.push_str("blessing is not implemented\n");
    false
}
