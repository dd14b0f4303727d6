//! Drop-in yaml2obj, FileCheck and lit for `cargo test`, and an object file inspector.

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
