//! The full list of chunks, with the implicit ones.

use std::borrow::Cow;

use objlit_formats::elf::*;
use rustc_hash::FxHashSet;

use super::unless_failed;
use crate::Result;
use crate::elf::conventions::*;
use crate::elf::{Chunk, Object, Section, SectionHeaderTable};

/// The chunks of the file, in order.
pub(super) struct Plan<'a> {
    pub(super) chunks: Vec<Cow<'a, Chunk>>,
    /// For each section and fill, a name that no other has.
    pub(super) names: Vec<Cow<'a, str>>,
    /// The section that holds the names of the sections.
    pub(super) name_table: &'a str,
    pub(super) header_table: Cow<'a, SectionHeaderTable>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(object: &'a Object) -> Result<Self> {
        let mut plan = Self {
            chunks: Vec::with_capacity(object.chunks.len() + 5),
            names: Vec::with_capacity(object.chunks.len() + 5),
            name_table: object.header.section_name_table.as_deref().unwrap_or(SHSTRTAB),
            header_table: Cow::Owned(SectionHeaderTable::default()),
        };
        if object.chunks.iter().find_map(Chunk::as_section).is_none_or(|s| s.kind != SHT_NULL) {
            plan.push("(index 0)".into(), Cow::Owned(Section::default().into()));
        }
        let mut errors = Vec::new();
        let has_table = plan.add_described(&object.chunks, &mut errors);
        plan.check_name_table(object, &mut errors);
        // A table that is described last stays last.
        let ends_with_table = matches!(object.chunks.last(), Some(Chunk::SectionHeaderTable(_)));
        let last = if ends_with_table { plan.names.pop().zip(plan.chunks.pop()) } else { None };
        plan.add_implicit(object);
        if let Some((name, table)) = last {
            plan.push(name, table);
        } else if !has_table {
            plan.push("".into(), Cow::Owned(Chunk::SectionHeaderTable(Default::default())));
        }
        unless_failed(plan, errors)
    }

    fn push(&mut self, name: Cow<'a, str>, chunk: Cow<'a, Chunk>) {
        self.names.push(name);
        self.chunks.push(chunk);
    }

    /// Tells whether a section header table is among `chunks`.
    fn add_described(&mut self, chunks: &'a [Chunk], errors: &mut Vec<String>) -> bool {
        let mut seen: FxHashSet<_> = self.names.iter().cloned().collect();
        let (mut has_section_table, mut has_segment_table) = (false, false);
        for chunk in chunks {
            let number = self.chunks.len();
            let mut table = |has_one: &mut bool, kind| {
                if std::mem::replace(has_one, true) {
                    errors.push(format!("multiple {kind} header tables are not allowed"));
                }
                Cow::Borrowed("")
            };
            let name = match chunk {
                Chunk::SectionHeaderTable(described) => {
                    self.header_table = Cow::Borrowed(described);
                    table(&mut has_section_table, "section")
                }
                Chunk::ProgramHeaderTable(_) => table(&mut has_segment_table, "program"),
                _ if chunk.name().is_empty() => format!("(index {number})").into(),
                _ => chunk.name().into(),
            };
            if !name.is_empty() && !seen.insert(name.clone()) {
                errors.push(format!(
                    "repeated section/fill name: '{name}' at YAML section/fill number {number}"
                ));
            }
            self.push(name, Cow::Borrowed(chunk));
        }
        has_section_table
    }

    fn check_name_table(&self, object: &Object, errors: &mut Vec<String>) {
        let reason = match self.name_table {
            DYNSYM if object.dynamic_symbols.is_some() => "there are dynamic symbols",
            SYMTAB if object.symbols.is_some() => "there are symbols",
            name if object.dwarf_section(name).is_some() => "it is needed for DWARF output",
            _ => return,
        };
        let name = self.name_table;
        errors.push(format!("cannot use '{name}' as the section header name table when {reason}"));
    }

    fn add_implicit(&mut self, object: &Object) {
        if object.dynamic_symbols.is_some() {
            self.add_table(DYNSYM.into(), SHT_DYNSYM, 8);
            self.add_table(DYNSTR.into(), SHT_STRTAB, 1);
        }
        if object.symbols.is_some() {
            self.add_table(SYMTAB.into(), SHT_SYMTAB, 8);
        }
        for section in object.dwarf.sections() {
            self.add_table(format!(".{}", section.name()).into(), SHT_PROGBITS, 1);
        }
        self.add_table(STRTAB.into(), SHT_STRTAB, 1);
        if self.header_table.no_headers != Some(true) {
            self.add_table(self.name_table.into(), SHT_STRTAB, 1);
        }
    }

    fn add_table(&mut self, name: Cow<'a, str>, kind: u32, align: u64) {
        if name.is_empty() || !self.names.contains(&name) {
            let mut section = Section::new(&*name, kind);
            section.header.align = align;
            self.push(name, Cow::Owned(section.into()));
        }
    }

    /// The sections in file order, with their names.
    pub(super) fn sections(&self) -> impl Iterator<Item = (&str, &Section)> {
        let named = self.names.iter().zip(&self.chunks);
        named.filter_map(|(name, chunk)| Some((&**name, chunk.as_section()?)))
    }
}
