//! LLVM's names for a file's format and architecture.

use super::constants::*;
use super::{Elf, Encoding};

impl Elf<'_> {
    /// The name of the format, such as `elf64-x86-64`.
    pub fn format_name(&self) -> &'static str {
        let Encoding { is_64, is_big_endian } = self.encoding();
        let by_order = |little, big| if is_big_endian { big } else { little };
        let by_class = |narrow, wide| if is_64 { wide } else { narrow };
        match (self.machine(), is_64) {
            (EM_386, _) => by_class("elf32-i386", "elf64-i386"),
            (EM_X86_64, _) => by_class("elf32-x86-64", "elf64-x86-64"),
            (EM_MIPS, _) => by_class("elf32-mips", "elf64-mips"),
            (EM_AMDGPU, _) => by_class("elf32-amdgpu", "elf64-amdgpu"),
            (EM_LOONGARCH, _) => by_class("elf32-loongarch", "elf64-loongarch"),
            (EM_RISCV, false) => by_order("elf32-littleriscv", "elf32-bigriscv"),
            (EM_RISCV, true) => by_order("elf64-littleriscv", "elf64-bigriscv"),
            (EM_68K, false) => "elf32-m68k",
            (EM_IAMCU, false) => "elf32-iamcu",
            (EM_ARM, false) => by_order("elf32-littlearm", "elf32-bigarm"),
            (EM_AVR, false) => "elf32-avr",
            (EM_HEXAGON, false) => "elf32-hexagon",
            (EM_LANAI, false) => "elf32-lanai",
            (EM_MSP430, false) => "elf32-msp430",
            (EM_PPC, false) => by_order("elf32-powerpcle", "elf32-powerpc"),
            (EM_CSKY, false) => "elf32-csky",
            (EM_SPARC | EM_SPARC32PLUS, false) => "elf32-sparc",
            (EM_XTENSA, false) => "elf32-xtensa",
            (EM_AARCH64, true) => by_order("elf64-littleaarch64", "elf64-bigaarch64"),
            (EM_PPC64, true) => by_order("elf64-powerpcle", "elf64-powerpc"),
            (EM_S390, true) => "elf64-s390",
            (EM_SPARCV9, true) => "elf64-sparc",
            (EM_BPF, true) => "elf64-bpf",
            (EM_VE, true) => "elf64-ve",
            _ => by_class("elf32-unknown", "elf64-unknown"),
        }
    }

    /// The architecture as a target triple spells it, such as `x86_64`.
    pub fn arch_name(&self) -> &'static str {
        let Encoding { is_64, is_big_endian } = self.encoding();
        let by_order = |little, big| if is_big_endian { big } else { little };
        let by_class = |narrow, wide| if is_64 { wide } else { narrow };
        match self.machine() {
            EM_68K => "m68k",
            EM_386 | EM_IAMCU => "i386",
            EM_X86_64 => "x86_64",
            EM_AARCH64 => by_order("aarch64", "aarch64_be"),
            EM_ARM => "arm",
            EM_AVR => "avr",
            EM_HEXAGON => "hexagon",
            EM_LANAI => "lanai",
            EM_MIPS => by_class(by_order("mipsel", "mips"), by_order("mips64el", "mips64")),
            EM_MSP430 => "msp430",
            EM_PPC => by_order("powerpcle", "powerpc"),
            EM_PPC64 => by_order("powerpc64le", "powerpc64"),
            EM_RISCV => {
                by_class(by_order("riscv32", "riscv32be"), by_order("riscv64", "riscv64be"))
            }
            EM_S390 => "s390x",
            EM_SPARC | EM_SPARC32PLUS => by_order("sparcel", "sparc"),
            EM_SPARCV9 => "sparcv9",
            EM_AMDGPU if !is_big_endian => match self.header.flags & 0xff {
                0x01..=0x10 => "r600",
                0x20..=0x5f => "amdgcn",
                _ => "unknown",
            },
            EM_CUDA => by_class("nvptx", "nvptx64"),
            EM_BPF => by_order("bpfel", "bpfeb"),
            EM_VE => "ve",
            EM_CSKY => "csky",
            EM_LOONGARCH => by_class("loongarch32", "loongarch64"),
            EM_XTENSA => "xtensa",
            _ => "unknown",
        }
    }
}
