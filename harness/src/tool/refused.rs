//! Options of LLVM's tools that are not implemented, and are refused by name.

use std::ffi::OsString;

use clap::{Arg, ArgMatches};

use super::Stop;

/// Long options that a tool refuses, with spaces between them. `name/n` has a short form too.
#[derive(Clone, Copy, Default)]
pub struct Refused(pub &'static str);

impl Refused {
    /// Hidden flags, each with or without `=VALUE`, for those that `args` may hold.
    ///
    /// Declaring all of them would slow every call's start.
    pub(super) fn flags_for(self, args: &[OsString]) -> Vec<Arg> {
        let options: Vec<_> =
            args.iter().filter_map(|arg| arg.to_str()?.strip_prefix('-')).collect();
        let flags = self.0.split_ascii_whitespace().filter_map(|word| {
            let (long, short) = word.split_once('/').unwrap_or((word, ""));
            let short = short.chars().next();
            let may_be = |option: &&str| {
                option.trim_start_matches('-').starts_with(long)
                    || short.is_some_and(|short| !option.starts_with('-') && option.contains(short))
            };
            options.iter().any(may_be).then(|| Arg::new(long).long(long).short(short))
        });
        flags.map(|flag| flag.num_args(0..=1).require_equals(true).hide(true)).collect()
    }
}

/// Fails if one of `flags` was given.
pub(super) fn check(flags: &[Arg], matches: &ArgMatches) -> Result<(), Stop> {
    match flags.iter().map(Arg::get_id).find(|long| matches.contains_id(long.as_str())) {
        Some(long) => Err(Stop::Unsupported(format!("--{long} is not implemented"))),
        None => Ok(()),
    }
}
