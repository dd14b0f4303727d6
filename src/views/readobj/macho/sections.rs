//! Section headers and relocations.

use objlit_formats::names;

use super::{Options, symbols};
use crate::inspect::Result;
use crate::inspect::macho::{MachO, Relocation, RelocationTarget, Section};
use crate::views::output::Printer;
use crate::views::readobj::non_elf::group_by_section;

names! {
    static TYPES = {
        Regular = 0x0, ZeroFill = 0x1, CStringLiterals = 0x2, "4ByteLiterals" = 0x3,
        "8ByteLiterals" = 0x4, LiteralPointers = 0x5, NonLazySymbolPointers = 0x6,
        LazySymbolPointers = 0x7, SymbolStubs = 0x8, ModInitFuncPointers = 0x9,
        ModTermFuncPointers = 0xa, Coalesced = 0xb, GBZeroFill = 0xc, Interposing = 0xd,
        "16ByteLiterals" = 0xe, DTraceDOF = 0xf, LazyDylibSymbolPointers = 0x10,
        ThreadLocalRegular = 0x11, ThreadLocalZerofill = 0x12, ThreadLocalVariables = 0x13,
        ThreadLocalVariablePointers = 0x14, ThreadLocalInitFunctionPointers = 0x15,
    }
    /// The flags above the type.
    static ATTRIBUTES = {
        LocReloc = 0x1, ExtReloc = 0x2, SomeInstructions = 0x4, Debug = 0x2_0000,
        SelfModifyingCode = 0x4_0000, LiveSupport = 0x8_0000, NoDeadStrip = 0x10_0000,
        StripStaticSyms = 0x20_0000, NoTOC = 0x40_0000, PureInstructions = 0x80_0000,
    }
}

pub(super) fn print_headers(
    p: &mut Printer<'_>,
    file: &MachO<'_>,
    options: &Options,
) -> Result<()> {
    let symbols = file.symbols().take_while(|_| options.section_symbols);
    let symbols = group_by_section(symbols, |symbol| symbol.section_number.into());
    p.list("Sections", |p| {
        file.sections.iter().zip(0..).try_for_each(|(section, index)| {
            p.object("Section", |p| {
                p.number("Index", index);
                print_header(p, section);
                if options.section_relocations {
                    p.list("Relocations", |p| print_relocations_of(p, file, section, options))?;
                }
                if options.section_symbols {
                    let mut own = symbols.get(&(index + 1)).into_iter().flatten();
                    p.list("Symbols", |p| own.try_for_each(|own| symbols::print(p, file, own)))?;
                }
                if options.section_data && !section.is_bss() {
                    p.binary_block("SectionData", file.section_data(section));
                }
                Ok(())
            })
        })
    })
}

fn print_header(p: &mut Printer<'_>, section: &Section) {
    p.named_bytes("Name", section.name(), &section.raw_name);
    p.named_bytes("Segment", section.segment_name(), &section.raw_segment_name);
    p.hex("Address", section.address);
    p.hex("Size", section.size);
    p.number("Offset", section.offset);
    p.number("Alignment", section.align);
    p.hex("RelocationOffset", section.relocation_offset);
    p.number("RelocationCount", section.relocation_count);
    p.enumeration("Type", TYPES.name(section.kind().into()), section.kind());
    p.flags("Attributes", section.flags >> 8, ATTRIBUTES.iter());
    p.hex("Reserved1", section.reserved1);
    p.hex("Reserved2", section.reserved2);
    if let Some(reserved) = section.reserved3 {
        p.hex("Reserved3", reserved);
    }
}

pub(super) fn print_relocations(
    p: &mut Printer<'_>,
    file: &MachO<'_>,
    options: &Options,
) -> Result<()> {
    let mut sections = file.sections.iter().filter(|section| section.relocation_count != 0);
    p.list("Relocations", |p| {
        sections.try_for_each(|section| {
            p.relocation_group("Section", section.name(), |p| {
                print_relocations_of(p, file, section, options)
            })
        })
    })
}

fn print_relocations_of(
    p: &mut Printer<'_>,
    file: &MachO<'_>,
    section: &Section,
    options: &Options,
) -> Result<()> {
    for relocation in file.relocations(section)? {
        let target = match relocation.target {
            RelocationTarget::Symbol(index) => {
                file.symbol(index).map_or(Ok(&[][..]), |symbol| file.symbol_name(&symbol))?
            }
            RelocationTarget::Section(number) => {
                file.section(number as usize).map_or(&[][..], Section::name)
            }
            RelocationTarget::Address(_) => &[],
        };
        let target = if target.is_empty() { b"-" } else { target };
        let print = if options.expand_relocs || p.is_json() { print_expanded } else { print_line };
        print(p, &relocation, file.relocation_name(&relocation), target);
    }
    Ok(())
}

fn print_expanded(p: &mut Printer<'_>, relocation: &Relocation, kind: &str, target: &[u8]) {
    p.object("Relocation", |p| {
        p.hex("Offset", relocation.offset);
        p.number("PCRel", u8::from(relocation.is_pc_relative));
        p.number("Length", relocation.length);
        p.named_number("Type", kind, relocation.kind);
        match relocation.target {
            RelocationTarget::Symbol(index) => p.named_number("Symbol", target, index),
            RelocationTarget::Section(number) => p.named_number("Section", target, number),
            RelocationTarget::Address(address) => p.hex("Value", address),
        }
    });
}

fn print_line(p: &mut Printer<'_>, relocation: &Relocation, kind: &str, target: &[u8]) {
    p.line(|out| {
        out.prefixed_hex(relocation.offset).text(if relocation.is_pc_relative {
            " 1 "
        } else {
            " 0 "
        });
        out.decimal(relocation.length);
        match relocation.target {
            RelocationTarget::Symbol(_) => out.text(" 1 ").text(kind).text(" 0 ").text(target),
            RelocationTarget::Section(_) => out.text(" 0 ").text(kind).text(" 0 ").text(target),
            RelocationTarget::Address(at) => {
                out.text(" n/a ").text(kind).text(" 1 ").prefixed_hex(at)
            }
        };
    });
}
