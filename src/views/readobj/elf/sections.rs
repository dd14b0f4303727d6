//! `--section-headers` in LLVM's style, and the sections' contents.

use std::borrow::Cow;

use objlit_formats::{Constant, Names, names};
use objlit_harness::tool::Stop;

use super::{File, relocations, section_table, symbols};
use crate::inspect::elf::Section;
use crate::inspect::elf::constants::*;
use crate::views::output::{Output, Printer};
use crate::views::readobj::contents::{self, Candidate};

const EM_XCORE: u16 = 203;

names! {
    static XCORE_SECTION_FLAGS = {
        XCORE_SHF_DP_SECTION = 0x1000_0000, XCORE_SHF_CP_SECTION = 0x2000_0000,
    }
}

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let options = file.options;
    match file.is_gnu() {
        true if options.section_details => return section_table::print_details(&mut p.out, file),
        true => return section_table::print(&mut p.out, file),
        false if !options.section_headers => return,
        false => {}
    }
    let flags: Vec<_> = known_flags(file).collect();
    let mut symbols = None;
    p.list("Sections", |p| {
        for section in file.sections() {
            p.object("Section", |p| {
                print_header(p, file, section, &flags);
                if options.section_relocations {
                    p.list("Relocations", |p| relocations::print_section(p, file, section));
                }
                if options.section_symbols {
                    let symbols =
                        symbols.get_or_insert_with(|| symbols::BySection::new(&mut p.out, file));
                    p.list("Symbols", |p| symbols.print(p, file, section));
                }
                if options.section_data
                    && section.kind != SHT_NOBITS
                    && let Some(bytes) = p.out.or_warn(file.elf.section_data(section))
                {
                    p.binary_block("SectionData", bytes);
                }
            });
        }
    });
}

fn known_flags(file: &File<'_>) -> impl Iterator<Item = Constant> {
    let header = file.elf.header();
    let own = if header.machine == EM_XCORE {
        &XCORE_SECTION_FLAGS
    } else {
        machine_section_flags(header.machine)
    };
    [&SECTION_FLAGS, os_section_flags(header.os_abi), own].into_iter().flat_map(Names::iter)
}

fn print_header(p: &mut Printer<'_>, file: &File<'_>, section: &Section, flags: &[Constant]) {
    p.number("Index", section.index);
    let name = file.section_name(&mut p.out, section);
    p.named_number("Name", name, section.name);
    p.named_hex("Type", file.elf.section_type_name(section), section.kind);
    p.flags("Flags", section.flags, flags.iter().copied());
    p.hex("Address", section.address);
    p.hex("Offset", section.offset);
    p.number("Size", section.size);
    p.number("Link", section.link);
    p.number("Info", section.info);
    p.number("AddressAlignment", section.alignment);
    p.number("EntrySize", section.entry_size);
}

/// `--string-dump` and `--hex-dump`.
pub fn print_contents(p: &mut Printer<'_>, file: &File<'_>) -> Result<(), Stop> {
    let elf = &file.elf;
    let candidate = |section: &Section| Candidate {
        number: section.index.into(),
        name: elf.section_name(section),
        address: section.address,
    };
    let read = |out: &mut Output<'_>, index: u64| {
        let section = elf.section(index as u32)?;
        let stored = Cow::from(elf.section_data(section)?);
        let decompressed =
            file.options.decompress.then(|| out.or_warn(elf.decompressed_data(section)));
        Ok(decompressed.flatten().unwrap_or(stored))
    };
    contents::print_contents(
        p,
        file.options,
        || file.sections().iter().map(candidate).collect(),
        read,
    )
}
