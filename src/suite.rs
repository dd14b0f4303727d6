//! Test suites that know the built-in tools.

use std::path::PathBuf;

pub use crate::tools::ObjectReader;
pub use objlit_harness::Suite;
pub use objlit_harness::tool::{Call, Stop, Tool};

/// The tests below `folder`, with FileCheck, yaml2obj and objlit's other tools at hand.
///
/// This is the whole `main` of a test target with `harness = false`:
///
/// ```
/// let folder = "tests/lit";
/// # let folder = tempfile::tempdir().unwrap();
/// # std::fs::write(folder.path().join("a.test"), "RUN: echo a | count 1").unwrap();
/// # let folder = folder.path();
/// objlit::suite(folder).feature("has-gpu", false).run();
/// ```
///
/// [`Suite::tool`] adds a program. [`Suite::function`] adds a Rust function, or replaces the
/// built-in tool of its name.
pub fn suite(folder: impl Into<PathBuf>) -> Suite {
    Suite::new(folder).builtins(crate::tools::builtins())
}
