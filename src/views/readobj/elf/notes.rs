//! `--notes`: what the registry says of each note, in each style.

use super::File;
use crate::inspect::elf::Section;
use crate::inspect::elf::constants::*;
use crate::inspect::notes::{Description, Item, MappedFile, Note};
use crate::views::output::{Output, Printer, Text};

/// A section or segment of notes.
pub struct Area<'a> {
    /// How messages name it.
    pub place: String,
    pub name: Option<&'a [u8]>,
    pub offset: u64,
    pub size: u64,
    pub alignment: u64,
}

/// The sections of notes. A core dump, or a file with no section headers, has segments instead.
pub fn areas<'a>(out: &mut Output<'_>, file: &File<'a>) -> Vec<Area<'a>> {
    let elf = &file.elf;
    if elf.header().kind != ET_CORE && !file.sections().is_empty() {
        let area = |section: &Section| {
            let (place, name) = (elf.describe(section).to_string(), elf.section_name(section).ok());
            Area {
                place,
                name,
                offset: section.offset,
                size: section.size,
                alignment: section.alignment,
            }
        };
        return elf.sections_of_type(SHT_NOTE).map(area).collect();
    }
    let context = "unable to read program headers to locate the PT_NOTE segment";
    let segments =
        out.or_warn(elf.segments().map_err(|error| error.context(context))).unwrap_or_default();
    (segments.iter().filter(|segment| segment.kind == PT_NOTE))
        .map(|segment| Area {
            place: format!("PT_NOTE segment with index {}", segment.index),
            name: None,
            offset: segment.offset,
            size: segment.file_size,
            alignment: segment.alignment,
        })
        .collect()
}

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    if file.is_gnu() {
        for (index, area) in areas(&mut p.out, file).iter().enumerate() {
            print_gnu_title(p.out.text(if index == 0 { "" } else { "\n" }), area);
            print_notes(p, file, area);
        }
        return;
    }
    p.list("NoteSections", |p| {
        for area in areas(&mut p.out, file) {
            p.object("NoteSection", |p| {
                p.string("Name", area.name.unwrap_or(b"<?>"));
                p.hex("Offset", area.offset);
                p.hex("Size", area.size);
                p.list("Notes", |p| print_notes(p, file, &area));
            });
        }
    });
}

fn print_gnu_title(out: &mut Text, area: &Area<'_>) {
    out.text("Displaying notes found ");
    match area.name {
        Some(name) => _ = out.text("in: ").text(name).newline(),
        None => {
            writeln!(out, "at file offset {:#010x} with length {:#010x}:", area.offset, area.size)
        }
    }
    out.text("  Owner                Data size \tDescription\n");
}

fn print_notes(p: &mut Printer<'_>, file: &File<'_>, area: &Area<'_>) {
    let result = file.elf.notes(area.offset, area.size, area.alignment).and_then(|notes| {
        for (index, note) in notes.enumerate() {
            let note = note?;
            let description = file.options.note_dumpers.describe(&note);
            match file.is_gnu() {
                true => print_gnu(&mut p.out, file, &note, &description),
                false => p.object("", |p| print_fields(p, &note, &description)),
            }
            if let Some(warning) = description.warning {
                p.out.warn(format_args!(
                    "unable to read note with index {index} from the {}: {warning}",
                    area.place
                ));
            }
        }
        Ok(())
    });
    if let Err(error) = result {
        p.out.warn(format_args!("unable to read notes from the {}: {error}", area.place));
    }
}

fn print_gnu(out: &mut Output<'_>, file: &File<'_>, note: &Note<'_>, description: &Description) {
    out.spaces(2)
        .left(note.padded_owner, 20)
        .text(" 0x")
        .hex(note.descriptor.len() as u64, 8)
        .byte(b'\t');
    match &description.type_name {
        Some(name) => writeln!(out, "{name}"),
        None => writeln!(out, "Unknown note type: ({:#010x})", note.kind),
    }
    description.items.iter().for_each(|item| print_gnu_item(out, file, item));
    if description.items.is_empty() && !note.descriptor.is_empty() {
        out.text("   description data:");
        note.descriptor.iter().for_each(|&byte| _ = out.byte(b' ').hex(byte, 2));
        out.newline();
    }
}

pub fn print_gnu_item(out: &mut Output<'_>, file: &File<'_>, item: &Item) {
    out.spaces(4);
    match item {
        Item::Text(label, text) if label.is_empty() => _ = out.text(text).newline(),
        Item::Text(label, text) => _ = out.text(&**label).text(": ").text(text).newline(),
        Item::Number(label, number) => writeln!(out, "{label}: {number}"),
        Item::Block(label, text) => _ = out.text(&**label).text(":\n        ").text(text).newline(),
        Item::AbiTag(Some((system, [a, b, c]))) => writeln!(out, "OS: {system}, ABI: {a}.{b}.{c}"),
        Item::AbiTag(None) => writeln!(out, "<corrupt GNU_ABI_TAG>"),
        Item::Properties(properties) => {
            out.text("Properties:");
            properties.iter().for_each(|property| writeln!(out, "    {property}"));
            out.newline();
        }
        Item::MappedFiles(page_size, files) => {
            let width = file.address_width();
            writeln!(out, "Page size: {page_size}");
            out.spaces(2);
            ["Start", "End", "Page Offset"]
                .iter()
                .for_each(|title| _ = out.spaces(2).right(title, width + 2));
            out.newline();
            for MappedFile { start, end, page, path } in files {
                out.text("    0x")
                    .hex(*start, width)
                    .text("  0x")
                    .hex(*end, width)
                    .text("  0x")
                    .hex(*page, width);
                out.text("\n        ").text(path).newline();
            }
        }
    }
}

fn print_fields(p: &mut Printer<'_>, note: &Note<'_>, description: &Description) {
    p.string("Owner", note.padded_owner);
    p.hex("Data size", note.descriptor.len() as u64);
    match &description.type_name {
        Some(name) => p.string("Type", &**name),
        None => p.display("Type", format_args!("Unknown ({:#010x})", note.kind)),
    }
    description.items.iter().for_each(|item| print_item(p, item));
    if matches!(description.items[..], [] | [Item::AbiTag(None)]) && !note.descriptor.is_empty() {
        p.binary_block("Description data", note.descriptor);
    }
}

pub fn print_item(p: &mut Printer<'_>, item: &Item) {
    match item {
        Item::Text(label, text) | Item::Block(label, text) => p.string(label, text),
        Item::Number(label, number) => p.number(label, *number),
        Item::AbiTag(Some((system, [a, b, c]))) => {
            p.string("OS", system);
            p.display("ABI", format_args!("{a}.{b}.{c}"));
        }
        Item::AbiTag(None) => p.string("ABI", "<corrupt GNU_ABI_TAG>"),
        Item::Properties(properties) => {
            p.list("Property", |p| properties.iter().for_each(|property| p.string("", property)));
        }
        Item::MappedFiles(page_size, files) => {
            p.number("Page Size", *page_size);
            p.list("Mappings", |p| {
                files.iter().for_each(|file| p.object("", |p| print_mapping(p, file)))
            });
        }
    }
}

fn print_mapping(p: &mut Printer<'_>, file: &MappedFile) {
    p.hex("Start", file.start);
    p.hex("End", file.end);
    p.hex("Offset", file.page);
    p.string("Filename", &file.path);
}
