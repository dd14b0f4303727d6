//! What follows from a COFF file's processor.

use objlit_formats::coff;

/// An `IMAGE_FILE_MACHINE_*` value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine(pub u16);

impl Machine {
    /// Its spelling in the name of a format, and as an architecture.
    fn names(self) -> (&'static str, &'static str) {
        match self.0 {
            coff::IMAGE_FILE_MACHINE_I386 => ("i386", "i386"),
            coff::IMAGE_FILE_MACHINE_AMD64 => ("x86-64", "x86_64"),
            coff::IMAGE_FILE_MACHINE_ARMNT => ("ARM", "thumb"),
            coff::IMAGE_FILE_MACHINE_ARM64 => ("ARM64", "aarch64"),
            coff::IMAGE_FILE_MACHINE_ARM64EC => ("ARM64EC", "aarch64"),
            coff::IMAGE_FILE_MACHINE_ARM64X => ("ARM64X", "aarch64"),
            coff::IMAGE_FILE_MACHINE_R4000 => ("MIPS", "mipsel"),
            _ => ("<unknown arch>", "unknown"),
        }
    }

    /// What follows `COFF-` in LLVM's name of the format.
    pub(super) fn format_suffix(self) -> &'static str {
        self.names().0
    }

    /// LLVM's name of the architecture.
    pub fn arch(self) -> &'static str {
        self.names().1
    }

    /// Whether addresses have 64 bits.
    pub fn is_64(self) -> bool {
        coff::is_64_bit(self.0)
    }

    /// Whether it is ARM64 code that works with x86-64 code.
    pub fn is_arm64ec(self) -> bool {
        matches!(self.format_suffix(), "ARM64EC" | "ARM64X")
    }

    /// What an image with this in its header is, if it has ARM64EC code too.
    pub(super) fn hybrid(self) -> Self {
        Self(match self.0 {
            coff::IMAGE_FILE_MACHINE_AMD64 => coff::IMAGE_FILE_MACHINE_ARM64EC,
            coff::IMAGE_FILE_MACHINE_ARM64 => coff::IMAGE_FILE_MACHINE_ARM64X,
            other => other,
        })
    }

    /// The name of a relocation type, or `Unknown`.
    pub fn relocation_name(self, kind: u16) -> &'static str {
        let names = coff::relocation_types(self.0);
        names.and_then(|names| names.name(kind.into())).unwrap_or("Unknown")
    }
}
