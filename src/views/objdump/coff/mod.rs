//! What `objdump` shows of COFF files.

mod directories;
mod private_headers;

use objlit_formats::coff::*;
pub(super) use private_headers::print as print_private_headers;

use super::Options;
use super::relocations::Columns;
use super::sections::Section;
use crate::inspect::Result;
use crate::inspect::coff::{Auxiliary, Coff, ImportFile};
use crate::inspect::demangle::demangle;
use crate::views::output::{Output, Text};

pub(super) fn sections<'c>(coff: &'c Coff<'_>) -> Vec<Section<'c>> {
    let describe = |section| {
        let (name, address) = (coff.section_name(section), coff.address(section.virtual_address));
        Section {
            is_debug: name.as_ref().is_ok_and(|name| name.starts_with(b".debug")),
            name: name.map(Into::into),
            segment: b"",
            address,
            load_address: address,
            size: coff.section_size(section).into(),
            contents: coff.section_data(section),
            is_text: section.has(IMAGE_SCN_CNT_CODE),
            is_data: section.has(IMAGE_SCN_CNT_INITIALIZED_DATA),
            is_bss: section
                .has(IMAGE_SCN_CNT_UNINITIALIZED_DATA | IMAGE_SCN_MEM_READ | IMAGE_SCN_MEM_WRITE),
            is_movable: false,
        }
    };
    coff.sections.iter().map(describe).collect()
}

pub(super) fn print_symbols(
    out: &mut Output<'_>,
    options: &Options,
    coff: &Coff<'_>,
) -> Result<()> {
    for symbol in coff.symbols() {
        let name = coff.symbol_name(&symbol)?;
        let line = out.byte(b'[').decimal_right(symbol.index, 2).text("](sec ");
        line.decimal_right(symbol.section_number, 2)
            .text(")(fl 0x00)(ty ")
            .hex_right(symbol.kind.into(), 3);
        line.text(")(scl ")
            .hex_right(symbol.storage_class.into(), 3)
            .text(") (nx ")
            .decimal(symbol.auxiliary_count);
        line.text(") 0x").hex(symbol.value, 8).byte(b' ').text(name);
        if options.demangle && name.starts_with(b"?") {
            let readable = demangle(name);
            line.text(" (")
                .text(if readable == name { b"invalid mangled name" } else { &*readable })
                .byte(b')');
        }
        line.newline();
        symbol
            .auxiliary()
            .for_each(|record| print_auxiliary(out, record, symbol.is_weak_external()));
    }
    Ok(())
}

fn print_auxiliary(out: &mut Text, record: Auxiliary<'_>, is_weak: bool) {
    match record {
        Auxiliary::Section(section) => {
            out.text("AUX scnlen 0x").hex(section.length, 1);
            out.text(" nreloc ").decimal(section.number_of_relocations);
            out.text(" nlnno ").decimal(section.number_of_line_numbers);
            out.text(" checksum 0x").hex(section.checksum, 1);
            out.text(" assoc ").decimal(section.number.cast_signed());
            out.text(" comdat ").decimal(section.selection)
        }
        Auxiliary::File(name) => out.text("AUX ").text(name),
        Auxiliary::WeakExternal { default, search } if is_weak => {
            out.text("AUX indx ").decimal(default).text(" srch ").decimal(search)
        }
        _ => out.text("AUX Unknown"),
    }
    .newline();
}

pub(super) fn print_import_symbols(out: &mut Text, file: &ImportFile<'_>) {
    let is_code = file.kind == object::pe::IMPORT_OBJECT_CODE.0;
    for (index, name) in file.symbols().iter().enumerate() {
        let kind = if is_code && index > 0 { 20 } else { 0 };
        write!(out, "[{index:2}](sec  0)(fl 0x00)(ty {kind:3})(scl   0) (nx 0) 0x00000000 ");
        out.text(name).newline();
    }
}

pub(super) fn print_relocations(
    out: &mut Output<'_>,
    options: &Options,
    coff: &Coff<'_>,
    columns: Columns,
) -> Result<()> {
    for section in &coff.sections {
        let name = coff.section_name(section)?;
        if !options.sections.selects(name) || coff.relocations(section).next().is_none() {
            continue;
        }
        columns.print_heading_for(out, name);
        for relocation in coff.relocations(section) {
            let offset = relocation.virtual_address.into();
            if options.covers(offset) {
                let symbol = out.or_warn(coff.symbol_name_at(relocation.symbol_index));
                let kind = coff.machine().relocation_name(relocation.kind);
                columns.start(out, offset, kind).text(symbol.unwrap_or_default()).newline();
            }
        }
    }
    Ok(())
}
