//! The letters and columns of ELF symbols.

use std::borrow::Cow;

use super::{Entry, Options, Storage, Traits};
use crate::inspect::Result;
use crate::inspect::binary::reading_ahead;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Elf, Symbol};
use crate::views::elf_symbols::{ElfSymbols, is_common};
use crate::views::output::Output;

const NO_VERSIONS: &str = "unable to read symbol versions";

pub(super) fn collect<'v, 'a: 'v>(
    out: &mut Output<'_>,
    options: &Options,
    elf: &Elf<'a>,
    Storage { versions: known, bad_name, .. }: &'v mut Storage<'a>,
) -> Result<Option<Vec<Entry<'v>>>> {
    let symbols = ElfSymbols::find(elf, options.dynamic).inspect_err(|error| {
        if options.dynamic && elf.sections_of_type(SHT_GNU_versym).next().is_some() {
            out.warn_without_file(format_args!(
                "{NO_VERSIONS}: unable to read flags for symbol with index 1: {error}"
            ));
        }
    });
    let Some(symbols) = symbols? else { return Ok(None) };
    let versions = if options.dynamic { symbols.versions(known) } else { Ok(Vec::new()) };
    let versions = versions.unwrap_or_else(|error| {
        out.warn_without_file(error.context(NO_VERSIONS));
        Vec::new()
    });
    let mapping_letters = mapping_letters(elf.machine());
    let shows_special = options.debug_syms || (options.special_syms && !mapping_letters.is_empty());
    let mut entries = Vec::with_capacity(symbols.table.symbols.len());
    for symbol in reading_ahead(symbols.iter(), |symbol| symbols.name_start(symbol.index)) {
        let traits = Traits {
            is_undefined: symbol.is_undefined(),
            is_global: symbol.binding() != STB_LOCAL,
            is_weak: symbol.binding() == STB_WEAK,
        };

        let name = symbols.name(&symbol);
        let is_hidden =
            !shows_special && is_special(elf.machine(), &symbol, name.as_deref().unwrap_or(b"?"));
        if is_hidden && mapping_letters.is_empty() {
            continue;
        }
        let Ok(address) = symbols.address(&symbol) else { break };
        entries.push(Entry {
            name: name.map_err(|error| bad_name.get_or_insert(error)).unwrap_or_default(),
            version: versions.get(symbol.index as usize - 1).copied().unwrap_or_default(),
            address,
            size: symbol.size,
            index: symbol.index,
            letter: letter(&symbols, &symbol, traits),
            is_undefined: traits.is_undefined,
            is_shown: !is_hidden && options.selects(traits),
        });
    }
    Ok((symbols.table.symbols.len() > 1).then_some(entries))
}

/// What may follow the `$` of a symbol that only marks code or data.
fn mapping_letters(machine: u16) -> &'static [u8] {
    match machine {
        EM_ARM => b"adt",
        EM_CSKY => b"dt",
        EM_AARCH64 | EM_RISCV => b"dx",
        _ => b"",
    }
}

/// Whether it is for tools, and names nothing in the program.
fn is_special(machine: u16, symbol: &Symbol, name: &[u8]) -> bool {
    matches!(symbol.kind(), STT_FILE | STT_SECTION)
        || match (machine, name) {
            (EM_ARM, b"") | (EM_RISCV, b".L0 ") => true,
            (_, [b'$', letter, ..]) => mapping_letters(machine).contains(letter),
            _ => false,
        }
}

fn letter(symbols: &ElfSymbols<'_, '_>, symbol: &Symbol, traits: Traits) -> u8 {
    let weak = if symbol.kind() == STT_OBJECT || symbol.kind() == STT_COMMON { b'v' } else { b'w' };
    match symbol.binding() {
        STB_WEAK if traits.is_undefined => weak,
        _ if traits.is_undefined => b'U',
        _ if symbol.kind() == STT_GNU_IFUNC => b'i',
        STB_WEAK => weak.to_ascii_uppercase(),
        _ if is_common(symbol) => b'C',
        _ if symbol.section == SHN_ABS => traits.scoped(b'a'),
        STB_GNU_UNIQUE => b'u',
        STB_LOCAL | STB_GLOBAL => traits.scoped(section_letter(symbols, symbol)),
        _ => b'?',
    }
}

fn section_letter(symbols: &ElfSymbols<'_, '_>, symbol: &Symbol) -> u8 {
    let Ok(Some(section)) = symbols.section(symbol) else { return b'?' };
    let has = |flag| section.flags & flag != 0;
    match symbols.elf.section_name(section) {
        Err(_) => b'?',
        _ if has(SHF_EXECINSTR) => b't',
        _ if section.kind == SHT_NOBITS => b'b',
        _ if has(SHF_ALLOC) && has(SHF_WRITE) => b'd',
        _ if has(SHF_ALLOC) => b'r',
        Ok(name) if name.starts_with(b".debug") => b'N',
        _ if has(SHF_WRITE) => b'?',
        _ => b'n',
    }
}

/// The type and section columns of the System V layout.
pub(super) fn type_and_section<'a>(
    symbols: &ElfSymbols<'_, 'a>,
    index: u32,
) -> (Cow<'static, str>, &'a [u8]) {
    let symbol = symbols.table.symbols.get(index as usize).unwrap_or_default();
    let kind = match symbol.kind() {
        STT_GNU_IFUNC => "IFUNC".into(),
        kind @ 7..=9 => format!("<unknown>: {kind}").into(),
        kind @ 11..=12 => format!("<OS specific>: {kind}").into(),
        kind @ 13.. => format!("<processor specific>: {kind}").into(),
        kind => {
            SYMBOL_TYPES.name(kind.into()).unwrap_or_default().trim_start_matches("STT_").into()
        }
    };
    let section = match symbols.section(&symbol) {
        _ if is_common(&symbol) => &b"*COM*"[..],
        _ if symbol.section == SHN_ABS => b"*ABS*",
        _ if symbol.is_undefined() => b"*UND*",
        Ok(Some(section)) => symbols.elf.section_name(section).unwrap_or_default(),
        _ => b"",
    };
    (kind, section)
}
