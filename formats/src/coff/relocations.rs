//! Relocation types of each machine.

use super::headers::*;
use crate::Names;

/// The relocation types of `machine`, if LLVM names them.
pub fn relocation_types(machine: u16) -> Option<&'static Names> {
    Some(match machine {
        IMAGE_FILE_MACHINE_I386 => &I386_RELOCATIONS,
        IMAGE_FILE_MACHINE_AMD64 => &AMD64_RELOCATIONS,
        IMAGE_FILE_MACHINE_ARMNT => &ARM_RELOCATIONS,
        IMAGE_FILE_MACHINE_R4000 => &MIPS_RELOCATIONS,
        _ if super::is_arm64(machine) => &ARM64_RELOCATIONS,
        _ => return None,
    })
}

crate::names! {
    /// Relocation types of x86.
    pub static I386_RELOCATIONS with u16 constants = {
        IMAGE_REL_I386_ABSOLUTE = 0x0,
        IMAGE_REL_I386_DIR16 = 0x1,
        IMAGE_REL_I386_REL16 = 0x2,
        IMAGE_REL_I386_DIR32 = 0x6,
        IMAGE_REL_I386_DIR32NB = 0x7,
        IMAGE_REL_I386_SEG12 = 0x9,
        IMAGE_REL_I386_SECTION = 0xa,
        IMAGE_REL_I386_SECREL = 0xb,
        IMAGE_REL_I386_TOKEN = 0xc,
        IMAGE_REL_I386_SECREL7 = 0xd,
        IMAGE_REL_I386_REL32 = 0x14,
    }

    /// Relocation types of x86-64.
    pub static AMD64_RELOCATIONS with u16 constants = {
        IMAGE_REL_AMD64_ABSOLUTE = 0x0,
        IMAGE_REL_AMD64_ADDR64 = 0x1,
        IMAGE_REL_AMD64_ADDR32 = 0x2,
        IMAGE_REL_AMD64_ADDR32NB = 0x3,
        IMAGE_REL_AMD64_REL32 = 0x4,
        IMAGE_REL_AMD64_REL32_1 = 0x5,
        IMAGE_REL_AMD64_REL32_2 = 0x6,
        IMAGE_REL_AMD64_REL32_3 = 0x7,
        IMAGE_REL_AMD64_REL32_4 = 0x8,
        IMAGE_REL_AMD64_REL32_5 = 0x9,
        IMAGE_REL_AMD64_SECTION = 0xa,
        IMAGE_REL_AMD64_SECREL = 0xb,
        IMAGE_REL_AMD64_SECREL7 = 0xc,
        IMAGE_REL_AMD64_TOKEN = 0xd,
        IMAGE_REL_AMD64_SREL32 = 0xe,
        IMAGE_REL_AMD64_PAIR = 0xf,
        IMAGE_REL_AMD64_SSPAN32 = 0x10,
    }

    /// Relocation types of Thumb-2.
    pub static ARM_RELOCATIONS with u16 constants = {
        IMAGE_REL_ARM_ABSOLUTE = 0x0,
        IMAGE_REL_ARM_ADDR32 = 0x1,
        IMAGE_REL_ARM_ADDR32NB = 0x2,
        IMAGE_REL_ARM_BRANCH24 = 0x3,
        IMAGE_REL_ARM_BRANCH11 = 0x4,
        IMAGE_REL_ARM_TOKEN = 0x5,
        IMAGE_REL_ARM_BLX24 = 0x8,
        IMAGE_REL_ARM_BLX11 = 0x9,
        IMAGE_REL_ARM_REL32 = 0xa,
        IMAGE_REL_ARM_SECTION = 0xe,
        IMAGE_REL_ARM_SECREL = 0xf,
        IMAGE_REL_ARM_MOV32A = 0x10,
        IMAGE_REL_ARM_MOV32T = 0x11,
        IMAGE_REL_ARM_BRANCH20T = 0x12,
        IMAGE_REL_ARM_BRANCH24T = 0x14,
        IMAGE_REL_ARM_BLX23T = 0x15,
        IMAGE_REL_ARM_PAIR = 0x16,
    }

    /// Relocation types of ARM64, ARM64EC and ARM64X.
    pub static ARM64_RELOCATIONS with u16 constants = {
        IMAGE_REL_ARM64_ABSOLUTE = 0x0,
        IMAGE_REL_ARM64_ADDR32 = 0x1,
        IMAGE_REL_ARM64_ADDR32NB = 0x2,
        IMAGE_REL_ARM64_BRANCH26 = 0x3,
        IMAGE_REL_ARM64_PAGEBASE_REL21 = 0x4,
        IMAGE_REL_ARM64_REL21 = 0x5,
        IMAGE_REL_ARM64_PAGEOFFSET_12A = 0x6,
        IMAGE_REL_ARM64_PAGEOFFSET_12L = 0x7,
        IMAGE_REL_ARM64_SECREL = 0x8,
        IMAGE_REL_ARM64_SECREL_LOW12A = 0x9,
        IMAGE_REL_ARM64_SECREL_HIGH12A = 0xa,
        IMAGE_REL_ARM64_SECREL_LOW12L = 0xb,
        IMAGE_REL_ARM64_TOKEN = 0xc,
        IMAGE_REL_ARM64_SECTION = 0xd,
        IMAGE_REL_ARM64_ADDR64 = 0xe,
        IMAGE_REL_ARM64_BRANCH19 = 0xf,
        IMAGE_REL_ARM64_BRANCH14 = 0x10,
        IMAGE_REL_ARM64_REL32 = 0x11,
    }

    /// Relocation types of MIPS.
    pub static MIPS_RELOCATIONS with u16 constants = {
        IMAGE_REL_MIPS_ABSOLUTE = 0x0,
        IMAGE_REL_MIPS_REFHALF = 0x1,
        IMAGE_REL_MIPS_REFWORD = 0x2,
        IMAGE_REL_MIPS_JMPADDR = 0x3,
        IMAGE_REL_MIPS_REFHI = 0x4,
        IMAGE_REL_MIPS_REFLO = 0x5,
        IMAGE_REL_MIPS_GPREL = 0x6,
        IMAGE_REL_MIPS_LITERAL = 0x7,
        IMAGE_REL_MIPS_SECTION = 0xa,
        IMAGE_REL_MIPS_SECREL = 0xb,
        IMAGE_REL_MIPS_SECRELLO = 0xc,
        IMAGE_REL_MIPS_SECRELHI = 0xd,
        IMAGE_REL_MIPS_JMPADDR16 = 0x10,
        IMAGE_REL_MIPS_REFWORDNB = 0x22,
        IMAGE_REL_MIPS_PAIR = 0x25,
    }
}
