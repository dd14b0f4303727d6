//! Segment types and flags.

use super::header::*;
use crate::{Names, names};

names! {
    /// The `p_type`s of every machine.
    pub static SEGMENT_TYPES with u32 constants = {
        PT_NULL = 0, PT_LOAD = 1, PT_DYNAMIC = 2, PT_INTERP = 3, PT_NOTE = 4, PT_SHLIB = 5,
        PT_PHDR = 6, PT_TLS = 7, PT_GNU_EH_FRAME = 0x6474e550, PT_GNU_STACK = 0x6474e551,
        PT_GNU_RELRO = 0x6474e552, PT_GNU_PROPERTY = 0x6474e553, PT_GNU_SFRAME = 0x6474e554,
    }

    /// More of them, which LLVM's descriptions show as numbers, as they do a machine's own.
    pub static EXTRA_SEGMENT_TYPES with u32 constants = {
        PT_SUNW_UNWIND = 0x6464e550, PT_OPENBSD_MUTABLE = 0x65a3dbe5,
        PT_OPENBSD_RANDOMIZE = 0x65a3dbe6, PT_OPENBSD_WXNEEDED = 0x65a3dbe7,
        PT_OPENBSD_NOBTCFI = 0x65a3dbe8, PT_OPENBSD_SYSCALLS = 0x65a3dbe9,
        PT_OPENBSD_BOOTDATA = 0x65a41be6,
    }

    /// Those of `EM_ARM`.
    pub static ARM_SEGMENT_TYPES with u32 constants = {
        PT_ARM_EXIDX = 0x70000001,
    }

    /// Those of `EM_MIPS`.
    pub static MIPS_SEGMENT_TYPES with u32 constants = {
        PT_MIPS_REGINFO = 0x70000000, PT_MIPS_RTPROC = 0x70000001, PT_MIPS_OPTIONS = 0x70000002,
        PT_MIPS_ABIFLAGS = 0x70000003,
    }

    /// Those of `EM_RISCV`.
    pub static RISCV_SEGMENT_TYPES with u32 constants = {
        PT_RISCV_ATTRIBUTES = 0x70000003,
    }

    /// `p_flags`.
    pub static SEGMENT_FLAGS with u32 constants = {
        PF_X = 1, PF_W = 2, PF_R = 4,
    }
}

/// The segment types that `machine` adds.
pub fn machine_segment_types(machine: u16) -> &'static Names {
    match machine {
        EM_ARM => &ARM_SEGMENT_TYPES,
        EM_MIPS => &MIPS_SEGMENT_TYPES,
        EM_RISCV => &RISCV_SEGMENT_TYPES,
        _ => &Names::EMPTY,
    }
}

/// The name of a segment type.
pub fn segment_type_name(machine: u16, kind: u32) -> Option<&'static str> {
    let tables = [&SEGMENT_TYPES, &EXTRA_SEGMENT_TYPES, machine_segment_types(machine)];
    tables.iter().find_map(|table| table.name(kind.into()))
}
