//! Drop-in yaml2obj, FileCheck and lit for `cargo test`, and an object file inspector.
//!
//! ```
//! # #[cfg(feature = "tools")] {
//! use objlit::inspect::elf::Elf;
//!
//! let object = objlit::yaml2obj::yaml2obj(
//!     "--- !ELF
//! FileHeader: {Class: ELFCLASS64, Data: ELFDATA2LSB, Type: ET_REL, Machine: EM_X86_64}
//! Sections: [{Name: .text, Type: SHT_PROGBITS, Content: C3}]",
//! )?;
//! let elf = Elf::parse(&object)?;
//! assert_eq!(elf.section_data(elf.section(1)?)?, [0xc3]);
//! objlit::filecheck::assert_matches("CHECK: elf{{[0-9]+}}-x86-64", elf.format_name());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `suite` runs a folder of `.test` files as a test target, and [`inspect`] gives typed access to
//! object files. Without the default `tools` feature, the crate is the inspector alone.

pub mod inspect;
#[cfg(feature = "tools")]
mod suite;
#[cfg(feature = "tools")]
pub mod tools;
#[cfg(feature = "tools")]
mod views;

#[cfg(feature = "tools")]
pub use objlit_filecheck as filecheck;
#[cfg(feature = "tools")]
pub use objlit_harness as harness;
#[cfg(feature = "tools")]
pub use objlit_yaml2obj as yaml2obj;
#[cfg(feature = "tools")]
pub use suite::*;
