//! `!COFF` descriptions: objects, big objects and PE images.
//!
//! Keys that LLVM does not have are marked *objlit's*. They let a description keep every byte of
//! a real file.

mod auxiliary;
mod codecs;
mod contents;
mod describe;
mod emit;
mod exact;
mod file;
mod header;
mod layout;
mod load_config;
mod names;
mod optional_header;
mod section;
mod symbol;
#[cfg(test)]
mod tests;
pub(crate) mod wire;

pub use auxiliary::*;
pub(crate) use file::is_coff;
pub use header::*;
pub use load_config::{CodeIntegrity, LoadConfig};
pub use optional_header::{DataDirectories, DataDirectory, Derived, OptionalHeader};
pub use section::{DataItem, Relocation, Section, SectionOverrides};
pub use symbol::Symbol;

/// Rounds `value` up. An alignment of 0 counts as 1.
fn aligned(value: u64, alignment: u32) -> u64 {
    value.next_multiple_of(alignment.max(1).into())
}
