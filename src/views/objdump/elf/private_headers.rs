//! `-p` for ELF: segments, the dynamic table and versions.

use super::address_width;
use crate::inspect::elf::constants::{self, *};
use crate::inspect::elf::{DynamicEntry, Elf, Section, Segment, StringTable, Table};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Text};

pub fn print(out: &mut Output<'_>, elf: &Elf<'_>) -> Result<()> {
    out.text("\nProgram Header:\n");
    let segments = elf.segments().map_err(|error| error.context("unable to read program headers"));
    for segment in out.or_warn(segments).unwrap_or_default().iter() {
        print_segment(out, &segment, address_width(elf));
    }
    if let Some(entries) = out.or_warn(elf.dynamic_entries()) {
        print_dynamic(out, elf, entries);
    }
    for section in elf.sections()? {
        let printed = match section.kind {
            constants::SHT_GNU_verneed => print_version_needs(out, elf, section),
            constants::SHT_GNU_verdef => print_version_definitions(out, elf, section),
            _ => Ok(()),
        };
        out.or_warn(printed);
    }
    Ok(())
}

fn print_segment(out: &mut Text, segment: &Segment, width: usize) {
    let name = segment_type_name(EM_NONE, segment.kind).unwrap_or_default();
    let name = match segment.kind {
        PT_LOAD | PT_DYNAMIC | PT_INTERP | PT_NOTE | PT_PHDR | PT_TLS => &name["PT_".len()..],
        PT_GNU_EH_FRAME => "EH_FRAME",
        PT_GNU_STACK | PT_GNU_RELRO | PT_GNU_PROPERTY | PT_GNU_SFRAME => &name["PT_GNU_".len()..],
        _ if name.starts_with("PT_OPENBSD_") => &name["PT_".len()..],
        _ => "UNKNOWN",
    };
    out.right(name, if name == "TLS" { 7 } else { 8 })
        .text(" off    0x")
        .hex(segment.offset, width);
    out.text(" vaddr 0x").hex(segment.address, width);
    out.text(" paddr 0x").hex(segment.physical_address, width);
    out.text(" align 2**").decimal(segment.alignment.trailing_zeros()).newline();
    out.text("         filesz 0x").hex(segment.file_size, width);
    out.text(" memsz 0x").hex(segment.memory_size, width).text(" flags ");
    for (flag, letter) in [(PF_R, b'r'), (PF_W, b'w'), (PF_X, b'x')] {
        out.byte(if segment.flags & flag != 0 { letter } else { b'-' });
    }
    out.newline();
}

fn print_dynamic(out: &mut Output<'_>, elf: &Elf<'_>, entries: Table<'_, DynamicEntry>) {
    let name_width = entries.iter().map(|entry| elf.dynamic_tag_name(entry.tag).len()).max();
    let strings = dynamic_strings(elf, entries);
    out.text("\nDynamic Section:\n");
    for DynamicEntry { tag, value } in entries.iter().filter(|entry| entry.tag != DT_NULL) {
        let is_string =
            matches!(tag, DT_NEEDED | DT_RPATH | DT_RUNPATH | DT_SONAME | DT_AUXILIARY | DT_FILTER);
        let string = is_string.then(|| {
            let strings = strings.clone()?;
            strings.get(value).ok_or_else(|| {
                let size = strings.0.len();
                Error::new(format_args!(
                    "invalid string table offset, string table size: {size:#x}"
                ))
            })
        });
        let string = string.and_then(|string| out.or_warn(string));
        out.text("  ").left(&*elf.dynamic_tag_name(tag), name_width.unwrap_or(0)).byte(b' ');
        match string {
            Some(string) => out.text(string).newline(),
            None => out.text("0x").hex(value, address_width(elf)).newline(),
        };
    }
}

/// The strings that the dynamic table points at, or else those that its section links to.
fn dynamic_strings<'a>(elf: &Elf<'a>, entries: Table<'_, DynamicEntry>) -> Result<StringTable<'a>> {
    let last =
        |tag| entries.iter().filter(|entry| entry.tag == tag).last().map(|entry| entry.value);
    let start = last(DT_STRTAB).map(|address| elf.offset_of_address(address)).transpose()?;
    if let (Some(start), Some(size @ 1..)) = (start, last(DT_STRSZ)) {
        let rest = &elf.data()[start as usize..];
        return Ok(StringTable(&rest[..size.min(rest.len() as u64) as usize]));
    }
    let section = elf.sections_of_type(SHT_DYNAMIC).next();
    elf.linked_strings(section.ok_or_else(|| Error::new("dynamic string table not found"))?)
}

fn print_version_needs(out: &mut Output<'_>, elf: &Elf<'_>, section: &Section) -> Result<()> {
    out.text("\nVersion References:\n");
    let strings = out.or_warn(elf.linked_strings(section)).unwrap_or_default();
    for need in elf.version_needs(section, strings)? {
        out.text("  required from ").text(need.file).text(":\n");
        for version in need.versions {
            write!(out, "    {:#010x} {:#04x} {:02} ", version.hash, version.flags, version.index);
            out.text(version.name).newline();
        }
    }
    Ok(())
}

fn print_version_definitions(out: &mut Output<'_>, elf: &Elf<'_>, section: &Section) -> Result<()> {
    out.text("\nVersion definitions:\n");
    for definition in elf.version_definitions(section)? {
        write!(out, "{} {:#04x} {:#010x} ", definition.index, definition.flags, definition.hash);
        out.text(definition.name()).newline();
        let predecessors = definition.names.get(1..).unwrap_or_default();
        for (index, predecessor) in predecessors.iter().enumerate() {
            out.byte(if index == 0 { b'\t' } else { b' ' }).text(&predecessor.name);
        }
        if !predecessors.is_empty() {
            out.newline();
        }
    }
    Ok(())
}
