//! The name fields of sections and symbols, and the string table that holds the long ones.

use objlit_formats::coff::long_section_name;
use rustc_hash::FxHashMap;

use super::{MERGED_STRINGS, Object};
use crate::string_table::StringTable;

const FIELD_SIZE: usize = 8;
/// The table starts with its size.
pub(super) const EMPTY_TABLE: [u8; 4] = 4u32.to_le_bytes();

/// The name field of each section and symbol.
pub(super) struct NameFields {
    pub(super) sections: Vec<[u8; 8]>,
    pub(super) symbols: Vec<[u8; 8]>,
    pub(super) string_table: Vec<u8>,
}

impl NameFields {
    pub(super) fn of(object: &Object) -> Self {
        let sections = object.sections.iter().map(|s| (s.name.as_bytes(), s.overrides.raw_name));
        let symbols = object.symbols.iter().map(|s| (s.name.as_bytes(), s.raw_name));
        let names = sections.chain(symbols);
        let is_long = |&(name, raw): &(&[u8], Option<_>)| name.len() > FIELD_SIZE && raw.is_none();
        let long = names.clone().filter(is_long).map(|(name, _)| name);
        let (string_table, offsets) = match &object.string_table {
            None if object.layout & MERGED_STRINGS != 0 => merged(long),
            given => appended(given.as_deref().unwrap_or(&EMPTY_TABLE), long),
        };
        let mut offsets = offsets.into_iter();
        let mut fields = names.enumerate().map(|(index, named @ (name, raw))| {
            match is_long(&named).then(|| offsets.next()).flatten() {
                Some(offset) if index < object.sections.len() => long_section_name(offset),
                Some(offset) => (u64::from(offset) << 32).to_le_bytes(),
                None => raw.unwrap_or_else(|| short_name(name)),
            }
        });
        let sections = fields.by_ref().take(object.sections.len()).collect();
        Self { sections, symbols: fields.collect(), string_table }
    }
}

/// Where a symbol's name is in the string table, unless it is in `field` itself.
pub(super) fn symbol_name_offset(field: [u8; 8]) -> Option<u32> {
    let word = u64::from_le_bytes(field);
    (word != 0 && word as u32 == 0).then_some((word >> 32) as u32)
}

fn short_name(name: &[u8]) -> [u8; 8] {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(0))
}

fn merged<'a>(names: impl Iterator<Item = &'a [u8]> + Clone) -> (Vec<u8>, Vec<u32>) {
    let table = StringTable::merged(&EMPTY_TABLE, names.clone());
    let offsets = names.filter_map(|name| table.offset(name)).collect();
    (with_size(table.bytes), offsets)
}

/// Finds `names` in the `given` table, and adds those that it lacks.
///
/// Some assemblers store a name once for each use, so a name takes its copies in turn.
fn appended<'a>(given: &'a [u8], names: impl Iterator<Item = &'a [u8]>) -> (Vec<u8>, Vec<u32>) {
    let mut next_use = FxHashMap::default();
    let mut next_copy = FxHashMap::default();
    let mut end = given.len();
    let strings = given.get(EMPTY_TABLE.len()..).unwrap_or_default();
    for string in strings.split_inclusive(|byte| *byte == 0).rev() {
        end -= string.len();
        let name = string.strip_suffix(&[0]).filter(|name| name.len() > FIELD_SIZE);
        if let Some(later) = name.and_then(|name| next_use.insert(name, end as u32)) {
            next_copy.insert(end as u32, later);
        }
    }
    let mut table = given.to_vec();
    let offsets = names.map(|name| {
        let offset: &mut u32 = next_use.entry(name).or_insert_with(|| {
            table.resize(table.len().max(EMPTY_TABLE.len()), 0);
            table.extend_from_slice(name);
            table.push(0);
            (table.len() - name.len() - 1) as u32
        });
        let following = *next_copy.get(offset).unwrap_or(offset);
        std::mem::replace(offset, following)
    });
    let offsets = offsets.collect();
    (if table.len() == given.len() { table } else { with_size(table) }, offsets)
}

fn with_size(mut table: Vec<u8>) -> Vec<u8> {
    let size = table.len() as u32;
    table[..EMPTY_TABLE.len()].copy_from_slice(&size.to_le_bytes());
    table
}
