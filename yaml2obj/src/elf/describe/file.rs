//! The headers of an ELF file, and checked access to what they point at.

use gimli::{Reader, RunTimeEndian};
use object::Endian;
use objlit_formats::elf::*;

use crate::dwarf::{Decoded, Input};
use crate::elf::FileHeader;
use crate::elf::headers::{SectionHeader, SegmentHeader, TableFields, Target};
use crate::{Error, Result};

/// In `e_phnum`: the count is in the first section's `sh_info`.
const PN_XNUM: u16 = 0xffff;

pub(super) struct File<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) header: FileHeader,
    pub(super) target: Target,
    pub(super) tables: TableFields,
    pub(super) sections: Vec<SectionHeader>,
    pub(super) segments: Vec<SegmentHeader>,
}

impl Target {
    pub(super) fn input(self, bytes: &[u8]) -> Input<'_> {
        let is_big = self.endian.is_big_endian();
        Input::new(bytes, if is_big { RunTimeEndian::Big } else { RunTimeEndian::Little })
    }

    pub(super) fn read_word(self, input: &mut Input<'_>) -> Decoded<u64> {
        Ok(input.read_address(self.word_size() as u8)?)
    }

    pub(super) fn read_signed_word(self, input: &mut Input<'_>) -> Decoded<i64> {
        Ok(if self.is_64 { input.read_i64()? } else { input.read_i32()?.into() })
    }
}

impl<'a> File<'a> {
    /// Reads the file header. The two tables of headers start out empty.
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self> {
        let too_short = || Error::invalid("the file is smaller than an ELF header");
        let &[.., class, data, _, os_abi, abi_version] =
            bytes.first_chunk::<9>().ok_or_else(too_short)?;
        if !matches!(class, ELFCLASS32 | ELFCLASS64) {
            return Err(Error::invalid("Invalid ELF class"));
        } else if !matches!(data, ELFDATA2LSB | ELFDATA2MSB) {
            return Err(Error::invalid("Invalid ELF data"));
        }
        let mut header = FileHeader { class, data, os_abi, abi_version, ..FileHeader::default() };
        let tables = read_header(bytes, &mut header).map_err(|_| too_short())?;
        let target = Target::of(&header);
        Ok(Self { bytes, header, target, tables, sections: Vec::new(), segments: Vec::new() })
    }

