//! Test suites that know the built-in tools.

pub use objlit_harness::tool::{Call, Stop, Tool};
