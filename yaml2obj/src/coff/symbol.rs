//! Symbols.

use objlit_formats::coff::*;

use super::Auxiliary;
use super::codecs::NameField;
use super::header::MAX_SMALL_SECTION_COUNT;
use super::wire::{Cursor, Form, Low, Wire};
use crate::yaml::{Enumerated, record};

record! {
    /// A symbol.
    pub struct Symbol {
        /// Its name. One of more than eight bytes goes in the string table.
        required "Name" name: String,
        /// objlit's: the name field itself.
        optional "RawName" raw_name: Option<[u8; 8]> => NameField,
        /// Usually its offset in its section.
        required "Value" value: u32,
        /// Its section, from 1; or 0 for undefined, -1 for absolute and -2 for debugging.
        required "SectionNumber" section_number: i32,
        /// One of `IMAGE_SYM_TYPE_*`.
        required "SimpleType" simple_type: u8 => Enumerated(&BASE_TYPES),
        /// One of `IMAGE_SYM_DTYPE_*`, or any higher bits of the type.
        required "ComplexType" complex_type: u16 => Enumerated(&COMPLEX_TYPES),
        /// One of `IMAGE_SYM_CLASS_*`.
        required "StorageClass" storage_class: u8 => Enumerated(&STORAGE_CLASSES),
        /// Its auxiliary records.
        flatten auxiliary: Option<Box<Auxiliary>>,
    }
}

/// The size of a symbol, and of an auxiliary record.
pub(super) fn record_size(is_big: bool) -> usize {
    if is_big { 20 } else { 18 }
}

impl Symbol {
    /// Appends the symbol and its auxiliary records to `table`.
    pub(super) fn encode(&self, name: [u8; 8], is_big: bool, table: &mut Vec<u8>) {
        let size = record_size(is_big);
        name.encode(table);
        self.value.encode(table);
        Low(size - 16).encode(&self.section_number.cast_unsigned(), table);
        (u16::from(self.simple_type) | self.complex_type << 4).encode(table);
        table.extend([self.storage_class, 0]);
        let start = table.len();
        self.auxiliary.iter().for_each(|records| records.encode(size, table));
        table[start - 1] = ((table.len() - start) / size) as u8;
    }

    /// Reads a symbol and its auxiliary records. Its name is left as `raw_name`.
    pub(super) fn decode(from: &mut Cursor<'_>, is_big: bool) -> Option<Self> {
        let (raw_name, value) = (Some(from.get()?), from.get()?);
        let section_number = if is_big { from.get()? } else { widen(from.get()?) };
        let (kind, storage_class, count): (u16, u8, u8) = (from.get()?, from.get()?, from.get()?);
        let mut symbol = Self {
            raw_name,
            value,
            section_number,
            simple_type: (kind & 0xf) as u8,
            complex_type: kind >> 4,
            storage_class,
            name: String::new(),
            auxiliary: None,
        };
        if count > 0 {
            let records = from.part(usize::from(count) * record_size(is_big))?;
            symbol.auxiliary = Some(Auxiliary::decode(&symbol, &records, is_big).into());
        }
        Some(symbol)
    }
}

/// A 16-bit section number is unsigned, but for the special ones.
fn widen(number: u16) -> i32 {
    let is_special = usize::from(number) > MAX_SMALL_SECTION_COUNT;
    if is_special { number.cast_signed().into() } else { number.into() }
}
