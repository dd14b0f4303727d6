//! `-p` for an image: thread-local storage, the load configuration, imports and exports.

use objlit_formats::coff::{IMAGE_FILE_MACHINE_I386, IMAGE_SCN_ALIGN_MASK};

use crate::inspect::Result;
use crate::inspect::coff::{Coff, ExportDirectory, ExportTarget, Import, LoadConfig, TlsDirectory};
use crate::views::output::{Output, Text};

pub(super) fn print(out: &mut Output<'_>, coff: &Coff<'_>) -> Result<()> {
    if coff.optional_header.is_none() {
        return Ok(());
    }
    if let Some(directory) = coff.tls_directory()? {
        print_tls(out, &directory, if coff.is_pe32_plus() { 16 } else { 8 });
    }
    if coff.directories.len() > object::pe::IMAGE_DIRECTORY_ENTRY_TLS {
        out.newline();
    }
    if coff.header.machine == IMAGE_FILE_MACHINE_I386
        && let Some(config) = coff.load_config()?
    {
        print_load_config(out, coff, &config)?;
    }
    for (index, import) in coff.imports()?.enumerate() {
        out.text(if index == 0 { "The Import Tables:\n" } else { "" });
        print_import(out, coff, &import)?;
    }
    coff.export_directory()?.map_or(Ok(()), |directory| print_exports(out, coff, &directory))
}

fn print_tls(out: &mut Text, directory: &TlsDirectory, width: usize) {
    out.text("TLS directory:\n");
    writeln!(out, "  StartAddressOfRawData: {:#0width$x}", directory.start_address_of_raw_data);
    writeln!(out, "  EndAddressOfRawData: {:#0width$x}", directory.end_address_of_raw_data);
    writeln!(out, "  AddressOfIndex: {:#0width$x}", directory.address_of_index);
    writeln!(out, "  AddressOfCallBacks: {:#0width$x}", directory.address_of_callbacks);
    writeln!(out, "  SizeOfZeroFill: {}", directory.size_of_zero_fill);
    writeln!(out, "  Characteristics: {}", directory.characteristics);
    let alignment = 1 << ((directory.characteristics & IMAGE_SCN_ALIGN_MASK) >> 20) >> 1;
    writeln!(out, "  Alignment: {alignment}\n");
}

fn print_load_config(out: &mut Output<'_>, coff: &Coff<'_>, config: &LoadConfig) -> Result<()> {
    out.text("Load configuration:\n");
    for (label, value) in [
        ("Timestamp", config.time_date_stamp.into()),
        ("Major Version", config.version.0.into()),
        ("Minor Version", config.version.1.into()),
        ("GlobalFlags Clear", config.global_flags_clear.into()),
        ("GlobalFlags Set", config.global_flags_set.into()),
        ("Critical Section Default Timeout", config.critical_section_default_timeout.into()),
        ("Decommit Free Block Threshold", config.decommit_free_block_threshold),
        ("Decommit Total Free Threshold", config.decommit_total_free_threshold),
        ("Lock Prefix Table", config.lock_prefix_table),
        ("Maximum Allocation Size", config.maximum_allocation_size),
        ("Virtual Memory Threshold", config.virtual_memory_threshold),
        ("Process Affinity Mask", config.process_affinity_mask),
        ("Process Heap Flags", config.process_heap_flags.into()),
        ("CSD Version", config.csd_version.into()),
        ("Security Cookie", config.security_cookie),
        ("SEH Table", config.handler_table),
        ("SEH Count", config.handler_count),
    ] {
        writeln!(out, "  {label}: {value}");
    }
    out.newline();
    if config.handler_count != 0 {
        let handlers = coff.exception_handlers(config)?;
        out.text("SEH Table:");
        handlers.for_each(|address| write!(out, " {address:#x}"));
        out.text("\n\n");
    }
    out.newline();
    Ok(())
}

fn print_import(out: &mut Output<'_>, coff: &Coff<'_>, import: &Import) -> Result<()> {
    let Import { lookup_table, time_date_stamp, forwarder_chain, name, address_table } = *import;
    let dll = coff.string_at(name)?;
    write!(out, "  lookup {lookup_table:08x} time {time_date_stamp:08x} fwd {forwarder_chain:08x}");
    writeln!(out, " name {name:08x} addr {address_table:08x}\n");
    out.text("    DLL Name: ").text(dll).text("\n    Hint/Ord  Name\n");
    for word in coff.import_words(import.symbol_table())? {
        let symbol = coff.imported_symbol(word)?;
        out.decimal_right(symbol.ordinal_or_hint, 12);
        if let Some(name) = symbol.name {
            out.text("  ").text(name);
        }
        out.newline();
    }
    out.newline();
    Ok(())
}

fn print_exports(out: &mut Output<'_>, coff: &Coff<'_>, directory: &ExportDirectory) -> Result<()> {
    let exports = coff.exports()?;
    if exports.is_empty() {
        return Ok(());
    }
    out.text("Export Table:\n DLL name: ").text(coff.string_at(directory.name)?).newline();
    writeln!(out, " Ordinal base: {}\n Ordinal      RVA  Name", directory.ordinal_base);
    for export in exports {
        match export.target {
            ExportTarget::Rva(0) if export.name.is_empty() => continue,
            ExportTarget::Rva(0) => write!(out, "{:8} {:8}", export.ordinal, 0),
            ExportTarget::Rva(rva) => write!(out, "{:8} {rva:#8x}", export.ordinal),
            ExportTarget::Forwarded(_) => write!(out, "{:8} {:8}", export.ordinal, ""),
        }
        out.text(if export.name.is_empty() { "" } else { "  " }).text(export.name);
        if let ExportTarget::Forwarded(target) = export.target {
            out.text(" (forwarded to ").text(target).byte(b')');
        }
        out.newline();
    }
    Ok(())
}
