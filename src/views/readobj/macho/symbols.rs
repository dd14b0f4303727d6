//! The symbol table, and the call graph between its symbols.

use objlit_formats::names;

use super::Options;
use crate::inspect::Result;
use crate::inspect::macho::{MachO, Section, Symbol, SymbolKind};
use crate::views::output::Printer;
use crate::views::readobj::SortKey;
use crate::views::readobj::non_elf::call_graph;

names! {
    static TYPES = { Undef = 0x0, Abs = 0x2, Indirect = 0xa, PreboundUndef = 0xc, Section = 0xe }
    static REFERENCE_TYPES = {
        UndefinedNonLazy = 0, ReferenceFlagUndefinedLazy = 1, ReferenceFlagDefined = 2,
        ReferenceFlagPrivateDefined = 3, ReferenceFlagPrivateUndefinedNonLazy = 4,
        ReferenceFlagPrivateUndefinedLazy = 5,
    }
    static FLAGS = {
        ThumbDef = 0x8, ReferencedDynamically = 0x10, NoDeadStrip = 0x20, WeakRef = 0x40,
        WeakDef = 0x80, SymbolResolver = 0x100, AltEntry = 0x200, ColdFunc = 0x400,
    }
}

pub(super) fn print_table(p: &mut Printer<'_>, file: &MachO<'_>, options: &Options) -> Result<()> {
    let mut symbols: Vec<_> = file.symbols().collect();
    for key in options.sort_symbols.iter().rev() {
        match key {
            SortKey::Name => symbols.sort_by_cached_key(|symbol| file.symbol_name(symbol).ok()),
            SortKey::Type => symbols.sort_by_key(|symbol| symbol.type_bits),
        }
    }
    p.list("Symbols", |p| symbols.iter().try_for_each(|symbol| print(p, file, symbol)))
}

pub(super) fn print(p: &mut Printer<'_>, file: &MachO<'_>, symbol: &Symbol) -> Result<()> {
    let (name, section) = (file.symbol_name(symbol)?, file.symbol_section(symbol)?);
    p.object("Symbol", |p| {
        p.named_number("Name", name, symbol.name_offset);
        if symbol.kind() == SymbolKind::Stab {
            p.named_hex("Type", "SymDebugTable", symbol.type_bits);
        } else {
            print_mark(p, "PrivateExtern", symbol.is_private_external());
            print_mark(p, "Extern", symbol.is_external());
            let kind = symbol.type_bits & 0xe;
            p.enumeration("Type", TYPES.name(kind.into()), kind);
        }
        p.named_hex("Section", section.map_or(&[][..], Section::name), symbol.section_number);
        let reference = symbol.description & 0x7;
        p.enumeration("RefType", REFERENCE_TYPES.name(reference.into()), reference);
        p.flags("Flags", symbol.description & !0x7, FLAGS.iter());
        p.hex("Value", symbol.value);
    });
    Ok(())
}

fn print_mark(p: &mut Printer<'_>, label: &str, is_set: bool) {
    if p.is_json() {
        p.boolean(label, is_set);
    } else if is_set {
        p.string("", label);
    }
}

pub(super) fn print_call_graph(p: &mut Printer<'_>, file: &MachO<'_>, _: &Options) -> Result<()> {
    let Some(section) = file.sections.iter().find(|section| section.name() == b"__cg_profile")
    else {
        return Ok(());
    };
    call_graph(p, file.section_data(section), file.is_big_endian(), |index| {
        file.symbol_name_at(index)
    })
}
