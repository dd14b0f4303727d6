//! The sections whose entries refer to symbols or to other sections.

use gimli::Reader;
use objlit_formats::elf::{GRP_COMDAT, SHT_CREL, SHT_RELA, crel};

use super::bodies::{listed, read_u32};
use super::file::File;
use super::{Describer, non_zero};
use crate::dwarf::{Decoded, Input, read_all};
use crate::elf::conventions::default_entry_size;
use crate::elf::headers::Target;
use crate::elf::{
    AddressSignificance, Group, GroupMember, Relocation, RelocationKind, Relocations,
};
use crate::{Error, Result};

impl File<'_> {
    /// The entries of a relocation section, in whichever encoding.
    pub(super) fn relocations(&self, index: u32) -> Result<Vec<crel::Relocation>> {
        let (kind, target) = (self.section(index)?.kind, self.target);
        if kind == SHT_CREL {
            let table = crel::decode(self.content(index)?, target.is_64).map_err(Error::invalid)?;
            return Ok(table.relocations);
        }
        let input = target.input(self.entries(index, default_entry_size(target, kind, ""))?);
        Ok(read_all(input, |input| read_relocation(input, target, kind == SHT_RELA))
            .unwrap_or_default())
    }
}

fn read_relocation(
    input: &mut Input<'_>,
    target: Target,
    has_addend: bool,
) -> Decoded<crel::Relocation> {
    let (offset, info) = (target.read_word(input)?, target.read_word(input)?);
    let (high, low) = ((info >> 32) as u32, info as u32);
    let (symbol, kind) = if target.has_split_relocation_info() {
        (low, high.swap_bytes())
    } else if target.is_64 {
        (high, low)
    } else {
        (low >> 8, low & 0xff)
    };
    let addend = if has_addend { target.read_signed_word(input)? } else { 0 };
    Ok(crel::Relocation { offset, symbol, kind, addend })
}

impl Describer<'_> {
    pub(super) fn relocations(&mut self, index: u32, body: &mut Relocations) -> Result<()> {
        let header = self.file.section(index)?;
        if header.info != 0 {
            let target = self.section_name(header.info);
            body.target = self.tolerate(target, String::new())?;
        }

        let found = self.file.relocations(index)?;
        let mut entries = Vec::with_capacity(found.len());
        for crel::Relocation { offset, symbol, kind, addend } in found {
            let symbol = non_zero(symbol).map(|number| self.symbol_reference(header.link, number));
            entries.push(Relocation {
                offset,
                symbol: symbol.transpose()?,
                kind: RelocationKind(kind),
                addend,
            });
        }
        body.entries = (header.size != 0).then_some(entries);
        Ok(())
    }

    pub(super) fn group(&mut self, index: u32, body: &mut Group) -> Result<()> {
        let (file, header) = (self.file, self.file.section(index)?);
        body.signature = Some(self.symbol_reference(header.link, header.info)?);
        let words = read_all(file.target.input(file.entries(index, 4)?), read_u32);
        let mut members = Vec::new();
        for word in words.unwrap_or_default() {
            let section = match word {
                // In an exact description, only the first word is taken for the flags.
                GRP_COMDAT if members.is_empty() || !self.is_exact => "GRP_COMDAT".into(),
                0 => String::new(),
                _ => non_zero(self.section_name(word)?).unwrap_or_else(|| word.to_string()),
            };
            members.push(GroupMember { section });
        }
        body.members = listed(members);
        Ok(())
    }

    pub(super) fn significant_symbols(
        &mut self,
        index: u32,
        body: &mut AddressSignificance,
    ) -> Result<bool> {
        let (file, table) = (self.file, self.file.section(index)?.link);
        let read = |input: &mut Input<'_>| Ok(input.read_uleb128_u32()?);
        let Ok(numbers) = read_all(file.target.input(file.content(index)?), read) else {
            return Ok(false);
        };
        let mut symbols = Vec::with_capacity(numbers.len());
        for number in numbers {
            symbols.push(match self.described_symbol(table, number) {
                Some(_) => self.symbol_reference(table, number)?,
                None => number.to_string(),
            });
        }
        body.symbols = Some(symbols);
        Ok(true)
    }
}
