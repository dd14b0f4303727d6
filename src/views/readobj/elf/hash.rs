//! `--hash-table`, `--gnu-hash-table` and `--hash-symbols`.

use super::File;
use super::symbol_table::{write_attributes, write_section_index};
use crate::inspect::elf::{GnuHashTable, Record, Symbol, SymbolTable, Table};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer, Text};

pub fn print_table(p: &mut Printer<'_>, file: &File<'_>) {
    p.object("HashTable", |p| {
        let table = p.out.or_warn(file.elf.hash_table(file.linking.hash_offset?))?;
        p.number("Num Buckets", table.bucket_count);
        p.number("Num Chains", table.chain_count);
        let (buckets, chains) = p.out.or_warn(table.links)?;
        print_indices(p, "Buckets", buckets);
        print_indices(p, "Chains", chains);
        Some(())
    });
}

pub fn print_gnu_table(p: &mut Printer<'_>, file: &File<'_>) {
    p.object("GnuHashTable", |p| {
        let table = file.elf.gnu_hash_table(file.linking.gnu_hash_offset?);
        p.number("Num Buckets", table.bucket_count);
        p.number("First Hashed Symbol Index", table.first_symbol);
        p.number("Num Mask Words", table.mask_words);
        p.number("Shift Count", table.shift);
        let (filter, buckets) = p.out.or_warn(table.lookup.clone())?;
        p.hex_list("Bloom Filter", filter.iter());
        print_indices(p, "Buckets", buckets);
        let values = gnu_values(
            &mut p.out,
            file,
            &table,
            "unable to dump 'Values' for the SHT_GNU_HASH section",
        )?;
        p.hex_list("Values", values.iter());
        Some(())
    });
}

/// LLVM's JSON has these numbers as strings.
fn print_indices(p: &mut Printer<'_>, label: &str, indices: Table<'_, u32>) {
    match p.is_json() {
        true => p.list(label, |p| indices.iter().for_each(|index| p.display("", index))),
        false => p.number_list(label, indices.iter()),
    }
}

/// The hash values, or a warning that starts with `context`.
pub fn gnu_values<'a>(
    out: &mut Output<'_>,
    file: &File<'a>,
    table: &GnuHashTable<'a>,
    context: &str,
) -> Option<Table<'a, u32>> {
    let count = file
        .linking
        .symbols
        .as_ref()
        .map(|region| region.size / Symbol::size(file.elf.encoding()) as u64);
    let values: Result<_> = match count {
        None => Err(Error::new("no dynamic symbol table found")),
        Some(0) => Err(Error::new("the dynamic symbol table is empty")),
        Some(count) => table.values(count as usize),
    };
    out.or_warn(values.map_err(|error| error.context(context)))
}

/// Buckets may share their symbols, so the size of a table is no bound on the work to walk it.
pub struct Budget(usize);

impl Budget {
    pub fn new(symbol_count: usize) -> Self {
        Self(symbol_count + (1 << 16))
    }

    pub fn spend(&mut self, out: &mut Output<'_>) -> Option<()> {
        let left = self
            .0
            .checked_sub(1)
            .ok_or("the hash table is invalid: too many of its chains overlap");
        out.or_warn(left).map(|left| self.0 = left)
    }
}

