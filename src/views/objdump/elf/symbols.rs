//! `-t` and `-T` for ELF.

use super::address_width;
use crate::inspect::Result;
use crate::inspect::binary::reading_ahead;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Elf, Symbol, SymbolVersion, Versions};
use crate::views::elf_symbols::{ElfSymbols, is_common};
use crate::views::objdump::Options;
use crate::views::objdump::symbols::Letters;
use crate::views::output::{Output, Text};

pub fn print(
    out: &mut Output<'_>,
    options: &Options,
    elf: &Elf<'_>,
    is_dynamic: bool,
) -> Result<()> {
    let Some(symbols) = out.or_warn(ElfSymbols::find(elf, is_dynamic)).flatten() else {
        return Ok(());
    };
    let mut known = Versions::default();
    let versions = is_dynamic.then(|| out.or_warn(symbols.versions(&mut known))).flatten();
    let (versions, width) = (versions.unwrap_or_default(), address_width(elf));
    for (index, symbol) in
        reading_ahead(symbols.iter(), |symbol| symbols.name_start(symbol.index)).enumerate()
    {
        let Some(address) = out.or_warn(symbols.address(&symbol)) else { continue };

        let section = symbols.section(&symbol)?;
        let is_movable = section.is_some_and(|section| section.flags & SHF_ALLOC != 0);
        let address = address.wrapping_add(if is_movable { options.adjust_vma } else { 0 });
        if !options.covers(address) {
            continue;
        }
        let section_name = section.map(|section| elf.section_name(section)).transpose()?;
        let name = match section_name {
            Some(name) if symbol.kind() == STT_SECTION => name,
            _ => symbols.name(&symbol)?,
        };
        let out = letters(&symbol, section.is_some(), is_dynamic).print(out, address, width);
        let (place, size) = match symbol.section {
            SHN_COMMON => (&b"*COM*"[..], symbol.value),
            SHN_ABS => (&b"*ABS*"[..], if is_common(&symbol) { 0 } else { symbol.size }),
            _ if is_common(&symbol) => (&b"*COM*"[..], 0),
            _ => (section_name.unwrap_or(b"*UND*"), symbol.size),
        };
        out.text(place).byte(b'\t').hex(size, width);
        if let Some(version) = versions.get(index) {
            print_version(out, version);
        }
        print_visibility(out, symbol.other);
        out.byte(b' ').text(options.symbol_name(name)).newline();
    }
    Ok(())
}

fn letters(symbol: &Symbol, has_section: bool, is_dynamic: bool) -> Letters {
    Letters {
        scope: match symbol.binding() {
            STB_GNU_UNIQUE => b'u',
            STB_WEAK => b' ',
            _ if !has_section && symbol.section != SHN_ABS => b' ',
            STB_LOCAL => b'l',
            _ => b'g',
        },
        is_weak: symbol.binding() == STB_WEAK,
        is_ifunc: symbol.kind() == STT_GNU_IFUNC,
        table: match symbol.kind() {
            _ if is_dynamic => b'D',
            STT_SECTION | STT_FILE => b'd',
            _ => b' ',
        },
        kind: match symbol.kind() {
            STT_FILE => b'f',
            STT_FUNC => b'F',
            STT_OBJECT | STT_COMMON => b'O',
            _ => b' ',
        },
    }
}

fn print_version(out: &mut Text, version: &SymbolVersion<'_>) {
    let end = out.column() + 13;
    match version.name {
        [] => &mut *out,
        name if version.is_default => out.text("  ").text(name),
        name => out.text(" (").text(name).byte(b')'),
    };
    out.spaces(end.saturating_sub(out.column()));
}

fn print_visibility(out: &mut Text, other: u8) {
    match other {
        STV_DEFAULT => out,
        STV_INTERNAL => out.text(" .internal"),
        STV_HIDDEN => out.text(" .hidden"),
        STV_PROTECTED => out.text(" .protected"),
        _ => out.text(" 0x").hex(other, 2),
    };
}
