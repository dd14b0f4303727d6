//! An object file of any format.

use super::Format;
use crate::inspect::coff::{Coff, ImportFile};
use crate::inspect::elf::Elf;
use crate::inspect::macho::MachO;
use crate::inspect::{Error, Result};

/// An object file, program or library for one architecture.
///
/// ```
/// use objlit::inspect::binary::Object;
///
/// let mut bytes = [0; 20];
/// bytes[..2].copy_from_slice(&0x8664_u16.to_le_bytes());
/// assert_eq!(Object::parse(&bytes)?.format_name(), "COFF-x86-64");
/// # Ok::<(), objlit::inspect::Error>(())
/// ```
#[derive(Debug)]
pub enum Object<'a> {
    /// An ELF file.
    Elf(Elf<'a>),
    /// A COFF object or a PE image.
    Coff(Coff<'a>),
    /// A member of an import library.
    CoffImport(ImportFile<'a>),
    /// A Mach-O file.
    MachO(MachO<'a>),
}

impl<'a> Object<'a> {
    /// Detects the format, and reads the headers.
    pub fn parse(data: &'a [u8]) -> Result<Self> {
        match Format::detect(data) {
            Some(Format::Elf) => {
                let elf = Elf::parse(data)?;
                elf.sections()?;
                Ok(Self::Elf(elf))
            }
            Some(Format::Coff) => Coff::parse(data).map(Self::Coff),
            Some(Format::CoffImport) => ImportFile::parse(data).map(Self::CoffImport),
            Some(Format::MachO) => MachO::parse(data).map(Self::MachO),
            _ => Err(Error::new(Format::UNRECOGNIZED)),
        }
    }

    /// LLVM's name of the format, such as `elf64-x86-64`.
    pub fn format_name(&self) -> String {
        match self {
            Self::Elf(elf) => elf.format_name().into(),
            Self::Coff(coff) => coff.format_name(),
            Self::CoffImport(file) => file.format_name(),
            Self::MachO(file) => file.format_name().into(),
        }
    }

    /// Whether addresses have 64 bits.
    pub fn is_64(&self) -> bool {
        match self {
            Self::Elf(elf) => elf.encoding().is_64,
            Self::Coff(coff) => coff.machine().is_64(),
            Self::CoffImport(file) => file.machine.is_64(),
            Self::MachO(file) => file.is_64(),
        }
    }
}
