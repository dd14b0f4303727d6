//! ELF's constants and packed tables.
//!
//! A table in capitals holds the names that every machine shares, and a `machine_*` function gives
//! the table that one machine adds.

pub mod crel;
mod dynamic;
mod header;
mod header_flags;
mod mips;
mod notes;
mod relocations;
pub mod relr;
mod sections;
mod segments;
mod symbols;

pub use dynamic::*;
pub use header::*;
pub use header_flags::*;
pub use mips::*;
pub use notes::*;
pub use relocations::*;
pub use sections::*;
pub use segments::*;
pub use symbols::*;
