//! Mach-O's constants.
