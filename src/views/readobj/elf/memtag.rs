//! `--memtag`: AArch64's memory tagging.

use super::{File, dynamic_values, notes};
use crate::inspect::elf::constants::*;
use crate::inspect::elf::cursor::Cursor;
use crate::inspect::notes::Item;
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer};

const GRANULE: u64 = 16;

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    if file.elf.machine() != EM_AARCH64 {
        return;
    }
    let is_memtag = |tag| {
        matches!(tag, DT_AARCH64_MEMTAG_MODE..=DT_AARCH64_MEMTAG_GLOBALSSZ)
            && dynamic_tag_name(EM_AARCH64, tag).is_some()
    };
    let mut entries: Vec<_> = (file.linking.entries.iter().filter(|entry| is_memtag(entry.tag)))
        .map(|entry| {
            Item::Text(
                file.elf.dynamic_tag_name(entry.tag),
                dynamic_values::describe(&mut p.out, file, entry),
            )
        })
        .collect();
    if entries.is_empty() {
        entries.push(Item::Text("".into(), "< none found >".into()));
    }
    let (note, globals) = (android_note(&mut p.out, file), globals(&mut p.out, file));
    print_items(p, file, "Memtag Dynamic Entries:", &entries);
    print_items(p, file, "Memtag Android Note:", &note);
    let digits =
        |number| if file.is_gnu() { format!("{number:#x}") } else { format!("{number:#X}") };
    let global = |(address, size): (u64, u64)| {
        Item::Text(format!("{address:#x}").into(), digits(size).into())
    };
    print_items(
        p,
        file,
        "Memtag Global Descriptors:",
        &globals.into_iter().map(global).collect::<Vec<_>>(),
    );
}

fn print_items(p: &mut Printer<'_>, file: &File<'_>, title: &str, items: &[Item]) {
    if items.is_empty() {
        return;
    }
    if !file.is_gnu() {
        return p.list(title, |p| items.iter().for_each(|item| notes::print_item(p, item)));
    }
    p.out.text(title).newline();
    items.iter().for_each(|item| notes::print_gnu_item(&mut p.out, file, item));
}

fn android_note(out: &mut Output<'_>, file: &File<'_>) -> Vec<Item> {
    let areas = notes::areas(out, file);
    let all = areas.iter().flat_map(|area| file.elf.notes(area.offset, area.size, area.alignment));
    let note = all
        .flatten()
        .flatten()
        .filter(|note| (note.owner, note.kind) == (b"Android", NT_ANDROID_TYPE_MEMTAG))
        .last();
    note.map(|note| file.options.note_dumpers.describe(&note).items).unwrap_or_default()
}

/// The address and size of each tagged variable.
fn globals(out: &mut Output<'_>, file: &File<'_>) -> Vec<(u64, u64)> {
    let [address, size] = [DT_AARCH64_MEMTAG_GLOBALS, DT_AARCH64_MEMTAG_GLOBALSSZ]
        .map(|tag| file.linking.value(tag).unwrap_or(0));
    let bytes = out.or_warn(descriptors(file, address)).unwrap_or_default();
    if bytes.len() as u64 != size {
        out.warn(format_args!(
            "mismatch between DT_AARCH64_MEMTAG_GLOBALSSZ ({size:#x}) and \
             SHT_AARCH64_MEMTAG_GLOBALS_DYNAMIC section size ({:#x})",
            bytes.len()
        ));
        return Vec::new();
    }
    let globals = decode(Cursor::new(bytes, file.elf.encoding()));
    out.or_warn(
        globals
            .map_err(|error| error.context("unable to decode SHT_AARCH64_MEMTAG_GLOBALS_DYNAMIC")),
    )
    .unwrap_or_default()
}

fn descriptors<'a>(file: &File<'a>, address: u64) -> Result<&'a [u8]> {
    let Some(section) = file.elf.sections_of_type(SHT_AARCH64_MEMTAG_GLOBALS_DYNAMIC).next() else {
        return Ok(&[]);
    };
    if section.address != address {
        return Err(Error::new(format_args!(
            "SHT_AARCH64_MEMTAG_GLOBALS_DYNAMIC section was unexpectedly at {:#x}, when \
             DT_AARCH64_MEMTAG_GLOBALS says it should be at {address:#x}",
            section.address
        )));
    }
    let context = "couldn't get SHT_AARCH64_MEMTAG_GLOBALS_DYNAMIC section contents";
    file.elf.section_bytes(section).map_err(|error| error.context(context))
}

/// Each has the granules since the last one, and its size: in the low three bits, or else next.
fn decode(mut cursor: Cursor<'_>) -> Result<Vec<(u64, u64)>> {
    let (mut globals, mut end) = (Vec::new(), 0u64);
    while !cursor.rest().is_empty() {
        let word = cursor.uleb128()?;
        let granules = if word & 7 == 0 { cursor.uleb128()?.wrapping_add(1) } else { word & 7 };
        let (address, size) =
            (end.wrapping_add((word >> 3).wrapping_mul(GRANULE)), granules.wrapping_mul(GRANULE));
        globals.push((address, size));
        end = address.wrapping_add(size);
    }
    Ok(globals)
}
