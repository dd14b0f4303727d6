//! Which sections the emitter may fill by itself. It knows them by name alone.

use objlit_formats::elf::{SHT_DYNSYM, SHT_STRTAB, SHT_SYMTAB};

use crate::elf::conventions::*;
use crate::elf::describe::Describer;

/// The indices of the tables that other keys give the content of.
#[derive(Default)]
pub(super) struct Roles {
    pub(super) symtab: Option<u32>,
    pub(super) dynsym: Option<u32>,
    pub(super) strtab: Option<u32>,
    dynstr: Option<u32>,
    section_names: Option<u32>,
    /// The header's `SectionHeaderStringTable`.
    pub(super) name_table: Option<String>,
}

impl Roles {
    pub(super) fn holds_strings(&self, index: u32) -> bool {
        [self.strtab, self.dynstr, self.section_names].contains(&Some(index))
    }

    pub(super) fn is_generated(&self, index: u32) -> bool {
        self.holds_strings(index) || [self.symtab, self.dynsym].contains(&Some(index))
    }
}

impl Describer<'_> {
    /// Names every section, and reads the symbols. A section that has the name of one of the
    /// emitter's tables but cannot be that table gets a suffix.
    pub(super) fn assign_roles(&mut self, owns_bytes: &[bool], has_headers: bool) -> Roles {
        self.names.sections[0] = Some(String::new());
        for name in ["", SYMTAB, DYNSYM, STRTAB, DYNSTR] {
            self.names.unique_sections.reserve(name.into());
        }
        if !has_headers {
            for name in &mut self.names.sections[1..] {
                *name = Some(self.names.unique_sections.take(".note".into()).into_owned());
            }
            return Roles::default();
        }
        let file = self.file;
        let is_strings =
            |index: u32| index != 0 && file.strings(index).is_ok() && owns_bytes[index as usize];
        let strtab = self.claim(STRTAB, SHT_STRTAB, is_strings);
        let dynstr = self.claim(DYNSTR, SHT_STRTAB, is_strings);
        let is_symbols = |strings: Option<u32>| {
            move |index: u32| {
                let entries = file.entries(index, file.target.symbol_size());
                owns_bytes[index as usize]
                    && strings == Some(file.sections[index as usize].link)
                    && entries.is_ok_and(|bytes| !bytes.is_empty())
            }
        };
        let symtab = self.claim(SYMTAB, SHT_SYMTAB, is_symbols(strtab));
        let dynsym = self.claim(DYNSYM, SHT_DYNSYM, is_symbols(dynstr));
        let section_names = Some(file.name_table()).filter(|&index| is_strings(index));
        // With no table, the names are empty, and so any table serves.
        let name_table = section_names.and_then(|index| self.section_name(index).ok());
        let name_table =
            Some(name_table.unwrap_or_else(|| STRTAB.into())).filter(|name| name != SHSTRTAB);
        // These fail only on a spent budget, which the caller checks.
        (1..file.sections.len() as u32).for_each(|index| drop(self.section_name(index)));
        [symtab, dynsym].into_iter().flatten().for_each(|index| drop(self.read_symbols(index)));
        Roles { symtab, dynsym, strtab, dynstr, section_names, name_table }
    }

    /// Gives `name` to the first section of type `kind` that has it in the file and `fits`.
    fn claim(&mut self, name: &str, kind: u32, fits: impl Fn(u32) -> bool) -> Option<u32> {
        let sections = self.file.sections.iter().zip(0..).skip(1);
        let index = (sections.filter(|(header, _)| header.kind == kind).map(|(_, index)| index))
            .find(|&index| {
                fits(index) && self.section_text(index).is_ok_and(|text| text == name)
            })?;
        self.names.sections[index as usize] = Some(name.into());
        Some(index)
    }
}
