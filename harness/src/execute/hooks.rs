//! Where lint and bless join the run of a test.

use crate::suite::Test;

/// The findings that fail `test`, as text.
pub(crate) fn lint(test: &Test, text: &str) -> Option<String> {
    test.config.lint_allows.as_ref()?;
    crate::lint::report(test, text, &test.source())
}
