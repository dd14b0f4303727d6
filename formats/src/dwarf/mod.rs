//! DWARF's constants.
