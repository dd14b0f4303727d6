//! `--relocs` and `--dyn-relocations`.

use super::relocation_row::Rows;
use super::{File, relr};
use crate::inspect::elf::constants::*;
use crate::inspect::elf::cursor::Cursor;
use crate::inspect::elf::{DynamicRelocations, Record, Relocations, Section, Symbol, SymbolTable};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer};

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let mut sections =
        file.sections().iter().filter(|section| file.elf.holds_relocations(section)).peekable();
    if file.is_gnu() {
        if sections.peek().is_none() {
            p.out.text("\nThere are no relocations in this file.\n");
        }
        let mut places = relr::Places::default();
        return sections.for_each(|section| print_gnu_section(p, file, section, &mut places));
    }
    p.list("Relocations", |p| {
        for section in sections {
            let name = String::from_utf8_lossy(file.section_name(&mut p.out, section));
            if !p.is_json() {
                p.object(&format!("Section ({}) {name}", section.index), |p| {
                    print_section(p, file, section)
                });
                continue;
            }
            p.object("", |p| {
                p.number("SectionIndex", section.index);
                p.list("Relocs", |p| print_section(p, file, section));
            });
        }
    });
}

/// The relocations that `section` holds, if it holds any.
pub fn print_section(p: &mut Printer<'_>, file: &File<'_>, section: &Section) {
    if file.elf.holds_relocations(section) {
        print_rows(p, file, section, file.elf.relocations(section));
    }
}

fn print_gnu_section(
    p: &mut Printer<'_>,
    file: &File<'_>,
    section: &Section,
    places: &mut relr::Places,
) {
    let (out, relocations) = (&mut p.out, file.elf.relocations(section));
    // Eight times the count, and then flags. It may be readable when the entries are not.
    let crel_header =
        || Cursor::new(file.elf.section_bytes(section)?, file.elf.encoding()).uleb128();
    let count = match section.kind {
        SHT_REL | SHT_RELA => Ok(section.size.checked_div(section.entry_size).unwrap_or(0)),
        SHT_CREL => crel_header().map(|header| header / 8),
        _ => relocations.as_ref().map(|relocations| relocations.len() as u64).map_err(Error::clone),
    };
    let count = count.map(|count| count.to_string()).unwrap_or_else(|error| {
        let section = file.elf.describe(section);
        out.warn(format_args!("unable to get the number of relocations in {section}: {error}"));
        "<?>".into()
    });
    let name = file.section_name(out, section);
    out.text("\nRelocation section '").text(name);
    writeln!(out, "' at offset {:#x} contains {count} entries:", section.offset);
    if file.elf.holds_relr(section) {
        return relr::print(out, file, section, places);
    }
    let has_addends = matches!(section.kind, SHT_RELA | SHT_ANDROID_RELA)
        || (section.kind == SHT_CREL && crel_header().is_ok_and(|header| header & 4 != 0));
    print_column_titles(out, file, has_addends);
    if section.kind != SHT_CREL || crel_header().is_ok() {
        print_rows(p, file, section, relocations);
    }
}

fn print_column_titles(out: &mut Output<'_>, file: &File<'_>, has_addends: bool) {
    out.text(match file.elf.encoding().is_64 {
        true => "    Offset             Info             Type               Symbol's Value",
        false => " Offset     Info    Type                Sym. Value",
    });
    out.text("  Symbol's Name").text(if has_addends { " + Addend\n" } else { "\n" });
}

fn print_rows<'a>(
    p: &mut Printer<'_>,
    file: &File<'a>,
    section: &Section,
    relocations: Result<Relocations<'a>>,
) {
    let Some((relocations, targets)) = open(&mut p.out, file, section, relocations) else { return };
    let (mut rows, mut name) = (Rows::new(file), Vec::new());
    for (index, relocation) in targets.table.with_targets_ahead(&relocations).enumerate() {
        match targets.find(&mut p.out, file, relocation.symbol, &mut name) {
            Ok(symbol) => rows.print(p, &relocation, symbol.as_ref(), &name),
            Err(error) => {
                let section = file.elf.describe(section);
                p.out
                    .warn(format_args!("unable to print relocation {index} in {section}: {error}"));
            }
        }
    }
}

/// Pairs the relocations of `section` with their symbol table, or warns.
pub fn open<'a>(
    out: &mut Output<'_>,
    file: &File<'a>,
    section: &Section,
    relocations: Result<Relocations<'a>>,
) -> Option<(Relocations<'a>, Targets<'a>)> {
    let failed = |action, error: Error| {
        error.context(format_args!("unable to {action} {}", file.elf.describe(section)))
    };
    let symbols =
        if file.elf.holds_relr(section) { Ok(section) } else { file.elf.section(section.link) };
    let symbols =
        *out.or_warn(symbols.map_err(|error| failed("locate a symbol table for", error)))?;
    let relocations =
        out.or_warn(relocations.map_err(|error| failed("read relocations from", error)))?;
    let table = file.elf.symbol_table(&symbols).unwrap_or_default();
    Some((relocations, Targets { section: symbols, table }))
}

