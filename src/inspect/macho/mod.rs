//! Mach-O files.
