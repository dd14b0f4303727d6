//! Symbols and their auxiliary records.

use objlit_formats::coff::*;

use super::codecs::{NameField, NamedOrDecimal};
use super::header::MAX_SMALL_SECTION_COUNT;
use super::wire::{AfterGap, Cursor, Form, Low, Wire, layout, text_of};
use crate::yaml::{Binary, Enumerated, record};

const ABSOLUTE_SECTION: i32 = -1;

record! {
    /// A symbol. Its auxiliary records are written in the order of these fields.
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
        /// The record of a function.
        optional "FunctionDefinition" function_definition: Option<FunctionDefinition>,
        /// The record of a `.bf` or `.ef` symbol.
        optional "bfAndefSymbol" function_boundary: Option<FunctionBoundary>,
        /// The record of a weak external.
        optional "WeakExternal" weak_external: Option<WeakExternal>,
        /// A source file's name, in as many records as it needs.
        optional "File" file: String,
        /// The record of a section.
        optional "SectionDefinition" section_definition: Option<SectionDefinition>,
        /// The record of a CLR token.
        optional "CLRToken" clr_token: Option<ClrToken>,
        /// objlit's: any other records.
        optional "AuxiliaryData" auxiliary_data: Vec<u8> => Binary,
    }

    /// The auxiliary record of a function.
    pub struct FunctionDefinition {
        /// The index of its `.bf` symbol.
        required "TagIndex" tag_index: u32,
        /// The size of its code.
        required "TotalSize" total_size: u32,
        /// Where its line numbers are in the file.
        required "PointerToLinenumber" pointer_to_linenumber: u32,
        /// The index of the next function.
        required "PointerToNextFunction" pointer_to_next_function: u32,
    }

    /// The auxiliary record of a function's beginning or end.
    pub struct FunctionBoundary {
        /// The source line.
        required "Linenumber" linenumber: u16,
        /// The index of the next `.bf` symbol.
        required "PointerToNextFunction" pointer_to_next_function: u32,
    }

    /// The auxiliary record of a weak external.
    pub struct WeakExternal {
        /// The index of the symbol to fall back on.
        required "TagIndex" tag_index: u32,
        /// One of `IMAGE_WEAK_EXTERN_*`.
        required "Characteristics" characteristics: u32 => NamedOrDecimal(&WEAK_EXTERNAL_KINDS),
    }

    /// The auxiliary record of a section.
    pub struct SectionDefinition {
        /// The section's size.
        required "Length" length: u32,
        /// How many relocations it has.
        required "NumberOfRelocations" number_of_relocations: u16,
        /// How many line numbers it has.
        required "NumberOfLinenumbers" number_of_linenumbers: u16,
        /// The checksum of its data.
        required "CheckSum" check_sum: u32,
        /// The section that an associative COMDAT goes with.
        required "Number" number: u32,
        /// One of `IMAGE_COMDAT_SELECT_*`.
        optional "Selection" selection: u8 => NamedOrDecimal(&COMDAT_SELECTIONS),
    }

    /// The auxiliary record of a CLR token.
    pub struct ClrToken {
        /// `IMAGE_AUX_SYMBOL_TYPE_TOKEN_DEF`.
        required "AuxType" aux_type: u8 => Enumerated(&AUX_SYMBOL_TYPES),
        /// The symbol that the token stands for.
        required "SymbolTableIndex" symbol_table_index: u32,
    }
}

layout! {
    FunctionDefinition { tag_index, total_size, pointer_to_linenumber, pointer_to_next_function }
    FunctionBoundary { linenumber => AfterGap(4), pointer_to_next_function => AfterGap(6) }
    WeakExternal { tag_index, characteristics }
    ClrToken { aux_type, symbol_table_index => AfterGap(1) }
    SectionDefinition as record {
        length, number_of_relocations, number_of_linenumbers, check_sum,
        number => Low(2), selection, number => HighHalf(record.number),
    }
}

/// The high half of a section number whose low half is this, after an unused byte.
struct HighHalf(u32);

impl Form<u32> for HighHalf {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<u32> {
        let high: u16 = AfterGap(1).decode(from)?;
        Some(u32::from(high) << 16 | self.0)
    }

