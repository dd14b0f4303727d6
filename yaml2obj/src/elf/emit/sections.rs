//! One section: its place, its address and its header.

use objlit_formats::elf::{ET_REL, SHF_ALLOC, SHT_NOBITS};

use super::indices::Referrer;
use super::{Emitter, Extent};
use crate::dwarf;
use crate::elf::conventions::*;
use crate::elf::headers::SectionHeader;
use crate::elf::{Body, Object, Overrides, Raw, Section};

/// A section that the emitter fills, unless it has bytes of its own. Only the name tells.
#[derive(Clone, Copy, PartialEq)]
enum Table {
    Strings,
    Symbols,
    Debug,
}

impl Object {
    /// The part of `DWARF:` that fills the section `name`.
    pub(in crate::elf) fn dwarf_section(&self, name: &str) -> Option<dwarf::Section> {
        dwarf::Section::named(name.strip_prefix('.')?).filter(|&section| self.dwarf.has(section))
    }
}

impl Emitter<'_, '_> {
    /// Writes the section at `position` of the plan. With `is_in_file`, even `SHT_NOBITS` has bytes.
    pub(super) fn section(
        &mut self,
        position: usize,
        section: &Section,
        is_in_file: bool,
    ) -> Extent {
        let name = &*self.plan.names[position];
        let index = self.indices.of_section(name);
        let table = self.table(name, section);
        let mut header = self.start_header(name, section, table);
        let is_null = index == 0 && table.is_none();
        // LLVM reads no offset from a symbol table that has the type of something else.
        let is_placed = table != Some(Table::Symbols) || matches!(section.body, Body::Raw(_));
        let offset = section.header.offset.filter(|_| is_placed);
        if !is_null || offset.is_some() {
            header.offset = self.seek(offset, header.align);
        }
        self.assign_address(section, &mut header);
        let start = self.out.position();
        if let Body::Raw(raw) = &section.body {
            header.info = raw.info.unwrap_or(0) as u32;
        }
        match (table, &section.body) {
            (Some(table), _) => self.fill_table(table, name, section, &mut header),
            (None, Body::Raw(_)) if is_null => header.size = section.size.unwrap_or(0),
            (None, _) if is_null => {}
            (None, Body::NoBits(_)) => {
                header.size = section.size.unwrap_or(0);
                self.out.fill(0, if is_in_file { header.size } else { 0 });
            }
            (None, _) => self.body(name, section, &mut header),
        }
        self.layout.contents[index] = start..self.out.position();
        self.address = self.address.wrapping_add(self.target.narrow(header.size));
        let mut shown = header;
        section.overrides.apply(&mut shown);
        self.layout.sections[index] = shown;
        // As in LLVM, a segment sees the overrides of the emitter's own tables, and no others.
        let SectionHeader { offset, size, align, kind, .. } =
            if table.is_some() { shown } else { header };
        let [offset, size, align] = [offset, size, align].map(|word| self.target.narrow(word));
        Extent { offset, size, is_in_file: kind != SHT_NOBITS, align }
    }

    fn table(&self, name: &str, section: &Section) -> Option<Table> {
        match (name, &section.body) {
            (STRTAB | DYNSTR, _) => Some(Table::Strings),
            _ if name == self.plan.name_table => Some(Table::Strings),
            (SYMTAB | DYNSYM, _) => Some(Table::Symbols),
            (_, Body::Raw(Raw { strings: None, .. })) if name.starts_with(".debug_") => {
                Some(Table::Debug)
            }
            _ => None,
        }
    }

    /// The fields that do not depend on the layout.
    fn start_header(
        &mut self,
        name: &str,
        section: &Section,
        table: Option<Table>,
    ) -> SectionHeader {
        let fields = &section.header;
        let link = match &fields.link {
            Some(link) => Some(self.section_index(link, Referrer::Section(name))),
            None => default_link(section.kind).and_then(|link| self.indices.of_header(link)),
        };
        let has_usual_flags = table.is_some_and(|table| table != Table::Strings || name == DYNSTR);
        let names = self.strings.of(self.plan.name_table);
        SectionHeader {
            name: names.offset(without_suffix(name).as_bytes()).unwrap_or(0),
            kind: section.kind,
            flags: fields.flags.unwrap_or(if has_usual_flags {
                default_table_flags(name)
            } else {
                0
            }),
            link: link.unwrap_or(0),
            align: self.target.narrow(fields.align),
            entry_size: (fields.entry_size)
                .unwrap_or_else(|| default_entry_size(self.target, section.kind, name)),
            ..SectionHeader::default()
        }
    }

    fn assign_address(&mut self, section: &Section, header: &mut SectionHeader) {
        self.address = match section.header.address {
            Some(address) => address,
            None if self.object.header.kind == ET_REL || header.flags & SHF_ALLOC == 0 => return,
            None => aligned(self.address, header.align),
        };
        header.address = self.address;
    }

    fn fill_table(
        &mut self,
        table: Table,
        name: &str,
        section: &Section,
        header: &mut SectionHeader,
    ) {
        let has_bytes = section.has_bytes() && matches!(section.body, Body::Raw(_));
        let start = self.out.position();
        if has_bytes {
            self.content(section);
        }
        match table {
            Table::Strings if has_bytes => {}
            Table::Strings => self.out.bytes(&self.strings.of(name).bytes),
            Table::Symbols => self.symbol_table(name, section, has_bytes, header),
            Table::Debug => self.debug_section(name, has_bytes),
        }
        header.size = self.out.position() - start;
    }

    fn debug_section(&mut self, name: &str, has_bytes: bool) {
        let Some(section) = self.object.dwarf_section(name) else { return };
        if has_bytes {
            return self.error(format!(
                "cannot specify section '{name}' contents in the 'DWARF' entry and the 'Content' \
                 or 'Size' in the 'Sections' entry at the same time"
            ));
        }
        if let Err(error) = self.object.dwarf.emit(section, self.target.word_size() as u8, self.out)
            // Whoever finishes the buffer reports its limit.
            && self.out.check().is_ok()
        {
            self.error(error.to_string());
        }
    }

    /// Writes what `Content` and `Size` give.
    pub(super) fn content(&mut self, section: &Section) {
        let bytes = section.bytes().unwrap_or_default();
        self.out.bytes(bytes);
        self.out.fill(0, section.size.unwrap_or(0).saturating_sub(bytes.len() as u64));
    }
}

impl Overrides {
    fn apply(&self, header: &mut SectionHeader) {
        header.align = self.align.unwrap_or(header.align);
        header.name = self.name.map_or(header.name, |name| name as u32);
        header.offset = self.offset.unwrap_or(header.offset);
        header.size = self.size.unwrap_or(header.size);
        header.flags = self.flags.unwrap_or(header.flags);
        header.kind = self.kind.unwrap_or(header.kind);
        header.link = self.link.unwrap_or(header.link);
        header.info = self.info.unwrap_or(header.info);
    }
}
