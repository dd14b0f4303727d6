//! Imports and exports.

use super::Options;
use crate::inspect::Result;
use crate::inspect::coff::{Coff, DelayImport, ExportTarget, Import};
use crate::views::output::Printer;

pub(super) fn print_needed_libraries(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    _: &Options,
) -> Result<()> {
    let names = coff.imports()?.filter_map(|import| coff.string_at(import.name).ok());
    let mut names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    names.sort_unstable();
    p.list("NeededLibraries", |p| names.iter().for_each(|name| p.string("", name)));
    Ok(())
}

pub(super) fn print_imports(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    p.json_list("Imports", |p| {
        for import in coff.imports()? {
            p.object("Import", |p| print_import(p, coff, &import))?;
        }
        for import in coff.delay_imports()? {
            p.object("DelayImport", |p| print_delay_import(p, coff, &import))?;
        }
        Ok(())
    })
}

fn print_import(p: &mut Printer<'_>, coff: &Coff<'_>, import: &Import) -> Result<()> {
    p.string("Name", coff.string_at(import.name)?);
    p.hex("ImportLookupTableRVA", import.lookup_table);
    p.hex("ImportAddressTableRVA", import.address_table);
    let mut words = coff.import_words(import.symbol_table())?;
    p.json_list("Symbols", |p| words.try_for_each(|word| print_symbol(p, coff, word)))
}

fn print_delay_import(p: &mut Printer<'_>, coff: &Coff<'_>, import: &DelayImport) -> Result<()> {
    p.string("Name", coff.string_at(import.name)?);
    p.hex("Attributes", import.attributes);
    p.hex("ModuleHandle", import.module_handle);
    p.hex("ImportAddressTable", import.address_table);
    p.hex("ImportNameTable", import.name_table);
    p.hex("BoundDelayImportTable", import.bound_table);
    p.hex("UnloadDelayImportTable", import.unload_table);
    let mut addresses = coff.import_words(import.address_table)?;
    p.json_list("Imports", |p| {
        coff.import_words(import.name_table)?.try_for_each(|word| {
            p.object("Import", |p| {
                print_symbol(p, coff, word)
                    .map(|()| p.hex("Address", addresses.next().unwrap_or(0)))
            })
        })
    })
}

fn print_symbol(p: &mut Printer<'_>, coff: &Coff<'_>, word: u64) -> Result<()> {
    let symbol = coff.imported_symbol(word)?;
    p.named_number("Symbol", symbol.name.unwrap_or_default(), symbol.ordinal_or_hint);
    Ok(())
}

pub(super) fn print_exports(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    let exports = coff.exports()?;
    p.json_list("Exports", |p| {
        for export in exports {
            p.object("Export", |p| {
                p.number("Ordinal", export.ordinal);
                p.string("Name", export.name);
                match export.target {
                    ExportTarget::Rva(rva) => p.hex("RVA", rva),
                    ExportTarget::Forwarded(target) => p.string("ForwardedTo", target),
                }
            });
        }
    });
    Ok(())
}