/// The symbols that a section's relocations refer to.
pub struct Targets<'a> {
    section: Section,
    pub table: SymbolTable<'a>,
}

impl<'a> Targets<'a> {
    /// The symbol at `index`, whose name goes to `name`. Index 0 stands for none.
    #[inline]
    pub fn find(
        &self,
        out: &mut Output<'_>,
        file: &File<'a>,
        index: u32,
        name: &mut Vec<u8>,
    ) -> Result<Option<Symbol>> {
        name.clear();
        if index == 0 {
            return Ok(None);
        }
        let symbol = self
            .table
            .symbols
            .get(index as usize)
            .map_or_else(|| self.read_again(file, index), Ok)?;
        self.table.strings.clone()?;
        file.full_symbol_name(out, (&self.table, self.section.kind == SHT_DYNSYM), &symbol, name);
        Ok(Some(symbol))
    }

    /// Finds out why the table has no such symbol.
    #[cold]
    fn read_again(&self, file: &File<'a>, index: u32) -> Result<Symbol> {
        file.elf.section_entry(&self.section, index).map_err(|error| {
            let section = file.elf.describe(&self.section);
            error.context(format_args!("unable to read an entry with index {index} from {section}"))
        })
    }
}

pub fn print_dynamic(p: &mut Printer<'_>, file: &File<'_>) {
    let print_all = |p: &mut Printer<'_>| {
        file.linking.relocations().for_each(|table| print_dynamic_table(p, file, &table));
    };
    match file.is_gnu() {
        true => print_all(p),
        false if p.is_json() => p.list("DynamicRelocations", print_all),
        false => p.object("Dynamic Relocations", print_all),
    }
}

fn print_dynamic_table(p: &mut Printer<'_>, file: &File<'_>, table: &DynamicRelocations<'_>) {
    if file.is_gnu() {
        write!(
            p.out,
            "\n'{}' relocation section at offset {:#x}",
            table.name,
            table.region.offset.unwrap_or(0)
        );
        if table.kind != SHT_CREL {
            write!(p.out, " contains {} bytes", table.region.size);
        }
        p.out.text(":\n");
        print_column_titles(&mut p.out, file, table.kind == SHT_RELA);
    }
    let Some(relocations) = p.out.or_warn(table.read(&file.elf)).filter(|all| !all.is_empty())
    else {
        return;
    };
    let (mut rows, symbols) = (Rows::new(file), file.dynamic_symbols(&mut p.out));
    // Most relocations have no symbol, so the null one is checked once.
    let is_null_unnamed = symbols.symbols.get(0).is_some_and(|null| symbols.name(&null) == Ok(b""));
    for relocation in symbols.with_targets_ahead(&relocations) {
        let index = relocation.symbol;
        if index == 0 && is_null_unnamed {
            rows.print(p, &relocation, None, b"");
            continue;
        }
        let symbol = dynamic_symbol(file, &symbols, index);
        let name =
            symbol.clone().and_then(|symbol| symbols.name(&symbol)).unwrap_or_else(|error| {
                p.out.warn(format_args!(
                    "unable to get name of the dynamic symbol with index {index}: {error}"
                ));
                b"<corrupt>"
            });
        rows.print(
            p,
            &relocation,
            symbol.as_ref().ok().filter(|_| index != 0),
            &file.options.symbol_name(name),
        );
    }
}

/// With no section header or hash table to give their number, symbols reach to the end of the file.
#[inline]
fn dynamic_symbol(file: &File<'_>, table: &SymbolTable<'_>, index: u32) -> Result<Symbol> {
    if let Some(symbol) = table.symbols.get(index as usize) {
        return Ok(symbol);
    }
    let start = file.linking.symbols.as_ref().and_then(|region| region.offset);
    let start = start.ok_or_else(|| Error::new("no dynamic symbol table found"))?;
    if !table.symbols.is_empty() {
        return Err(Error::new(format_args!(
            "index is greater than or equal to the number of dynamic symbols ({})",
            table.symbols.len()
        )));
    }
    let encoding = file.elf.encoding();
    encoding.table(file.elf.bytes_from(start)).get(index as usize).ok_or_else(|| {
        let offset = start + u64::from(index) * Symbol::size(encoding) as u64;
        Error::new(format_args!(
            "symbol at {offset:#x} goes past the end of the file ({:#x})",
            file.elf.data().len()
        ))
    })
}
