//! `--stack-sizes`: pairs of a function's address and the size of its frame.

use rustc_hash::FxHashMap;

use super::File;
use super::relocations::{self, Targets};
use crate::inspect::elf::constants::*;
use crate::inspect::elf::cursor::Cursor;
use crate::inspect::elf::{Relocation, Section, Symbol, SymbolTable};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer};

/// The symbols of the functions, by their address and, in an object file, their section.
type Functions = FxHashMap<(u64, Option<u32>), Vec<u32>>;

struct Sizes<'f, 'a> {
    file: &'f File<'a>,
    functions: Option<Functions>,
}

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let mut sizes = Sizes { file, functions: None };
    if file.is_gnu() { sizes.print_all(p) } else { p.list("StackSizes", |p| sizes.print_all(p)) }
}

impl<'a> Sizes<'_, 'a> {
    fn print_all(&mut self, p: &mut Printer<'_>) {
        let (file, elf) = (self.file, &self.file.elf);
        let is_object = elf.header().kind == ET_REL;
        let sections = if is_object {
            let found = elf.sections_with_relocations(|section| {
                elf.section_name(section) == Ok(b".stack_sizes")
            });
            p.out
                .or_warn(
                    found.map_err(|error| error.context("unable to get stack size map section(s)")),
                )
                .unwrap_or_default()
        } else {
            let named = file
                .sections()
                .iter()
                .filter(|section| file.section_name(&mut p.out, section) == b".stack_sizes");
            named.map(|section| (section, None)).collect()
        };
        if file.is_gnu() && !sections.is_empty() {
            p.out.text("\nStack Sizes:\n         Size     Functions\n");
        }
        for (section, relocations) in sections {
            let result = match relocations {
                Some(relocations) => self.print_relocated(p, section, relocations),
                None if is_object => Err(Error::new(format_args!(
                    ".stack_sizes ({}) does not have a corresponding relocation section",
                    elf.describe(section)
                ))),
                None => self.print_linked(p, section),
            };
            p.out.or_warn(result);
        }
    }

    fn print_linked(&mut self, p: &mut Printer<'_>, section: &Section) -> Result<()> {
        let elf = &self.file.elf;
        let mut cursor = Cursor::new(elf.section_bytes(section)?, elf.encoding());
        while !cursor.rest().is_empty() {
            let address = read_address(&mut cursor, self.file).ok_or_else(|| {
                Error::new(format_args!(
                    "{} ended while trying to extract a stack size entry",
                    elf.describe(section)
                ))
            })?;
            self.print_entry(p, section, &mut cursor, (address, None))?;
        }
        Ok(())
    }

    fn print_relocated(
        &mut self,
        p: &mut Printer<'_>,
        section: &Section,
        table: &Section,
    ) -> Result<()> {
        let (file, elf) = (self.file, &self.file.elf);
        let bytes = elf.section_bytes(section)?;
        let Some((all, targets)) =
            relocations::open(&mut p.out, file, table, elf.relocations(table))
        else {
            return Ok(());
        };
        for (index, relocation) in all.iter().enumerate() {
            let kind = elf.relocation_type_name(relocation.kind);
            if !writes_an_address(&kind, elf.encoding().is_64) {
                p.out.warn(format_args!(
                    "{} contains an unsupported relocation with index {index}: {kind}",
                    elf.describe(table)
                ));
                continue;
            }
            let target =
                locate(&mut p.out, file, &targets, &relocation, section.link).map_err(|error| {
                    error.context(format_args!(
                        "unable to get the target of relocation with index {index} in {}",
                        elf.describe(table)
                    ))
                });
            let (value, home) = p.out.or_warn(target).unwrap_or((0, section.link));
            let mut cursor = Cursor::new(bytes, elf.encoding());
            let place =
                usize::try_from(relocation.offset).ok().and_then(|offset| cursor.split(offset));
            let Some(stored) = place.and_then(|_| read_address(&mut cursor, file)) else {
                p.out.warn(format_args!(
                    "found invalid relocation offset ({:#x}) into {} while trying to extract a \
                     stack size entry",
                    relocation.offset,
                    elf.describe(section)
                ));
                continue;
            };
            let address = elf
                .encoding()
                .wrap(value.wrapping_add(relocation.addend.map_or(stored, i64::cast_unsigned)));
            let printed = self.print_entry(p, section, &mut cursor, (address, Some(home)));
            p.out.or_warn(printed);
        }
        Ok(())
    }

    fn print_entry(
        &mut self,
        p: &mut Printer<'_>,
        section: &Section,
        cursor: &mut Cursor<'_>,
        place: (u64, Option<u32>),
    ) -> Result<()> {
        let (file, described) = (self.file, self.file.elf.describe(section));
        // As in LLVM, the entry that comes upon a damaged symbol goes without a name.
        let is_usable = self.functions.is_some() || {
            let found =
                find_functions(&mut p.out, file, self.functions.insert(Functions::default()));
            p.out.or_warn(found).is_some()
        };
        let functions =
            self.functions.as_ref().filter(|_| is_usable).and_then(|all| all.get(&place));
        if functions.is_none() {
            p.out.warn(format_args!(
                "could not identify function symbol for stack size entry in {described}"
            ));
        }
        let size = (cursor.uleb128()).map_err(|error| {
            error.context(format_args!("could not extract a valid stack size from {described}"))
        })?;
        let names = match functions {
            Some(indices) => indices
                .iter()
                .map(|&index| file.static_symbol_name(&mut p.out, index.into()))
                .collect(),
            None => vec![b"?".to_vec()],
        };
        if file.is_gnu() {
            p.out
                .spaces(2)
                .decimal_right(size.cast_signed(), 11)
                .pad_to(18)
                .text(names.join(&b", "[..]))
                .newline();
            return Ok(());
        }
        p.object("Entry", |p| {
            p.string_list("Functions", &names);
            p.hex("Size", size);
        });
        Ok(())
    }
}

