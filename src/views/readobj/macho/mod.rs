//! The views of Mach-O files.

mod commands;
mod header;
mod sections;
mod symbols;

use objlit_harness::tool::Stop;

use super::Options;
use super::contents::{Candidate, print_contents};
use super::non_elf::{print_no_dynamic_symbols, print_views};
use super::summary::Summary;
use crate::inspect::Result;
use crate::inspect::binary::Part;
use crate::inspect::macho::{MachO, Section};
use crate::views::output::{Output, Printer};

/// Prints the summary and each view that is asked for.
pub fn print(
    p: &mut Printer<'_>,
    options: &Options,
    name: &str,
    part: &Part<'_>,
) -> std::result::Result<(), Stop> {
    let file = MachO::parse(part.data).map_err(|error| p.out.error(error))?;
    let (arch, address_bits) = (file.header.cpu.arch(), if file.is_64() { 64 } else { 32 });
    Summary { file: name, format: file.format_name(), arch, address_bits, load_name: None }
        .print(p);
    print_views(
        p,
        &file,
        options,
        &[
            (options.file_header, header::print),
            (options.section_headers, sections::print_headers),
            (options.needed_libs, commands::print_needed_libraries),
            (options.relocs, sections::print_relocations),
            (options.unwind, print_unwind_placeholder),
            (options.symbols, symbols::print_table),
            (options.dyn_syms, print_no_dynamic_symbols),
        ],
    )?;
    let candidates = || file.sections.iter().zip(1..).map(candidate).collect();
    let read = |_: &mut Output<'_>, number: u64| {
        Ok(file.section_data(&file.sections[number as usize - 1]).into())
    };
    print_contents(p, options, candidates, read)?;
    print_views(
        p,
        &file,
        options,
        &[
            (options.macho_data_in_code, commands::print_data_in_code),
            (options.macho_indirect_symbols, commands::print_indirect_symbols),
            (options.macho_linker_options, commands::print_linker_options),
            (options.macho_segment, commands::print_segments),
            (options.macho_version_min, commands::print_versions),
            (options.macho_dysymtab, commands::print_dysymtab),
            (options.cg_profile, symbols::print_call_graph),
        ],
    )
}

fn candidate((section, number): (&Section, u64)) -> Candidate<'_> {
    Candidate { number, name: Ok(section.name()), address: section.address }
}

/// LLVM has no such view either, and says so under `--all`.
fn print_unwind_placeholder(p: &mut Printer<'_>, _: &MachO<'_>, _: &Options) -> Result<()> {
    p.remark("UnwindInfo not implemented.");
    Ok(())
}
