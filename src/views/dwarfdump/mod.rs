//! The views of `dwarfdump`.
