//! Decoded values as text, in the layouts of LLVM's tools.

pub mod disassembly;
pub mod dwarfdump;
mod elf_symbols;
pub mod nm;
pub mod objdump;
pub mod output;
pub mod readobj;