/// An entry has at least one byte after its address.
fn read_address(cursor: &mut Cursor<'_>, file: &File<'_>) -> Option<u64> {
    let encoding = file.elf.encoding();
    let bytes = cursor.bytes(encoding.word_size()).ok()?;
    (!cursor.rest().is_empty()).then(|| encoding.fields(bytes).word())
}

/// Whether a relocation's name is one that its machine has for a symbol plus an addend.
fn writes_an_address(name: &str, is_64: bool) -> bool {
    let first = name.split('/').next().unwrap_or(name);
    match first.replace("X86_64", "X86").splitn(3, '_').nth(2) {
        Some("64" | "ABS64" | "ADDR64" | "UA64" | "64_ABS64" | "REFQUAD") => is_64,
        Some("32" | "ABS32" | "ADDR32" | "UA32" | "16" | "16_BYTE") => true,
        _ => false,
    }
}

/// The index of the section that a symbol is in, or 0.
fn home_of(file: &File<'_>, table: &SymbolTable<'_>, symbol: &Symbol) -> Result<u32> {
    Ok(file.elf.section(table.section_index(symbol)?.unwrap_or(0))?.index)
}

/// The value of a relocation's symbol and the index of its section, which should be `expected`.
fn locate<'a>(
    out: &mut Output<'_>,
    file: &File<'a>,
    targets: &Targets<'a>,
    relocation: &Relocation,
    expected: u32,
) -> Result<(u64, u32)> {
    let mut name = Vec::new();
    let Some(symbol) = targets.find(out, file, relocation.symbol, &mut name)? else {
        return Ok((0, expected));
    };
    let name = String::from_utf8_lossy(&name);
    let section = home_of(file, &targets.table, &symbol).map_err(|error| {
        error.context(format_args!("cannot identify the section for relocation symbol '{name}'"))
    });
    let index = out.or_warn(section).unwrap_or(expected);
    if index != expected {
        out.warn(format_args!("relocation symbol '{name}' is not in the expected section"));
    }
    Ok((symbol.value, index))
}

fn find_functions(out: &mut Output<'_>, file: &File<'_>, functions: &mut Functions) -> Result<()> {
    let Some(section) = &file.symtab else { return Ok(()) };
    let table = file
        .elf
        .symbol_table(section)
        .map_err(|error| error.context("unable to read the symbol table"))?;
    // The lowest bit of an address selects Thumb or microMIPS.
    let mask = !u64::from(matches!(file.elf.machine(), EM_ARM | EM_MIPS));
    let is_object = file.elf.header().kind == ET_REL;
    for symbol in
        table.symbols.iter().filter(|symbol| symbol.kind() == STT_FUNC && !symbol.is_undefined())
    {
        let home =
            is_object.then(|| home_of(file, &table, &symbol)).transpose().map_err(|error| {
                let name = file.static_symbol_name(out, symbol.index.into());
                error.context(format_args!(
                    "unable to get address of symbol '{}'",
                    String::from_utf8_lossy(&name)
                ))
            })?;
        functions.entry((symbol.value & mask, home)).or_default().push(symbol.index);
    }
    Ok(())
}
