//! ELF's constants and packed tables.
