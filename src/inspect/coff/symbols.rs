//! The symbol table, its auxiliary records and the string table.

use object::pe;
use objlit_formats::coff::*;

use super::Coff;
use crate::inspect::binary::{Encoding, bytes_at, reading_ahead, records, until_nul};
use crate::inspect::{Error, Result};

/// A symbol.
#[derive(Clone, Copy, Debug)]
pub struct Symbol<'a> {
    /// Its place in the table, where auxiliary records count too.
    pub index: u32,
    /// Its offset in its section, or the size of a common symbol.
    pub value: u32,
    /// Its section from 1; 0 if it is undefined, -1 if absolute, and -2 if for a debugger.
    pub section_number: i32,
    /// Its base type, and above those four bits its complex type.
    pub kind: u16,
    /// An `IMAGE_SYM_CLASS_*` value.
    pub storage_class: u8,
    /// How many auxiliary records follow it.
    pub auxiliary_count: u8,
    raw_name: &'a [u8; 8],
    auxiliary: &'a [u8],
    is_bigobj: bool,
}

/// What an auxiliary record says about the symbol before it.
#[derive(Clone, Copy, Debug)]
pub enum Auxiliary<'a> {
    /// The extent of a function.
    Function(FunctionDefinition),
    /// What stands in for an undefined symbol.
    WeakExternal {
        /// The index of the other symbol.
        default: u32,
        /// An `IMAGE_WEAK_EXTERN_*` value.
        search: u32,
    },
    /// A source file's name, which may take several records.
    File(&'a [u8]),
    /// The size and COMDAT rule of a section.
    Section(SectionDefinition),
    /// A .NET token.
    ClrToken(ClrToken),
    /// A record of any other kind of symbol.
    Unknown,
}

records! {
    /// The auxiliary record of a function.
    pub struct FunctionDefinition {
        tag_index: u32,
        total_size: u32,
        pointer_to_line_number: u32,
        pointer_to_next_function: u32,
    }

    /// The auxiliary record of a section.
    pub struct SectionDefinition {
        length: u32,
        number_of_relocations: u16,
        number_of_line_numbers: u16,
        checksum: u32,
        /// The associated section.
        number: u32 as u16,
        selection: u8,
    }

    /// The auxiliary record of a .NET token.
    pub struct ClrToken {
        aux_type: u8,
        reserved: u8,
        symbol_index: u32,
    }
}

impl<'a> Symbol<'a> {
    fn is_of(&self, class: u8) -> bool {
        self.storage_class == class
    }

    /// Whether other files can refer to it.
    pub fn is_external(&self) -> bool {
        self.is_of(IMAGE_SYM_CLASS_EXTERNAL) || self.is_weak_external()
    }

    /// Whether another symbol stands in if it stays undefined.
    pub fn is_weak_external(&self) -> bool {
        self.is_of(IMAGE_SYM_CLASS_WEAK_EXTERNAL)
    }

    /// Whether it is an ordinary reference to another file's symbol.
    pub fn is_undefined(&self) -> bool {
        self.is_of(IMAGE_SYM_CLASS_EXTERNAL) && self.section_number == 0 && self.value == 0
    }

    /// Whether the linker gives it `value` bytes of zeroes.
    pub fn is_common(&self) -> bool {
        let may_be = self.is_of(IMAGE_SYM_CLASS_EXTERNAL) || self.is_of(IMAGE_SYM_CLASS_SECTION);
        may_be && self.section_number == 0 && self.value != 0
    }

    /// Whether it names a source file.
    pub fn is_file(&self) -> bool {
        self.is_of(IMAGE_SYM_CLASS_FILE)
    }

    /// Whether it describes a section.
    pub fn is_section_definition(&self) -> bool {
        let is_appdomain_global = self.is_of(IMAGE_SYM_CLASS_EXTERNAL) && self.section_number == -1;
        self.auxiliary_count > 0 && (self.is_of(IMAGE_SYM_CLASS_STATIC) || is_appdomain_global)
    }

    /// Its auxiliary records. Those of a file name come as one.
    pub fn auxiliary(&self) -> impl Iterator<Item = Auxiliary<'a>> {
        let size = if self.is_file() { self.auxiliary.len() } else { record_size(self.is_bigobj) };
        let records = self.auxiliary.chunks_exact(size.max(1));
        records.map(|record| self.decode(record).unwrap_or(Auxiliary::Unknown))
    }

    fn decode(&self, record: &'a [u8]) -> Option<Auxiliary<'a>> {
        let (little, is_function) = (Encoding::LITTLE, self.kind & 0xff == 0x20);
        if self.is_of(IMAGE_SYM_CLASS_EXTERNAL) && is_function && self.section_number > 0 {
            little.read(record).map(Auxiliary::Function)
        } else if self.is_undefined() || self.is_weak_external() {
            little.read(record).map(|(default, search)| Auxiliary::WeakExternal { default, search })
        } else if self.is_file() {
            let end = record.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            Some(Auxiliary::File(&record[..end]))
        } else if self.is_section_definition() {
            let mut definition: SectionDefinition = little.read(record)?;
            if self.is_bigobj {
                definition.number |= u32::from(little.read::<u16>(&record[16..])?) << 16;
            }
            Some(Auxiliary::Section(definition))
        } else if self.is_of(IMAGE_SYM_CLASS_CLR_TOKEN) {
            little.read(record).map(Auxiliary::ClrToken)
        } else {
            None
        }
    }
}

