//! Mistakes that let a test pass silently.
