//! `objlit count`.

use std::io::{BufRead, BufReader};

use clap::Parser;
use objlit_harness::tool::{Call, Stop};

/// Check that standard input has this many lines
#[derive(Parser)]
struct Flags {
    /// The number of newlines to expect
    lines: u64,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let expected = match call.parse_flags::<Flags>() {
        Ok(flags) => flags.lines,
        Err(Stop::Status(status)) => return Err(Stop::Status(status)),
        Err(usage) => {
            usage.report(call);
            return Err(Stop::Status(2));
        }
    };
    let mut input = BufReader::with_capacity(64 << 10, &mut call.stdin);
    let mut found = 0;
    while let chunk @ [_, ..] = input.fill_buf()? {
        found += memchr::memchr_iter(b'\n', chunk).count() as u64;
        let length = chunk.len();
        input.consume(length);
    }
    if found == expected {
        return Ok(());
    }
    writeln!(call.stderr, "Expected {expected} lines, got {found}.")?;
    Err(Stop::Status(1))
}
