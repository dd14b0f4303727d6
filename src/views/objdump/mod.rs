//! The views of `objdump`.
