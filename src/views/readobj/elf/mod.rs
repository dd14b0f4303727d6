//! The views of ELF files. Each decodes its table once, and then writes it as a GNU table or
//! through the structured printer.

mod attributes;
mod dynamic;
mod dynamic_values;
mod file;
mod groups;
mod hash;
mod header;
mod header_flags;
mod header_names;
mod histogram;
mod linker_input;
mod memtag;
mod mips;
mod notes;
mod relocation_row;
mod relocations;
mod relr;
mod section_table;
mod sections;
mod segments;
mod stack_sizes;
mod symbol_table;
mod symbols;
mod versions;

use objlit_harness::tool::Stop;

use super::summary::Summary;
use super::{Object, Options, Style};
use crate::inspect;
use crate::inspect::elf::Elf;
use crate::inspect::elf::constants::*;
use crate::views::output::Printer;
use file::File;

/// Prints the summary and each view that is asked for.
pub fn print(p: &mut Printer<'_>, options: &Options, object: &Object<'_>) -> Result<(), Stop> {
    let elf = Elf::parse(object.part.data).map_err(|error| p.out.error(error))?;
    let file = &File::new(&mut p.out, elf, options);
    p.json_object(|p| {
        print_summary(p, file, object);
        print_headers(p, file).map_err(|error| p.out.error(error))?;
        print_tables(p, file)
    })
}

/// Damage to these ends the tool, as it does LLVM's. In the other views it gives a warning.
fn print_headers(p: &mut Printer<'_>, file: &File<'_>) -> inspect::Result<()> {
    let options = file.options;
    print_views(p, file, [(options.file_header, header::print)]);
    file.elf
        .sections()
        .map_err(|error| error.context("unable to continue dumping, the file is corrupt"))?;
    if options.section_headers || options.section_details {
        sections::print(p, file)?;
    }
    print_views(
        p,
        file,
        [(options.hash_symbols, hash::print_symbols), (options.program_headers, segments::print)],
    );
    if options.section_mapping && file.is_gnu() {
        segments::print_mapping(&mut p.out, file)?;
    }
    Ok(())
}

fn print_tables(p: &mut Printer<'_>, file: &File<'_>) -> Result<(), Stop> {
    let options = file.options;
    print_views(
        p,
        file,
        [
            (options.dynamic_table, dynamic::print),
            (options.needed_libs, dynamic::print_needed_libraries),
            (options.relocs, relocations::print),
            (options.dyn_relocations, relocations::print_dynamic),
            (options.symbols || options.dyn_syms, symbols::print),
        ],
    );
    sections::print_contents(p, file)?;
    print_views(
        p,
        file,
        [
            (options.hash_table, hash::print_table),
            (options.gnu_hash_table, hash::print_gnu_table),
            (options.version_info, versions::print),
            (options.dependent_libraries, linker_input::print_dependent_libraries),
            (options.elf_linker_options, linker_input::print_options),
        ],
    );
    match file.elf.machine() {
        EM_MIPS if options.arch_specific => mips::print(p, file)?,
        _ if options.arch_specific => attributes::print(p, file),
        _ => {}
    }
    print_views(
        p,
        file,
        [
            (options.section_groups, groups::print),
            (options.histogram, histogram::print),
            (options.cg_profile, linker_input::print_call_graph_profile),
            (options.addrsig, linker_input::print_significant_addresses),
            (options.notes, notes::print),
            (options.memtag, memtag::print),
            (options.stack_sizes, stack_sizes::print),
        ],
    );
    Ok(())
}

type View = fn(&mut Printer<'_>, &File<'_>);

fn print_views<const N: usize>(p: &mut Printer<'_>, file: &File<'_>, views: [(bool, View); N]) {
    for (_, view) in views.into_iter().filter(|(is_wanted, _)| *is_wanted) {
        view(p, file);
    }
}

fn print_summary(p: &mut Printer<'_>, file: &File<'_>, object: &Object<'_>) {
    if file.options.style == Style::Gnu {
        if object.is_one_of_many {
            writeln!(p.out, "\nFile: {}", object.name);
        }
        return;
    }
    let soname = file.linking.value(DT_SONAME);
    let summary = Summary {
        file: object.name,
        format: file.elf.format_name(),
        arch: file.elf.arch_name(),
        address_bits: 8 * file.elf.encoding().word_size(),
        load_name: Some(soname.map_or(Ok(b"<Not found>"), |name| file.linking.string(name))),
    };
    summary.print(p);
}
