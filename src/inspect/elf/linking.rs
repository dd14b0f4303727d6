//! What a dynamic loader sees: the dynamic table, and the tables that it points to.

use super::constants::*;
use super::relocations::{Entries, Raw};
use super::segments::AddressMap;
use super::symbols::ExtendedIndices;
use super::{
    DynamicEntry, Elf, Record, Region, Relocations, StringTable, Symbol, SymbolTable, Table, Warn,
};
use crate::inspect::binary::bytes_at;
use crate::inspect::{Error, Result};

/// The tables for dynamic linking. Where the dynamic table is silent, `SHT_DYNSYM` fills in.
#[derive(Clone, Debug, Default)]
pub struct Linking<'a> {
    /// Where the dynamic table is in the file.
    pub offset: u64,
    /// Its entries, up to the first `DT_NULL`.
    pub entries: Table<'a, DynamicEntry>,
    /// Where the dynamic symbols are.
    pub symbols: Option<Region>,
    /// Where `DT_HASH` is in the file; see [`Elf::hash_table`].
    pub hash_offset: Option<u64>,
    /// Where `DT_GNU_HASH` is in the file; see [`Elf::gnu_hash_table`].
    pub gnu_hash_offset: Option<u64>,
    strings: Option<(u64, StringTable<'a>)>,
    extended_indices_offset: Option<u64>,
    crel: Region,
    rela: Region,
    rel: Region,
    relr: Region,
    plt: Region,
    plt_kind: u32,
}

/// A table of dynamic relocations.
#[derive(Clone, Copy, Debug)]
pub struct DynamicRelocations<'r> {
    /// `CREL`, `RELA`, `REL`, `RELR` or `PLT`.
    pub name: &'static str,
    /// The section type that has the same encoding.
    pub kind: u32,
    /// Where it is. A CREL table has no size.
    pub region: &'r Region,
}

impl DynamicRelocations<'_> {
    /// Decodes the table.
    pub fn read<'a>(&self, elf: &Elf<'a>) -> Result<Relocations<'a>> {
        Ok(elf.relocations_of(match (self.kind, self.region.offset) {
            (SHT_CREL, Some(offset)) => elf.unpack_crel(elf.bytes_from(offset))?,
            (SHT_RELA, _) => Entries::Rela(self.region.table(elf)?),
            (SHT_RELR, _) => elf.unpack_relr(self.region.table(elf)?)?,
            _ => Entries::Rel(self.region.table(elf)?),
        }))
    }
}

impl<'a> Linking<'a> {
    /// Finds the tables. What is damaged or contradictory goes to `warn`, and is left out.
    pub fn read(elf: &Elf<'a>, warn: Warn<'_>) -> Self {
        let mut linking = Self { plt_kind: SHT_REL, ..Self::default() };
        for region in [&mut linking.rela, &mut linking.rel, &mut linking.relr, &mut linking.plt] {
            region.entry_size_source = Some("entry size".into());
        }
        linking.read_symbol_section(elf, warn);
        if let Some(found) = elf.locate_dynamic_table(warn) {
            (linking.offset, linking.entries) = found;
            let symbols_offset = linking.read_entries(elf, warn);
            linking.reconcile_symbols(elf, symbols_offset, warn);
        }
        linking
    }

    /// The value of the last entry with this tag.
    pub fn value(&self, tag: u64) -> Option<u64> {
        self.entries.iter().filter(|entry| entry.tag == tag).last().map(|entry| entry.value)
    }

