//! The views of `readobj` and `readelf`.

mod coff;
mod contents;
mod elf;
mod macho;
mod non_elf;
mod options;
mod summary;

use objlit_harness::tool::Stop;

pub use options::{Options, SortKey, Style};

use crate::inspect::binary::{Format, Part};
use crate::views::output::Printer;

/// A file, or a part of one, to show.
struct Object<'a> {
    /// `FILE` or `ARCHIVE(MEMBER)`.
    name: &'a str,
    part: &'a Part<'a>,
    /// Whether GNU's style must say which one it is.
    is_one_of_many: bool,
}

/// Prints one part of the file called `file`, which may be one of several.
pub fn print(
    p: &mut Printer<'_>,
    options: &Options,
    file: &str,
    part: &Part<'_>,
    has_siblings: bool,
) -> Result<(), Stop> {
    let name = &part.name_in(file);
    let object = Object { name, part, is_one_of_many: has_siblings || part.member.is_some() };
    let print: fn(&mut Printer<'_>, &Options, &Object<'_>) -> _ = match part.format {
        Some(Format::Elf) => elf::print,
        Some(Format::Coff | Format::CoffImport) => |p, options, object| {
            p.json_object(|p| coff::print(p, options, object.name, object.part))
        },
        Some(Format::MachO) => |p, options, object| {
            p.json_object(|p| macho::print(p, options, object.name, object.part))
        },
        other => return skip(p, other, part),
    };
    // As in LLVM, a message about a member does not name its archive.
    p.out.set_file(part.member.map_or(file.into(), |member| String::from_utf8_lossy(member.name)));
    print(p, options, &object)
}

/// What is not an object is an error, unless it is in an archive.
fn skip(p: &mut Printer<'_>, format: Option<Format>, part: &Part<'_>) -> Result<(), Stop> {
    match (format, part.member) {
        (Some(Format::Unsupported(format)), _) => Err(Stop::Unsupported(format!(
            "'{}': {format} files are not implemented",
            p.out.file()
        ))),
        (None, Some(_)) => Ok(()),
        (Some(_), Some(member)) => {
            p.out.warn(format_args!(
                "{} has an unsupported file type",
                String::from_utf8_lossy(member.name)
            ));
            Ok(())
        }
        (None, None) => Err(p.out.error(Format::UNRECOGNIZED)),
        (Some(_), None) => Err(p.out.error("unsupported file type")),
    }
}