    pub(super) fn slice(&self, offset: u64, size: u64) -> Option<&'a [u8]> {
        self.bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(size).ok()?)
    }

    /// Reads `count` records of `size` bytes.
    fn table<T>(
        &self,
        offset: u64,
        (count, size): (u64, u64),
        read: fn(&mut Input<'_>, Target) -> Decoded<T>,
    ) -> Option<Vec<T>> {
        let mut input = self.target.input(self.slice(offset, count.checked_mul(size)?)?);
        (0..count).map(|_| read(&mut input, self.target).ok()).collect()
    }

    pub(super) fn read_sections(&self) -> Result<Vec<SectionHeader>> {
        let TableFields { e_shoff, e_shentsize, e_shnum, .. } = self.tables;
        let size = self.target.section_header_size();
        if e_shoff == 0 {
            return Ok(Vec::new());
        } else if u64::from(e_shentsize) != size {
            return Err(Error::invalid(format_args!(
                "invalid e_shentsize in ELF header: {e_shentsize}"
            )));
        }
        let read = |count| self.table(e_shoff, (count, size), read_section);
        let count = read(1).map(|first| if e_shnum == 0 { first[0].size } else { e_shnum.into() });
        count.and_then(read).ok_or_else(|| {
            Error::invalid(format_args!(
                "section header table goes past the end of the file: e_shoff = {e_shoff:#x}"
            ))
        })
    }

    pub(super) fn read_segments(&self) -> Result<Vec<SegmentHeader>> {
        let TableFields { e_phoff, e_phentsize, e_phnum, .. } = self.tables;
        let size = self.target.program_header_size();
        let count = match self.sections.first() {
            Some(first) if e_phnum == PN_XNUM => first.info.into(),
            _ => e_phnum.into(),
        };
        if count == 0 {
            return Ok(Vec::new());
        } else if u64::from(e_phentsize) != size {
            return Err(Error::invalid(format_args!("invalid e_phentsize: {e_phentsize}")));
        }
        self.table(e_phoff, (count, size), read_segment).ok_or_else(|| {
            Error::invalid(format_args!(
                "program headers are longer than binary of size {}: e_phoff = {e_phoff:#x}, \
                 e_phnum = {count}, e_phentsize = {e_phentsize}",
                self.bytes.len()
            ))
        })
    }

    /// The index of the section that holds the section names, or 0.
    pub(super) fn name_table(&self) -> u32 {
        match self.sections.first() {
            None => 0,
            Some(first) if self.tables.e_shstrndx == SHN_XINDEX => first.link,
            Some(_) => self.tables.e_shstrndx.into(),
        }
    }

    pub(super) fn section(&self, index: u32) -> Result<&SectionHeader> {
        (self.sections.get(index as usize))
            .ok_or_else(|| Error::invalid(format_args!("invalid section index: {index}")))
    }

    pub(super) fn content(&self, index: u32) -> Result<&'a [u8]> {
        let SectionHeader { offset, size, .. } = *self.section(index)?;
        self.slice(offset, size).ok_or_else(|| {
            Error::invalid(format_args!(
                "section [index {index}] has a sh_offset ({offset:#x}) + sh_size ({size:#x}) that \
                 is greater than the file size ({:#x})",
                self.bytes.len()
            ))
        })
    }

    /// The content of a section whose entries have `expected` bytes.
    pub(super) fn entries(&self, index: u32, expected: u64) -> Result<&'a [u8]> {
        let SectionHeader { size, entry_size, .. } = *self.section(index)?;
        let fault = if entry_size != expected {
            format!("invalid sh_entsize: expected {expected}, but got {entry_size}")
        } else if size % expected != 0 {
            format!(
                "an invalid sh_size ({size}) which is not a multiple of its sh_entsize ({entry_size})"
            )
        } else {
            return self.content(index);
        };
        Err(Error::invalid(format_args!("section [index {index}] has {fault}")))
    }

    /// The content of a string table, which ends with a zero.
    pub(super) fn strings(&self, index: u32) -> Result<&'a [u8]> {
        let kind = self.section(index)?.kind;
        if kind != SHT_STRTAB {
            return Err(Error::invalid(format_args!(
                "invalid sh_type for string table section [index {index}]: expected SHT_STRTAB, but got {}",
                self.type_name(kind)
            )));
        }
        let fault = match self.content(index)? {
            bytes @ [.., 0] => return Ok(bytes),
            [] => "empty",
            _ => "non-null terminated",
        };
        Err(Error::invalid(format_args!(
            "SHT_STRTAB string table section [index {index}] is {fault}"
        )))
    }

    pub(super) fn type_name(&self, kind: u32) -> &'static str {
        section_type_name(self.target.machine, kind).unwrap_or("Unknown")
    }
}

fn read_header(bytes: &[u8], header: &mut FileHeader) -> Decoded<TableFields> {
    let target = Target::of(header);
    let input = &mut target.input(bytes);
    input.skip(16)?;
    header.kind = input.read_u16()?;
    header.machine = Some(input.read_u16()?).filter(|&machine| machine != EM_NONE);
    input.skip(4)?;
    header.entry = target.read_word(input)?;
    let (e_phoff, e_shoff) = (target.read_word(input)?, target.read_word(input)?);
    header.flags = Some(input.read_u32()?).filter(|&flags| flags != 0);
    input.skip(2)?;
    Ok(TableFields {
        e_phoff,
        e_shoff,
        e_phentsize: input.read_u16()?,
        e_phnum: input.read_u16()?,
        e_shentsize: input.read_u16()?,
        e_shnum: input.read_u16()?,
        e_shstrndx: input.read_u16()?,
    })
}

fn read_section(input: &mut Input<'_>, target: Target) -> Decoded<SectionHeader> {
    Ok(SectionHeader {
        name: input.read_u32()?,
        kind: input.read_u32()?,
        flags: target.read_word(input)?,
        address: target.read_word(input)?,
        offset: target.read_word(input)?,
        size: target.read_word(input)?,
        link: input.read_u32()?,
        info: input.read_u32()?,
        align: target.read_word(input)?,
        entry_size: target.read_word(input)?,
    })
}

fn read_segment(input: &mut Input<'_>, target: Target) -> Decoded<SegmentHeader> {
    let kind = input.read_u32()?;
    let early_flags = if target.is_64 { input.read_u32()? } else { 0 };
    Ok(SegmentHeader {
        kind,
        offset: target.read_word(input)?,
        address: target.read_word(input)?,
        physical_address: target.read_word(input)?,
        file_size: target.read_word(input)?,
        memory_size: target.read_word(input)?,
        flags: if target.is_64 { early_flags } else { input.read_u32()? },
        align: target.read_word(input)?,
    })
}
