//! Symbols in GNU's style.

use super::File;
use super::symbols::{binding_names, type_names};
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Symbol, SymbolTable};
use crate::views::output::{Output, Text};

/// The room for the bits of `st_other` that are not the visibility, if a symbol has some.
const OTHER_WIDTH: usize = 13;

pub fn print<'a>(out: &mut Output<'_>, file: &File<'a>, table: &SymbolTable<'a>, is_dynamic: bool) {
    if table.symbols.is_empty() {
        return;
    }
    let has_other = table.symbols.iter().any(|symbol| symbol.other != symbol.visibility());
    let extra = file.extra_width();
    let index_column = 48 + extra + if has_other { OTHER_WIDTH } else { 0 };
    let name_column = if file.options.extra_sym_info { 61 } else { 51 } + extra;
    print_title(out, file, table, is_dynamic, index_column);
    let (mut name, mut index) = (Vec::new(), Text::default());
    for symbol in table.iter() {
        index.clear();
        write_section_index(&mut index, out, file, table, &symbol, file.options.extra_sym_info);
        file.full_symbol_name(out, (table, is_dynamic), &symbol, &mut name);
        let row = out.decimal_right(symbol.index, 6).byte(b':').pad_to(8);
        write_attributes(row, file, &symbol, [17, 23, 31, 38]);
        if symbol.other != symbol.visibility() {
            write_other(row, file.elf.machine(), symbol.other & !symbol.visibility(), symbol.other);
        }
        row.pad_to(index_column)
            .measured(index.as_bytes())
            .pad_to(name_column)
            .text(&name)
            .newline();
    }
}

fn print_title(
    out: &mut Output<'_>,
    file: &File<'_>,
    table: &SymbolTable<'_>,
    is_dynamic: bool,
    index_column: usize,
) {
    let section =
        file.elf.sections_of_type(if is_dynamic { SHT_DYNSYM } else { SHT_SYMTAB }).next();
    match section.map(|section| file.section_name(out, section)).unwrap_or_default() {
        [] => out.text("\nSymbol table for image"),
        name => out.text("\nSymbol table '").text(name).byte(b'\''),
    };
    writeln!(out, " contains {} entries:", table.symbols.len());
    out.text("   Num:    Value").spaces(2 + file.extra_width()).text("Size Type    Bind   Vis");
    match file.options.extra_sym_info {
        true => {
            out.text("+Other").pad_to(index_column).text("Ndx(SecName) Name [+ Version Info]\n")
        }
        false => out.pad_to(index_column).text("Ndx Name\n"),
    };
}

/// The value, and then the size, type, binding and visibility at their columns in a 32-bit file.
#[inline]
pub fn write_attributes(out: &mut Text, file: &File<'_>, symbol: &Symbol, columns: [usize; 4]) {
    let [size, kind, binding, visibility] = columns.map(|column| column + file.extra_width());
    let word = |out: &mut Text, names: Option<(&str, &str)>, value: u8| match names {
        Some((_, word)) => _ = out.text(word),
        None => _ = out.hex(value, 1),
    };
    out.hex(symbol.value, file.address_width())
        .pad_to(size)
        .decimal_right(symbol.size.cast_signed(), 5);
    word(out.pad_to(kind), type_names(file.elf.machine(), symbol.kind()), symbol.kind());
    word(out.pad_to(binding), binding_names(symbol.binding()), symbol.binding());
    out.pad_to(visibility)
        .text(["DEFAULT", "INTERNAL", "HIDDEN", "PROTECTED"][usize::from(symbol.visibility())]);
}

fn write_other(out: &mut Text, machine: u16, flags: u8, other: u8) {
    let name = match machine {
        EM_AARCH64 => "VARIANT_PCS",
        EM_RISCV => "VARIANT_CC",
        _ => return write!(out, " [<other: {other:#x}>]"),
    };
    // The two machines have their flag in the same bit.
    match flags & !STO_AARCH64_VARIANT_PCS {
        _ if flags & STO_AARCH64_VARIANT_PCS == 0 => {}
        0 => write!(out, " [{name}]"),
        rest => write!(out, " [{name} | {rest:x}]"),
    }
}

/// The `Ndx` column goes to `text`, so that its warnings come before the row.
pub fn write_section_index<'a>(
    text: &mut Text,
    out: &mut Output<'_>,
    file: &File<'a>,
    table: &SymbolTable<'a>,
    symbol: &Symbol,
    with_name: bool,
) {
    match (out.or_warn(table.section_index(symbol)).flatten(), symbol.section) {
        (Some(index), _) => {
            match with_name.then(|| out.or_warn(file.name_of_section_at(index))).flatten() {
                Some(name) => text.decimal_right(index, 3).text(" (").text(name).byte(b')'),
                None => text.decimal_right(index, 3),
            }
        }
        (None, SHN_UNDEF) => text.text("UND"),
        (None, SHN_ABS) => text.text("ABS"),
        (None, SHN_COMMON) => text.text("COM"),
        (None, index @ SHN_LOPROC..=SHN_HIPROC) => text.text("PRC[0x").hex(index, 4).byte(b']'),
        (None, index @ SHN_LOOS..=SHN_HIOS) => text.text("OS[0x").hex(index, 4).byte(b']'),
        (None, index) => text.text("RSV[0x").hex(index, 4).byte(b']'),
    };
}
