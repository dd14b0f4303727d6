//! COFF's and PE's constants.

mod headers;
mod relocations;
mod section_name;
mod symbols;

pub use headers::*;
pub use relocations::*;
pub use section_name::long_section_name;
pub use symbols::*;

/// Whether `machine` is ARM64 or one of its hybrids with x86-64.
pub fn is_arm64(machine: u16) -> bool {
    matches!(
        machine,
        IMAGE_FILE_MACHINE_ARM64 | IMAGE_FILE_MACHINE_ARM64EC | IMAGE_FILE_MACHINE_ARM64X
    )
}

/// Whether LLVM takes `machine` to have 64-bit addresses.
pub fn is_64_bit(machine: u16) -> bool {
    machine == IMAGE_FILE_MACHINE_AMD64 || is_arm64(machine)
}
