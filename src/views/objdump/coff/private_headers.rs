//! `-p` for COFF: the file header and an image's own.

use std::fmt::Display;

use objlit_formats::coff::DLL_FLAGS;
use objlit_formats::names;

use super::directories;
use crate::inspect::Result;
use crate::inspect::binary::Timestamp;
use crate::inspect::coff::{Coff, OptionalHeader};
use crate::views::output::{Output, Text};

names! {
    static FILE_FLAGS = {
        "relocations stripped" = 0x1, "executable" = 0x2, "line numbers stripped" = 0x4,
        "symbols stripped" = 0x8, "large address aware" = 0x20, "little endian" = 0x80,
        "32 bit words" = 0x100, "debugging information removed" = 0x200,
        "copy to swap file if on removable media" = 0x400,
        "copy to swap file if on network media" = 0x800, "system file" = 0x1000, "DLL" = 0x2000,
        "run only on uniprocessor machine" = 0x4000, "big endian" = 0x8000,
    }
    static SUBSYSTEMS = {
        "unspecified" = 0, "NT native" = 1, "Windows GUI" = 2, "Windows CUI" = 3, "POSIX CUI" = 7,
        "Wince CUI" = 9, "EFI application" = 10, "EFI boot service driver" = 11,
        "EFI runtime driver" = 12, "SAL runtime driver" = 13, "XBOX" = 14,
    }
    static DIRECTORIES = {
        "Export Directory [.edata (or where ever we found it)]" = 0,
        "Import Directory [parts of .idata]" = 1, "Resource Directory [.rsrc]" = 2,
        "Exception Directory [.pdata]" = 3, "Security Directory" = 4,
        "Base Relocation Directory [.reloc]" = 5, "Debug Directory" = 6,
        "Description Directory" = 7, "Special Directory" = 8,
        "Thread Storage Directory [.tls]" = 9, "Load Configuration Directory" = 10,
        "Bound Import Directory" = 11, "Import Address Table Directory" = 12,
        "Delay Import Directory" = 13, "CLR Runtime Header" = 14, "Reserved" = 15,
    }
}

pub fn print(out: &mut Output<'_>, coff: &Coff<'_>) -> Result<()> {
    let flags = coff.header.characteristics;
    writeln!(out, "Characteristics {flags:#x}");
    for flag in FILE_FLAGS.iter().filter(|flag| flag.is_set_in(flags.into())) {
        writeln!(out, "\t{}", flag.name);
    }
    row(out.newline(), "Time/Date", Timestamp(coff.header.time_date_stamp.into()).ctime());
    if let Some(header) = &coff.optional_header {
        let width = if coff.is_pe32_plus() { 16 } else { 8 };
        print_layout(out, header, width);
        print_requirements(out, header, width);
        out.text("\nThe Data Directory\n");
        for name in DIRECTORIES.iter() {
            let entry = coff.directories.get(name.value as usize).copied().unwrap_or_default();
            writeln!(
                out,
                "Entry {:x} {:0width$x} {:08x} {}",
                name.value, entry.rva, entry.size, name.name
            );
        }
    }
    directories::print(out, coff)
}

fn row(out: &mut Text, label: &str, value: impl Display) {
    writeln!(out, "{label:23} {value}");
}

fn hex_row(out: &mut Text, label: &str, value: impl Into<u64>, width: usize) {
    out.left(label, 24).hex(value, width).newline();
}

fn print_layout(out: &mut Text, header: &OptionalHeader, width: usize) {
    let kind = if header.base_of_data.is_some() { "PE32" } else { "PE32+" };
    row(out, "Magic", format_args!("{:04x}\t({kind})", header.magic));
    row(out, "MajorLinkerVersion", header.linker_version.0);
    row(out, "MinorLinkerVersion", header.linker_version.1);
    hex_row(out, "SizeOfCode", header.size_of_code, width);
    hex_row(out, "SizeOfInitializedData", header.size_of_initialized_data, width);
    hex_row(out, "SizeOfUninitializedData", header.size_of_uninitialized_data, width);
    hex_row(out, "AddressOfEntryPoint", header.address_of_entry_point, width);
    hex_row(out, "BaseOfCode", header.base_of_code, width);
    if let Some(base) = header.base_of_data {
        hex_row(out, "BaseOfData", base, width);
    }
    hex_row(out, "ImageBase", header.image_base, width);
    hex_row(out, "SectionAlignment", header.section_alignment, 8);
    hex_row(out, "FileAlignment", header.file_alignment, 8);
}

fn print_requirements(out: &mut Text, header: &OptionalHeader, width: usize) {
    for (of, (major, minor)) in [
        ("OSystem", header.operating_system_version),
        ("Image", header.image_version),
        ("Subsystem", header.subsystem_version),
    ] {
        row(out, &format!("Major{of}Version"), major);
        row(out, &format!("Minor{of}Version"), minor);
    }
    hex_row(out, "Win32Version", header.win32_version_value, 8);
    hex_row(out, "SizeOfImage", header.size_of_image, 8);
    hex_row(out, "SizeOfHeaders", header.size_of_headers, 8);
    hex_row(out, "CheckSum", header.checksum, 8);
    let name = SUBSYSTEMS.name(header.subsystem.into()).map(|name| format!("\t({name})"));
    row(out, "Subsystem", format_args!("{:08x}{}", header.subsystem, name.unwrap_or_default()));
    hex_row(out, "DllCharacteristics", header.dll_characteristics, 8);
    for flag in DLL_FLAGS.iter().filter(|flag| flag.is_set_in(header.dll_characteristics.into())) {
        writeln!(out, "\t\t\t\t\t{}", flag.name.trim_start_matches("IMAGE_DLL_CHARACTERISTICS_"));
    }
    hex_row(out, "SizeOfStackReserve", header.size_of_stack_reserve, width);
    hex_row(out, "SizeOfStackCommit", header.size_of_stack_commit, width);
    hex_row(out, "SizeOfHeapReserve", header.size_of_heap_reserve, width);
    hex_row(out, "SizeOfHeapCommit", header.size_of_heap_commit, width);
    hex_row(out, "LoaderFlags", header.loader_flags, 8);
    hex_row(out, "NumberOfRvaAndSizes", header.number_of_rva_and_sizes, 8);
}
