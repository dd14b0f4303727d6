//! Base relocations, the debug directory and thread-local storage.

use object::pe;
use objlit_formats::names;

use super::sections::print_characteristics;
use super::{Options, print_time};
use crate::inspect::Result;
use crate::inspect::coff::{Coff, DebugEntry, PdbInfo};
use crate::views::output::Printer;

names! {
    static BASE_RELOCATION_TYPES = {
        ABSOLUTE = 0, HIGH = 1, LOW = 2, HIGHLOW = 3, HIGHADJ = 4, "ARM_MOV32(T)" = 7, DIR64 = 10,
    }
    static DEBUG_TYPES = {
        Unknown = 0, COFF = 1, CodeView = 2, FPO = 3, Misc = 4, Exception = 5, Fixup = 6,
        OmapToSrc = 7, OmapFromSrc = 8, Borland = 9, Reserved10 = 10, CLSID = 11, VCFeature = 12,
        POGO = 13, ILTCG = 14, MPX = 15, Repro = 16, ExtendedDLLCharacteristics = 20,
    }
    static EXTENDED_DLL_FLAGS = {
        IMAGE_DLL_CHARACTERISTICS_EX_CET_COMPAT = 0x1,
        IMAGE_DLL_CHARACTERISTICS_EX_CET_COMPAT_STRICT_MODE = 0x2,
        IMAGE_DLL_CHARACTERISTICS_EX_CET_SET_CONTEXT_IP_VALIDATION_RELAXED_MODE = 0x4,
        IMAGE_DLL_CHARACTERISTICS_EX_CET_DYNAMIC_APIS_ALLOW_IN_PROC_ONLY = 0x8,
        IMAGE_DLL_CHARACTERISTICS_EX_CET_RESERVED_1 = 0x10,
        IMAGE_DLL_CHARACTERISTICS_EX_CET_RESERVED_2 = 0x20,
        IMAGE_DLL_CHARACTERISTICS_EX_FORWARD_CFI_COMPAT = 0x40,
        IMAGE_DLL_CHARACTERISTICS_EX_HOTPATCH_COMPATIBLE = 0x80,
    }
}

pub(super) fn print_base_relocations(
    p: &mut Printer<'_>,
    coff: &Coff<'_>,
    _: &Options,
) -> Result<()> {
    let relocations = coff.base_relocations()?;
    p.list("BaseReloc", |p| {
        for relocation in relocations {
            p.object("Entry", |p| {
                match BASE_RELOCATION_TYPES.name(relocation.kind.into()) {
                    Some(name) => p.string("Type", name),
                    None => p.display("Type", format_args!("unknown ({})", relocation.kind)),
                }
                p.hex("Address", relocation.rva);
            });
        }
    });
    Ok(())
}

pub(super) fn print_debug(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    let mut entries = coff.debug_entries()?;
    p.list("DebugDirectory", |p| {
        entries.try_for_each(|entry| p.object("DebugEntry", |p| print_debug_entry(p, coff, &entry)))
    })
}

fn print_debug_entry(p: &mut Printer<'_>, coff: &Coff<'_>, entry: &DebugEntry) -> Result<()> {
    p.hex("Characteristics", entry.characteristics);
    print_time(p, entry.time_date_stamp);
    p.hex("MajorVersion", entry.version.0);
    p.hex("MinorVersion", entry.version.1);
    p.enumeration("Type", DEBUG_TYPES.name(entry.kind.into()), entry.kind);
    p.hex("SizeOfData", entry.size_of_data);
    p.hex("AddressOfRawData", entry.address_of_raw_data);
    p.hex("PointerToRawData", entry.pointer_to_raw_data);
    match (pe::DebugType(entry.kind), coff.debug_data(entry)?) {
        (_, []) => {}
        (pe::IMAGE_DEBUG_TYPE_CODEVIEW, data) => p.object("PDBInfo", |p| print_pdb_info(p, data)),
        (kind, data) => {
            if kind == pe::IMAGE_DEBUG_TYPE_EX_DLLCHARACTERISTICS {
                p.flags("ExtendedCharacteristics", data[0], EXTENDED_DLL_FLAGS.iter());
            }
            p.binary_block("RawData", data);
        }
    }
    Ok(())
}

fn print_pdb_info(p: &mut Printer<'_>, data: &[u8]) {
    p.hex("PDBSignature", data.first_chunk().copied().map_or(0, u32::from_le_bytes));
    let Some(PdbInfo { guid, age, path }) = PdbInfo::parse(data) else { return };
    // The first three groups are little-endian numbers.
    const GROUPS: [&[usize]; 5] =
        [&[3, 2, 1, 0], &[5, 4], &[7, 6], &[8, 9], &[10, 11, 12, 13, 14, 15]];
    let digits =
        |group: &[usize]| group.iter().map(|&at| format!("{:02X}", guid[at])).collect::<String>();
    p.display("PDBGUID", format_args!("{{{}}}", GROUPS.map(digits).join("-")));
    p.number("PDBAge", age);
    p.string("PDBFileName", path);
}

pub(super) fn print_tls(p: &mut Printer<'_>, coff: &Coff<'_>, _: &Options) -> Result<()> {
    let directory = coff.tls_directory()?;
    p.object("TLSDirectory", |p| {
        let Some(directory) = directory else { return };
        p.hex("StartAddressOfRawData", directory.start_address_of_raw_data);
        p.hex("EndAddressOfRawData", directory.end_address_of_raw_data);
        p.hex("AddressOfIndex", directory.address_of_index);
        p.hex("AddressOfCallBacks", directory.address_of_callbacks);
        p.hex("SizeOfZeroFill", directory.size_of_zero_fill);
        print_characteristics(p, directory.characteristics);
    });
    Ok(())
}
