//! The views of single kinds of load command.

use objlit_formats::macho::*;

use super::Options;
use crate::inspect::Result;
use crate::inspect::macho::{Command, DYSYMTAB_FIELDS, MachO, Protection};
use crate::views::output::Printer;

/// Prints an object for each command that is wanted.
fn print_each(
    p: &mut Printer<'_>,
    file: &MachO<'_>,
    label: &str,
    is_wanted: impl Fn(&Command<'_>) -> bool,
    print: impl Fn(&mut Printer<'_>, &Command<'_>) -> Result<()>,
) -> Result<()> {
    let mut commands = file.commands.iter().filter(|command| is_wanted(command));
    let key = if p.is_json() { "" } else { label };
    p.json_list(label, |p| commands.try_for_each(|command| p.object(key, |p| print(p, command))))
}

pub(super) fn print_needed_libraries(
    p: &mut Printer<'_>,
    file: &MachO<'_>,
    _: &Options,
) -> Result<()> {
    let is_library = |command: &&Command<'_>| command.loads_dylib() || command.kind == LC_ID_DYLIB;
    let names = file.commands.iter().filter(is_library).map(Command::string);
    let mut names = names.collect::<Result<Vec<_>>>()?;
    names.sort_unstable();
    p.list("NeededLibraries", |p| names.iter().for_each(|name| p.string("", name)));
    Ok(())
}

pub(super) fn print_data_in_code(p: &mut Printer<'_>, file: &MachO<'_>, _: &Options) -> Result<()> {
    let is_wanted = |command: &Command<'_>| command.kind == LC_DATA_IN_CODE;
    print_each(p, file, "DataInCode", is_wanted, |p, command| {
        let (place, entries) = file.data_in_code(command)?;
        p.number("Data offset", place.offset);
        p.number("Data size", place.size);
        p.list("Data entries", |p| {
            for (index, entry) in entries.enumerate() {
                p.object("Entry", |p| {
                    p.number("Index", index);
                    p.number("Offset", entry.offset);
                    p.number("Length", entry.length);
                    p.number("Kind", entry.kind);
                });
            }
        });
        Ok(())
    })
}

pub(super) fn print_indirect_symbols(
    p: &mut Printer<'_>,
    file: &MachO<'_>,
    _: &Options,
) -> Result<()> {
    let is_wanted = |command: &Command<'_>| command.kind == LC_DYSYMTAB;
    print_each(p, file, "Indirect Symbols", is_wanted, |p, command| {
        let symbols = file.indirect_symbols(command)?;
        p.number("Number", symbols.len());
        p.list("Symbols", |p| {
            for (index, symbol) in symbols.into_iter().enumerate() {
                p.object("Entry", |p| {
                    p.number("Entry Index", index);
                    p.hex("Symbol Index", symbol);
                });
            }
        });
        Ok(())
    })
}

pub(super) fn print_linker_options(
    p: &mut Printer<'_>,
    file: &MachO<'_>,
    _: &Options,
) -> Result<()> {
    let is_wanted = |command: &Command<'_>| command.kind == LC_LINKER_OPTION;
    print_each(p, file, "Linker Options", is_wanted, |p, command| {
        p.number("Size", command.bytes.len());
        p.list("Strings", |p| command.linker_options().for_each(|text| p.string("Value", text)));
        Ok(())
    })
}

pub(super) fn print_segments(p: &mut Printer<'_>, file: &MachO<'_>, _: &Options) -> Result<()> {
    let is_wanted = |command: &Command<'_>| matches!(command.kind, LC_SEGMENT | LC_SEGMENT_64);
    print_each(p, file, "Segment", is_wanted, |p, command| {
        let (segment, _) = command.segment()?;
        p.string("Cmd", command.name().unwrap_or_default());
        p.string("Name", segment.name());
        p.number("Size", command.bytes.len());
        p.hex("vmaddr", segment.address);
        p.hex("vmsize", segment.size);
        p.number("fileoff", segment.file_offset);
        p.number("filesize", segment.file_size);
        p.display("maxprot", Protection(segment.max_protection));
        p.display("initprot", Protection(segment.initial_protection));
        p.number("nsects", segment.section_count);
        p.hex("flags", segment.flags);
        Ok(())
    })
}

pub(super) fn print_versions(p: &mut Printer<'_>, file: &MachO<'_>, _: &Options) -> Result<()> {
    let is_wanted =
        |command: &Command<'_>| command.is_version_min() || command.kind == LC_BUILD_VERSION;
    print_each(p, file, "MinVersion", is_wanted, |p, command| {
        p.string("Cmd", command.name().unwrap_or_default());
        p.number("Size", command.bytes.len());
        let (minimum, sdk) = if command.is_version_min() {
            command.version_min()?
        } else {
            let (build, _) = command.build_version()?;
            p.string("Platform", build.platform_name());
            (build.minimum, build.sdk)
        };
        p.display("Version", minimum);
        p.string("SDK", sdk.or_not_available());
        Ok(())
    })
}

pub(super) fn print_dysymtab(p: &mut Printer<'_>, file: &MachO<'_>, _: &Options) -> Result<()> {
    let is_wanted = |command: &Command<'_>| command.kind == LC_DYSYMTAB;
    print_each(p, file, "Dysymtab", is_wanted, |p, command| {
        DYSYMTAB_FIELDS
            .split(' ')
            .zip(command.words())
            .for_each(|(name, word)| p.number(name, word));
        Ok(())
    })
}
