//! Section headers and contents.

use std::fmt::{self, Display};

use super::constants::*;
use super::{Elf, Encoding, Fields, Header, Record, Table};
use crate::inspect::binary::bytes_at;
use crate::inspect::{Error, Result};

/// `Elf_Shdr`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// Its place in the section header table.
    pub index: u32,
    /// `sh_name`; see [`Elf::section_name`].
    pub name: u32,
    /// `sh_type`.
    pub kind: u32,
    /// `sh_flags`.
    pub flags: u64,
    /// `sh_addr`.
    pub address: u64,
    /// `sh_offset`.
    pub offset: u64,
    /// `sh_size`.
    pub size: u64,
    /// `sh_link`.
    pub link: u32,
    /// `sh_info`.
    pub info: u32,
    /// `sh_addralign`.
    pub alignment: u64,
    /// `sh_entsize`.
    pub entry_size: u64,
}

impl Record for Section {
    fn size(encoding: Encoding) -> usize {
        if encoding.is_64 { 64 } else { 40 }
    }

    fn read(fields: &mut Fields<'_>, index: usize) -> Self {
        Self {
            index: index as u32,
            name: fields.u32(),
            kind: fields.u32(),
            flags: fields.word(),
            address: fields.word(),
            offset: fields.word(),
            size: fields.word(),
            link: fields.u32(),
            info: fields.u32(),
            alignment: fields.word(),
            entry_size: fields.word(),
        }
    }
}

pub(super) fn read_headers(data: &[u8], header: &Header) -> Result<Vec<Section>> {
    let (offset, entry_size) = (header.sections_offset, Section::size(header.encoding) as u64);
    if offset == 0 {
        return Ok(Vec::new());
    }
    if u64::from(header.section_entry_size) != entry_size {
        let size = header.section_entry_size;
        return Err(Error::new(format_args!("invalid e_shentsize in ELF header: {size}")));
    }
    let first = bytes_at(data, offset, entry_size).ok_or_else(|| {
        Error::new(format_args!(
            "section header table goes past the end of the file: e_shoff = {offset:#x}"
        ))
    })?;
    let count = match header.section_count {
        0 => Section::read(&mut header.encoding.fields(first), 0).size,
        count => count.into(),
    };
    let invalid_count =
        || format!("number of sections specified in the NULL section's sh_size field ({count})");
    let size = (count.checked_mul(entry_size))
        .ok_or_else(|| Error::new(format_args!("invalid {}", invalid_count())))?;
    if offset.checked_add(size).is_none() {
        return Err(Error::new(format_args!(
            "invalid section header table offset (e_shoff = {offset:#x}) or invalid number of \
             sections specified in the first section header's sh_size field ({count:#x})"
        )));
    }
    let bytes = bytes_at(data, offset, size)
        .ok_or_else(|| Error::new("section table goes past the end of file"))?;
    Ok(header.encoding.table(bytes).iter().collect())
}

impl<'a> Elf<'a> {
    /// Every section, the null one included.
    pub fn sections(&self) -> Result<&[Section]> {
        self.sections.as_deref().map_err(Error::clone)
    }

    /// The section at `index`.
    pub fn section(&self, index: u32) -> Result<&Section> {
        (self.sections()?.get(index as usize))
            .ok_or_else(|| Error::new(format_args!("invalid section index: {index}")))
    }

    /// The sections of one type. There are none if the section headers are damaged.
    pub fn sections_of_type(&self, kind: u32) -> impl Iterator<Item = &Section> {
        self.sections.iter().flatten().filter(move |section| section.kind == kind)
    }

    /// The contents of a section, which are empty for `SHT_NOBITS`.
    pub fn section_data(&self, section: &Section) -> Result<&'a [u8]> {
        if section.kind == SHT_NOBITS { Ok(&[]) } else { self.section_bytes(section) }
    }

    /// The bytes that a section's offset and size select, whatever its type.
    pub fn section_bytes(&self, section: &Section) -> Result<&'a [u8]> {
        let Section { index, offset, size, .. } = *section;
        bytes_at(self.data, offset, size).ok_or_else(|| {
            Error::new(format_args!(
                "section [index {index}] has a sh_offset ({offset:#x}) + sh_size ({size:#x}) \
                 that {}",
                self.overrun(offset, size)
            ))
        })
    }

    /// The contents of a section whose `sh_entsize` must be the size of a `T`.
    pub fn section_table<T: Record>(&self, section: &Section) -> Result<Table<'a, T>> {
        let Section { index, size, entry_size, .. } = *section;
        let expected = T::size(self.encoding()) as u64;
        if entry_size != expected {
            return Err(Error::new(format_args!(
                "section [index {index}] has invalid sh_entsize: expected {expected}, but got \
                 {entry_size}"
            )));
        }
        if size % expected != 0 {
            return Err(Error::new(format_args!(
                "section [index {index}] has an invalid sh_size ({size}) which is not a multiple \
                 of its sh_entsize ({entry_size})"
            )));
        }
        Ok(self.encoding().table(self.section_bytes(section)?))
    }

    /// One entry of [`Elf::section_table`].
    pub fn section_entry<T: Record>(&self, section: &Section, index: u32) -> Result<T> {
        self.section_table(section)?.get(index as usize).ok_or_else(|| {
            Error::new(format_args!(
                "can't read an entry at {:#x}: it goes past the end of the section ({:#x})",
                u64::from(index) * section.entry_size,
                section.size
            ))
        })
    }

    /// The name of a section's type, such as `SHT_RELA`, or `Unknown`.
    pub fn section_type_name(&self, section: &Section) -> &'static str {
        section_type_name(self.machine(), section.kind).unwrap_or("Unknown")
    }

    /// How a message names a section: `SHT_RELA section with index 3`.
    pub fn describe(&self, section: &Section) -> impl Display {
        fmt::from_fn(|f| {
            write!(f, "{} section with index {}", self.section_type_name(section), section.index)
        })
    }

    /// Why a range is not inside the file.
    fn overrun(&self, offset: u64, size: u64) -> String {
        match offset.checked_add(size).filter(|&end| self.encoding().wrap(end) == end) {
            Some(_) => format!("is greater than the file size ({:#x})", self.size()),
            None => "cannot be represented".into(),
        }
    }
}
