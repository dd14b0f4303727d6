//! Flags of LLVM's tools that are not implemented, and are refused by name.

use clap::{Arg, ArgMatches};
use objlit_harness::tool::Stop;

/// Long names with spaces between them. `name/n` has a short form too.
#[derive(Clone, Copy)]
pub(super) struct Refused(pub &'static str);

impl Refused {
    fn names(self) -> impl Iterator<Item = (&'static str, Option<char>)> {
        let split = |word: &'static str| word.split_once('/').unwrap_or((word, ""));
        self.0.split_ascii_whitespace().map(split).map(|(long, short)| (long, short.chars().next()))
    }

    /// Hidden flags for `#[command(args = ...)]`, each with or without `=VALUE`.
    pub fn args(self) -> impl Iterator<Item = Arg> {
        self.names().map(|(long, short)| {
            Arg::new(long).long(long).short(short).num_args(0..=1).require_equals(true).hide(true)
        })
    }

    /// Fails if one of them was given.
    pub fn check(self, matches: &ArgMatches) -> Result<(), Stop> {
        match self.names().find(|(long, _)| matches.contains_id(long)) {
            Some((long, _)) => Err(Stop::Unsupported(format!("--{long} is not implemented"))),
            None => Ok(()),
        }
    }
}
