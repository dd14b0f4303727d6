//! Typed access to object files. Nothing here prints, or reads a file.

pub mod binary;
pub mod coff;
pub mod demangle;
pub mod disassemble;
pub mod dwarf;
pub mod edit;
pub mod elf;
mod error;
pub mod macho;
pub mod notes;
pub mod offload;
pub mod ptx;

pub use error::{Error, Result};
