//! Decoded values as text, in the layouts of LLVM's tools.

pub mod disassembly;
pub mod dwarfdump;
mod elf_symbols;
pub mod nm;
pub mod objdump;
pub mod output;
pub mod readobj;

use crate::inspect::Error;

/// LLVM's words for a section whose bytes are not all in the file, and then the details.
fn cut_off(error: Error) -> Error {
    error.context("The end of the file was unexpectedly encountered")
}
