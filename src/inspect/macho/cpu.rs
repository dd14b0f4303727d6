//! What follows from a Mach-O file's processor.

use objlit_formats::names;

use crate::inspect::binary::{self, Slice, records};
use crate::inspect::{Error, Result};

records! {
    /// A processor: Mach-O's `cputype` and `cpusubtype`.
    pub struct Cpu {
        kind: u32,
        /// The model in the low 24 bits, and capabilities above.
        subtype: u32,
    }
}

names! {
    /// The processor is above the model, in the high half.
    static ARCH_FLAGS = {
        i386 = 0x7_0000_0003, x86_64 = 0x100_0007_0000_0003, x86_64h = 0x100_0007_0000_0008,
        armv4t = 0xc_0000_0005, armv6 = 0xc_0000_0006, armv5e = 0xc_0000_0007,
        xscale = 0xc_0000_0008, armv7 = 0xc_0000_0009, armv7s = 0xc_0000_000b,
        armv7k = 0xc_0000_000c, armv6m = 0xc_0000_000e, armv7m = 0xc_0000_000f,
        armv7em = 0xc_0000_0010, arm = 0xc_0000_0000, arm64 = 0x100_000c_0000_0000,
        arm64e = 0x100_000c_0000_0002, arm64_32 = 0x200_000c_0000_0001,
        ppc = 0x12_0000_0000, ppc64 = 0x100_0012_0000_0000, riscv32 = 0x18_0000_0000,
    }
}

impl Cpu {
    /// The model, without the capability bits.
    pub fn model(self) -> u32 {
        self.subtype & 0x00ff_ffff
    }

    /// LLVM's name of the architecture.
    pub fn arch(self) -> &'static str {
        match self.kind {
            0x7 => "i386",
            0x100_0007 => "x86_64",
            0xc => "arm",
            0x100_000c => "aarch64",
            0x200_000c => "aarch64_32",
            0x12 => "powerpc",
            0x100_0012 => "powerpc64",
            0x18 => "riscv32",
            _ => "unknown",
        }
    }

    /// The name that `--arch` knows it by, such as `armv7s`.
    pub fn arch_flag(self) -> Option<&'static str> {
        ARCH_FLAGS.name(u64::from(self.kind) << 32 | u64::from(self.model()))
    }

    /// The processor of a slice of a universal binary.
    pub fn of(slice: &Slice<'_>) -> Self {
        Self { kind: slice.cpu_type, subtype: slice.cpu_subtype }
    }

    /// Whether some processor has this [`Cpu::arch_flag`].
    pub fn is_arch_flag(name: &str) -> bool {
        ARCH_FLAGS.value(name).is_some()
    }
}

/// The slices of a universal binary that `--arch` flags select.
///
/// `all` is every slice. No flags mean the host's slice, or every slice if it has none.
pub fn select_slices<'a>(data: &'a [u8], flags: &[String]) -> Result<Vec<Slice<'a>>> {
    let slices = binary::slices(data)?;
    let find = |flag| slices.iter().copied().find(|slice| Cpu::of(slice).arch_flag() == Some(flag));
    if flags.iter().any(|flag| flag == "all") {
        return Ok(slices);
    }
    if flags.is_empty() {
        let host = match std::env::consts::ARCH {
            "aarch64" => "arm64",
            "x86" => "i386",
            other => other,
        };
        return Ok(find(host).map_or_else(|| slices.clone(), |slice| vec![slice]));
    }
    let missing = |flag| Error::new(format_args!("does not contain architecture: {flag}"));
    flags.iter().map(|flag| find(flag).ok_or_else(|| missing(flag))).collect()
}
