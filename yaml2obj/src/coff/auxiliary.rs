//! The auxiliary records that follow a symbol.

use objlit_formats::coff::*;

use super::Symbol;
use super::codecs::NamedOrDecimal;
use super::symbol::record_size;
use super::wire::{AfterGap, Cursor, Form, Low, Wire, layout, text_of};
use crate::yaml::{Binary, Enumerated, Fields, Read, Record, Writer, record};

const ABSOLUTE_SECTION: i32 = -1;

record! {
    /// A symbol's auxiliary records, which are written in this order.
    pub struct Auxiliary {
        /// The record of a function.
        optional "FunctionDefinition" function_definition: Option<FunctionDefinition>,
        /// The record of a `.bf` or `.ef` symbol.
        optional "bfAndefSymbol" function_boundary: Option<FunctionBoundary>,
        /// The record of a weak external.
        optional "WeakExternal" weak_external: Option<WeakExternal>,
        /// A source file's name, in as many records as it needs.
        optional "File" file: Option<String>,
        /// The record of a section.
        optional "SectionDefinition" section_definition: Option<SectionDefinition>,
        /// The record of a CLR token.
        optional "CLRToken" clr_token: Option<ClrToken>,
        /// objlit's: any other records.
        optional "AuxiliaryData" data: Option<Vec<u8>> => Binary,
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

/// Most symbols have no records, and a file can have millions of symbols.
impl Record for Option<Box<Auxiliary>> {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        let records = Auxiliary::read_fields(fields)?;
        Ok((!records.is_empty()).then(|| records.into()))
    }

    fn write_fields(&self, out: &mut Writer) {
        self.iter().for_each(|records| records.write_fields(out));
    }
}

impl Auxiliary {
    fn is_empty(&self) -> bool {
        self.function_definition.is_none()
            && self.function_boundary.is_none()
            && self.weak_external.is_none()
            && self.file.is_none()
            && self.section_definition.is_none()
            && self.clr_token.is_none()
            && self.data.is_none()
    }

    /// Appends the records to `out`, whose length is a multiple of their `size`.
    pub(super) fn encode(&self, size: usize, out: &mut Vec<u8>) {
        fn add(record: Option<&impl Wire>, size: usize, out: &mut Vec<u8>) {
            if let Some(record) = record {
                record.encode(out);
                out.resize(out.len().next_multiple_of(size), 0);
            }
        }
        add(self.function_definition.as_ref(), size, out);
        add(self.function_boundary.as_ref(), size, out);
        add(self.weak_external.as_ref(), size, out);
        add(self.file.clone().map(String::into_bytes).as_ref(), size, out);
        add(self.section_definition.as_ref(), size, out);
        add(self.clr_token.as_ref(), size, out);
        add(self.data.as_ref(), size, out);
    }

    /// Reads the records of `symbol`. They stay as bytes unless fields can stand for them.
    pub(super) fn decode(symbol: &Symbol, from: &Cursor<'_>, is_big: bool) -> Self {
        let size = record_size(is_big);
        let typed = Self::decode_typed(symbol, from.rest, is_big).filter(|typed| {
            if !from.exact {
                return from.rest.len() == size || typed.file.is_some();
            }
            let mut again = Vec::new();
            typed.encode(size, &mut again);
            again == from.rest
        });
        typed.unwrap_or_else(|| Self { data: Some(from.rest.to_vec()), ..Self::default() })
    }

    fn decode_typed(symbol: &Symbol, bytes: &[u8], is_big: bool) -> Option<Self> {
        let (mut records, from) = (Self::default(), &mut Cursor::new(bytes, false));
        let is_function = symbol.simple_type == IMAGE_SYM_TYPE_NULL
            && symbol.complex_type & 0xf == IMAGE_SYM_DTYPE_FUNCTION.into();
        match (symbol.storage_class, symbol.section_number) {
            (IMAGE_SYM_CLASS_EXTERNAL, 1..) if is_function => {
                records.function_definition = from.get()?
            }
            (IMAGE_SYM_CLASS_FUNCTION, _) => records.function_boundary = from.get()?,
            (IMAGE_SYM_CLASS_EXTERNAL, 0) if symbol.value == 0 => {
                records.weak_external = from.get()?
            }
            (IMAGE_SYM_CLASS_WEAK_EXTERNAL, _) => records.weak_external = from.get()?,
            (IMAGE_SYM_CLASS_FILE, _) => {
                records.file = Some(text_of(bytes)).filter(|name| !name.is_empty())
            }
            (IMAGE_SYM_CLASS_STATIC, _) | (IMAGE_SYM_CLASS_EXTERNAL, ABSOLUTE_SECTION) => {
                let mut definition: SectionDefinition = from.get()?;
                definition.number &= if is_big { u32::MAX } else { u16::MAX.into() };
                records.section_definition = Some(definition);
            }
            (IMAGE_SYM_CLASS_CLR_TOKEN, _) => records.clr_token = from.get()?,
            _ => return None,
        }
        Some(records)
    }
}
