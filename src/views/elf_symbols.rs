//! ELF symbols as `nm` and `objdump` see them: with addresses and versions resolved.

use crate::inspect::Result;

use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Elf, Section, Symbol, SymbolTable, SymbolVersion, Versions};

/// One of a file's symbol tables.
pub struct ElfSymbols<'e, 'a> {
    pub elf: &'e Elf<'a>,
    pub table: SymbolTable<'a>,
}

impl<'e, 'a> ElfSymbols<'e, 'a> {
    /// The first `SHT_DYNSYM` or `SHT_SYMTAB` section, if there is one.
    pub fn find(elf: &'e Elf<'a>, is_dynamic: bool) -> Result<Option<Self>> {
        let kind = if is_dynamic { SHT_DYNSYM } else { SHT_SYMTAB };
        elf.sections_of_type(kind).next().map(|section| Self::of(elf, section)).transpose()
    }

    pub fn of(elf: &'e Elf<'a>, section: &Section) -> Result<Self> {
        Ok(Self { elf, table: elf.symbol_table(section)? })
    }

    /// The symbols after the null one.
    pub fn iter(&self) -> impl Iterator<Item = Symbol> {
        self.table.symbols.iter().skip(1)
    }

    /// The strings from a symbol's name on, to read ahead.
    #[inline]
    pub fn name_start(&self, index: u32) -> Option<&'a [u8]> {
        self.table
            .strings
            .as_ref()
            .ok()?
            .0
            .get(self.table.symbols.get(index as usize)?.name as usize..)
    }

    #[inline]
    pub fn section(&self, symbol: &Symbol) -> Result<Option<&'e Section>> {
        let index = self.table.section_index(symbol)?.filter(|&index| index != 0);
        index.map(|index| self.elf.section(index)).transpose()
    }

    /// Its name. A section's symbol that has none takes the section's.
    #[inline]
    pub fn name(&self, symbol: &Symbol) -> Result<&'a [u8]> {
        match self.table.name(symbol) {
            name @ (Ok([]) | Err(_)) if symbol.kind() == STT_SECTION => {
                match self.section(symbol) {
                    Ok(Some(section)) => self.elf.section_name(section),
                    _ => name,
                }
            }
            name => name,
        }
    }

    /// Its address: 0 if it is undefined, and its size if it is common.
    #[inline]
    pub fn address(&self, symbol: &Symbol) -> Result<u64> {
        let has_mode_bit =
            matches!(self.elf.machine(), EM_ARM | EM_MIPS) && symbol.kind() == STT_FUNC;
        let value = match symbol.section {
            SHN_UNDEF => return Ok(0),
            _ if is_common(symbol) => symbol.size,
            SHN_ABS => symbol.value,
            _ => symbol.value & !u64::from(has_mode_bit),
        };
        if self.elf.header().kind != ET_REL {
            return Ok(value);
        }
        Ok(value.wrapping_add(self.section(symbol)?.map_or(0, |section| section.address)))
    }

    /// The version of each symbol of [`ElfSymbols::iter`], or none if the file has no versions.
    pub fn versions<'v>(&self, known: &'v mut Versions<'a>) -> Result<Vec<SymbolVersion<'v>>> {
        let Some(section) = self.elf.sections_of_type(SHT_GNU_versym).last() else {
            return Ok(Vec::new());
        };
        *known = self.elf.versions()?;
        let (known, from) = (&*known, self.elf.describe(section));
        let entries = self.elf.section_table::<u16>(section).unwrap_or_default();
        let version = |symbol: Symbol| {
            let index = symbol.index;
            let entry = match entries.get(index as usize) {
                Some(entry) => entry,
                None => self.elf.section_entry(section, index).map_err(|error| {
                    error.context(format_args!(
                        "unable to read an entry with index {index} from {from}"
                    ))
                })?,
            };
            known.get(entry, &symbol).map_err(|error| {
                error.context(format_args!("unable to get a version for entry {index} of {from}"))
            })
        };
        self.iter().map(version).collect()
    }
}

/// Whether the linker allocates it.
#[inline]
pub fn is_common(symbol: &Symbol) -> bool {
    symbol.section == SHN_COMMON || symbol.kind() == STT_COMMON
}