    /// The dynamic string table, which is empty if there is none.
    pub fn strings(&self) -> StringTable<'a> {
        self.strings.unwrap_or_default().1
    }

    /// The string that an entry such as `DT_NEEDED` has as its value.
    pub fn string(&self, value: u64) -> Result<&'a [u8]> {
        let (offset, strings) =
            self.strings.ok_or_else(|| Error::new("string table was not found"))?;
        let cause = match strings.get(value) {
            Some(string) if strings.0.ends_with(&[0]) => return Ok(string),
            Some(_) => "the string table is not null-terminated".into(),
            None => format!(
                "it goes past the end of the table ({:#x})",
                offset + strings.0.len() as u64
            ),
        };
        Err(Error::new(format_args!(
            "string table at offset {offset:#x}: unable to read the string at {:#x}: {cause}",
            offset.wrapping_add(value)
        )))
    }

    /// The dynamic symbols. There are none if they cannot be found.
    pub fn symbol_table(&self, elf: &Elf<'a>) -> Result<SymbolTable<'a>> {
        let to_end =
            |offset| ExtendedIndices::Unsized(elf.encoding().table(elf.bytes_from(offset)));
        Ok(SymbolTable {
            symbols: self
                .symbols
                .as_ref()
                .map_or(Ok(Table::default()), |region| region.table(elf))?,
            strings: Ok(self.strings()),
            extended_indices: self.extended_indices_offset.map_or(ExtendedIndices::Missing, to_end),
        })
    }

    /// The tables of dynamic relocations that the file has.
    pub fn relocations(&self) -> impl Iterator<Item = DynamicRelocations<'_>> {
        let tables = [
            ("CREL", SHT_CREL, &self.crel),
            ("RELA", SHT_RELA, &self.rela),
            ("REL", SHT_REL, &self.rel),
            ("RELR", SHT_RELR, &self.relr),
            ("PLT", self.plt_kind, &self.plt),
        ];
        (tables.into_iter())
            .filter(|(name, _, region)| {
                region.size > 0 || (*name == "CREL" && region.offset.is_some())
            })
            .map(|(name, kind, region)| DynamicRelocations { name, kind, region })
    }

    fn read_symbol_section(&mut self, elf: &Elf<'a>, warn: Warn<'_>) {
        for section in elf.sections_of_type(SHT_DYNSYM) {
            let name = elf.describe(section).to_string();
            let region =
                match Region::checked(elf, section.offset, section.size, section.entry_size) {
                    Ok(region) => region,
                    Err(error) => {
                        warn(
                            error.context(format_args!(
                                "unable to read dynamic symbols from {name}"
                            )),
                        );
                        continue;
                    }
                };
            match elf
                .symbol_strings(section)
                .and_then(|strings| Ok((elf.section(section.link)?.offset, strings)))
            {
                Ok(strings) => self.strings = Some(strings),
                Err(error) => warn(
                    error.context(format_args!("unable to get the string table for the {name}")),
                ),
            }
            let entry_size_source = Some("entry size".into());
            self.symbols = Some(Region { section: Some(name), entry_size_source, ..region });
            return;
        }
    }

    /// Notes where each entry points, and returns the offset of `DT_SYMTAB`.
    fn read_entries(&mut self, elf: &Elf<'a>, warn: Warn<'_>) -> Option<u64> {
        let map = AddressMap::new(elf);
        let (mut strings_offset, mut symbols_offset) = (None, None);
        for entry in self.entries.iter() {
            let mut offset = || offset_of(elf, &map, entry, warn);
            match portable_tag(elf, entry.tag) {
                DT_HASH => self.hash_offset = offset(),
                DT_GNU_HASH => self.gnu_hash_offset = offset(),
                DT_STRTAB => strings_offset = offset(),
                DT_SYMTAB => symbols_offset = offset().or(symbols_offset),
                DT_SYMTAB_SHNDX => self.extended_indices_offset = offset(),
                DT_CREL => self.crel.offset = offset(),
                DT_RELA => self.rela.offset = offset(),
                DT_REL => self.rel.offset = offset(),
                DT_RELR => self.relr.offset = offset(),
                DT_JMPREL => self.plt.offset = offset(),
                _ => self.read_size(elf, entry, warn),
            }
        }
        if let Some(offset) = strings_offset {
            let size = self.value(DT_STRSZ).unwrap_or(0);
            match bytes_at(elf.data, offset, size) {
                Some(bytes) => self.strings = Some((offset, StringTable(bytes))),
                None => warn(Error::new(format_args!(
                    "the dynamic string table at {offset:#x} goes past the end of the file ({:#x}) \
                     with DT_STRSZ = {size:#x}",
                    elf.size()
                ))),
            }
        }
        symbols_offset
    }

    fn read_size(
        &mut self,
        elf: &Elf<'a>,
        DynamicEntry { tag, value }: DynamicEntry,
        warn: Warn<'_>,
    ) {
        let source = || Some(format!("DT_{} value", elf.dynamic_tag_name(tag)));
        let size = |region: &mut Region| (region.size, region.size_source) = (value, source());
        let entry_size =
            |region: &mut Region| (region.entry_size, region.entry_size_source) = (value, source());
        let symbol_size = Symbol::size(elf.encoding()) as u64;
        match portable_tag(elf, tag) {
            DT_RELASZ => size(&mut self.rela),
            DT_RELSZ => size(&mut self.rel),
            DT_RELRSZ => size(&mut self.relr),
            DT_PLTRELSZ => size(&mut self.plt),
            DT_RELAENT => entry_size(&mut self.rela),
            DT_RELENT => entry_size(&mut self.rel),
            DT_RELRENT => entry_size(&mut self.relr),
            DT_PLTREL => self.read_plt_kind(elf, value, warn),
            DT_SYMENT if value != symbol_size => warn(Error::new(format_args!(
                "DT_SYMENT value of {value:#x} is not the size of a symbol ({symbol_size:#x})"
            ))),
            _ => {}
        }
    }

    fn read_plt_kind(&mut self, elf: &Elf<'a>, value: u64, warn: Warn<'_>) {
        self.plt.entry_size_source = Some("PLTREL entry size".into());
        let (kind, entry_size) = match value {
            DT_REL => (SHT_REL, Raw::<false>::size(elf.encoding())),
            DT_RELA => (SHT_RELA, Raw::<true>::size(elf.encoding())),
            DT_CREL => (SHT_CREL, 1),
            _ => return warn(Error::new(format_args!("unknown DT_PLTREL value of {value}"))),
        };
        (self.plt_kind, self.plt.entry_size) = (kind, entry_size as u64);
    }

    /// The dynamic table has the last word on where the symbols are, and `DT_HASH` on their number.
    fn reconcile_symbols(&mut self, elf: &Elf<'a>, offset: Option<u64>, warn: Warn<'_>) {
        let count = self.hash_offset.and_then(|offset| elf.hashed_symbol_count(offset));
        if let Some(region) = &self.symbols {
            check_symbol_section(region, offset, count, warn);
        }
        if offset.is_some() {
            let region = self.symbols.take().unwrap_or_default();
            let entry_size = Symbol::size(elf.encoding()) as u64;
            self.symbols = Some(Region { offset, entry_size, entry_size_source: None, ..region });
        }
        let (Some(count), Some(region)) = (count, &mut self.symbols) else { return };
        let (offset, size) = (region.offset.unwrap_or(0), count.wrapping_mul(region.entry_size));
        match bytes_at(elf.data, offset, size) {
            Some(_) => region.size = size,
            None => warn(Error::new(format_args!(
                "the size ({size:#x}) of the dynamic symbol table at {offset:#x}, derived from the \
                 hash table, goes past the end of the file ({:#x}) and will be ignored",
                elf.size()
            ))),
        }
    }
}

