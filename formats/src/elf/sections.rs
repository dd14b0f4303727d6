//! Section types and flags.

use super::header::*;
use crate::{Names, names};

names! {
    /// The `sh_type`s of every machine.
    pub static SECTION_TYPES with u32 constants = {
        SHT_NULL = 0, SHT_PROGBITS = 1, SHT_SYMTAB = 2, SHT_STRTAB = 3, SHT_RELA = 4, SHT_HASH = 5,
        SHT_DYNAMIC = 6, SHT_NOTE = 7, SHT_NOBITS = 8, SHT_REL = 9, SHT_SHLIB = 10, SHT_DYNSYM = 11,
        SHT_INIT_ARRAY = 14, SHT_FINI_ARRAY = 15, SHT_PREINIT_ARRAY = 16, SHT_GROUP = 17,
        SHT_SYMTAB_SHNDX = 18, SHT_RELR = 19, SHT_CREL = 0x40000014, SHT_ANDROID_REL = 0x60000001,
        SHT_ANDROID_RELA = 0x60000002, SHT_LLVM_ODRTAB = 0x6fff4c00,
        SHT_LLVM_LINKER_OPTIONS = 0x6fff4c01, SHT_LLVM_ADDRSIG = 0x6fff4c03,
        SHT_LLVM_DEPENDENT_LIBRARIES = 0x6fff4c04, SHT_LLVM_SYMPART = 0x6fff4c05,
        SHT_LLVM_PART_EHDR = 0x6fff4c06, SHT_LLVM_PART_PHDR = 0x6fff4c07,
        SHT_LLVM_CALL_GRAPH_PROFILE = 0x6fff4c09, SHT_LLVM_BB_ADDR_MAP = 0x6fff4c0a,
        SHT_LLVM_OFFLOADING = 0x6fff4c0b, SHT_LLVM_LTO = 0x6fff4c0c,
        SHT_LLVM_CALL_GRAPH = 0x6fff4c0f, SHT_ANDROID_RELR = 0x6fffff00,
        SHT_GNU_SFRAME = 0x6ffffff4, SHT_GNU_ATTRIBUTES = 0x6ffffff5, SHT_GNU_HASH = 0x6ffffff6,
        SHT_GNU_verdef = 0x6ffffffd, SHT_GNU_verneed = 0x6ffffffe, SHT_GNU_versym = 0x6fffffff,
    }

    /// More of them, which LLVM's descriptions show as numbers.
    pub static EXTRA_SECTION_TYPES with u32 constants = {
        SHT_LLVM_JT_SIZES = 0x6fff4c0d, SHT_LLVM_CFI_JUMP_TABLE = 0x6fff4c0e,
    }

    /// Those of `EM_AARCH64`.
    pub static AARCH64_SECTION_TYPES with u32 constants = {
        SHT_AARCH64_AUTH_RELR = 0x70000004, SHT_AARCH64_MEMTAG_GLOBALS_STATIC = 0x70000007,
        SHT_AARCH64_MEMTAG_GLOBALS_DYNAMIC = 0x70000008,
    }

    /// Those of `EM_ARM`.
    pub static ARM_SECTION_TYPES with u32 constants = {
        SHT_ARM_EXIDX = 0x70000001, SHT_ARM_PREEMPTMAP = 0x70000002,
        SHT_ARM_ATTRIBUTES = 0x70000003, SHT_ARM_DEBUGOVERLAY = 0x70000004,
        SHT_ARM_OVERLAYSECTION = 0x70000005,
    }

    /// Those of `EM_HEXAGON`.
    pub static HEXAGON_SECTION_TYPES with u32 constants = {
        SHT_HEX_ORDERED = 0x70000000, SHT_HEXAGON_ATTRIBUTES = 0x70000003,
    }

    /// Those of `EM_MIPS`.
    pub static MIPS_SECTION_TYPES with u32 constants = {
        SHT_MIPS_REGINFO = 0x70000006, SHT_MIPS_OPTIONS = 0x7000000d, SHT_MIPS_DWARF = 0x7000001e,
        SHT_MIPS_ABIFLAGS = 0x7000002a,
    }

    /// Those of `EM_MSP430`.
    pub static MSP430_SECTION_TYPES with u32 constants = {
        SHT_MSP430_ATTRIBUTES = 0x70000003,
    }

    /// Those of `EM_RISCV`.
    pub static RISCV_SECTION_TYPES with u32 constants = {
        SHT_RISCV_ATTRIBUTES = 0x70000003,
    }

    /// Those of `EM_X86_64`.
    pub static X86_64_SECTION_TYPES with u32 constants = {
        SHT_X86_64_UNWIND = 0x70000001,
    }
}

