//! PTX text and its debug information.
