//! Symbol tables.

use std::borrow::Cow;

use gimli::Reader;
use objlit_formats::elf::*;

use super::names::Unique;
use super::{Describer, because, non_zero};
use crate::dwarf::{Decoded, Input, read_all};
use crate::elf::Symbol;
use crate::elf::headers::Target;
use crate::{Error, Result};

/// A described table, which relocations and others take their symbols' names from.
pub(super) struct SymbolTable<'a> {
    section: u32,
    /// Without the null symbol.
    symbols: Vec<Symbol>,
    /// The name that refers to each of them, or none if only its number does. They are kept apart
    /// as relocations look them up in no order, and these fit in the cache.
    references: Vec<Cow<'a, str>>,
}

/// A symbol as the file has it.
struct Entry {
    name: u32,
    value: u64,
    size: u64,
    info: u8,
    other: u8,
    section: u16,
}

fn read_entry(input: &mut Input<'_>, target: Target) -> Decoded<Entry> {
    let words =
        |input: &mut Input<'_>| Decoded::Ok((target.read_word(input)?, target.read_word(input)?));
    let name = input.read_u32()?;
    let early = if target.is_64 { None } else { Some(words(input)?) };
    let (info, other, section) = (input.read_u8()?, input.read_u8()?, input.read_u16()?);
    let (value, size) = early.map_or_else(|| words(input), Ok)?;
    Ok(Entry { name, value, size, info, other, section })
}

fn read_entries(bytes: &[u8], target: Target) -> impl Iterator<Item = Entry> {
    let mut input = target.input(bytes);
    std::iter::from_fn(move || read_entry(&mut input, target).ok()).skip(1)
}

impl<'a> Describer<'a> {
    /// Describes the table in section `index`, unless it lacks even the null symbol.
    pub(super) fn read_symbols(&mut self, index: u32) -> Result<()> {
        let (target, header) = (self.file.target, self.file.section(index)?);
        let bytes = self.file.entries(index, target.symbol_size())?;
        if bytes.is_empty() {
            return Ok(());
        }
        let mut references = self.symbol_texts(bytes, header.link)?;
        let extended = self.tolerate(self.extended_indices(index), None)?;
        let mut unique = Unique::with_capacity(references.len());
        let mut symbols = Vec::with_capacity(references.len());
        for ((entry, reference), number) in
            read_entries(bytes, target).zip(&mut references).zip(1..)
        {
            let text = std::mem::take(reference);
            let is_section = text.is_empty() && entry.info & 0xf == STT_SECTION;
            let section =
                is_section.then(|| self.section_symbol_name(&entry, number, extended.as_deref()));
            let section = self.tolerate(section.transpose(), None)?.filter(|name| !name.is_empty());
            *reference = match &section {
                Some(section) => unique.take(section.clone().into()),
                None if is_section || (text.is_empty() && header.kind == SHT_DYNSYM) => text,
                None => unique.spell(text),
            };
            // LLVM gives every symbol of a section the same name, which refers to the first.
            let repeated = section.filter(|name| name != reference && !self.is_exact);
            let name = repeated
                .inspect(|_| *reference = "".into())
                .unwrap_or_else(|| (**reference).to_owned());
            symbols.push(self.symbol(name, &entry, header.kind == SHT_DYNSYM)?);
        }
        self.symbol_tables.push(SymbolTable { section: index, symbols, references });
        Ok(())
    }

