//! Symbol tables.

use std::num::NonZero;

use rustc_hash::FxHashMap;

use super::constants::*;
use super::{
    Elf, Encoding, Fields, Record, Relocation, Relocations, Section, StringTable, Table, Warn,
};
use crate::inspect::binary::reading_ahead;
use crate::inspect::{Error, Result};

/// `Elf_Sym`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbol {
    /// Its place in its table.
    pub index: u32,
    /// `st_name`; see [`SymbolTable::name`].
    pub name: u32,
    /// `st_value`.
    pub value: u64,
    /// `st_size`.
    pub size: u64,
    /// `st_info`.
    pub info: u8,
    /// `st_other`.
    pub other: u8,
    /// `st_shndx`; see [`SymbolTable::section_index`].
    pub section: u16,
}

impl Record for Symbol {
    fn size(encoding: Encoding) -> usize {
        if encoding.is_64 { 24 } else { 16 }
    }

    #[inline]
    fn read(fields: &mut Fields<'_>, index: usize) -> Self {
        let name = fields.u32();
        let early = (!fields.encoding.is_64).then(|| (fields.word(), fields.word()));
        let (info, other, section) = (fields.u8(), fields.u8(), fields.u16());
        let (value, size) = early.unwrap_or_else(|| (fields.word(), fields.word()));
        Self { index: index as u32, name, value, size, info, other, section }
    }
}

impl Symbol {
    /// Its `STT_` type.
    pub fn kind(&self) -> u8 {
        self.info & 0xf
    }

    /// Its `STB_` binding.
    pub fn binding(&self) -> u8 {
        self.info >> 4
    }

    /// Its `STV_` visibility.
    pub fn visibility(&self) -> u8 {
        self.other & 3
    }

    /// Whether another file must define it.
    pub fn is_undefined(&self) -> bool {
        self.section == SHN_UNDEF
    }

    /// Its name, which is in `strings`.
    #[inline]
    pub fn name_in<'a>(&self, strings: StringTable<'a>) -> Result<&'a [u8]> {
        strings.get(self.name).ok_or_else(|| {
            Error::new(format_args!(
                "st_name ({:#x}) is past the end of the string table of size {:#x}",
                self.name,
                strings.0.len()
            ))
        })
    }
}

/// Symbols, with the tables that hold their names and large section indices.
#[derive(Clone, Debug)]
pub struct SymbolTable<'a> {
    /// The symbols, the null one included.
    pub symbols: Table<'a, Symbol>,
    /// Their names, unless that table is damaged.
    pub strings: Result<StringTable<'a>>,
    pub(super) extended_indices: ExtendedIndices<'a>,
}

/// Where the section indices are that do not fit in a symbol.
#[derive(Clone, Copy, Debug)]
pub(super) enum ExtendedIndices<'a> {
    Missing,
    Section(Table<'a, u32>),
    /// From `DT_SYMTAB_SHNDX` to the end of the file.
    Unsized(Table<'a, u32>),
}

impl Default for SymbolTable<'_> {
    fn default() -> Self {
        Self {
            symbols: Table::default(),
            strings: Ok(StringTable::default()),
            extended_indices: ExtendedIndices::Missing,
        }
    }
}

