//! The fields of MIPS's ABI flags and 64-bit relocations.

use crate::names;

names! {
    /// `isa_level`.
    pub static MIPS_ISAS = {
        MIPS1 = 1, MIPS2 = 2, MIPS3 = 3, MIPS4 = 4, MIPS5 = 5, MIPS32 = 32, MIPS64 = 64,
    }

    /// `gpr_size`, `cpr1_size` and `cpr2_size`.
    pub static MIPS_REGISTER_SIZES = {
        REG_NONE = 0, REG_32 = 1, REG_64 = 2, REG_128 = 3,
    }

    /// `fp_abi`.
    pub static MIPS_FP_ABIS = {
        FP_ANY = 0, FP_DOUBLE = 1, FP_SINGLE = 2, FP_SOFT = 3, FP_OLD_64 = 4, FP_XX = 5, FP_64 = 6,
        FP_64A = 7,
    }

    /// `isa_ext`.
    pub static MIPS_ISA_EXTENSIONS = {
        EXT_NONE = 0, EXT_XLR = 1, EXT_OCTEON2 = 2, EXT_OCTEONP = 3, EXT_LOONGSON_3A = 4,
        EXT_OCTEON = 5, EXT_5900 = 6, EXT_4650 = 7, EXT_4010 = 8, EXT_4100 = 9, EXT_3900 = 10,
        EXT_10000 = 11, EXT_SB1 = 12, EXT_4111 = 13, EXT_4120 = 14, EXT_5400 = 15, EXT_5500 = 16,
        EXT_LOONGSON_2E = 17, EXT_LOONGSON_2F = 18, EXT_OCTEON3 = 19,
    }

    /// `ases`.
    pub static MIPS_ASES = {
        DSP = 0x1, DSPR2 = 0x2, EVA = 0x4, MCU = 0x8, MDMX = 0x10, MIPS3D = 0x20, MT = 0x40,
        SMARTMIPS = 0x80, VIRT = 0x100, MSA = 0x200, MIPS16 = 0x400, MICROMIPS = 0x800,
        XPA = 0x1000, CRC = 0x8000, GINV = 0x20000,
    }

    /// `flags1`.
    pub static MIPS_FLAGS1 = {
        ODDSPREG = 1,
    }

    /// `r_ssym`.
    pub static MIPS_SPECIAL_SYMBOLS = {
        RSS_UNDEF = 0, RSS_GP = 1, RSS_GP0 = 2, RSS_LOC = 3,
    }
}
