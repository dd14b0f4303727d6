//! The result of a test.

use std::time::Duration;

use crate::suite::Test;

/// lit's result codes, in the order of its summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Code {
    Excluded,
    Skipped,
    Unsupported,
    Pass,
    FlakyPass,
    Xfail,
    Unresolved,
    Timeout,
    Fail,
    Xpass,
}

impl Code {
    /// Its name in a result line, and its heading in the summary.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Excluded => ("EXCLUDED", "Excluded"),
            Self::Skipped => ("SKIPPED", "Skipped"),
            Self::Unsupported => ("UNSUPPORTED", "Unsupported"),
            Self::Pass => ("PASS", "Passed"),
            Self::FlakyPass => ("FLAKYPASS", "Passed With Retry"),
            Self::Xfail => ("XFAIL", "Expectedly Failed"),
            Self::Unresolved => ("UNRESOLVED", "Unresolved"),
            Self::Timeout => ("TIMEOUT", "Timed Out"),
            Self::Fail => ("FAIL", "Failed"),
            Self::Xpass => ("XPASS", "Unexpectedly Passed"),
        }
    }

    pub fn is_failure(self) -> bool {
        self >= Self::Unresolved
    }

    /// Whether the test was left out, by a filter, a limit or its own conditions.
    pub fn is_left_out(self) -> bool {
        self <= Self::Unsupported
    }
}

pub(crate) struct Outcome {
    pub code: Code,
    /// Why it failed or was left out, and its log.
    pub output: String,
    /// What blessing did. It is shown whatever the code.
    pub notes: String,
    pub elapsed: Duration,
    /// If it was retried: how many attempts were made, and how many were allowed.
    pub attempts: Option<(u32, u32)>,
}

impl Outcome {
    pub fn new(code: Code, output: String) -> Self {
        Self { code, output, notes: String::new(), elapsed: Duration::ZERO, attempts: None }
    }

    /// An outcome whose output starts with a message in the form that editors can follow.
    pub(super) fn at(code: Code, test: &Test, line: Option<usize>, message: &str) -> Self {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        Self::new(code, format!("{}{line}: error: {message}\n", test.source().display()))
    }
}
