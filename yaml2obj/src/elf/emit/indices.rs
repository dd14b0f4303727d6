//! The indices that the names of sections and symbols stand for.

use objlit_formats::elf::STT_SECTION;
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Plan;
use super::{Emitter, unless_failed};
use crate::Result;
use crate::elf::{Object, Symbol};
use crate::yaml::parse_unsigned;

type NameIndex<'a> = FxHashMap<&'a str, u32>;

pub(super) struct Indices<'a> {
    sections: NameIndex<'a>,
    symbols: NameIndex<'a>,
    dynamic_symbols: NameIndex<'a>,
    pub(super) section_count: usize,
    /// How many sections have a header.
    pub(super) header_count: usize,
    /// The highest index that may be referred to.
    last_allowed: u32,
}

impl<'a> Indices<'a> {
    pub(super) fn new(object: &'a Object, plan: &'a Plan<'_>) -> Result<Self> {
        let mut errors = Vec::new();
        let table = &*plan.header_table;
        let mut sections: NameIndex<'_> = plan.sections().map(|(name, _)| name).zip(0..).collect();
        let section_count = plan.sections().count();
        let (mut header_count, mut last_allowed) = (section_count, u32::MAX);
        if table.no_headers == Some(true) {
            (header_count, last_allowed) = (0, 0);
        } else if table.lists_sections() {
            sections = listed_sections(plan, &mut errors);
            header_count = table.sections.as_ref().map_or(0, Vec::len) + 1;
            last_allowed = header_count as u32 - 1;
        }
        let symbols = index_symbols(&object.symbols, &mut errors);
        let dynamic_symbols = index_symbols(&object.dynamic_symbols, &mut errors);
        let indices =
            Self { sections, symbols, dynamic_symbols, section_count, header_count, last_allowed };
        unless_failed(indices, errors)
    }

    /// The index of a section of the plan.
    pub(super) fn of_section(&self, name: &str) -> usize {
        self.sections[name] as usize
    }

    /// The index of a section, if the file has it and it has a header.
    pub(super) fn of_header(&self, name: &str) -> Option<u32> {
        self.sections.get(name).copied().filter(|&index| (index as usize) < self.header_count)
    }
}

fn listed_sections<'a>(plan: &'a Plan<'_>, errors: &mut Vec<String>) -> NameIndex<'a> {
    let table = &plan.header_table;
    let listed = || table.sections.iter().chain(&table.excluded).flatten().map(|item| &*item.name);
    let mut indices = NameIndex::default();
    for (name, index) in listed().zip(1..) {
        if indices.insert(name, index).is_some() {
            errors
                .push(format!("repeated section name: '{name}' in the section header description"));
        }
    }
    let mut undefined: FxHashSet<_> = listed().collect();
    let mut names = plan.sections().map(|(name, _)| name);
    indices.extend(names.next().map(|null| (null, 0)));
    for name in names.filter(|name| !undefined.remove(name)) {
        errors.push(format!(
            "section '{name}' should be present in the 'Sections' or 'Excluded' lists"
        ));
    }
    for name in listed().filter(|name| undefined.remove(name)) {
        errors.push(format!("section header contains undefined section '{name}'"));
    }
    indices
}

fn index_symbols<'a>(symbols: &'a Option<Vec<Symbol>>, errors: &mut Vec<String>) -> NameIndex<'a> {
    let symbols = symbols.as_deref().unwrap_or_default();
    let mut indices = NameIndex::with_capacity_and_hasher(symbols.len(), Default::default());
    for (Symbol { name, kind, .. }, index) in symbols.iter().zip(1..) {
        // LLVM's obj2yaml names each symbol of a section after it, however many there are.
        if !name.is_empty()
            && *indices.entry(name).or_insert(index) != index
            && *kind != STT_SECTION
        {
            errors.push(format!("repeated symbol name: '{name}'"));
        }
    }
    indices
}

/// What refers to a section.
#[derive(Clone, Copy)]
pub(super) enum Referrer<'a> {
    Section(&'a str),
    Symbol(&'a str),
}

fn resolve(index: &NameIndex<'_>, name: &str) -> Option<u32> {
    index.get(name).copied().or_else(|| parse_unsigned(name)?.try_into().ok())
}

impl Emitter<'_, '_> {
    /// The index that a section's name, or a number, stands for.
    pub(super) fn section_index(&mut self, name: &str, referrer: Referrer<'_>) -> u32 {
        let index = resolve(&self.indices.sections, name);
        self.error(match (index, referrer) {
            (Some(index), _) if index <= self.indices.last_allowed => return index,
            (Some(_), Referrer::Section(from)) => {
                format!("unable to link '{from}' to excluded section '{name}'")
            }
            (Some(_), Referrer::Symbol(from)) => {
                format!("excluded section referenced: '{name}'  by symbol '{from}'")
            }
            (None, Referrer::Section(from)) => {
                format!("unknown section referenced: '{name}' by YAML section '{from}'")
            }
            (None, Referrer::Symbol(from)) => {
                format!("unknown section referenced: '{name}' by YAML symbol '{from}'")
            }
        });
        0
    }

    /// The index that a symbol's name, or a number, stands for in the section `from`.
    pub(super) fn symbol_index(&mut self, name: &str, from: &str, is_dynamic: bool) -> u32 {
        let table = if is_dynamic { &self.indices.dynamic_symbols } else { &self.indices.symbols };
        resolve(table, name).unwrap_or_else(|| {
            self.error(format!("unknown symbol referenced: '{name}' by YAML section '{from}'"));
            0
        })
    }
}
