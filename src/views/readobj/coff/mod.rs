//! The views of COFF objects, PE images and import libraries.

mod directories;
mod headers;
mod linkage;
mod sections;
mod symbols;

use objlit_formats::coff::IMAGE_FILE_MACHINE_ARM64X;
use objlit_formats::names;
use objlit_harness::tool::Stop;

use super::Options;
use super::contents::{Candidate, print_contents, print_string};
use super::non_elf::{print_no_dynamic_symbols, print_views};
use super::summary::Summary;
use crate::inspect::Result;
use crate::inspect::binary::{Format, Part, Timestamp};
use crate::inspect::coff::{Coff, ImportFile};
use crate::views::output::{Output, Printer};

names! {
    static IMPORT_KINDS = { code = 0, data = 1, "const" = 2 }
    static IMPORT_NAME_TYPES = { ordinal = 0, name = 1, noprefix = 2, undecorate = 3, "export as" = 4 }
}

/// Prints the summary and each view that is asked for.
pub fn print(
    p: &mut Printer<'_>,
    options: &Options,
    name: &str,
    part: &Part<'_>,
) -> std::result::Result<(), Stop> {
    if part.format == Some(Format::CoffImport) {
        let file = ImportFile::parse(part.data).map_err(|error| p.out.error(error))?;
        print_import_file(p, part.member.map_or(name.as_bytes(), |member| member.name), &file);
        return Ok(());
    }
    let coff = Coff::parse(part.data).map_err(|error| p.out.error(error))?;
    let (arch, address_bits) =
        (coff.machine().arch(), if coff.machine().is_64() { 64 } else { 32 });
    Summary { file: name, format: &coff.format_name(), arch, address_bits, load_name: None }
        .print(p);
    if coff.dos_header.is_some() && coff.machine().0 == IMAGE_FILE_MACHINE_ARM64X {
        p.out.warn("only the ARM64 view of this hybrid image is shown");
    }
    print_views(
        p,
        &coff,
        options,
        &[
            (options.file_header, headers::print),
            (options.section_headers, sections::print_headers),
            (options.needed_libs, linkage::print_needed_libraries),
            (options.relocs, sections::print_relocations),
            (options.unwind, sections::print_unwind_placeholder),
            (options.symbols, symbols::print_table),
            (options.dyn_syms, print_no_dynamic_symbols),
        ],
    )?;
    print_section_contents(p, &coff, options)?;
    print_views(
        p,
        &coff,
        options,
        &[
            (options.string_table, print_string_table),
            (options.coff_imports, linkage::print_imports),
            (options.coff_exports, linkage::print_exports),
            (options.coff_directives, sections::print_directives),
            (options.coff_basereloc, directories::print_base_relocations),
            (options.coff_debug_directory, directories::print_debug),
            (options.coff_tls_directory, directories::print_tls),
            (options.cg_profile, symbols::print_call_graph),
            (options.addrsig, symbols::print_address_significant),
        ],
    )
}

fn print_section_contents(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    options: &Options,
) -> std::result::Result<(), Stop> {
    let candidates = || {
        let candidate = |(section, number)| Candidate {
            number,
            name: coff.section_name(section),
            address: coff.address(section.virtual_address),
        };
        coff.sections.iter().zip(1..).map(candidate).collect()
    };
    let read = |_: &mut Output<'_>, number: u64| {
        coff.section_data(&coff.sections[number as usize - 1]).map(Into::into)
    };
    print_contents(p, options, candidates, read)
}

fn print_import_file(p: &mut Printer<'_>, name: &[u8], file: &ImportFile<'_>) {
    if !p.is_json() {
        p.out.newline();
    }
    p.string("File", name);
    p.string("Format", file.format_name());
    p.string("Type", IMPORT_KINDS.name(file.kind.into()).unwrap_or_default());
    p.string("Name type", IMPORT_NAME_TYPES.name(file.name_type.into()).unwrap_or_default());
    if let Some(name) = file.export_name {
        p.string("Export name", name);
    }
    p.json_list("Symbols", |p| file.symbols().iter().for_each(|symbol| p.string("Symbol", symbol)));
}

fn print_string_table(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    let table = coff.string_table();
    p.object("StringTable", |p| {
        p.number("Length", table.len());
        p.json_list("Strings", |p| {
            let mut offset = 4;
            for string in table.get(4..).unwrap_or_default().split(|&byte| byte == 0) {
                match string {
                    [] => {}
                    _ if p.is_json() => p.named_hex("", string, offset),
                    _ => print_string(p.out.spaces(2), offset, string),
                }
                offset += string.len() as u64 + 1;
            }
        });
    });
    Ok(())
}

fn print_time(p: &mut Printer<'_>, seconds: u32) {
    p.named_hex("TimeDateStamp", Timestamp(seconds.into()).to_string(), seconds);
}
