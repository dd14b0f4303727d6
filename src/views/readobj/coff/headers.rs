//! `--file-headers`.

use objlit_formats::coff::*;

use super::{Options, print_time};
use crate::inspect::Result;
use crate::inspect::coff::{Coff, DataDirectory, DosHeader, OptionalHeader};
use crate::views::output::Printer;

const DIRECTORY_NAMES: &str = "ExportTable ImportTable ResourceTable ExceptionTable \
    CertificateTable BaseRelocationTable Debug Architecture GlobalPtr TLSTable LoadConfigTable \
    BoundImport IAT DelayImportDescriptor CLRRuntimeHeader Reserved";

pub(super) fn print(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    let (header, machine) = (&coff.header, coff.machine().0);
    p.object("ImageFileHeader", |p| {
        p.enumeration("Machine", MACHINES.name(machine.into()), machine);
        p.number("SectionCount", header.number_of_sections);
        print_time(p, header.time_date_stamp);
        p.hex("PointerToSymbolTable", header.pointer_to_symbol_table);
        p.number("SymbolCount", coff.symbol_count());
        p.number("StringTableSize", coff.string_table().len());
        p.number("OptionalHeaderSize", header.size_of_optional_header);
        p.flags("Characteristics", header.characteristics, FILE_FLAGS.iter());
    });
    if let Some(header) = &coff.optional_header {
        p.object("ImageOptionalHeader", |p| {
            print_optional_header(p, header);
            print_directories(p, &coff.directories);
        });
    }
    if let Some(header) = &coff.dos_header {
        p.object("DOSHeader", |p| print_dos_header(p, header));
    }
    Ok(())
}

fn print_optional_header(p: &mut Printer<'_>, header: &OptionalHeader) {
    let version = |p: &mut Printer<'_>, of: &str, (major, minor): (u16, u16)| {
        p.number(&format!("Major{of}Version"), major);
        p.number(&format!("Minor{of}Version"), minor);
    };
    p.hex("Magic", header.magic);
    version(p, "Linker", (header.linker_version.0.into(), header.linker_version.1.into()));
    p.number("SizeOfCode", header.size_of_code);
    p.number("SizeOfInitializedData", header.size_of_initialized_data);
    p.number("SizeOfUninitializedData", header.size_of_uninitialized_data);
    p.hex("AddressOfEntryPoint", header.address_of_entry_point);
    p.hex("BaseOfCode", header.base_of_code);
    if let Some(base) = header.base_of_data {
        p.hex("BaseOfData", base);
    }
    p.hex("ImageBase", header.image_base);
    p.number("SectionAlignment", header.section_alignment);
    p.number("FileAlignment", header.file_alignment);
    version(p, "OperatingSystem", header.operating_system_version);
    version(p, "Image", header.image_version);
    version(p, "Subsystem", header.subsystem_version);
    p.number("SizeOfImage", header.size_of_image);
    p.number("SizeOfHeaders", header.size_of_headers);
    p.hex("CheckSum", header.checksum);
    let subsystem = match header.subsystem {
        // LLVM's descriptions name these, and its readobj does not.
        IMAGE_SUBSYSTEM_OS2_CUI
        | IMAGE_SUBSYSTEM_NATIVE_WINDOWS
        | IMAGE_SUBSYSTEM_WINDOWS_BOOT_APPLICATION => None,
        subsystem => SUBSYSTEMS.name(subsystem.into()),
    };
    p.enumeration("Subsystem", subsystem, header.subsystem);
    p.flags("Characteristics", header.dll_characteristics, DLL_FLAGS.iter());
    p.number("SizeOfStackReserve", header.size_of_stack_reserve);
    p.number("SizeOfStackCommit", header.size_of_stack_commit);
    p.number("SizeOfHeapReserve", header.size_of_heap_reserve);
    p.number("SizeOfHeapCommit", header.size_of_heap_commit);
    p.number("NumberOfRvaAndSize", header.number_of_rva_and_sizes);
}

fn print_directories(p: &mut Printer<'_>, directories: &[DataDirectory]) {
    if directories.is_empty() {
        return;
    }
    let names = DIRECTORY_NAMES.split(' ').chain(std::iter::repeat("Unknown"));
    p.object("DataDirectory", |p| {
        for (directory, name) in directories.iter().zip(names) {
            p.hex(&format!("{name}RVA"), directory.rva);
            p.hex(&format!("{name}Size"), directory.size);
        }
    });
}

fn print_dos_header(p: &mut Printer<'_>, header: &DosHeader) {
    p.string("Magic", header.magic);
    p.number("UsedBytesInTheLastPage", header.bytes_in_last_page);
    p.number("FileSizeInPages", header.pages);
    p.number("NumberOfRelocationItems", header.relocations);
    p.number("HeaderSizeInParagraphs", header.header_paragraphs);
    p.number("MinimumExtraParagraphs", header.min_extra_paragraphs);
    p.number("MaximumExtraParagraphs", header.max_extra_paragraphs);
    p.number("InitialRelativeSS", header.initial_ss);
    p.number("InitialSP", header.initial_sp);
    p.number("Checksum", header.checksum);
    p.number("InitialIP", header.initial_ip);
    p.number("InitialRelativeCS", header.initial_cs);
    p.number("AddressOfRelocationTable", header.relocation_table);
    p.number("OverlayNumber", header.overlay_number);
    p.number("OEMid", header.oem_id);
    p.number("OEMinfo", header.oem_info);
    p.number("AddressOfNewExeHeader", header.pe_header_offset);
}
