//! LLVM's lit test runner as a library, for `cargo test` and `cargo nextest`.
//!
//! A test target with `harness = false` needs only this `main`:
//!
//! ```
//! use objlit_harness::Suite;
//! use objlit_harness::tool::Call;
//!
//! fn main() {
//!     let folder = "tests/lit";
//! #   let folder = tempfile::tempdir().unwrap();
//! #   std::fs::write(folder.path().join("a.test"), "RUN: greet | FileCheck %s\nCHECK: hello").unwrap();
//! #   let folder = folder.path();
//!     Suite::new(folder)
//!         .function("greet", |call: &mut Call<'_>| Ok(writeln!(call.stdout, "hello")?))
//! #       .output(folder.join(".objlit"))
//!         .run();
//! }
//! ```
//!
//! [`Suite`] is the builder, [`tool`] has the trait of commands that run in process, and [`Lit`]
//! is lit's own command line. The `objlit` crate adds yaml2obj and the object inspectors.

pub mod filecheck;
pub mod lint;
pub mod tool;

mod bless;
mod cli;
mod execute;
mod libtest;
mod line_diff;
mod pattern;
mod platform;
mod script;
mod shell;
mod suite;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use cli::Lit;
pub use suite::{Builtins, Suite};

/// A panic in one test must not spread to the others through a lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
