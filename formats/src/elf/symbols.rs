//! The constants of a symbol.

use super::header::*;
use crate::{Names, names};

names! {
    /// The low half of `st_info`.
    pub static SYMBOL_TYPES with u8 constants = {
        STT_NOTYPE = 0, STT_OBJECT = 1, STT_FUNC = 2, STT_SECTION = 3, STT_FILE = 4, STT_COMMON = 5,
        STT_TLS = 6, STT_GNU_IFUNC = 10,
    }

    /// The high half of `st_info`.
    pub static SYMBOL_BINDINGS with u8 constants = {
        STB_LOCAL = 0, STB_GLOBAL = 1, STB_WEAK = 2, STB_GNU_UNIQUE = 10,
    }

    /// The two low bits of `st_other`.
    pub static SYMBOL_VISIBILITIES with u8 constants = {
        STV_DEFAULT = 0; 0x3, STV_INTERNAL = 1; 0x3, STV_HIDDEN = 2; 0x3, STV_PROTECTED = 3; 0x3,
    }

    /// Those of `EM_AARCH64`.
    pub static AARCH64_SYMBOL_FLAGS with u8 constants = {
        STO_AARCH64_VARIANT_PCS = 0x80,
    }

    /// Those of `EM_MIPS`.
    pub static MIPS_SYMBOL_FLAGS with u8 constants = {
        STO_MIPS_MIPS16 = 0xf0, STO_MIPS_MICROMIPS = 0x80, STO_MIPS_PIC = 0x20, STO_MIPS_PLT = 0x8,
        STO_MIPS_OPTIONAL = 0x4,
    }

    /// Those of `EM_RISCV`.
    pub static RISCV_SYMBOL_FLAGS with u8 constants = {
        STO_RISCV_VARIANT_CC = 0x80,
    }

    /// The reserved `st_shndx`s of every machine.
    pub static SECTION_INDICES with u16 constants = {
        SHN_UNDEF = 0, SHN_LORESERVE = 0xff00, SHN_LOPROC = 0xff00, SHN_HIPROC = 0xff1f,
        SHN_LOOS = 0xff20, SHN_HIOS = 0xff3f, SHN_ABS = 0xfff1, SHN_COMMON = 0xfff2,
        SHN_XINDEX = 0xffff, SHN_HIRESERVE = 0xffff,
    }

    /// Those of `EM_AMDGPU`.
    pub static AMDGPU_SECTION_INDICES with u16 constants = {
        SHN_AMDGPU_LDS = 0xff00,
    }

    /// Those of `EM_HEXAGON`.
    pub static HEXAGON_SECTION_INDICES with u16 constants = {
        SHN_HEXAGON_SCOMMON = 0xff00, SHN_HEXAGON_SCOMMON_1 = 0xff01,
        SHN_HEXAGON_SCOMMON_2 = 0xff02, SHN_HEXAGON_SCOMMON_4 = 0xff03,
        SHN_HEXAGON_SCOMMON_8 = 0xff04,
    }

    /// Those of `EM_MIPS`.
    pub static MIPS_SECTION_INDICES with u16 constants = {
        SHN_MIPS_ACOMMON = 0xff00, SHN_MIPS_TEXT = 0xff01, SHN_MIPS_DATA = 0xff02,
        SHN_MIPS_SCOMMON = 0xff03, SHN_MIPS_SUNDEFINED = 0xff04,
    }
}

/// The other bits of `st_other` on `machine`, widest first.
pub fn machine_symbol_flags(machine: u16) -> &'static Names {
    match machine {
        EM_AARCH64 => &AARCH64_SYMBOL_FLAGS,
        EM_MIPS => &MIPS_SYMBOL_FLAGS,
        EM_RISCV => &RISCV_SYMBOL_FLAGS,
        _ => &Names::EMPTY,
    }
}
