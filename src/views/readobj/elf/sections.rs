//! `--section-headers` in LLVM's style, and the sections' contents.

use std::borrow::Cow;

use objlit_formats::{Constant, Names, names};
use objlit_harness::tool::Stop;

use super::{File, relocations, section_table, symbols};
use crate::inspect;
use crate::inspect::elf::Section;
use crate::inspect::elf::constants::*;
use crate::views::cut_off;
use crate::views::output::{Output, Printer};
use crate::views::readobj::contents::{self, Candidate};

const EM_XCORE: u16 = 203;

names! {
    static XCORE_SECTION_FLAGS = {
        XCORE_SHF_DP_SECTION = 0x1000_0000, XCORE_SHF_CP_SECTION = 0x2000_0000,
    }
}

pub fn print(p: &mut Printer<'_>, file: &File<'_>) -> inspect::Result<()> {
    let options = file.options;
    if file.is_gnu() {
        let print = if options.section_details {
            section_table::print_details
        } else {
            section_table::print
        };
        return print(&mut p.out, file);
    }
    let flags: Vec<_> = known_flags(file).collect();
    let symbols = options.section_symbols.then(|| symbols::BySection::new(file));
    let print_section = |p: &mut Printer<'_>, section| {
        print_header(p, file, section, &flags);
        if options.section_relocations {
            p.list("Relocations", |p| relocations::print_section(p, file, section));
        }
        if let Some(symbols) = &symbols {
            p.list("Symbols", |p| {
                symbols
                    .as_ref()
                    .map(|symbols| symbols.print(p, file, section))
                    .map_err(Clone::clone)
            })?;
        }
        if options.section_data && section.kind != SHT_NOBITS {
            p.binary_block("SectionData", file.elf.section_data(section)?);
        }
        Ok(())
    };
    p.list("Sections", |p| {
        file.sections()
            .iter()
            .try_for_each(|section| p.object("Section", |p| print_section(p, section)))
    })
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
        let stored = Cow::from(elf.section_data(section).map_err(cut_off)?);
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
