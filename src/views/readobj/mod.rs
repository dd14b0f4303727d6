//! The views of `readobj` and `readelf`.

mod coff;
mod contents;
mod macho;
mod non_elf;
mod options;
mod summary;

use objlit_harness::tool::Stop;

pub use options::{Options, SortKey, Style};

use crate::inspect::binary::{Format, Part};
use crate::views::output::Printer;

/// Prints one object, whose name is `FILE` or `ARCHIVE(MEMBER)`.
pub fn print(
    p: &mut Printer<'_>,
    options: &Options,
    name: &str,
    part: &Part<'_>,
) -> Result<(), Stop> {
    match part.format {
        Some(Format::Coff | Format::CoffImport) => coff::print(p, options, name, part),
        _ => macho::print(p, options, name, part),
    }
}
