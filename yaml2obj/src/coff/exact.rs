//! Adding to a description the least that makes it rebuild its file.
//!
//! Every field of the file is first given explicitly. Those that the emitter would work out by
//! itself are then dropped, and bytes that no part accounts for become fills.

use object::{LittleEndian as LE, pe};

use super::file::File;
use super::layout::{Field, Layout, RELOCATION_SIZE, file_header_end, needs_symbol_table};
use super::names::{NameFields, symbol_name_offset};
use super::symbol::record_size;
use super::wire::without_trailing_zeros;
use super::*;
use crate::Patch;
use crate::codeview::{DebugInfo, FileNames};

/// A section's bytes, without padding that the emitter would add again.
pub(super) fn section_data<'a>(file: &File<'a>, header: &pe::ImageSectionHeader) -> &'a [u8] {
    let raw = file.raw_data(header);
    let Some(image) = &file.optional_header else { return raw };
    let len = without_trailing_zeros(raw).len().max(header.virtual_size.get(LE) as usize);
    if aligned(len as u64, image.file_alignment) == raw.len() as u64 { &raw[..len] } else { raw }
}

/// Completes `object`, which has the sections, symbols and headers of `file`.
pub(super) fn complete(object: &mut Object, file: &File<'_>) {
    if file.is_big && !object.is_big() {
        object.layout |= BIG_OBJ;
    }
    if !file.dos_stub.is_empty() && file.dos_stub != object.dos_stub() {
        object.dos_stub = Some(file.dos_stub.to_vec());
    }
    let symbol_count = (file.symbols.len() / record_size(file.is_big)) as u32;
    object.header.number_of_symbols.take_if(|count| *count == symbol_count);
    settle_names(object, file);
    give_offsets(object, file);
    let has_symbol_table = needs_symbol_table(object, file.strings);
    let layout = choose_habits(object, has_symbol_table);
    (object.fills, object.overlay) = leftovers(spans(object, &layout, file), file.bytes);
    drop_usual_offsets(object, &layout);
    if let Some(mut image) = object.optional_header.take() {
        let usual = image.usual(object, file.sections, layout.section_table_end);
        image.derived.drop_usual(usual);
        object.optional_header = Some(image);
    }
    prefer_debug_info(object);
}

/// Finds the order of the string table, and keeps the name fields that it does not explain.
fn settle_names(object: &mut Object, file: &File<'_>) {
    let symbols: Vec<_> = object.symbols.iter_mut().filter_map(|s| s.raw_name.take()).collect();
    let has_table = file.header.pointer_to_symbol_table != Some(0);
    let mut try_order = |flag| {
        object.layout = object.layout & !MERGED_STRINGS | flag;
        Some(NameFields::of(object))
            .filter(|fields| !has_table || fields.string_table == file.strings)
    };
    let orders =
        if is_in_order_of_use(&symbols) { [0, MERGED_STRINGS] } else { [MERGED_STRINGS, 0] };
    let mut fields = (orders.iter().find_map(|flag| try_order(*flag)))
        .unwrap_or_else(|| use_files_table(object, file));
    // A name that is given raw no longer takes its turn among its copies, which can move others.
    for is_last_round in [false, true] {
        let wanted = file.sections.iter().map(|header| &header.name).chain(&symbols);
        if wanted.clone().eq(fields.sections.iter().chain(&fields.symbols)) {
            return;
        }
        let slots = (object.sections.iter_mut().map(|section| &mut section.overrides.raw_name))
            .chain(object.symbols.iter_mut().map(|symbol| &mut symbol.raw_name));
        let found = fields.sections.iter().chain(&fields.symbols);
        for ((slot, wanted), found) in slots.zip(wanted).zip(found) {
            if wanted != found || is_last_round {
                *slot = Some(*wanted);
            }
        }
        fields = use_files_table(object, file);
    }
}

/// Whether the offsets of long names ascend, which tells which order to try first.
fn is_in_order_of_use(fields: &[[u8; 8]]) -> bool {
    fields.iter().copied().filter_map(symbol_name_offset).is_sorted()
}

fn use_files_table(object: &mut Object, file: &File<'_>) -> NameFields {
    object.layout &= !MERGED_STRINGS;
    object.string_table = Some(file.strings.to_vec());
    NameFields::of(object)
}

fn give_offsets(object: &mut Object, file: &File<'_>) {
    let alignment = object.optional_header.as_ref().map_or(1, |image| image.file_alignment);
    for (section, header) in object.sections.iter_mut().zip(file.sections) {
        let (len, size) = (section.bytes().len(), section.size_of_raw_data);
        let is_whole = file.raw_data(header).len() == size as usize;
        let size_follows = match len {
            0 => !DebugInfo::is_for(&section.name),
            _ => is_whole && aligned(len as u64, alignment) == size.into(),
        };
        section.data.take_if(|data| data.is_empty());
        if len > 0 || !size_follows {
            section.size_of_raw_data = 0;
        }
        section.overrides = SectionOverrides {
            raw_name: section.overrides.raw_name,
            raw_size: (!size_follows).then_some(size),
            pointer_to_raw_data: Some(header.pointer_to_raw_data.get(LE)),
            pointer_to_relocations: Some(header.pointer_to_relocations.get(LE)),
            number_of_relocations: Some(header.number_of_relocations.get(LE)),
            pointer_to_linenumbers: header.pointer_to_linenumbers.get(LE),
            number_of_linenumbers: header.number_of_linenumbers.get(LE),
        };
    }
}

