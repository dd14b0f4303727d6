//! POSIX extended regular expressions over bytes, with LLVM's meaning.
//!
//! Nearly every pattern is searched for once, over a few lines, and many change with the values
//! of variables. So a search costs no more to set up than copying the pattern: [`syntax`] parses
//! each distinct regex once, [`program`] strings the pieces together, [`search`] skips to where
//! the fixed text is, and [`backtrack`] finds the longest match there.

mod backtrack;
mod bracket;
mod program;
mod search;
mod set;
mod syntax;

pub(crate) use backtrack::{Backtracker, TooCostly};
pub(crate) use program::Program;
pub(crate) use search::find_literal;
pub(crate) use set::ByteSet;
pub(crate) use syntax::{Look, MAX_SIZE, Node, Regex, SyntaxError};
