//! The words for the file header's constants that only `readobj` and `readelf` use.

use objlit_formats::names;

use crate::inspect::elf::Header;
use crate::inspect::elf::constants::*;

/// A file type in LLVM's words, and in GNU's.
pub fn file_type(kind: u16) -> (String, String) {
    let (llvm, gnu) = match kind {
        ET_NONE => ("None", "NONE (none)".into()),
        ET_REL => ("Relocatable", "REL (Relocatable file)".into()),
        ET_EXEC => ("Executable", "EXEC (Executable file)".into()),
        ET_DYN => ("SharedObject", "DYN (Shared object file)".into()),
        ET_CORE => ("Core", "CORE (Core file)".into()),
        0xff00.. => ("Processor Specific", format!("Processor Specific: ({kind:x})")),
        0xfe00.. => ("OS Specific", format!("OS Specific: ({kind:x})")),
        _ => ("Unknown", format!("<unknown>: {kind:x}")),
    };
    (format!("{llvm} ({kind:#x})"), gnu)
}

/// The OS/ABI in LLVM's words, and in GNU's. The values from 64 on depend on the machine.
pub fn os_abi(header: &Header) -> (Option<&'static str>, Option<&'static str>) {
    let (llvm, gnu) = match (header.os_abi, header.machine) {
        (ELFOSABI_NONE, _) => ("SystemV", "UNIX - System V"),
        (ELFOSABI_HPUX, _) => ("HPUX", "UNIX - HP-UX"),
        (ELFOSABI_NETBSD, _) => ("NetBSD", "UNIX - NetBSD"),
        (ELFOSABI_GNU, _) => ("GNU/Linux", "UNIX - GNU"),
        (ELFOSABI_HURD, _) => ("GNU/Hurd", "GNU/Hurd"),
        (ELFOSABI_SOLARIS, _) => ("Solaris", "UNIX - Solaris"),
        (ELFOSABI_AIX, _) => ("AIX", "UNIX - AIX"),
        (ELFOSABI_IRIX, _) => ("IRIX", "UNIX - IRIX"),
        (ELFOSABI_FREEBSD, _) => ("FreeBSD", "UNIX - FreeBSD"),
        (ELFOSABI_TRU64, _) => ("TRU64", "UNIX - TRU64"),
        (ELFOSABI_MODESTO, _) => ("Modesto", "Novell - Modesto"),
        (ELFOSABI_OPENBSD, _) => ("OpenBSD", "UNIX - OpenBSD"),
        (ELFOSABI_OPENVMS, _) => ("OpenVMS", "VMS - OpenVMS"),
        (ELFOSABI_NSK, _) => ("NSK", "HP - Non-Stop Kernel"),
        (ELFOSABI_AROS, _) => ("AROS", "AROS"),
        (ELFOSABI_FENIXOS, _) => ("FenixOS", "FenixOS"),
        (ELFOSABI_CLOUDABI, _) => ("CloudABI", "CloudABI"),
        (41 | 51, _) => ("CUDA", "NVIDIA - CUDA"),
        (ELFOSABI_STANDALONE, _) => ("Standalone", "Standalone App"),
        (ELFOSABI_AMDGPU_HSA, EM_AMDGPU) => ("AMDGPU_HSA", "AMDGPU - HSA"),
        (ELFOSABI_AMDGPU_PAL, EM_AMDGPU) => ("AMDGPU_PAL", "AMDGPU - PAL"),
        (ELFOSABI_AMDGPU_MESA3D, EM_AMDGPU) => ("AMDGPU_MESA3D", "AMDGPU - MESA3D"),
        (ELFOSABI_ARM, EM_ARM) => ("ARM", "ARM"),
        (ELFOSABI_ARM_FDPIC, EM_ARM) => ("ARM FDPIC", "ARM FDPIC"),
        (ELFOSABI_C6000_ELFABI, EM_TI_C6000) => return (Some("C6000_ELFABI"), None),
        (ELFOSABI_C6000_LINUX, EM_TI_C6000) => return (Some("C6000_LINUX"), None),
        _ => return (None, None),
    };
    (Some(llvm), Some(gnu))
}

