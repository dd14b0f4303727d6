//! Relocations, plain and scattered.

use object::{Endianness, macho};
use objlit_formats::{Names, names};

use super::{MachO, Section};
use crate::inspect::Result;
use crate::inspect::binary::reading_ahead;

/// A place in a section that the linker fills in.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    /// Its offset in the section.
    pub offset: u32,
    /// Its type, which [`MachO::relocation_name`] names.
    pub kind: u8,
    /// Its size, as a power of two.
    pub length: u8,
    /// Whether it is relative to the program counter.
    pub is_pc_relative: bool,
    /// What it refers to.
    pub target: RelocationTarget,
}

/// What a relocation refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelocationTarget {
    /// The symbol with this index.
    Symbol(u32),
    /// The section with this number, from 1. Some types keep an addend here.
    Section(u32),
    /// This address: the relocation is a scattered one.
    Address(u32),
}

names! {
    static GENERIC = {
        GENERIC_RELOC_VANILLA = 0, GENERIC_RELOC_PAIR = 1, GENERIC_RELOC_SECTDIFF = 2,
        GENERIC_RELOC_PB_LA_PTR = 3, GENERIC_RELOC_LOCAL_SECTDIFF = 4, GENERIC_RELOC_TLV = 5,
    }
    static X86_64 = {
        X86_64_RELOC_UNSIGNED = 0, X86_64_RELOC_SIGNED = 1, X86_64_RELOC_BRANCH = 2,
        X86_64_RELOC_GOT_LOAD = 3, X86_64_RELOC_GOT = 4, X86_64_RELOC_SUBTRACTOR = 5,
        X86_64_RELOC_SIGNED_1 = 6, X86_64_RELOC_SIGNED_2 = 7, X86_64_RELOC_SIGNED_4 = 8,
        X86_64_RELOC_TLV = 9,
    }
    static ARM = {
        ARM_RELOC_VANILLA = 0, ARM_RELOC_PAIR = 1, ARM_RELOC_SECTDIFF = 2,
        ARM_RELOC_LOCAL_SECTDIFF = 3, ARM_RELOC_PB_LA_PTR = 4, ARM_RELOC_BR24 = 5,
        ARM_THUMB_RELOC_BR22 = 6, ARM_THUMB_32BIT_BRANCH = 7, ARM_RELOC_HALF = 8,
        ARM_RELOC_HALF_SECTDIFF = 9,
    }
    static ARM64 = {
        ARM64_RELOC_UNSIGNED = 0, ARM64_RELOC_SUBTRACTOR = 1, ARM64_RELOC_BRANCH26 = 2,
        ARM64_RELOC_PAGE21 = 3, ARM64_RELOC_PAGEOFF12 = 4, ARM64_RELOC_GOT_LOAD_PAGE21 = 5,
        ARM64_RELOC_GOT_LOAD_PAGEOFF12 = 6, ARM64_RELOC_POINTER_TO_GOT = 7,
        ARM64_RELOC_TLVP_LOAD_PAGE21 = 8, ARM64_RELOC_TLVP_LOAD_PAGEOFF12 = 9,
        ARM64_RELOC_ADDEND = 10, ARM64_RELOC_AUTHENTICATED_POINTER = 11,
    }
    static POWERPC = {
        PPC_RELOC_VANILLA = 0, PPC_RELOC_PAIR = 1, PPC_RELOC_BR14 = 2, PPC_RELOC_BR24 = 3,
        PPC_RELOC_HI16 = 4, PPC_RELOC_LO16 = 5, PPC_RELOC_HA16 = 6, PPC_RELOC_LO14 = 7,
        PPC_RELOC_SECTDIFF = 8, PPC_RELOC_PB_LA_PTR = 9, PPC_RELOC_HI16_SECTDIFF = 10,
        PPC_RELOC_LO16_SECTDIFF = 11, PPC_RELOC_HA16_SECTDIFF = 12, PPC_RELOC_JBSR = 13,
        PPC_RELOC_LO14_SECTDIFF = 14, PPC_RELOC_LOCAL_SECTDIFF = 15,
    }
}

impl MachO<'_> {
    /// A section's relocations.
    pub fn relocations(&self, section: &Section) -> Result<impl Iterator<Item = Relocation>> {
        let name = String::from_utf8_lossy(section.name());
        let what = format_args!("the relocation table of section {name}");
        let (offset, count) = (section.relocation_offset, section.relocation_count);
        let table = if count == 0 { &[] } else { self.table(offset, count, 8, what)? };
        let entries = object::slice_from_all_bytes(table).unwrap_or_default();
        let relocations = entries.iter().map(|&entry| self.decode_relocation(entry));
        Ok(reading_ahead(relocations, |relocation| match relocation.target {
            RelocationTarget::Symbol(index) => self.name_start(&self.symbol(index).ok()?),
            _ => None,
        }))
    }

    fn decode_relocation(&self, entry: macho::Relocation<Endianness>) -> Relocation {
        let endian = if self.is_big_endian() { Endianness::Big } else { Endianness::Little };
        if entry.r_scattered(endian, macho::CpuType(self.header.cpu.kind)) {
            let info = entry.scattered_info(endian);
            return Relocation {
                offset: info.r_address,
                kind: info.r_type.0,
                length: info.r_length,
                is_pc_relative: info.r_pcrel,
                target: RelocationTarget::Address(info.r_value),
            };
        }
        let info = entry.info(endian);
        let target =
            if info.r_extern { RelocationTarget::Symbol } else { RelocationTarget::Section };
        Relocation {
            offset: info.r_address,
            kind: info.r_type.0,
            length: info.r_length,
            is_pc_relative: info.r_pcrel,
            target: target(info.r_symbolnum),
        }
    }

    /// The name of a relocation's type, or `Unknown`.
    pub fn relocation_name(&self, relocation: &Relocation) -> &'static str {
        let names = match self.header.cpu.arch() {
            "i386" => &GENERIC,
            "x86_64" => &X86_64,
            "arm" => &ARM,
            "aarch64" | "aarch64_32" => &ARM64,
            "powerpc" => &POWERPC,
            _ => &Names::EMPTY,
        };
        names.name(relocation.kind.into()).unwrap_or("Unknown")
    }
}
