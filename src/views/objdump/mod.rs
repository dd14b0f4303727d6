//! The views of `objdump`.

mod archive;
mod coff;
pub(super) mod elf;
mod macho;
mod offloading;
mod options;
mod relocations;
pub(super) mod sections;
mod symbols;

pub use macho::universal;
use objlit_harness::tool::Stop;
pub use options::{Options, SectionFilter};

use super::disassembly;
use super::output::Output;
use crate::inspect::binary::{Format, Object, Part};
use crate::inspect::{Error, Result};

/// The warning for a format that cannot hold offloading images.
pub const NO_OFFLOADING: &str = "--offloading is currently only supported for COFF and ELF targets";

/// The digits of an address.
fn address_width(object: &Object<'_>) -> usize {
    if object.is_64() { 16 } else { 8 }
}

/// Prints the views of one object, whose name is `FILE` or `ARCHIVE(MEMBER)`.
pub fn print(
    out: &mut Output<'_>,
    options: &Options,
    name: &str,
    part: &Part<'_>,
) -> std::result::Result<(), Stop> {
    if part.format == Some(Format::Offload) {
        return offloading::print(out, part.data).map_err(|error| out.error(error));
    }
    let object = Object::parse(part.data).map_err(|error| out.error(error))?;
    print_tables(out, options, name, part, &object).map_err(|error| out.error(error))?;
    if let Some(listing) = &options.disassembly {
        disassembly::print(out, options, listing, name, &object)?;
    }
    match object {
        _ if !options.offloading => {}
        Object::Elf(_) | Object::Coff(_) => {
            offloading::print(out, part.data).map_err(|error| out.error(error))?
        }
        Object::MachO(_) => out.warn(NO_OFFLOADING),
        Object::CoffImport(_) => {}
    }
    Ok(())
}

fn print_tables(
    out: &mut Output<'_>,
    options: &Options,
    name: &str,
    part: &Part<'_>,
    object: &Object<'_>,
) -> Result<()> {
    let member = part.member.filter(|_| options.archive_headers);
    if let Object::CoffImport(file) = object {
        write!(out, "\n{name}:\tfile format COFF-import-file\n\n");
        member.map(|member| archive::print_header(out, &member)).transpose()?;
        if options.symbols {
            coff::print_import_symbols(out, file);
        }
        return Ok(());
    }
    write!(out, "\n{name}:\tfile format {}\n", object.format_name().to_ascii_lowercase());
    if let Object::Elf(elf) = object {
        elf::check_address_range(out, options, elf);
    }
    member.map(|member| archive::print_header(out, &member)).transpose()?;
    type View = fn(&mut Output<'_>, &Options, &Object<'_>) -> Result<()>;
    let views: [(bool, View); 8] = [
        (options.file_headers, print_file_header),
        (options.private_headers, print_private_headers),
        (options.section_headers, sections::print_headers),
        (options.symbols, symbols::print),
        (options.dynamic_symbols, symbols::print_dynamic),
        (options.relocations && options.disassembly.is_none(), relocations::print),
        (options.dynamic_relocations, relocations::print_dynamic),
        (options.contents, sections::print_contents),
    ];
    views
        .iter()
        .filter(|(is_wanted, _)| *is_wanted)
        .try_for_each(|(_, view)| view(out, options, object))
}

fn print_file_header(out: &mut Output<'_>, _: &Options, object: &Object<'_>) -> Result<()> {
    let (arch, start) = match object {
        Object::Elf(elf) => (elf.arch_name(), elf.header().entry),
        Object::Coff(coff) => {
            // LLVM reads the entry point only of a 32-bit image.
            let header = coff.optional_header.filter(|_| !coff.is_pe32_plus());
            (coff.machine().arch(), header.map_or(0, |header| header.address_of_entry_point.into()))
        }
        _ => return Err(Error::new("Invalid/Unsupported object file format")),
    };
    out.text("architecture: ").text(arch).newline();
    out.text("start address: 0x").hex(start, address_width(object)).newline();
    Ok(())
}

fn print_private_headers(out: &mut Output<'_>, _: &Options, object: &Object<'_>) -> Result<()> {
    match object {
        Object::Elf(elf) => elf::print_private_headers(out, elf),
        Object::Coff(coff) => coff::print_private_headers(out, coff),
        Object::MachO(file) => macho::print_private_headers(out, file),
        Object::CoffImport(_) => Ok(()),
    }
}
