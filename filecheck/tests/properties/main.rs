//! Seeded tests on generated patterns and inputs.

mod limits;
mod longest_match;
mod mutations;
