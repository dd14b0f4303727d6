//! Mach-O's constants.

mod commands;
mod opcodes;

pub use commands::*;
pub use opcodes::*;
