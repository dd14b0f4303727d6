//! `--symbols` and `--dyn-syms`.

use objlit_formats::Constant;
use rustc_hash::FxHashMap;

use super::File;
use super::file::UNKNOWN;
use super::symbol_table;
use crate::inspect::Result;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Section, Symbol, SymbolTable};
use crate::views::output::{Output, Printer};

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    if !file.options.sort_symbols.is_empty() {
        p.out.warn("--sort-symbols is not supported yet for this format");
    }
    if file.is_gnu() {
        let table = file.dynamic_symbols(&mut p.out);
        symbol_table::print(&mut p.out, file, &table, true);
        if file.options.symbols {
            let table = static_symbols(&mut p.out, file);
            symbol_table::print(&mut p.out, file, &table, false);
        }
        return;
    }
    if file.options.symbols {
        p.list("Symbols", |p| {
            let table = static_symbols(&mut p.out, file);
            print_each(p, file, (&table, false), table.iter());
        });
    }
    if file.options.dyn_syms {
        p.list("DynamicSymbols", |p| {
            let table = file.dynamic_symbols(&mut p.out);
            print_each(p, file, (&table, true), table.iter());
        });
    }
}

pub fn static_symbols<'a>(out: &mut Output<'_>, file: &File<'a>) -> SymbolTable<'a> {
    let Some(section) = &file.symtab else { return SymbolTable::default() };
    if let Err(error) = file.elf.symbol_strings(section) {
        out.warn(error.context("unable to get the string table for the SHT_SYMTAB section"));
    }
    let table = file.elf.symbol_table(section);
    out.or_warn(
        table.map_err(|error| error.context("unable to read symbols from the SHT_SYMTAB section")),
    )
    .unwrap_or_default()
}

/// The symbols of `SHT_SYMTAB`, for `--section-symbols`.
pub struct BySection<'a> {
    table: SymbolTable<'a>,
    symbols: FxHashMap<u32, Vec<Symbol>>,
}

impl<'a> BySection<'a> {
    pub fn new(file: &File<'a>) -> Result<Self> {
        let table = file
            .symtab
            .map(|section| file.elf.symbol_table(&section))
            .transpose()?
            .unwrap_or_default();
        table.strings.clone()?;
        let mut symbols = FxHashMap::<_, Vec<_>>::default();
        for symbol in table.symbols.iter() {
            if let Some(index) = table.section_index(&symbol)? {
                symbols.entry(file.elf.section(index)?.index).or_default().push(symbol);
            }
        }
        Ok(Self { table, symbols })
    }

    pub fn print(&self, p: &mut Printer<'_>, file: &File<'a>, section: &Section) {
        let symbols = self.symbols.get(&section.index).into_iter().flatten().copied();
        print_each(p, file, (&self.table, false), symbols);
    }
}

/// A symbol's type in LLVM's words, and in GNU's.
pub fn type_names(machine: u16, kind: u8) -> Option<(&'static str, &'static str)> {
    Some(match kind {
        STT_NOTYPE => ("None", "NOTYPE"),
        STT_OBJECT => ("Object", "OBJECT"),
        STT_FUNC => ("Function", "FUNC"),
        STT_SECTION => ("Section", "SECTION"),
        STT_FILE => ("File", "FILE"),
        STT_COMMON => ("Common", "COMMON"),
        STT_TLS => ("TLS", "TLS"),
        7 => ("Unknown", "<unknown>: 7"),
        8 => ("Unknown", "<unknown>: 8"),
        9 => ("Unknown", "<unknown>: 9"),
        10 if machine == EM_AMDGPU => ("AMDGPU_HSA_KERNEL", "AMDGPU_HSA_KERNEL"),
        11 if machine == EM_AMDGPU => return None,
        STT_GNU_IFUNC => ("GNU_IFunc", "IFUNC"),
        11 => ("OS Specific", "<OS specific>: 11"),
        12 => ("OS Specific", "<OS specific>: 12"),
        13 => ("Proc Specific", "<processor specific>: 13"),
        14 => ("Proc Specific", "<processor specific>: 14"),
        _ => ("Proc Specific", "<processor specific>: 15"),
    })
}

/// A symbol's binding in LLVM's words, and in GNU's.
pub fn binding_names(binding: u8) -> Option<(&'static str, &'static str)> {
    Some(match binding {
        STB_LOCAL => ("Local", "LOCAL"),
        STB_GLOBAL => ("Global", "GLOBAL"),
        STB_WEAK => ("Weak", "WEAK"),
        STB_GNU_UNIQUE => ("Unique", "UNIQUE"),
        _ => return None,
    })
}

fn print_each<'a>(
    p: &mut Printer<'_>,
    file: &File<'a>,
    source: (&SymbolTable<'a>, bool),
    symbols: impl Iterator<Item = Symbol>,
) {
    let (mut name, machine) = (Vec::new(), file.elf.machine());
    for symbol in symbols {
        file.full_symbol_name(&mut p.out, source, &symbol, &mut name);
        p.object("Symbol", |p| {
            p.named_number("Name", &name, symbol.name);
            p.hex("Value", symbol.value);
            p.number("Size", symbol.size);
            p.enumeration(
                "Binding",
                binding_names(symbol.binding()).map(|names| names.0),
                symbol.binding(),
            );
            p.enumeration(
                "Type",
                type_names(machine, symbol.kind()).map(|names| names.0),
                symbol.kind(),
            );
            match symbol.other {
                0 if !p.is_json() => p.number("Other", 0),
                other => p.flags("Other", other, other_flags(machine, other)),
            }
            print_section(p, file, source.0, &symbol);
        });
    }
}

fn other_flags(machine: u16, other: u8) -> impl Iterator<Item = Constant> {
    // The value for MIPS16 is made of the bits of other flags.
    let is_mips16 = machine == EM_MIPS && other & STO_MIPS_MIPS16 == STO_MIPS_MIPS16;
    let is_hidden = move |flag: &Constant| {
        is_mips16 && matches!(flag.value as u8, STO_MIPS_PIC | STO_MIPS_MICROMIPS)
    };
    SYMBOL_VISIBILITIES
        .iter()
        .chain(machine_symbol_flags(machine).iter().filter(move |flag| !is_hidden(flag)))
}

fn print_section<'a>(
    p: &mut Printer<'_>,
    file: &File<'a>,
    table: &SymbolTable<'a>,
    symbol: &Symbol,
) {
    if symbol.kind() == STT_COMMON && matches!(symbol.section, 1..SHN_LORESERVE) {
        return p.named_hex("Section", "Common", symbol.section);
    }
    if let Some(index) = p.out.or_warn(table.section_index(symbol)).flatten() {
        // Without section headers every index is out of range, which is no fault of the symbol's.
        let name =
            (!file.sections().is_empty()).then(|| p.out.or_warn(file.name_of_section_at(index)));
        return p.named_hex("Section", name.flatten().unwrap_or(UNKNOWN), index);
    }
    let name = match symbol.section {
        SHN_UNDEF => "Undefined",
        SHN_ABS => "Absolute",
        SHN_COMMON => "Common",
        SHN_LOPROC..=SHN_HIPROC => "Processor Specific",
        SHN_LOOS..=SHN_HIOS => "Operating System Specific",
        _ => "Reserved",
    };
    p.named_hex("Section", name, symbol.section);
}
