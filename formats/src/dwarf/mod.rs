//! The names of DWARF's constants, in LLVM's spelling. Code takes the values from `gimli`.

mod attributes;
mod encodings;
mod languages;
mod operations;
mod tags;

pub use attributes::ATTRIBUTES;
pub use encodings::*;
pub use languages::LANGUAGES;
pub use operations::OPERATIONS;
pub use tags::TAGS;
