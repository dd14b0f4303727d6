//! What `objdump` shows of Mach-O files.

mod commands;
mod header;
mod relocations;
mod segments;
mod threads;
pub mod universal;

pub(super) use relocations::print as print_relocations;

use super::Options;
use super::sections::Section;
use super::symbols::Letters;
use crate::inspect::Result;
use crate::inspect::macho::{self, MachO, SymbolKind};
use crate::views::output::Output;

pub(super) fn print_private_headers(out: &mut Output<'_>, file: &MachO<'_>) -> Result<()> {
    header::print(out, &file.header);
    file.commands.iter().try_for_each(|command| commands::print(out, file, command))
}

pub(super) fn sections<'f>(file: &'f MachO<'_>) -> Vec<Section<'f>> {
    let describe = |section: &'f macho::Section| Section {
        name: Ok(section.name().into()),
        segment: section.segment_name(),
        address: section.address,
        load_address: section.address,
        size: file.section_size(section),
        contents: Ok(file.section_data(section)),
        is_text: section.is_text(),
        is_data: !section.is_text() && !section.is_bss(),
        is_bss: section.is_bss(),
        is_debug: is_debug(section.name()),
        is_movable: false,
    };
    file.sections.iter().map(describe).collect()
}

fn is_debug(name: &[u8]) -> bool {
    ["__debug", "__zdebug", "__apple"].iter().any(|prefix| name.starts_with(prefix.as_bytes()))
        || matches!(name, b"__gdb_index" | b"__swift_ast")
}

pub(super) fn print_symbols(
    out: &mut Output<'_>,
    options: &Options,
    file: &MachO<'_>,
) -> Result<()> {
    let width = if file.is_64() { 16 } else { 8 };
    for symbol in file.symbols().filter(|symbol| options.covers(symbol.value)) {
        let (name, section, kind) =
            (file.symbol_name(&symbol)?, file.symbol_section(&symbol)?, symbol.kind());
        let is_placed = section.is_some() || symbol.is_absolute();
        let letters = Letters {
            scope: match symbol.is_external() {
                _ if !is_placed || symbol.is_weak() => b' ',
                true => b'g',
                false => b'l',
            },
            is_weak: symbol.is_weak(),
            is_ifunc: false,
            table: if kind == SymbolKind::Stab { b'd' } else { b' ' },
            kind: match section.filter(|_| kind == SymbolKind::Section) {
                Some(section) if section.is_text() => b'F',
                Some(_) => b'O',
                None => b' ',
            },
        };
        let out = letters.print(out, symbol.value, width);
        match section {
            _ if symbol.is_absolute() => out.text("*ABS*"),
            _ if symbol.is_common() => {
                out.text("*COM*\t").hex(1_u64 << symbol.common_align(), width)
            }
            Some(own) if own.segment_name().is_empty() => out.text(own.name()),
            Some(own) => out.text(own.segment_name()).byte(b',').text(own.name()),
            None => out.text("*UND*"),
        };
        out.text(if symbol.is_private_external() { " .hidden " } else { " " });
        out.text(options.symbol_name(name)).newline();
    }
    Ok(())
}
