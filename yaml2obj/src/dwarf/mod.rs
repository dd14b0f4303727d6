//! The `DWARF:` description.
