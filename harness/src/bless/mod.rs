//! Rewriting a test's CHECK lines from the actual output.
