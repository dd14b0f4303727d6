//! The symbol list of `nm`.