fn record_size(is_bigobj: bool) -> usize {
    if is_bigobj { pe::IMAGE_SIZEOF_SYMBOL_EX } else { pe::IMAGE_SIZEOF_SYMBOL }
}

impl<'a> Coff<'a> {
    /// The symbols and the strings after them.
    pub(super) fn find_symbol_table(&self) -> Option<(&'a [u8], &'a [u8])> {
        let start = Some(self.header.pointer_to_symbol_table).filter(|&start| start != 0)?;
        let size = u64::from(self.header.number_of_symbols) * record_size(self.is_bigobj) as u64;
        let symbols = bytes_at(self.data, start.into(), size)?;
        let rest = &self.data[start as usize + symbols.len()..];
        let size: u32 = self.encoding.read(rest)?;
        let strings = rest.get(..size.max(4) as usize)?;
        (size <= 4 || strings.ends_with(&[0])).then_some((symbols, strings))
    }

    /// The string table, with the four bytes of its size.
    pub fn string_table(&self) -> &'a [u8] {
        self.strings
    }

    pub(super) fn string(&self, offset: u32) -> Result<&'a [u8]> {
        match self.strings.get(offset as usize..) {
            _ if self.strings.len() <= 4 => Err(Error::new("string table empty")),
            None | Some([]) => Err(super::past_end(format_args!("the string at offset {offset}"))),
            Some(rest) => Ok(until_nul(rest)),
        }
    }

    /// How many records the symbol table has, auxiliary ones included.
    pub fn symbol_count(&self) -> usize {
        self.symbols.len() / record_size(self.is_bigobj)
    }

    /// The symbols, in the order of the table.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> {
        let symbols = std::iter::successors(self.symbol_at(0), |last| {
            self.symbol_at(last.index.checked_add(1 + u32::from(last.auxiliary_count))?)
        });
        reading_ahead(symbols, |symbol| self.long_name_start(symbol.index))
    }

    /// The strings from a symbol's name on, if that is among them.
    #[inline]
    pub(super) fn long_name_start(&self, index: u32) -> Option<&'a [u8]> {
        let record = self.symbols.get(index as usize * record_size(self.is_bigobj)..)?;
        self.strings.get(Encoding::LITTLE.read::<u32>(record.strip_prefix(&[0; 4])?)? as usize..)
    }

    /// The symbol with this index.
    pub fn symbol(&self, index: u32) -> Result<Symbol<'a>> {
        self.symbol_at(index)
            .ok_or_else(|| Error::new(format_args!("invalid symbol index {index}")))
    }

    fn symbol_at(&self, index: u32) -> Option<Symbol<'a>> {
        let size = record_size(self.is_bigobj);
        let (raw_name, rest) = self.symbols.get(index as usize * size..)?.split_first_chunk()?;
        let mut fields = self.encoding.fields(rest);
        let value = fields.read()?;
        let section_number = match self.is_bigobj {
            true => fields.read::<u32>()?.cast_signed(),
            false => match fields.read::<u16>()? {
                special @ 0xff00.. => special.cast_signed().into(),
                number => number.into(),
            },
        };
        let (kind, (storage_class, auxiliary_count)) = fields.read::<(u16, (u8, u8))>()?;
        let auxiliary = &fields.rest[..fields.rest.len().min(usize::from(auxiliary_count) * size)];
        Some(Symbol {
            index,
            value,
            section_number,
            kind,
            storage_class,
            auxiliary_count,
            raw_name,
            auxiliary,
            is_bigobj: self.is_bigobj,
        })
    }

    /// A symbol's name, from the string table if it is long.
    pub fn symbol_name(&self, symbol: &Symbol<'a>) -> Result<&'a [u8]> {
        match *symbol.raw_name {
            [0, 0, 0, 0, offset @ ..] => self.string(u32::from_le_bytes(offset)),
            _ => Ok(until_nul(symbol.raw_name)),
        }
    }

    /// The name of the symbol with this index.
    pub fn symbol_name_at(&self, index: u32) -> Result<&'a [u8]> {
        self.symbol_name(&self.symbol(index)?)
    }
}