/// The machine in LLVM's words, and in GNU's.
pub fn machine(machine: u16) -> (Option<&'static str>, Option<&'static str>) {
    let name = MACHINES.name(machine.into()).filter(|_| machine != EM_CSKY);
    (name, GNU_MACHINES.name(machine.into()).or(name))
}

names! {
    static GNU_MACHINES = {
        "None" = 0, "WE32100" = 1, "Sparc" = 2, "Intel 80386" = 3, "MC68000" = 4, "MC88000" = 5,
        "Intel 80860" = 7, "MIPS R3000" = 8, "IBM System/370" = 9, "MIPS R3000 little-endian" = 10,
        "HPPA" = 15, "Fujitsu VPP500" = 17, "Sparc v8+" = 18, "Intel 80960" = 19, "PowerPC" = 20,
        "PowerPC64" = 21, "IBM S/390" = 22, "SPU" = 23, "NEC V800 series" = 36,
        "Fujistsu FR20" = 37, "TRW RH-32" = 38, "Motorola RCE" = 39, "ARM" = 40, "Hitachi SH" = 42,
        "Sparc v9" = 43, "Siemens Tricore" = 44, "ARC" = 45, "Hitachi H8/300" = 46,
        "Hitachi H8/300H" = 47, "Hitachi H8S" = 48, "Hitachi H8/500" = 49, "Intel IA-64" = 50,
        "Stanford MIPS-X" = 51, "Motorola Coldfire" = 52, "Motorola MC68HC12 Microcontroller" = 53,
        "Fujitsu Multimedia Accelerator" = 54, "Siemens PCP" = 55,
        "Sony nCPU embedded RISC processor" = 56, "Denso NDR1 microprocesspr" = 57,
        "Motorola Star*Core processor" = 58, "Toyota ME16 processor" = 59,
        "STMicroelectronics ST100 processor" = 60,
        "Advanced Logic Corp. TinyJ embedded processor" = 61, "Advanced Micro Devices X86-64" = 62,
        "Sony DSP processor" = 63, "Digital Equipment Corp. PDP-10" = 64,
        "Digital Equipment Corp. PDP-11" = 65, "Siemens FX66 microcontroller" = 66,
        "STMicroelectronics ST9+ 8/16 bit microcontroller" = 67,
        "STMicroelectronics ST7 8-bit microcontroller" = 68,
        "Motorola MC68HC16 Microcontroller" = 69, "Motorola MC68HC11 Microcontroller" = 70,
        "Motorola MC68HC08 Microcontroller" = 71, "Motorola MC68HC05 Microcontroller" = 72,
        "Silicon Graphics SVx" = 73, "STMicroelectronics ST19 8-bit microcontroller" = 74,
        "Digital VAX" = 75, "Axis Communications 32-bit embedded processor" = 76,
        "Infineon Technologies 32-bit embedded cpu" = 77, "Element 14 64-bit DSP processor" = 78,
        "LSI Logic's 16-bit DSP processor" = 79,
        "Donald Knuth's educational 64-bit processor" = 80,
        "Harvard Universitys's machine-independent object format" = 81, "Vitesse Prism" = 82,
        "Atmel AVR 8-bit microcontroller" = 83, "Fujitsu FR30" = 84, "Mitsubishi D10V" = 85,
        "Mitsubishi D30V" = 86, "NEC v850" = 87, "Renesas M32R (formerly Mitsubishi M32r)" = 88,
        "Matsushita MN10300" = 89, "Matsushita MN10200" = 90, "picoJava" = 91,
        "OpenRISC 32-bit embedded processor" = 92, "Tensilica Xtensa Processor" = 94,
        "Alphamosaic VideoCore processor" = 95,
        "Thompson Multimedia General Purpose Processor" = 96,
        "National Semiconductor 32000 series" = 97, "Tenor Network TPC processor" = 98,
        "STMicroelectronics ST200 microcontroller" = 100,
        "Ubicom IP2xxx 8-bit microcontrollers" = 101, "MAX Processor" = 102,
        "National Semiconductor CompactRISC" = 103, "Fujitsu F2MC16" = 104,
        "Texas Instruments msp430 microcontroller" = 105, "Analog Devices Blackfin" = 106,
        "S1C33 Family of Seiko Epson processors" = 107, "Sharp embedded microprocessor" = 108,
        "Arca RISC microprocessor" = 109, "Unicore" = 110,
        "eXcess 16/32/64-bit configurable embedded CPU" = 111,
        "Icera Semiconductor Inc. Deep Execution Processor" = 112, "Altera Nios" = 113,
        "National Semiconductor CRX microprocessor" = 114,
        "Motorola XGATE embedded processor" = 115, "Infineon Technologies xc16x" = 116,
        "Renesas M16C" = 117, "Microchip Technology dsPIC30F Digital Signal Controller" = 118,
        "Freescale Communication Engine RISC core" = 119, "Renesas M32C" = 120,
        "Altium TSK3000 core" = 131, "Freescale RS08 embedded processor" = 132,
        "Cyan Technology eCOG2 microprocessor" = 134, "SUNPLUS S+Core" = 135,
        "New Japan Radio (NJR) 24-bit DSP Processor" = 136,
        "Broadcom VideoCore III processor" = 137, "Lattice Mico32" = 138,
        "Seiko Epson C17 family" = 139, "Texas Instruments TMS320C6000 DSP family" = 140,
        "Texas Instruments TMS320C2000 DSP family" = 141,
        "Texas Instruments TMS320C55x DSP family" = 142,
        "STMicroelectronics 64bit VLIW Data Signal Processor" = 160,
        "Cypress M8C microprocessor" = 161, "Renesas R32C series microprocessors" = 162,
        "NXP Semiconductors TriMedia architecture family" = 163, "Qualcomm Hexagon" = 164,
        "Intel 8051 and variants" = 165, "STMicroelectronics STxP7x family" = 166,
        "Andes Technology compact code size embedded RISC processor family" = 167,
        "Cyan Technology eCOG1 microprocessor" = 168,
        "Dallas Semiconductor MAXQ30 Core microcontrollers" = 169,
        "New Japan Radio (NJR) 16-bit DSP Processor" = 170,
        "M2000 Reconfigurable RISC Microprocessor" = 171,
        "Cray Inc. NV2 vector architecture" = 172, "Renesas RX" = 173,
        "Imagination Technologies Meta processor architecture" = 174,
        "MCST Elbrus general purpose hardware architecture" = 175,
        "Cyan Technology eCOG16 family" = 176,
        "National Semiconductor CompactRISC 16-bit processor" = 177,
        "Freescale Extended Time Processing Unit" = 178, "Infineon Technologies SLE9X core" = 179,
        "AArch64" = 183, "Atmel Corporation 32-bit microprocessor family" = 185,
        "STMicroeletronics STM8 8-bit microcontroller" = 186,
        "Tilera TILE64 multicore architecture family" = 187,
        "Tilera TILEPro multicore architecture family" = 188,
        "Xilinx MicroBlaze 32-bit RISC soft processor core" = 189,
        "NVIDIA CUDA architecture" = 190, "Tilera TILE-Gx multicore architecture family" = 191,
        "Renesas RL78" = 197, "Broadcom VideoCore V processor" = 198,
        "Intel Graphics Technology" = 205, "RISC-V" = 243, "NEC SX-Aurora Vector Engine" = 251,
        "LoongArch" = 258,
    }
}
