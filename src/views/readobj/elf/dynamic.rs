//! `--dynamic-table` and `--needed-libs`.

use super::File;
use super::dynamic_values::{Meaning, describe, meaning};
use crate::inspect::elf::DynamicEntry;
use crate::inspect::elf::constants::*;
use crate::views::output::Printer;

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let entries = file.linking.entries;
    if p.is_json() {
        return p.list("DynamicSection", |p| {
            entries.iter().for_each(|entry| p.object("", |p| print_fields(p, file, entry)));
        });
    }
    if entries.is_empty() {
        return;
    }
    let (out, width) = (&mut p.out, file.address_width());
    let type_name = |tag| match file.elf.dynamic_tag_name(tag) {
        name if file.is_gnu() => format!("({name})"),
        name => name.into_owned(),
    };
    let type_width = entries.iter().map(|entry| type_name(entry.tag).len()).max().unwrap_or(0);
    match file.is_gnu() {
        true => writeln!(
            out,
            "Dynamic section at offset {:#x} contains {} entries:",
            file.linking.offset,
            entries.len()
        ),
        false => writeln!(out, "DynamicSection [ ({} entries)", entries.len()),
    }
    out.text("  Tag").spaces(width).left("Type", type_width).text(" Name/Value\n");
    for entry in entries.iter() {
        let value = describe(out, file, entry);
        match file.is_gnu() {
            true => out.text("  0x").hex(entry.tag, width),
            false => out.text("  0x").upper_hex(entry.tag, width),
        };
        out.byte(b' ').left(type_name(entry.tag), type_width).byte(b' ').text(value).newline();
    }
    if !file.is_gnu() {
        out.text("]\n");
    }
}

fn print_fields(p: &mut Printer<'_>, file: &File<'_>, DynamicEntry { tag, value }: DynamicEntry) {
    p.number("Tag", tag);
    p.string("Type", &*file.elf.dynamic_tag_name(tag));
    p.number("Value", value);
    match meaning(file.elf.machine(), tag) {
        Meaning::String(_, key) => {
            let string = file.dynamic_string(&mut p.out, value);
            if !matches!(tag, DT_RPATH | DT_RUNPATH) {
                return p.string(key, string);
            }
            let folders = string.split_inclusive(|&byte| byte == b':');
            p.list(key, |p| {
                folders.for_each(|folder| p.string("", folder.strip_suffix(b":").unwrap_or(folder)))
            });
        }
        Meaning::Flags(names) if tag != DT_MIPS_FLAGS => p.list("Flags", |p| {
            names
                .iter()
                .filter(|flag| flag.is_set_in(value))
                .for_each(|flag| p.string("", flag.name));
        }),
        _ => {}
    }
}

pub fn print_needed_libraries(p: &mut Printer<'_>, file: &File<'_>) {
    p.list("NeededLibraries", |p| {
        let needed = file.linking.entries.iter().filter(|entry| entry.tag == DT_NEEDED);
        let mut names: Vec<_> =
            needed.map(|entry| file.dynamic_string(&mut p.out, entry.value)).collect();
        names.sort_unstable();
        names.iter().for_each(|name| p.string("", name));
    });
}
