//! COFF's and PE's constants.
