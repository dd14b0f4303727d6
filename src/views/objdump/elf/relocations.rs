//! `-r` and `-R` for ELF.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::inspect::binary::reading_ahead;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{DynamicEntry, Elf, Relocation, Section, Symbol};
use crate::inspect::{Error, Result};
use crate::views::elf_symbols::ElfSymbols;
use crate::views::objdump::Options;
use crate::views::objdump::relocations::Columns;
use crate::views::output::{Output, Text};

pub fn is_listed(section: &Section) -> bool {
    matches!(section.kind, SHT_REL | SHT_RELA | SHT_CREL)
}

pub fn print(
    out: &mut Output<'_>,
    options: &Options,
    elf: &Elf<'_>,
    columns: Columns,
) -> Result<()> {
    // The tables of each section that has any, in the order in which those first come up.
    let (mut groups, mut places) = (Vec::<(_, Vec<_>)>::new(), FxHashMap::default());
    for section in elf.sections()? {
        let is_selected = options.sections.selects(elf.section_name(section).unwrap_or_default());
        let is_empty = section.kind != SHT_CREL && section.size == 0
            || (section.kind == SHT_CREL
                && elf.relocations(section).is_ok_and(|own| own.is_empty()));
        if !is_selected || !is_listed(section) || section.flags & SHF_ALLOC != 0 || is_empty {
            continue;
        }
        let target = elf.section(section.info).map_err(|error| {
            error.context(format_args!(
                "section ({}): unable to get a relocation target",
                section.index
            ))
        })?;
        let place = *places.entry(target.index).or_insert_with(|| {
            groups.push((target, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(section);
    }
    for (target, tables) in groups {
        columns.print_heading_for(out, elf.section_name(target)?);
        for table in tables {
            print_table(out, options, elf, table, columns, |offset| options.covers(offset))?;
        }
    }
    Ok(())
}

pub fn print_dynamic(
    out: &mut Output<'_>,
    options: &Options,
    elf: &Elf<'_>,
    columns: Columns,
) -> Result<()> {
    let dynamic = elf
        .sections_of_type(SHT_DYNAMIC)
        .next()
        .ok_or_else(|| Error::new("not a dynamic object"))?;
    let entries = elf.encoding().table::<DynamicEntry>(elf.section_data(dynamic)?).iter();
    let addresses: FxHashSet<_> = (entries.take_while(|entry| entry.tag != DT_NULL))
        .filter(|entry| matches!(entry.tag, DT_REL | DT_RELA | DT_JMPREL))
        .map(|entry| entry.value)
        .collect();
    let tables: Vec<_> =
        elf.sections()?.iter().filter(|own| addresses.contains(&own.address)).collect();
    if !tables.is_empty() {
        columns.print_labels(out.text("\nDYNAMIC RELOCATION RECORDS\n"));
    }
    let mut tables = tables.into_iter().filter(|table| is_listed(table));
    tables.try_for_each(|table| print_table(out, options, elf, table, columns, |_| true))
}

fn print_table(
    out: &mut Output<'_>,
    options: &Options,
    elf: &Elf<'_>,
    table: &Section,
    columns: Columns,
    is_wanted: impl Fn(u64) -> bool,
) -> Result<()> {
    let Some(relocations) = out.or_warn(elf.relocations(table)) else { return Ok(()) };
    let targets = RelocationTargets::of(elf, table);
    let mut kinds = FxHashMap::default();
    let name_start = |own: &Relocation| targets.symbols.as_ref().ok()?.name_start(own.symbol);
    for Relocation { offset, symbol, kind, addend } in reading_ahead(relocations.iter(), name_start)
    {
        if !is_wanted(offset) {
            continue;
        }
        let target = out.or_warn(targets.name(options, symbol));
        let kind = kinds.entry(kind).or_insert_with(|| elf.relocation_type_name(kind));
        print_value(columns.start(out, offset, kind), target.as_deref(), addend);
    }
    Ok(())
}

/// Ends a relocation's line with its target, if that could be read, and its addend.
#[inline]
pub fn print_value(out: &mut Text, target: Option<&[u8]>, addend: Option<i64>) {
    match (target, addend.unwrap_or(0)) {
        (None, _) => out,
        (Some(target), 0) => out.text(target),
        (Some(target), addend) => out
            .text(target)
            .text(if addend < 0 { "-0x" } else { "+0x" })
            .hex(addend.unsigned_abs(), 1),
    }
    .newline();
}

/// The symbols that a table of relocations refers to.
pub struct RelocationTargets<'e, 'a> {
    link: u32,
    symbols: Result<ElfSymbols<'e, 'a>>,
}

impl<'e, 'a> RelocationTargets<'e, 'a> {
    pub fn of(elf: &'e Elf<'a>, table: &Section) -> Self {
        let symbols = elf.section(table.link).and_then(|section| ElfSymbols::of(elf, section));
        Self { link: table.link, symbols }
    }

    #[inline]
    pub fn name(&self, options: &Options, index: u32) -> Result<Cow<'a, [u8]>> {
        if index == 0 {
            return Ok(b"*ABS*".into());
        }
        let symbols = self.symbols.as_ref().map_err(Error::clone)?;
        let elf = symbols.elf;
        let symbol: Symbol = match symbols.table.symbols.get(index as usize) {
            Some(symbol) => symbol,
            None => elf.section_entry(elf.section(self.link)?, index)?,
        };
        if symbol.kind() == STT_SECTION
            && let Some(section) = symbols.section(&symbol)?
        {
            return elf.section_name(section).map(Into::into);
        }
        Ok(options.symbol_name(symbols.name(&symbol)?))
    }
}