impl<'a> SymbolTable<'a> {
    /// The name of a symbol.
    #[inline]
    pub fn name(&self, symbol: &Symbol) -> Result<&'a [u8]> {
        symbol.name_in(self.strings.clone()?)
    }

    /// The index of the section that defines a symbol: none if it is undefined, absolute, common
    /// or otherwise special.
    #[inline]
    pub fn section_index(&self, symbol: &Symbol) -> Result<Option<u32>> {
        match symbol.section {
            SHN_XINDEX => self.extended_index(symbol.index).map(Some),
            SHN_UNDEF | SHN_LORESERVE.. => Ok(None),
            index => Ok(Some(index.into())),
        }
    }

    /// Every symbol, for a caller that wants their names: those are loaded some way ahead.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Symbol> {
        reading_ahead(self.symbols.iter(), |symbol| {
            self.strings.as_ref().ok()?.0.get(symbol.name as usize..)
        })
    }

    /// The relocations, with the names of their symbols loaded some way ahead.
    #[inline]
    pub fn with_targets_ahead(
        &self,
        relocations: &Relocations<'_>,
    ) -> impl Iterator<Item = Relocation> {
        reading_ahead(relocations.iter(), |relocation| {
            let symbol = self.symbols.get(NonZero::new(relocation.symbol)?.get() as usize)?;
            self.strings.as_ref().ok()?.0.get(symbol.name as usize..)
        })
    }

    fn extended_index(&self, index: u32) -> Result<u32> {
        let unreadable = |cause: Error| {
            cause.context(format_args!("unable to read an extended symbol table at index {index}"))
        };
        match self.extended_indices {
            ExtendedIndices::Missing => Err(Error::new(format_args!(
                "found an extended symbol index ({index}), but unable to locate the extended \
                 symbol index table"
            ))),
            ExtendedIndices::Unsized(table) => (table.get(index as usize))
                .ok_or_else(|| unreadable(Error::new("can't read past the end of the file"))),
            ExtendedIndices::Section(table) => table.get(index as usize).ok_or_else(|| {
                unreadable(Error::new(format_args!(
                    "the index is greater than or equal to the number of entries ({})",
                    table.len()
                )))
            }),
        }
    }
}

impl<'a> Elf<'a> {
    /// The symbols of an `SHT_SYMTAB` or `SHT_DYNSYM` section.
    pub fn symbol_table(&self, section: &Section) -> Result<SymbolTable<'a>> {
        Ok(SymbolTable {
            symbols: self.section_table(section)?,
            strings: self.symbol_strings(section),
            extended_indices: (self.extended_indices.get(&section.index))
                .map_or(ExtendedIndices::Missing, |&table| ExtendedIndices::Section(table)),
        })
    }

    /// The names of the symbols in a section.
    pub fn symbol_strings(&self, section: &Section) -> Result<StringTable<'a>> {
        if !matches!(section.kind, SHT_SYMTAB | SHT_DYNSYM) {
            return Err(Error::new(
                "invalid sh_type for symbol table, expected SHT_SYMTAB or SHT_DYNSYM",
            ));
        }
        self.string_table(self.section(section.link)?)
    }

    /// The entries of an `SHT_SYMTAB_SHNDX` section, which must have one for each symbol.
    fn read_extended_indices(&self, section: &Section) -> Result<Table<'a, u32>> {
        let sections = self.sections()?;
        let symbols = sections.get(section.link as usize).ok_or_else(|| {
            Error::new(format_args!(
                "unable to get the associated symbol table for {}: sh_link ({}) is greater than or \
                 equal to the total number of sections ({})",
                self.describe(section),
                section.link,
                sections.len()
            ))
        })?;
        let indices = self.section_table(section)?;
        if !matches!(symbols.kind, SHT_SYMTAB | SHT_DYNSYM) {
            return Err(Error::new(format_args!(
                "SHT_SYMTAB_SHNDX section is linked with {} section (expected \
                 SHT_SYMTAB/SHT_DYNSYM)",
                self.section_type_name(symbols)
            )));
        }
        let count = symbols.size / Symbol::size(self.encoding()) as u64;
        if indices.len() as u64 != count {
            return Err(Error::new(format_args!(
                "SHT_SYMTAB_SHNDX has {} entries, but the symbol table associated has {count}",
                indices.len()
            )));
        }
        Ok(indices)
    }

    /// Reports each `SHT_SYMTAB_SHNDX` section that no symbol table uses, and why.
    pub fn check_extended_indices(&self, warn: Warn<'_>) {
        self.find_extended_indices(warn);
    }

    pub(super) fn find_extended_indices(&self, warn: Warn<'_>) -> FxHashMap<u32, Table<'a, u32>> {
        let mut by_symbol_table = FxHashMap::default();
        for section in self.sections_of_type(SHT_SYMTAB_SHNDX) {
            match self.read_extended_indices(section) {
                Err(error) => warn(error),
                Ok(_) if by_symbol_table.contains_key(&section.link) => {
                    warn(Error::new(format_args!(
                        "multiple SHT_SYMTAB_SHNDX sections are linked to {}",
                        self.describe(section)
                    )))
                }
                Ok(indices) => _ = by_symbol_table.insert(section.link, indices),
            }
        }
        by_symbol_table
    }
}
