//! Symbol tables, and the string tables that names go in.

use objlit_formats::elf::STB_LOCAL;

use super::Emitter;
use super::indices::{Indices, Referrer};
use super::plan::Plan;
use crate::elf::conventions::*;
use crate::elf::headers::SectionHeader;
use crate::elf::{Body, Object, Raw, Section, Symbol};
use crate::string_table::StringTable;

/// The names of symbols, of dynamic symbols and, unless they share a table, of sections.
pub(super) struct Strings<'a>([StringTable<'a>; 3]);

impl<'a> Strings<'a> {
    pub(super) fn new(object: &'a Object, plan: &'a Plan<'_>, indices: &Indices<'_>) -> Self {
        let mut needed = [&object.symbols, &object.dynamic_symbols, &None].map(|symbols| {
            Vec::from_iter(symbols.iter().flatten().map(|symbol| without_suffix(&symbol.name)))
        });
        let mut listed: [&[String]; 3] = [&[]; 3];
        for (name, section) in plan.sections() {
            if indices.of_header(name).is_some() {
                needed[slot(plan.name_table)].push(without_suffix(name));
            }
            needed[slot(DYNSTR)].extend(version_names(&section.body));
            if let Body::Raw(Raw { strings: Some(strings), .. }) = &section.body
                && [STRTAB, DYNSTR, plan.name_table].contains(&name)
            {
                listed[slot(name)] = strings;
            }
        }
        Self(std::array::from_fn(|slot| table(listed[slot], &needed[slot])))
    }

    /// The table in the section `name`.
    pub(super) fn of(&self, name: &str) -> &StringTable<'a> {
        &self.0[slot(name)]
    }
}

fn slot(table_name: &str) -> usize {
    [STRTAB, DYNSTR].iter().position(|&name| name == table_name).unwrap_or(2)
}

fn table<'a>(listed: &'a [String], needed: &[&'a str]) -> StringTable<'a> {
    // The empty name is always the leading zero.
    let needed = needed.iter().filter(|name| !name.is_empty()).map(|name| name.as_bytes());
    StringTable::continued(&[0], listed.iter().map(String::as_bytes), needed)
}

fn version_names(body: &Body) -> Vec<&str> {
    match body {
        Body::VersionDefinitions(body) => body
            .entries
            .iter()
            .flatten()
            .flat_map(|entry| &entry.names)
            .map(|name| &**name)
            .collect(),
        Body::VersionNeeds(body) => (body.files.iter().flatten())
            .flat_map(|need| need.entries.iter().map(|entry| &*entry.name).chain([&*need.file]))
            .collect(),
        _ => Vec::new(),
    }
}

impl Emitter<'_, '_> {
    /// Writes `.symtab` or `.dynsym`, unless it `has_bytes` already.
    pub(super) fn symbol_table(
        &mut self,
        name: &str,
        section: &Section,
        has_bytes: bool,
        header: &mut SectionHeader,
    ) {
        let (described, key, strings) = match name {
            SYMTAB => (&self.object.symbols, "Symbols", STRTAB),
            _ => (&self.object.dynamic_symbols, "DynamicSymbols", DYNSTR),
        };
        let symbols = described.as_deref().unwrap_or_default();
        if !matches!(section.body, Body::Raw(Raw { info: Some(_), .. })) {
            let locals = symbols.iter().take_while(|symbol| symbol.binding == STB_LOCAL).count();
            header.info = locals as u32 + 1;
        }
        if !has_bytes {
            return self.symbols(symbols, strings);
        }
        for (other, is_given) in
            [("Content", section.bytes().is_some()), ("Size", section.size.is_some())]
        {
            if is_given && described.is_some() {
                self.error(format!(
                    "cannot specify both `{other}` and `{key}` for symbol table section '{name}'"
                ));
            }
        }
    }

    fn symbols(&mut self, symbols: &[Symbol], strings: &str) {
        let names = symbols.iter().map(|symbol| without_suffix(&symbol.name).as_bytes());
        let offsets = self.strings.of(strings).offsets_in_turn(names);
        self.out.fill(0, self.target.symbol_size());
        for (symbol, offset) in symbols.iter().zip(offsets) {
            let section = match &symbol.section {
                Some(name) => self.section_index(name, Referrer::Symbol(&symbol.name)) as u16,
                None => symbol.index.unwrap_or(0),
            };
            let (value, size) = (symbol.value.unwrap_or(0), symbol.size.unwrap_or(0));
            self.out.u32(symbol.st_name.unwrap_or(offset));
            if !self.target.is_64 {
                self.out.u32(value as u32);
                self.out.u32(size as u32);
            }
            self.out.bytes(&[symbol.binding << 4 | symbol.kind & 0xf, symbol.other.unwrap_or(0)]);
            self.out.u16(section);
            if self.target.is_64 {
                self.out.u64(value);
                self.out.u64(size);
            }
        }
    }
}