fn check_symbol_section(section: &Region, offset: Option<u64>, count: Option<u64>, warn: Warn<'_>) {
    if offset.is_some() && offset != section.offset {
        warn(Error::new(
            "SHT_DYNSYM section header and DT_SYMTAB disagree about the location of the dynamic \
             symbol table",
        ));
    }
    match (count, section.size.checked_div(section.entry_size)) {
        (Some(_), None) => warn(Error::new("SHT_DYNSYM section has sh_entsize == 0")),
        (Some(count), Some(in_section)) if count != in_section => warn(Error::new(format_args!(
            "hash table nchain ({count}) differs from symbol count derived from SHT_DYNSYM section \
             header ({in_section})"
        ))),
        _ => {}
    }
}

/// The standard tag for a vendor's spelling of it.
fn portable_tag(elf: &Elf<'_>, tag: u64) -> u64 {
    match (tag, elf.machine()) {
        (DT_ANDROID_RELR, _) | (DT_AARCH64_AUTH_RELR, EM_AARCH64) => DT_RELR,
        (DT_ANDROID_RELRSZ, _) | (DT_AARCH64_AUTH_RELRSZ, EM_AARCH64) => DT_RELRSZ,
        (DT_ANDROID_RELRENT, _) | (DT_AARCH64_AUTH_RELRENT, EM_AARCH64) => DT_RELRENT,
        _ => tag,
    }
}

fn offset_of(
    elf: &Elf<'_>,
    map: &Result<AddressMap>,
    entry: DynamicEntry,
    warn: Warn<'_>,
) -> Option<u64> {
    if map.as_ref().is_ok_and(|map| !map.was_sorted) {
        warn(Error::new("loadable segments are unsorted by virtual address"));
    }
    let offset = map.as_ref().map_err(Error::clone).and_then(|map| map.offset(elf, entry.value));
    let name = elf.dynamic_tag_name(entry.tag);
    offset.map_err(|error| warn(error.context(format_args!("unable to parse DT_{name}")))).ok()
}
