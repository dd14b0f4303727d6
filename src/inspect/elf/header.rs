//! The file header.

use super::Encoding;
use super::constants::*;
use crate::inspect::{Error, Result};

const CLASS: usize = 4;
const DATA: usize = 5;

/// `Elf_Ehdr`, as the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// `e_ident`.
    pub ident: [u8; 16],
    /// `e_ident[EI_CLASS]` and `e_ident[EI_DATA]`.
    pub encoding: Encoding,
    /// `e_ident[EI_OSABI]`.
    pub os_abi: u8,
    /// `e_ident[EI_ABIVERSION]`.
    pub abi_version: u8,
    /// `e_type`.
    pub kind: u16,
    /// `e_machine`.
    pub machine: u16,
    /// `e_version`.
    pub version: u32,
    /// `e_entry`.
    pub entry: u64,
    /// `e_phoff`.
    pub segments_offset: u64,
    /// `e_shoff`.
    pub sections_offset: u64,
    /// `e_flags`.
    pub flags: u32,
    /// `e_ehsize`.
    pub size: u16,
    /// `e_phentsize`.
    pub segment_entry_size: u16,
    /// `e_phnum`.
    pub segment_count: u16,
    /// `e_shentsize`.
    pub section_entry_size: u16,
    /// `e_shnum`.
    pub section_count: u16,
    /// `e_shstrndx`.
    pub section_names_index: u16,
}

impl Header {
    pub(super) fn parse(data: &[u8]) -> Result<Self> {
        let (&ident, rest) = (data.split_first_chunk::<16>())
            .filter(|(ident, _)| ident.starts_with(b"\x7fELF"))
            .ok_or_else(|| Error::new("The file was not recognized as a valid object file"))?;
        if !matches!(ident[CLASS], ELFCLASS32 | ELFCLASS64) {
            return Err(Error::new("Invalid ELF class"));
        }
        if !matches!(ident[DATA], ELFDATA2LSB | ELFDATA2MSB) {
            return Err(Error::new("Invalid ELF data"));
        }
        let encoding = Encoding {
            is_64: ident[CLASS] == ELFCLASS64,
            is_big_endian: ident[DATA] == ELFDATA2MSB,
        };
        let size = if encoding.is_64 { 64 } else { 52 };
        if data.len() < size {
            return Err(Error::new(format_args!(
                "invalid buffer: the size ({}) is smaller than an ELF header ({size})",
                data.len()
            )));
        }
        let mut fields = encoding.fields(rest);
        Ok(Self {
            ident,
            encoding,
            os_abi: ident[7],
            abi_version: ident[8],
            kind: fields.u16(),
            machine: fields.u16(),
            version: fields.u32(),
            entry: fields.word(),
            segments_offset: fields.word(),
            sections_offset: fields.word(),
            flags: fields.u32(),
            size: fields.u16(),
            segment_entry_size: fields.u16(),
            segment_count: fields.u16(),
            section_entry_size: fields.u16(),
            section_count: fields.u16(),
            section_names_index: fields.u16(),
        })
    }
}
