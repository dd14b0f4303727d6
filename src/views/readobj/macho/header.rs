//! `--file-headers`.

use objlit_formats::{Names, names};

use super::Options;
use crate::inspect::Result;
use crate::inspect::macho::{HEADER_FLAGS, MachO};
use crate::views::output::Printer;

names! {
    static MAGICS = { Magic = 0xfeed_face, Magic64 = 0xfeed_facf }
    static CPU_TYPES = {
        Any = 0xffff_ffff, X86 = 0x7, "X86-64" = 0x100_0007, Mc98000 = 0xa, Arm = 0xc,
        Arm64 = 0x100_000c, "Arm64 (ILP32)" = 0x200_000c, Sparc = 0xe, PowerPC = 0x12,
        PowerPC64 = 0x100_0012,
    }
    static FILE_TYPES = {
        Relocatable = 1, Executable = 2, FixedVMLibrary = 3, Core = 4, PreloadedExecutable = 5,
        DynamicLibrary = 6, DynamicLinker = 7, Bundle = 8, DynamicLibraryStub = 9, DWARFSymbol = 10,
        KextBundle = 11,
    }

    // The models of each processor, after `CPU_SUBTYPE_`.
    static X86 = {
        I386_ALL = 0x3, "486" = 0x4, "486SX" = 0x84, "586" = 0x5, PENTPRO = 0x16, PENTII_M3 = 0x36,
        PENTII_M5 = 0x56, CELERON = 0x67, CELERON_MOBILE = 0x77, PENTIUM_3 = 0x8,
        PENTIUM_3_M = 0x18, PENTIUM_3_XEON = 0x28, PENTIUM_M = 0x9, PENTIUM_4 = 0xa,
        PENTIUM_4_M = 0x1a, ITANIUM = 0xb, ITANIUM_2 = 0x1b, XEON = 0xc, XEON_MP = 0x1c,
    }
    static X86_64 = { X86_64_ALL = 3, X86_ARCH1 = 4, X86_64_H = 8 }
    static ARM = {
        ARM_ALL = 0, ARM_V4T = 5, ARM_V6 = 6, ARM_V5 = 7, ARM_XSCALE = 8, ARM_V7 = 9, ARM_V7S = 11,
        ARM_V7K = 12, ARM_V6M = 14, ARM_V7M = 15, ARM_V7EM = 16,
    }
    static ARM64 = { ARM64_ALL = 0, ARM64_V8 = 1, ARM64E = 2 }
    static ARM64_32 = { ARM64_32_V8 = 1 }
    static SPARC = { SPARC_ALL = 0 }
    static POWERPC = {
        POWERPC_ALL = 0, POWERPC_601 = 1, POWERPC_602 = 2, POWERPC_603 = 3, POWERPC_603e = 4,
        POWERPC_603ev = 5, POWERPC_604 = 6, POWERPC_604e = 7, POWERPC_620 = 8, POWERPC_750 = 9,
        POWERPC_7400 = 10, POWERPC_7450 = 11, POWERPC_970 = 100,
    }
}

pub(super) fn print(p: &mut Printer<'_>, file: &MachO<'_>, _: &Options) -> Result<()> {
    let (header, cpu) = (&file.header, file.header.cpu);
    let cpu_name = CPU_TYPES.name(cpu.kind.into());
    let models = match cpu_name {
        Some("X86") => &X86,
        Some("X86-64") => &X86_64,
        Some("Arm") => &ARM,
        Some("Arm64") => &ARM64,
        Some("Arm64 (ILP32)") => &ARM64_32,
        Some("Sparc") => &SPARC,
        Some("PowerPC") => &POWERPC,
        _ => &Names::EMPTY,
    };
    let model = models.name(cpu.model().into()).map(|name| format!("CPU_SUBTYPE_{name}"));
    p.object("MachHeader", |p| {
        p.enumeration("Magic", MAGICS.name(header.magic.into()), header.magic);
        p.enumeration("CpuType", cpu_name, cpu.kind);
        p.enumeration("CpuSubType", model.as_deref(), cpu.model());
        p.enumeration("FileType", FILE_TYPES.name(header.file_type.into()), header.file_type);
        p.number("NumOfLoadCommands", header.command_count);
        p.number("SizeOfLoadCommands", header.commands_size);
        p.flags("Flags", header.flags, HEADER_FLAGS.iter());
        if let Some(reserved) = header.reserved {
            p.hex("Reserved", reserved);
        }
    });
    Ok(())
}