/// Calls `visit` with the number of a bucket and each symbol index in it.
pub fn walk_chains(
    out: &mut Output<'_>,
    (buckets, chains): (Table<'_, u32>, Table<'_, u32>),
    mut visit: impl FnMut(&mut Output<'_>, usize, usize),
) -> Option<()> {
    let (mut last_bucket, mut budget) = (vec![None; chains.len()], Budget::new(chains.len()));
    for (bucket, first) in buckets.iter().enumerate() {
        let mut index = first as usize;
        while let Some(next) = chains.get(index).filter(|_| index != 0) {
            if last_bucket[index].replace(bucket as u32) == Some(bucket as u32) {
                out.warn(format_args!(
                    ".hash section is invalid: bucket {index}: a cycle was detected in the linked \
                     chain"
                ));
                break;
            }
            budget.spend(out)?;
            visit(out, bucket, index);
            index = next as usize;
        }
    }
    Some(())
}

pub fn print_symbols(p: &mut Printer<'_>, file: &File<'_>) {
    if file.is_gnu() {
        print_system_v_symbols(&mut p.out, file);
        print_gnu_symbols(&mut p.out, file);
    }
}

fn print_system_v_symbols(out: &mut Output<'_>, file: &File<'_>) -> Option<()> {
    let table = file.elf.hash_table(file.linking.hash_offset?);
    out.text("\n Symbol table of .hash for image:\n");
    let links = out.or_warn(table.and_then(|table| table.links))?;
    if !file.linking.strings().0.is_empty() {
        print_column_titles(out, file);
    }
    let symbols = symbols_to_print(out, file, ".hash")?;
    walk_chains(out, links, |out, bucket, index| _ = print_row(out, file, &symbols, bucket, index))
}

fn print_gnu_symbols(out: &mut Output<'_>, file: &File<'_>) -> Option<()> {
    let table = file.elf.gnu_hash_table(file.linking.gnu_hash_offset?);
    out.text("\n Symbol table of .gnu.hash for image:\n");
    print_column_titles(out, file);
    let (_, buckets) = out.or_warn(table.lookup.clone())?;
    let symbols = symbols_to_print(out, file, ".gnu.hash")?;
    let values =
        gnu_values(out, file, &table, "unable to get hash values for the SHT_GNU_HASH section");
    let mut budget = Budget::new(symbols.symbols.len());
    for (bucket, first) in buckets.iter().enumerate().filter(|&(_, first)| first != 0) {
        for index in first as usize.. {
            budget.spend(out)?;
            if print_row(out, file, &symbols, bucket, index).is_none() {
                break;
            }
            let Some(hashed) = index.checked_sub(table.first_symbol as usize) else {
                out.warn(format_args!(
                    "unable to read the hash value for symbol with index {index}, which is less \
                     than the index of the first hashed symbol ({})",
                    table.first_symbol
                ));
                break;
            };
            if values.and_then(|values| values.get(hashed)).is_none_or(|value| value & 1 != 0) {
                break;
            }
        }
    }
    Some(())
}

fn print_column_titles(out: &mut Output<'_>, file: &File<'_>) {
    out.text("  Num Buc:    Value")
        .spaces(2 + file.extra_width())
        .text("Size   Type   Bind Vis      Ndx Name\n");
}

fn symbols_to_print<'a>(
    out: &mut Output<'_>,
    file: &File<'a>,
    table: &str,
) -> Option<SymbolTable<'a>> {
    if file.linking.strings().0.is_empty() {
        return None;
    }
    let symbols = file.dynamic_symbols(out);
    if symbols.symbols.is_empty() {
        let fault = if file.linking.symbols.is_some() { "is empty" } else { "was not found" };
        out.warn(format_args!(
            "unable to print symbols for the {table} table: the dynamic symbol table {fault}"
        ));
        return None;
    }
    Some(symbols)
}

fn print_row<'a>(
    out: &mut Output<'_>,
    file: &File<'a>,
    table: &SymbolTable<'a>,
    bucket: usize,
    index: usize,
) -> Option<()> {
    let symbol = out.or_warn(table.symbols.get(index).ok_or(format_args!(
        "unable to print hashed symbol with index {index}, which is greater than or equal to the \
         number of dynamic symbols ({})",
        table.symbols.len()
    )))?;
    let (mut section, mut name, extra) = (Text::default(), Vec::new(), file.extra_width());
    write_section_index(&mut section, out, file, table, &symbol, false);
    file.full_symbol_name(out, (table, true), &symbol, &mut name);
    let row = out.decimal_right(index, 5).pad_to(6).decimal_right(bucket, 3).byte(b':').pad_to(11);
    write_attributes(row, file, &symbol, [20, 25, 34, 41]);
    row.pad_to(49 + extra).text(section.as_bytes()).pad_to(53 + extra).text(name).newline();
    Some(())
}