    /// The names that the symbols in `bytes` have in the string table in section `link`.
    fn symbol_texts(&mut self, bytes: &[u8], link: u32) -> Result<Vec<Cow<'a, str>>> {
        let (target, strings) = (self.file.target, self.file.strings(link)?);
        let mut texts = Vec::with_capacity(bytes.len() / target.symbol_size() as usize);
        for Entry { name, .. } in read_entries(bytes, target) {
            let text = self.names.text(strings, name)?.ok_or_else(|| {
                Error::invalid(format_args!(
                    "st_name ({name:#x}) is past the end of the string table of size {:#x}",
                    strings.len()
                ))
            });
            texts.push(self.tolerate(text, "".into())?);
        }
        Ok(texts)
    }

    fn symbol(&mut self, name: String, entry: &Entry, is_dynamic: bool) -> Result<Symbol> {
        let section = match entry.section {
            SHN_UNDEF | SHN_LORESERVE.. => Ok(None),
            // The loader ignores the index, so tools that rewrite a library may leave a stale one.
            index if is_dynamic && self.file.section(index.into()).is_err() => Ok(None),
            index => self.section_name(index.into()).map(Some),
        };
        let section = self.tolerate(section, None)?.filter(|name| !name.is_empty());
        Ok(Symbol {
            name,
            st_name: None,
            kind: entry.info & 0xf,
            index: non_zero(entry.section).filter(|_| section.is_none()),
            section,
            binding: entry.info >> 4,
            value: non_zero(entry.value),
            size: non_zero(entry.size),
            other: non_zero(entry.other),
        })
    }

    /// What to call the nameless symbol of a section.
    fn section_symbol_name(
        &mut self,
        entry: &Entry,
        number: usize,
        extended: Option<&[u32]>,
    ) -> Result<String> {
        let index = match (entry.section, extended) {
            (SHN_XINDEX, Some(indices)) => indices.get(number).copied().unwrap_or(0),
            (SHN_XINDEX, None) => {
                return Err(Error::invalid(format_args!(
                    "found an extended symbol index ({number}), but unable to locate the extended \
                     symbol index table"
                )));
            }
            (SHN_LORESERVE.., _) => 0,
            (index, _) => index.into(),
        };
        let name = if index == 0 { return Ok(String::new()) } else { self.section_name(index)? };
        // A name that is all suffix goes in the file as the empty one.
        Ok(if self.is_exact { format!("({})", name.replace(['(', ')'], "")) } else { name })
    }

    /// The `SHT_SYMTAB_SHNDX` table of the symbols in section `table`.
    fn extended_indices(&self, table: u32) -> Result<Option<Vec<u32>>> {
        let mut found = None;
        for (header, index) in self.file.sections.iter().zip(0..) {
            if header.kind == SHT_SYMTAB_SHNDX && header.link == table {
                let indices = self.read_extended_indices(index)?;
                if found.replace(indices).is_some() {
                    return Err(Error::invalid(format_args!(
                        "multiple SHT_SYMTAB_SHNDX sections are linked to the same symbol table \
                         with index {table}"
                    )));
                }
            }
        }
        Ok(found)
    }

    /// The entries of an `SHT_SYMTAB_SHNDX` section, if they match those of a symbol table.
    pub(super) fn read_extended_indices(&self, index: u32) -> Result<Vec<u32>> {
        let file = self.file;
        let read = || {
            let bytes = file.entries(index, 4)?;
            let table = file.section(file.section(index)?.link)?;
            let (count, expected) =
                (bytes.len() as u64 / 4, table.size / file.target.symbol_size());
            if !matches!(table.kind, SHT_SYMTAB | SHT_DYNSYM) {
                return Err(Error::invalid(format_args!(
                    "SHT_SYMTAB_SHNDX section is linked with {} section (expected SHT_SYMTAB/SHT_DYNSYM)",
                    file.type_name(table.kind)
                )));
            } else if count != expected {
                return Err(Error::invalid(format_args!(
                    "SHT_SYMTAB_SHNDX has {count} entries, but the symbol table associated has {expected}"
                )));
            }
            Ok(read_all(file.target.input(bytes), |input| Ok(input.read_u32()?))
                .unwrap_or_default())
        };
        read().map_err(because("unable to read extended section indexes"))
    }

    /// Symbol `number` of the table in section `table`, if that is described, and what refers to it.
    pub(super) fn described_symbol(&self, table: u32, number: u32) -> Option<(&Symbol, &str)> {
        let described = self.symbol_tables.iter().find(|described| described.section == table)?;
        let position = (number as usize).checked_sub(1)?;
        Some((described.symbols.get(position)?, &described.references[position]))
    }

    /// How to refer to symbol `number` of the table in section `table`: by name if it has one.
    pub(super) fn symbol_reference(&mut self, table: u32, number: u32) -> Result<String> {
        match self.described_symbol(table, number) {
            Some((_, name)) if !name.is_empty() => {
                let name = name.to_owned();
                return self.names.spend(name.len()).map(|()| name);
            }
            None if !self.is_exact => self.check_symbol_number(table, number)?,
            _ => {}
        }
        Ok(number.to_string())
    }

    fn check_symbol_number(&self, table: u32, number: u32) -> Result<()> {
        let size = self.file.target.symbol_size();
        if u64::from(number) < self.file.entries(table, size)?.len() as u64 / size {
            return Ok(());
        }
        Err(Error::invalid(format_args!(
            "unable to get symbol from section [index {table}]: invalid symbol index ({number})"
        )))
    }

    /// Hands over the symbols of section `table`, once nothing more refers to them.
    pub(super) fn take_symbols(&mut self, table: Option<u32>) -> Option<Vec<Symbol>> {
        let position = self.symbol_tables.iter().position(|found| Some(found.section) == table)?;
        Some(self.symbol_tables.remove(position).symbols)
    }
}
