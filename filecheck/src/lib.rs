//! LLVM's FileCheck as a library: match text against CHECK lines.

mod cursor;
mod diagnostic;
mod directive;
mod matcher;
mod numeric;
mod options;
mod parse;
mod regex;
pub mod render;
mod report;
mod run;
mod text;

pub use diagnostic::{Diagnostic, Excerpt, Mistake, ParseError, Severity};
pub use directive::{Checks, Directive, Kind};
pub use options::Options;
pub use report::{Capture, Detail, Event, Outcome, Report, Substitution};
pub use text::{Text, decode_byte_order_mark};
