//! `!ELF` descriptions.
//!
//! ```
//! use objlit_formats::elf::{EM_X86_64, ET_REL, SHT_PROGBITS};
//! use objlit_yaml2obj::{Document, elf};
//!
//! let text = elf::Section { content: Some(vec![0xc3]), ..elf::Section::new(".text", SHT_PROGBITS) };
//! let object = elf::Object {
//!     header: elf::FileHeader { kind: ET_REL, machine: Some(EM_X86_64), ..Default::default() },
//!     chunks: vec![text.into()],
//!     ..Default::default()
//! };
//! let bytes = Document::from(object).to_bytes(None)?;
//! assert_eq!(bytes[64], 0xc3);
//! # Ok::<(), objlit_yaml2obj::Error>(())
//! ```

mod conventions;
mod describe;
mod emit;
mod headers;
mod schema;
#[cfg(test)]
mod tests;

pub use schema::*;