/// Picks the layout flags that leave the fewest offsets to be given, and returns that layout.
fn choose_habits(object: &mut Object, has_symbol_table: bool) -> Layout {
    let sizes: Vec<_> = object.sections.iter().map(|section| section.bytes().len()).collect();
    let lay_out = |object: &Object| {
        let layout = Layout::of(object, &sizes, has_symbol_table);
        let offsets = layout.sections.iter().flat_map(|place| [place.data, place.relocations]);
        (offsets.chain([layout.symbol_table]).filter(|offset| !offset.is_usual()).count(), layout)
    };
    let (mut fewest, mut best) = lay_out(object);
    // Each flag explains offsets of its own, so they can be judged one at a time.
    for habit in [RELOCATIONS_LAST, UNALIGNED, EMPTY_DATA_POINTERS] {
        object.layout |= habit;
        match (fewest > 0).then(|| lay_out(object)) {
            Some(better) if better.0 < fewest => (fewest, best) = better,
            _ => object.layout &= !habit,
        }
    }
    best
}

fn drop_usual_offsets(object: &mut Object, layout: &Layout) {
    fn drop_if_usual<T>(given: &mut Option<T>, field: Field) {
        given.take_if(|_| field.is_usual());
    }
    drop_if_usual(&mut object.header.size_of_optional_header, layout.optional_header_size);
    drop_if_usual(&mut object.header.pointer_to_symbol_table, layout.symbol_table);
    for (section, place) in object.sections.iter_mut().zip(&layout.sections) {
        drop_if_usual(&mut section.overrides.pointer_to_raw_data, place.data);
        drop_if_usual(&mut section.overrides.pointer_to_relocations, place.relocations);
        drop_if_usual(&mut section.overrides.number_of_relocations, place.relocation_count);
    }
}

/// The offset and the size of each part that the description writes.
fn spans(object: &Object, layout: &Layout, file: &File<'_>) -> Vec<(u64, usize)> {
    let image_header =
        object.optional_header.as_ref().map(|image| image.to_bytes(Derived::default()));
    let mut spans = vec![
        (0, file_header_end(object) as usize + image_header.map_or(0, |bytes| bytes.len())),
        (layout.section_table, size_of_val(file.sections)),
        (layout.symbol_table.value, file.symbols.len() + file.strings.len()),
    ];
    for (section, place) in object.sections.iter().zip(&layout.sections) {
        spans.extend([
            (place.data.value, section.bytes().len()),
            (place.relocations.value, if place.has_count_record { size_of::<u32>() } else { 0 }),
            (place.first_relocation(), section.relocations.len() * RELOCATION_SIZE),
        ]);
    }
    spans.retain(|span| span.1 > 0);
    spans.push((layout.data_end, 0));
    spans.sort_unstable();
    spans
}

/// The bytes of `file` between `spans`, and those after them.
fn leftovers(spans: Vec<(u64, usize)>, file: &[u8]) -> (Vec<Patch>, Vec<u8>) {
    let mut fills = Vec::new();
    let mut position = 0;
    for (start, len) in spans {
        let gap = without_trailing_zeros(file.get(position..start as usize).unwrap_or_default());
        if let Some(first) = gap.iter().position(|byte| *byte != 0) {
            fills.push(Patch { offset: (position + first) as u64, content: gap[first..].to_vec() });
        }
        position = position.max(start as usize + len);
    }
    (fills, file.get(position..).unwrap_or_default().to_vec())
}

/// Replaces the bytes of CodeView sections with their records, where those give the same bytes.
fn prefer_debug_info(object: &mut Object) {
    object.add_debug_info(true);
    // Once the section with the file names has lost its records, others cannot refer to them.
    for _ in 0..3 {
        let files = FileNames::of(object.sections.iter().map(|section| &section.debug_info));
        let differs = |Section { name, debug_info, data, .. }: &Section| {
            !debug_info.is_empty() && debug_info.encode(name, &files).ok() != *data
        };
        let differing: Vec<_> = object.sections.iter().map(differs).collect();
        if !differing.contains(&true) {
            let decoded = object.sections.iter_mut().filter(|s| !s.debug_info.is_empty());
            return decoded.for_each(|section| section.data = None);
        }
        for (section, _) in object.sections.iter_mut().zip(differing).filter(|pair| pair.1) {
            section.debug_info = DebugInfo::default();
        }
    }
    object.sections.iter_mut().for_each(|section| section.debug_info = DebugInfo::default());
}
