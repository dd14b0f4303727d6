//! LLVM's FileCheck as a library: match text against CHECK lines.
//!
//! In a test, one line does it:
//!
//! ```
//! objlit_filecheck::assert_matches(
//!     "CHECK:      load [[REG:r[0-9]+]]
//!      CHECK-NEXT: store [[REG]]
//!      CHECK-NOT:  trap",
//!     "load r7\nstore r7\nret\n",
//! );
//! ```
//!
//! Matches and failures are also there as data, with spans:
//!
//! ```
//! use objlit_filecheck::{Checks, Detail, Options, Outcome, Text};
//!
//! let options = Options::default();
//! let source = Text::new("checks", b"CHECK: size [[#N:]]\nCHECK-NOT: error", &options);
//! let checks = Checks::parse(&source, &options)?;
//! let input = Text::new("output", b"size 12\nerror: no room\n", &options);
//!
//! let report = checks.run(&input, Detail::Matches);
//! assert_eq!(&input.bytes()[report.events[0].captures[0].span.clone()], b"12");
//! let failure = report.failures().next().unwrap();
//! assert_eq!(failure.outcome, Outcome::Forbidden);
//! assert_eq!(input.line_of(failure.span.start), 2);
//! # Ok::<(), objlit_filecheck::ParseError>(())
//! ```
//!
//! [`Checks::run`] gives LLVM's verdict, [`Checks::align`] finds every mismatch after a failure,
//! and [`render`] puts either into words.

pub mod align;
mod assert;
mod cursor;
mod diagnostic;
mod directive;
mod first_lines;
mod matcher;
mod numeric;
mod options;
mod parse;
mod regex;
pub mod render;
mod report;
mod run;
mod taken;
mod text;

pub use assert::{assert_matches, verify};
pub use diagnostic::{Diagnostic, Excerpt, Mistake, ParseError, Severity};
pub use directive::{Checks, Directive, Kind};
pub use options::Options;
pub use report::{Capture, Detail, Event, Outcome, Report, Substitution};
pub use text::{Text, decode_byte_order_mark};
