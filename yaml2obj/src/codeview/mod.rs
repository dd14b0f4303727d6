//! CodeView debug information.
