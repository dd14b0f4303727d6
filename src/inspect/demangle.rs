//! Readable symbol names.
