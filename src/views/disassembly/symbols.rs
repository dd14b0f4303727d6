//! The symbols that divide a section, and that name the targets of branches.

use std::borrow::Cow;

use crate::inspect::Result;
use crate::inspect::elf::Elf;
use crate::inspect::elf::constants::*;
use crate::views::elf_symbols::ElfSymbols;
use crate::views::objdump::sections::Section;

/// A branch target is looked for in only this many of the sections that share an address.
const MAX_OVERLAID_SECTIONS: usize = 64;

/// The order of the fields is that of the listing. Of several at an address, the last is shown.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol<'a> {
    pub address: u64,
    pub name: Cow<'a, [u8]>,
    pub kind: u8,
}

/// The named symbols of a file, in order.
pub struct Symbols<'a> {
    by_section: Vec<Vec<Symbol<'a>>>,
    absolute: Vec<Symbol<'a>>,
    /// The address, size and index of each section, in order. Empty until the file is linked.
    layout: Vec<(u64, u64, usize)>,
}

impl<'a> Symbols<'a> {
    /// The dynamic symbols stand in if the file is stripped.
    pub fn read(elf: &Elf<'a>, sections: &[Section<'_>]) -> Result<Self> {
        let mut layout = Vec::new();
        if elf.header().kind != ET_REL {
            layout.extend(sections.iter().zip(0..).map(|(own, at)| (own.address, own.size, at)));
            layout.sort_unstable();
        }
        let by_section = vec![Vec::new(); sections.len()];
        let mut symbols = Self { by_section, absolute: Vec::new(), layout };
        symbols.add_table(elf, false)?;
        if symbols.by_section.iter().all(Vec::is_empty) {
            symbols.add_table(elf, true)?;
        }
        symbols.by_section.iter_mut().for_each(|list| list.sort_unstable());
        symbols.absolute.sort_unstable();
        Ok(symbols)
    }

    fn add_table(&mut self, elf: &Elf<'a>, is_dynamic: bool) -> Result<()> {
        let Some(table) = ElfSymbols::find(elf, is_dynamic)? else { return Ok(()) };
        for symbol in table.iter() {
            let (name, kind) = (table.name(&symbol)?, symbol.kind());
            if name.is_empty() || kind == STT_SECTION {
                continue;
            }
            let list = match table.section(&symbol)? {
                Some(section) => &mut self.by_section[section.index as usize],
                None if is_dynamic => continue,
                None => &mut self.absolute,
            };
            list.push(Symbol { address: table.address(&symbol)?, name: name.into(), kind });
        }
        Ok(())
    }

    /// Names the start of a section after the section, unless its first symbol is there.
    pub fn add_start(&mut self, index: usize, name: &'a [u8], section: &Section<'_>) {
        let (list, address) = (&mut self.by_section[index], section.address);
        if list.first().is_none_or(|first| first.address != address) {
            let kind = if section.is_text { STT_FUNC } else { STT_OBJECT };
            let start = Symbol { address, name: name.into(), kind };
            list.insert(list.partition_point(|symbol| *symbol < start), start);
        }
    }

    /// Adds `L0`, `L1` and so on, for the addresses that have no label.
    pub fn add_labels(&mut self, index: usize, mut addresses: Vec<u64>) {
        addresses.sort_unstable();
        addresses.dedup();
        let known = self.seen_from(index);
        addresses.retain(|&address| known.label(address).is_none());
        let list = &mut self.by_section[index];
        list.extend(addresses.into_iter().enumerate().map(|(number, address)| Symbol {
            address,
            name: format!("L{number}").into_bytes().into(),
            kind: STT_NOTYPE,
        }));
        list.sort_unstable();
    }

    pub fn seen_from(&self, index: usize) -> SectionSymbols<'_> {
        let own = &self.by_section[index];
        let labels = own.iter().filter(|symbol| symbol.kind == STT_NOTYPE).collect();
        SectionSymbols { all: self, own, labels }
    }
}

/// The symbols, as the code of one section refers to them.
pub struct SectionSymbols<'s> {
    all: &'s Symbols<'s>,
    pub own: &'s [Symbol<'s>],
    labels: Vec<&'s Symbol<'s>>,
}

impl<'s> SectionSymbols<'s> {
    /// The first symbol of no type at an address of this section.
    pub fn label(&self, address: u64) -> Option<&'s [u8]> {
        let label =
            self.labels.get(self.labels.partition_point(|label| label.address < address))?;
        (label.address == address).then_some(&*label.name)
    }

    /// The last symbol at or before an address, in the section that holds it or else in none.
    pub fn before(&self, address: u64) -> Option<&'s Symbol<'s>> {
        let last_of = |list: &'s [Symbol<'s>]| {
            list[..list.partition_point(|symbol| symbol.address <= address)].last()
        };
        let Symbols { by_section, absolute, layout } = self.all;
        let in_section = if layout.is_empty() {
            last_of(self.own)
        } else {
            let earlier = &layout[..layout.partition_point(|&(start, ..)| start <= address)];
            let nearest = earlier.last().map(|&(start, ..)| start);
            (earlier.iter().rev().take(MAX_OVERLAID_SECTIONS))
                .take_while(|&&(start, ..)| Some(start) == nearest)
                .find_map(|&(.., index)| last_of(&by_section[index]))
        };
        in_section.or_else(|| last_of(absolute))
    }
}
