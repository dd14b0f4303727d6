//! LLVM's yaml2obj and obj2yaml as a library: object files from and to YAML.
//!
//! ```
//! use objlit_yaml2obj::{DescribeOptions, obj2yaml, yaml2obj};
//!
//! let object = yaml2obj(
//!     "--- !ELF
//! FileHeader: {Class: ELFCLASS64, Data: ELFDATA2LSB, Type: ET_REL}
//! Symbols: [{Name: main, Binding: STB_GLOBAL}]",
//! )?;
//! assert!(object.starts_with(b"\x7fELF"));
//!
//! let exactly = DescribeOptions { exact: true, ..Default::default() };
//! assert_eq!(yaml2obj(obj2yaml(&object, &exactly)?)?, object);
//! # Ok::<(), objlit_yaml2obj::Error>(())
//! ```
//!
//! A [`Document`] is the typed description between text and bytes. Each format's module has its
//! structs, which code can build or change; [`elf`] shows how.

pub mod archive;
pub mod codeview;
pub mod coff;
mod describe;
mod document;
pub mod dwarf;
pub mod elf;
mod error;
pub mod macho;
pub mod offload;
mod output;
mod patch;
mod preprocess;
pub mod ptx;
mod string_table;
mod yaml;

pub use describe::{DescribeOptions, obj2yaml};
pub use document::{Built, Document, Options, build};
pub use error::{Diagnostic, Error, Place, Result};
pub use patch::Patch;
pub use preprocess::preprocess;

/// Builds the object that the first document of `yaml` describes.
pub fn yaml2obj(yaml: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    yaml2obj_with(yaml, &Options::default())
}

/// Like [`yaml2obj`], with macros, another document or another size limit.
pub fn yaml2obj_with(yaml: impl AsRef<[u8]>, options: &Options) -> Result<Vec<u8>> {
    build(yaml, options).map(|built| built.bytes)
}
