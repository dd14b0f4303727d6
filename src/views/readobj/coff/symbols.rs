//! The symbol table, and the sections that list symbols.

use object::read::Bytes;
use objlit_formats::names;

use super::Options;
use crate::inspect::coff::{Auxiliary, Coff, SectionDefinition, Symbol};
use crate::inspect::{Error, Result};
use crate::views::output::Printer;
use crate::views::readobj::non_elf::call_graph;

names! {
    static BASE_TYPES = {
        Null = 0, Void = 1, Char = 2, Short = 3, Int = 4, Long = 5, Float = 6, Double = 7,
        Struct = 8, Union = 9, Enum = 10, MOE = 11, Byte = 12, Word = 13, UInt = 14, DWord = 15,
    }
    static COMPLEX_TYPES = { Null = 0, Pointer = 1, Function = 2, Array = 3 }
    static STORAGE_CLASSES = {
        Null = 0, Automatic = 1, External = 2, Static = 3, Register = 4, ExternalDef = 5, Label = 6,
        UndefinedLabel = 7, MemberOfStruct = 8, Argument = 9, StructTag = 10, MemberOfUnion = 11,
        UnionTag = 12, TypeDefinition = 13, UndefinedStatic = 14, EnumTag = 15, MemberOfEnum = 16,
        RegisterParam = 17, BitField = 18, Block = 100, Function = 101, EndOfStruct = 102,
        File = 103, Section = 104, WeakExternal = 105, CLRToken = 107,
    }
    static SELECTIONS = {
        NoDuplicates = 1, Any = 2, SameSize = 3, ExactMatch = 4, Associative = 5, Largest = 6,
        Newest = 7,
    }
    static SEARCHES = { NoLibrary = 1, Library = 2, Alias = 3, AntiDependency = 4 }
}

pub(super) fn print_table(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    p.list("Symbols", |p| coff.symbols().try_for_each(|symbol| print(p, coff, &symbol)))
}

pub(super) fn print(p: &mut Printer<'_>, coff: &Coff<'_>, symbol: &Symbol<'_>) -> Result<()> {
    p.object("Symbol", |p| {
        let Ok(section) = section_name(coff, symbol.section_number) else {
            p.number("Invalid section number", symbol.section_number);
            return Ok(());
        };
        let (base, complex) = (symbol.kind & 0xf, symbol.kind >> 4 & 0xf);
        p.string("Name", coff.symbol_name(symbol).unwrap_or_default());
        p.number("Value", symbol.value);
        p.named_number("Section", section, symbol.section_number);
        p.enumeration("BaseType", BASE_TYPES.name(base.into()), base);
        p.enumeration("ComplexType", COMPLEX_TYPES.name(complex.into()), complex);
        let class = symbol.storage_class;
        p.enumeration("StorageClass", STORAGE_CLASSES.name(class.into()), class);
        p.number("AuxSymbolCount", symbol.auxiliary_count);
        p.json_list("AuxSymbols", |p| {
            symbol.auxiliary().try_for_each(|record| print_auxiliary(p, coff, record))
        })
    })
}

fn section_name<'c>(coff: &'c Coff<'_>, number: i32) -> Result<&'c [u8]> {
    Ok(match (coff.section(number)?, number) {
        (Some(section), _) => coff.section_name(section).unwrap_or_default(),
        (None, 0) => b"IMAGE_SYM_UNDEFINED",
        (None, -1) => b"IMAGE_SYM_ABSOLUTE",
        (None, -2) => b"IMAGE_SYM_DEBUG",
        (None, _) => b"",
    })
}

fn print_reference(p: &mut Printer<'_>, coff: &Coff<'_>, label: &str, index: u32) -> Result<()> {
    p.named_number(label, coff.symbol_name_at(index)?, index);
    Ok(())
}

fn print_auxiliary(p: &mut Printer<'_>, coff: &Coff<'_>, record: Auxiliary<'_>) -> Result<()> {
    match record {
        Auxiliary::Function(function) => p.object("AuxFunctionDef", |p| {
            p.number("TagIndex", function.tag_index);
            p.number("TotalSize", function.total_size);
            p.hex("PointerToLineNumber", function.pointer_to_line_number);
            p.hex("PointerToNextFunction", function.pointer_to_next_function);
        }),
        Auxiliary::WeakExternal { default, search } => p.object("AuxWeakExternal", |p| {
            print_reference(p, coff, "Linked", default)
                .map(|()| p.enumeration("Search", SEARCHES.name(search.into()), search))
        })?,
        Auxiliary::File(name) => p.object("AuxFileRecord", |p| p.string("FileName", name)),
        Auxiliary::Section(section) => {
            p.object("AuxSectionDef", |p| print_section_definition(p, coff, &section))?;
        }
        Auxiliary::ClrToken(token) => p.object("AuxCLRToken", |p| {
            p.number("AuxType", token.aux_type);
            p.number("Reserved", token.reserved);
            print_reference(p, coff, "SymbolTableIndex", token.symbol_index)
        })?,
        Auxiliary::Unknown => p.string("", "<unhandled auxiliary record>"),
    }
    Ok(())
}

fn print_section_definition(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    section: &SectionDefinition,
) -> Result<()> {
    p.number("Length", section.length);
    p.number("RelocationCount", section.number_of_relocations);
    p.number("LineNumberCount", section.number_of_line_numbers);
    p.hex("Checksum", section.checksum);
    p.number("Number", section.number);
    p.enumeration("Selection", SELECTIONS.name(section.selection.into()), section.selection);
    if section.selection == objlit_formats::coff::IMAGE_COMDAT_SELECT_ASSOCIATIVE {
        let number = section.number.cast_signed();
        p.named_number("AssocSection", section_name(coff, number)?, number);
    }
    Ok(())
}

pub(super) fn print_address_significant(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    _: &Options,
) -> Result<()> {
    let Some(table) = coff.sections_named(".llvm_addrsig").next() else { return Ok(()) };
    let mut rest = Bytes(table?);
    p.list("Addrsig", |p| {
        while !rest.is_empty() {
            let index = (rest.read_uleb128().ok().and_then(|index| u32::try_from(index).ok()))
                .ok_or_else(|| Error::new("section .llvm_addrsig has a malformed symbol index"))?;
            print_reference(p, coff, "Sym", index)?;
        }
        Ok(())
    })
}

pub(super) fn print_call_graph(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    let Some(table) = coff.sections_named(".llvm.call-graph-profile").next() else { return Ok(()) };
    call_graph(p, table?, false, |index| coff.symbol_name_at(index))
}
