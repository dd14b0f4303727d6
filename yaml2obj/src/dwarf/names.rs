//! `debug_names`: an index of one unit, with no hash table.

use objlit_formats::dwarf::{FORMS, INDEX_ATTRIBUTES, TAGS};
use rustc_hash::FxHashMap;

use super::encoding::{Format, built, emit_sized};
use super::forms::{Encoding, Number, Storage};
use crate::output::Output;
use crate::yaml::{Flow, Hex, Named, record};
use crate::{Error, Result};

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 5, address_size: 4 };
const AUGMENTATION: &[u8] = b"LLVM0700";

record! {
    /// `debug_names`.
    pub struct NameIndex {
        /// The shapes of the entries.
        required "Abbreviations" abbreviations: Vec<IndexAbbreviation>,
        /// The entries, which are grouped by name.
        required "Entries" entries: Vec<IndexEntry>,
    }

    /// The shape of an entry of the index.
    pub struct IndexAbbreviation {
        /// What entries call it.
        required "Code" code: u64 => Hex,
        /// `DW_TAG_*`.
        required "Tag" tag: u16 => Named(&TAGS),
        /// The attributes, in the order of an entry's values.
        required "Indices" attributes: Vec<IndexAttribute>,
    }

    /// An attribute and how its value is stored.
    pub struct IndexAttribute {
        /// `DW_IDX_*`.
        required "Idx" attribute: u16 => Named(&INDEX_ATTRIBUTES),
        /// A `DW_FORM_*` of fixed size.
        required "Form" form: u16 => Named(&FORMS),
    }

    /// An entry of the index.
    pub struct IndexEntry {
        /// Where its name is in `debug_str`.
        required "Name" name: u32 => Hex,
        /// The code of its abbreviation.
        required "Code" code: u64 => Hex,
        /// One for each attribute of the abbreviation that takes room.
        optional "Values" values: Vec<u64> => Flow(Hex),
    }
}

impl NameIndex {
    pub(super) fn emit(&self, out: &mut Output) -> Result<()> {
        let abbreviations = built(out, |out| {
            self.abbreviations.iter().for_each(|abbreviation| abbreviation.emit(out));
            out.u8(0);
            Ok(())
        })?;
        let mut starts = Vec::new();
        let pool = built(out, |out| self.emit_pool(&mut starts, out))?;
        ENCODING.format.emit_table(None, out, |out| {
            out.u16(ENCODING.version);
            out.u16(0);
            // One compilation unit, no local or foreign type units, and no buckets.
            let counts = [1, 0, 0, 0, starts.len(), abbreviations.len(), AUGMENTATION.len()];
            counts.into_iter().for_each(|count| out.u32(count as u32));
            out.bytes(AUGMENTATION);
            // The unit is at the start of `debug_info`.
            out.u32(0);
            starts.iter().for_each(|&(name, _)| out.u32(name));
            starts.iter().for_each(|&(_, start)| out.u32(start));
            out.bytes(&abbreviations);
            out.bytes(&pool);
            Ok(())
        })
    }

    /// Writes the entries, and notes each name and where its entries start.
    fn emit_pool(&self, starts: &mut Vec<(u32, u32)>, out: &mut Output) -> Result<()> {
        let mut by_code = FxHashMap::default();
        for abbreviation in &self.abbreviations {
            by_code.entry(abbreviation.code).or_insert(abbreviation);
        }
        for group in self.groups() {
            starts.push((group[0].name, out.position() as u32));
            for entry in group {
                let abbreviation = (by_code.get(&entry.code))
                    .ok_or_else(|| Error::invalid("did not find an Abbreviation for this code"))?;
                entry.emit(&abbreviation.attributes, out)?;
            }
            out.u8(0);
        }
        Ok(())
    }

    /// The entries of each name. LLVM lists names in the order of a hash table, so this is one.
    fn groups(&self) -> impl Iterator<Item = Vec<&IndexEntry>> {
        let (mut slots, mut names) = (vec![Vec::new(); 64], 0);
        for entry in &self.entries {
            let is_new = slot_of(entry.name, &mut slots).is_empty();
            names += usize::from(is_new);
            if is_new && names * 4 >= slots.len() * 3 {
                let larger = vec![Vec::new(); slots.len() * 2];
                for group in std::mem::replace(&mut slots, larger) {
                    if let Some(&&IndexEntry { name, .. }) = group.first() {
                        *slot_of(name, &mut slots) = group;
                    }
                }
            }
            slot_of(entry.name, &mut slots).push(entry);
        }
        slots.into_iter().filter(|group| !group.is_empty())
    }
}

/// The slot that holds the entries of `name`, or the empty one that will.
fn slot_of<'s, 'e>(name: u32, slots: &'s mut [Vec<&'e IndexEntry>]) -> &'s mut Vec<&'e IndexEntry> {
    let (mut index, mut step) = (name.wrapping_mul(37) as usize % slots.len(), 0);
    while slots[index].first().is_some_and(|entry| entry.name != name) {
        step += 1;
        index = (index + step) % slots.len();
    }
    &mut slots[index]
}

impl IndexAbbreviation {
    fn emit(&self, out: &mut Output) {
        out.uleb128(self.code);
        out.uleb128(self.tag.into());
        for IndexAttribute { attribute, form } in &self.attributes {
            out.uleb128((*attribute).into());
            out.uleb128((*form).into());
        }
        out.u16(0);
    }
}

impl IndexEntry {
    fn emit(&self, attributes: &[IndexAttribute], out: &mut Output) -> Result<()> {
        let mut sizes = Vec::new();
        for attribute in attributes {
            match ENCODING.storage(attribute.form) {
                Storage::Number(Number::Fixed(size)) => sizes.push(size),
                Storage::Implied => {}
                _ => return Err(Error::invalid("unsupported Form for YAML debug_names emitter")),
            }
        }
        if self.values.len() != sizes.len() {
            return Err(Error::invalid("mismatch between provided and required number of values"));
        }
        out.uleb128(self.code);
        self.values.iter().zip(sizes).try_for_each(|(&value, size)| emit_sized(value, size, out))
    }
}
