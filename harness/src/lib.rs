//! LLVM's lit test runner as a library, for `cargo test` and `cargo nextest`.

pub mod bless;
pub mod filecheck;
pub mod lint;
pub mod tool;