/// The section types that `machine` adds.
pub fn machine_section_types(machine: u16) -> &'static Names {
    match machine {
        EM_AARCH64 => &AARCH64_SECTION_TYPES,
        EM_ARM => &ARM_SECTION_TYPES,
        EM_HEXAGON => &HEXAGON_SECTION_TYPES,
        EM_MIPS => &MIPS_SECTION_TYPES,
        EM_MSP430 => &MSP430_SECTION_TYPES,
        EM_RISCV => &RISCV_SECTION_TYPES,
        EM_X86_64 => &X86_64_SECTION_TYPES,
        _ => &Names::EMPTY,
    }
}

/// The name of a section type.
pub fn section_type_name(machine: u16, kind: u32) -> Option<&'static str> {
    let tables = [&SECTION_TYPES, &EXTRA_SECTION_TYPES, machine_section_types(machine)];
    tables.iter().find_map(|table| table.name(kind.into()))
}

names! {
    /// The `sh_flags` of every machine, in the order in which descriptions list them.
    pub static SECTION_FLAGS with u64 constants = {
        SHF_WRITE = 0x1, SHF_ALLOC = 0x2, SHF_EXCLUDE = 0x80000000, SHF_EXECINSTR = 0x4,
        SHF_MERGE = 0x10, SHF_STRINGS = 0x20, SHF_INFO_LINK = 0x40, SHF_LINK_ORDER = 0x80,
        SHF_OS_NONCONFORMING = 0x100, SHF_GROUP = 0x200, SHF_TLS = 0x400, SHF_COMPRESSED = 0x800,
    }

    /// Those of every OS but Solaris.
    pub static GNU_SECTION_FLAGS with u64 constants = {
        SHF_GNU_RETAIN = 0x200000,
    }

    /// Those of Solaris.
    pub static SOLARIS_SECTION_FLAGS with u64 constants = {
        SHF_SUNW_NODISCARD = 0x100000,
    }

    /// Those of `EM_AARCH64`.
    pub static AARCH64_SECTION_FLAGS with u64 constants = {
        SHF_AARCH64_PURECODE = 0x20000000,
    }

    /// Those of `EM_ARM`.
    pub static ARM_SECTION_FLAGS with u64 constants = {
        SHF_ARM_PURECODE = 0x20000000,
    }

    /// Those of `EM_HEXAGON`.
    pub static HEXAGON_SECTION_FLAGS with u64 constants = {
        SHF_HEX_GPREL = 0x10000000,
    }

    /// Those of `EM_MIPS`.
    pub static MIPS_SECTION_FLAGS with u64 constants = {
        SHF_MIPS_NODUPES = 0x1000000, SHF_MIPS_NAMES = 0x2000000, SHF_MIPS_LOCAL = 0x4000000,
        SHF_MIPS_NOSTRIP = 0x8000000, SHF_MIPS_GPREL = 0x10000000, SHF_MIPS_MERGE = 0x20000000,
        SHF_MIPS_ADDR = 0x40000000, SHF_MIPS_STRING = 0x80000000,
    }

    /// Those of `EM_X86_64`.
    pub static X86_64_SECTION_FLAGS with u64 constants = {
        SHF_X86_64_LARGE = 0x10000000,
    }

    /// The first word of an `SHT_GROUP` section.
    pub static GROUP_FLAGS with u32 constants = {
        GRP_COMDAT = 1,
    }
}

/// The section flags that `machine` adds.
pub fn machine_section_flags(machine: u16) -> &'static Names {
    match machine {
        EM_AARCH64 => &AARCH64_SECTION_FLAGS,
        EM_ARM => &ARM_SECTION_FLAGS,
        EM_HEXAGON => &HEXAGON_SECTION_FLAGS,
        EM_MIPS => &MIPS_SECTION_FLAGS,
        EM_X86_64 => &X86_64_SECTION_FLAGS,
        _ => &Names::EMPTY,
    }
}

/// The section flags that `os_abi` adds.
pub fn os_section_flags(os_abi: u8) -> &'static Names {
    if os_abi == ELFOSABI_SOLARIS { &SOLARIS_SECTION_FLAGS } else { &GNU_SECTION_FLAGS }
}
