//! Telling formats apart, and opening archives and universal binaries.
