//! Constant names and shared records of ELF, COFF and Mach-O, for objlit.
//!
//! The description language and the inspector both spell constants as LLVM does, so each name is
//! declared here, once.
//!
//! ```
//! objlit_formats::names! {
//!     /// Kinds of file.
//!     pub static FILE_TYPES = { ET_NONE = 0, ET_REL = 1 }
//! }
//! assert_eq!(FILE_TYPES.name(1), Some("ET_REL"));
//! assert_eq!(FILE_TYPES.value("ET_NONE"), Some(0));
//! ```

pub mod coff;
pub mod dwarf;
pub mod elf;
pub mod macho;
mod names;
mod number;
pub mod offload;

pub use names::{Constant, Entry, Names};
pub use number::parse_unsigned;
