//! The views of COFF files.

use objlit_harness::tool::Stop;

use super::Options;
use crate::inspect::binary::Part;
use crate::views::output::Printer;

/// Prints the summary and each view that is asked for.
pub fn print(_: &mut Printer<'_>, _: &Options, _: &str, _: &Part<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("COFF files are not implemented".into()))
}
