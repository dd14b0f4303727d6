//! Seeded tests on generated patterns and inputs.

mod large_groups;
mod limits;
mod longest_match;
mod mutations;
mod whitespace;
