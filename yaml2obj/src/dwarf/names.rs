//! `debug_names`: an index of one unit, with no hash table.

use std::collections::BTreeMap;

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
        /// The entries, which are grouped by name and sorted.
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
        /// One for each attribute of the abbreviation.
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
        let mut starts = BTreeMap::new();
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
            starts.keys().chain(starts.values()).for_each(|&offset| out.u32(offset));
            out.bytes(&abbreviations);
            out.bytes(&pool);
            Ok(())
        })
    }

    /// Writes the entries, and notes where those of each name start.
    fn emit_pool(&self, starts: &mut BTreeMap<u32, u32>, out: &mut Output) -> Result<()> {
        let mut by_code = FxHashMap::default();
        for abbreviation in &self.abbreviations {
            if by_code.insert(abbreviation.code, abbreviation).is_some() {
                return Err(Error::invalid("duplicated abbreviation code in debug_names"));
            }
        }
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|entry| entry.name);
        for group in entries.chunk_by(|left, right| left.name == right.name) {
            starts.insert(group[0].name, out.position() as u32);
            for entry in group {
                let abbreviation = (by_code.get(&entry.code))
                    .ok_or_else(|| Error::invalid("did not find an Abbreviation for this code"))?;
                entry.emit(&abbreviation.attributes, out)?;
            }
            out.u8(0);
        }
        Ok(())
    }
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
        if self.values.len() != attributes.len() {
            return Err(Error::invalid("mismatch between provided and required number of values"));
        }
        out.uleb128(self.code);
        for (attribute, &value) in attributes.iter().zip(&self.values) {
            match ENCODING.storage(attribute.form) {
                Storage::Number(Number::Fixed(size)) => emit_sized(value, size, out)?,
                Storage::Implied => {}
                _ => return Err(Error::invalid("unsupported Form for YAML debug_names emitter")),
            }
        }
        Ok(())
    }
}
