//! `-h` and `-s`: the sections of any format.

use std::borrow::Cow;

use super::{Options, address_width, coff, elf, macho};
use crate::inspect::Result;
use crate::inspect::binary::Object;
use crate::views::output::{Output, Text};

const BYTES_IN_ROW: usize = 16;

/// A section of any format.
pub struct Section<'a> {
    pub name: Result<Cow<'a, [u8]>>,
    /// Its segment's name, in Mach-O.
    pub segment: &'a [u8],
    pub address: u64,
    /// Where it is loaded, which may differ from where it runs.
    pub load_address: u64,
    pub size: u64,
    pub contents: Result<&'a [u8]>,
    pub is_text: bool,
    pub is_data: bool,
    pub is_bss: bool,
    pub is_debug: bool,
    /// Whether `--adjust-vma` moves it.
    pub is_movable: bool,
}

/// The sections that `-j` selects, with their indices.
fn selected<'o>(options: &Options, object: &'o Object<'_>) -> Result<Vec<(usize, Section<'o>)>> {
    let sections = match object {
        Object::Elf(elf) => elf::sections(elf, options.section_headers)?,
        Object::Coff(coff) => coff::sections(coff),
        Object::MachO(file) => macho::sections(file),
        Object::CoffImport(_) => Vec::new(),
    };
    let is_selected = |(_, section): &(_, Section<'_>)| match &section.name {
        Ok(name) => options.sections.selects(name),
        Err(_) => options.sections.is_empty(),
    };
    Ok(sections.into_iter().enumerate().filter(is_selected).collect())
}

pub(super) fn print_headers(
    out: &mut Output<'_>,
    options: &Options,
    object: &Object<'_>,
) -> Result<()> {
    let (sections, width) = (selected(options, object)?, address_width(object));
    let mut name_width = 13;
    for (_, section) in &sections {
        name_width = name_width.max(section.name.as_ref().map_err(Clone::clone)?.len());
    }
    let shows_lma = (options.show_lma && matches!(object, Object::Elf(_)))
        || sections.iter().any(|(_, own)| own.address != own.load_address);
    out.text("\nSections:\nIdx ")
        .left("Name", name_width)
        .text(" Size     ")
        .left("VMA", width + 1);
    if shows_lma {
        out.left("LMA", width + 1);
    }
    out.text("Type\n");
    for (index, section) in sections {
        let shift = if section.is_movable { options.adjust_vma } else { 0 };
        let out = out.decimal_right(index, 3).byte(b' ').left(section.name?, name_width).byte(b' ');
        out.hex(section.size, 8)
            .byte(b' ')
            .hex(section.address.wrapping_add(shift), width)
            .byte(b' ');
        if shows_lma {
            out.hex(section.load_address, width).byte(b' ');
        }
        let kinds = [
            (section.is_text, "TEXT"),
            (section.is_data, "DATA"),
            (section.is_bss, "BSS"),
            (section.is_debug, "DEBUG"),
        ];
        for (count, (_, kind)) in kinds.iter().filter(|(is, _)| *is).enumerate() {
            out.text(if count == 0 { "" } else { ", " }).text(kind);
        }
        out.newline();
    }
    Ok(())
}

pub(super) fn print_contents(
    out: &mut Output<'_>,
    options: &Options,
    object: &Object<'_>,
) -> Result<()> {
    for (_, Section { name, segment, address, size, contents, is_bss, .. }) in
        selected(options, object)?
    {
        let name = name?;
        if size == 0 {
            continue;
        }
        out.text("Contents of section ").text(segment).text(if segment.is_empty() {
            ""
        } else {
            ","
        });
        out.text(name).text(":\n");
        if is_bss {
            let end = address.wrapping_add(size);
            writeln!(out, "<skipping contents of bss section at [{address:04x}, {end:04x})>");
            continue;
        }
        for (index, row) in contents?.chunks(BYTES_IN_ROW).enumerate() {
            print_row(out, address.wrapping_add((index * BYTES_IN_ROW) as u64), row);
        }
    }
    Ok(())
}

#[inline]
fn print_row(out: &mut Text, address: u64, row: &[u8]) {
    let characters = out.byte(b' ').hex(address, 4).column() + 38;
    let (words, rest) = row.as_chunks();
    for &word in words {
        out.byte(b' ').hex(u32::from_be_bytes(word), 8);
    }
    if !rest.is_empty() {
        out.byte(b' ').hex_bytes(rest);
    }
    out.pad_to(characters).printable(row).newline();
}
