//! Section headers, relocations and linker directives.

use objlit_formats::coff::*;

use super::{Options, symbols};
use crate::inspect::Result;
use crate::inspect::coff::{Coff, Relocation, Section};
use crate::views::output::Printer;
use crate::views::readobj::non_elf::group_by_section;

pub(super) fn print_headers(p: &mut Printer<'_>, coff: &Coff<'_>, options: &Options) -> Result<()> {
    let symbols = coff.symbols().take_while(|_| options.section_symbols);
    let symbols = group_by_section(symbols, |symbol| symbol.section_number.into());
    p.list("Sections", |p| {
        coff.sections.iter().zip(1..).try_for_each(|(section, number)| {
            p.object("Section", |p| {
                p.number("Number", number);
                print_header(p, coff.section_name(section)?, section);
                if options.section_relocations {
                    p.list("Relocations", |p| print_relocations_of(p, coff, section, options))?;
                }
                if options.section_symbols {
                    let mut own = symbols.get(&number).into_iter().flatten();
                    p.list("Symbols", |p| own.try_for_each(|own| symbols::print(p, coff, own)))?;
                }
                if options.section_data && !section.has(IMAGE_SCN_CNT_UNINITIALIZED_DATA) {
                    p.binary_block("SectionData", coff.section_data(section)?);
                }
                Ok(())
            })
        })
    })
}

fn print_header(p: &mut Printer<'_>, name: &[u8], section: &Section) {
    p.named_bytes("Name", name, &section.raw_name);
    p.hex("VirtualSize", section.virtual_size);
    p.hex("VirtualAddress", section.virtual_address);
    p.number("RawDataSize", section.size_of_raw_data);
    p.hex("PointerToRawData", section.pointer_to_raw_data);
    p.hex("PointerToRelocations", section.pointer_to_relocations);
    p.hex("PointerToLineNumbers", section.pointer_to_line_numbers);
    p.number("RelocationCount", section.number_of_relocations);
    p.number("LineNumberCount", section.number_of_line_numbers);
    print_characteristics(p, section.characteristics);
}

pub(super) fn print_characteristics(p: &mut Printer<'_>, flags: u32) {
    p.flags("Characteristics", flags, SECTION_FLAGS.iter().chain(SECTION_ALIGNMENTS.iter()));
}

pub(super) fn print_relocations(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    options: &Options,
) -> Result<()> {
    p.list("Relocations", |p| {
        for (section, number) in coff.sections.iter().zip(1..) {
            let name = coff.section_name(section)?;
            if coff.relocations(section).next().is_some() {
                p.relocation_group(&format!("Section ({number})"), name, |p| {
                    print_relocations_of(p, coff, section, options)
                })?;
            }
        }
        Ok(())
    })
}

fn print_relocations_of(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    section: &Section,
    options: &Options,
) -> Result<()> {
    // A name is looked up in a list, and neighbours mostly have the same type.
    let mut last = (0, coff.machine().relocation_name(0));
    for Relocation { virtual_address, symbol_index, kind } in coff.relocations(section) {
        if kind != last.0 {
            last = (kind, coff.machine().relocation_name(kind));
        }
        let (symbol, index) = match coff.symbol(symbol_index) {
            Ok(symbol) => (coff.symbol_name(&symbol)?, i64::from(symbol_index)),
            Err(_) => (&[][..], -1),
        };
        let symbol = if symbol.is_empty() { b"-" } else { symbol };
        if options.expand_relocs || p.is_json() {
            p.object("Relocation", |p| {
                p.hex("Offset", virtual_address);
                p.named_number("Type", last.1, kind);
                p.string("Symbol", symbol);
                p.number("SymbolIndex", index);
            });
        } else {
            p.line(|out| {
                out.prefixed_hex(virtual_address).byte(b' ').text(last.1).byte(b' ');
                out.text(symbol).text(" (").decimal(index).byte(b')');
            });
        }
    }
    Ok(())
}

/// What `--all` shows for unwind tables, which are not decoded: LLVM's text if there are none.
pub(super) fn print_unwind_placeholder(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    _: &Options,
) -> Result<()> {
    let machine = coff.header.machine;
    let is_table =
        |section| coff.section_name(section).is_ok_and(|name| name.starts_with(b".pdata"));
    if !is_64_bit(machine) && machine != IMAGE_FILE_MACHINE_ARMNT {
        p.list("UnwindInformation", |p| {
            p.enumeration("unsupported Image Machine", MACHINES.name(machine.into()), machine);
        });
    } else if coff.sections.iter().any(is_table) {
        p.out.warn("--all leaves out the unwind tables, as --unwind is not implemented");
    } else {
        p.list("UnwindInformation", |_| {});
    }
    Ok(())
}

pub(super) fn print_directives(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    p.json_list("Directives", |p| {
        let mut sections = coff.sections_named(".drectve");
        sections.try_for_each(|text| text.map(|text| p.string("Directive(s)", text)))
    })
}