    fn encode(&self, number: &u32, out: &mut Vec<u8>) {
        AfterGap(1).encode(&((number >> 16) as u16), out);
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
        self.encode_auxiliary(size, table);
        table[start - 1] = ((table.len() - start) / size) as u8;
    }

    fn encode_auxiliary(&self, size: usize, out: &mut Vec<u8>) {
        fn add(record: Option<&impl Wire>, size: usize, out: &mut Vec<u8>) {
            record.into_iter().for_each(|record| record.encode(out));
            add_bytes(&[], size, out);
        }
        fn add_bytes(bytes: &[u8], size: usize, out: &mut Vec<u8>) {
            out.extend_from_slice(bytes);
            out.resize(out.len().next_multiple_of(size), 0);
        }
        add(self.function_definition.as_ref(), size, out);
        add(self.function_boundary.as_ref(), size, out);
        add(self.weak_external.as_ref(), size, out);
        add_bytes(self.file.as_bytes(), size, out);
        add(self.section_definition.as_ref(), size, out);
        add(self.clr_token.as_ref(), size, out);
        add_bytes(&self.auxiliary_data, size, out);
    }

    /// Reads a symbol and its auxiliary records. Its name is left as `raw_name`.
    pub(super) fn decode(from: &mut Cursor<'_>, is_big: bool) -> Option<Self> {
        let (raw_name, value) = (Some(from.get()?), from.get()?);
        let section_number = if is_big { from.get()? } else { widen(from.get()?) };
        let (kind, storage_class, count): (u16, u8, u8) = (from.get()?, from.get()?, from.get()?);
        let bare = Self {
            raw_name,
            value,
            section_number,
            simple_type: (kind & 0xf) as u8,
            complex_type: kind >> 4,
            storage_class,
            ..Self::default()
        };
        if count == 0 {
            return Some(bare);
        }
        let size = record_size(is_big);
        let records = from.take(usize::from(count) * size)?;
        let typed = bare.clone().with_auxiliary(records, is_big).filter(|typed| {
            let mut again = Vec::new();
            typed.encode_auxiliary(size, &mut again);
            if from.exact { again == records } else { count == 1 || !typed.file.is_empty() }
        });
        Some(typed.unwrap_or_else(|| Self { auxiliary_data: records.to_vec(), ..bare }))
    }

    /// Reads the kind of record that a symbol like this one has.
    fn with_auxiliary(mut self, records: &[u8], is_big: bool) -> Option<Self> {
        let from = &mut Cursor::new(records, false);
        let is_function = self.simple_type == IMAGE_SYM_TYPE_NULL
            && self.complex_type & 0xf == IMAGE_SYM_DTYPE_FUNCTION.into();
        match (self.storage_class, self.section_number) {
            (IMAGE_SYM_CLASS_EXTERNAL, 1..) if is_function => self.function_definition = from.get(),
            (IMAGE_SYM_CLASS_FUNCTION, _) => self.function_boundary = from.get(),
            (IMAGE_SYM_CLASS_EXTERNAL, 0) if self.value == 0 => self.weak_external = from.get(),
            (IMAGE_SYM_CLASS_WEAK_EXTERNAL, _) => self.weak_external = from.get(),
            (IMAGE_SYM_CLASS_FILE, _) => self.file = text_of(records),
            (IMAGE_SYM_CLASS_STATIC, _) | (IMAGE_SYM_CLASS_EXTERNAL, ABSOLUTE_SECTION) => {
                let mut definition: SectionDefinition = from.get()?;
                definition.number &= if is_big { u32::MAX } else { u16::MAX.into() };
                self.section_definition = Some(definition);
            }
            (IMAGE_SYM_CLASS_CLR_TOKEN, _) => self.clr_token = from.get(),
            _ => return None,
        }
        Some(self)
    }
}

/// A 16-bit section number is unsigned, but for the special ones.
fn widen(number: u16) -> i32 {
    let is_special = usize::from(number) > MAX_SMALL_SECTION_COUNT;
    if is_special { number.cast_signed().into() } else { number.into() }
}
