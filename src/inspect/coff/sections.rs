//! The names, contents and relocations of sections.

use object::pe;

use super::{Coff, Relocation, Section, past_end};
use crate::inspect::binary::{bytes_at, reading_ahead, until_nul};
use crate::inspect::{Error, Result};

const RELOCATION_SIZE: u64 = size_of::<pe::ImageRelocation>() as u64;

impl Section {
    /// Whether its characteristics include all of these.
    pub fn has(&self, flags: u32) -> bool {
        self.characteristics & flags == flags
    }
}

impl<'a> Coff<'a> {
    /// The section that a symbol means by `number`. Zero and negative numbers mean none.
    pub fn section(&self, number: i32) -> Result<Option<&Section>> {
        if number <= 0 {
            return Ok(None);
        }
        let section = self.sections.get(number as usize - 1);
        section.map(Some).ok_or_else(|| Error::new("section index out of bounds"))
    }

    /// A section's name, from the string table if it is long.
    pub fn section_name<'s>(&'s self, section: &'s Section) -> Result<&'s [u8]> {
        let header = pe::ImageSectionHeader { name: section.raw_name, ..Default::default() };
        match header.name_offset().map_err(|_| Error::new("invalid section name"))? {
            Some(offset) => self.string(offset),
            None => Ok(until_nul(&section.raw_name)),
        }
    }

    /// A section's size, without the padding that it has in an image.
    pub fn section_size(&self, section: &Section) -> u32 {
        match self.dos_header {
            Some(_) => section.virtual_size.min(section.size_of_raw_data),
            None => section.size_of_raw_data,
        }
    }

    /// A section's bytes. One that is not in the file has none.
    pub fn section_data(&self, section: &Section) -> Result<&'a [u8]> {
        match section.pointer_to_raw_data {
            0 => Ok(&[]),
            offset => bytes_at(self.data, offset.into(), self.section_size(section).into())
                .ok_or_else(|| past_end(format_args!("the section at offset {offset:#x}"))),
        }
    }

    /// The contents of each section with this name.
    pub fn sections_named(&self, name: &str) -> impl Iterator<Item = Result<&'a [u8]>> {
        let is_named = move |section: &&Section| self.section_name(section) == Ok(name.as_bytes());
        self.sections.iter().filter(is_named).map(|section| self.section_data(section))
    }

    /// A section's relocations. A table that is not in the file is taken as empty.
    pub fn relocations(&self, section: &Section) -> impl Iterator<Item = Relocation> + use<'_, 'a> {
        let table = self.data.get(section.pointer_to_relocations as usize..).unwrap_or_default();
        let (mut start, mut count) = (0, u64::from(section.number_of_relocations));
        if count == 0xffff && section.has(objlit_formats::coff::IMAGE_SCN_LNK_NRELOC_OVFL) {
            // The first entry holds the real count, which includes that entry.
            let total = self.encoding.read::<u32>(table).unwrap_or(0);
            (start, count) = (RELOCATION_SIZE, total.saturating_sub(1).into());
        }
        let table = bytes_at(table, start, count * RELOCATION_SIZE).unwrap_or_default();
        reading_ahead(self.encoding.records(table), |own: &Relocation| {
            self.long_name_start(own.symbol_index)
        })
    }

    /// The bytes of an image from a relative address on, or `None` if they were stripped.
    pub(super) fn bytes_from(&self, rva: u32, what: &str) -> Result<Option<&'a [u8]>> {
        let before = self.loaded.partition_point(|section| section.virtual_address <= rva);
        let section = (self.loaded[..before].last())
            .filter(|section| rva - section.virtual_address < section.virtual_size)
            .ok_or_else(|| Error::new(format_args!("RVA {rva:#x} for {what} not found")))?;
        let offset = rva - section.virtual_address;
        if offset >= section.size_of_raw_data {
            return Ok(None);
        }
        let start = section.pointer_to_raw_data as usize + offset as usize;
        self.data.get(start..).map(Some).ok_or_else(|| past_end(format_args!("the {what}")))
    }

    /// Like [`Coff::bytes_from`], for bytes that must be there.
    pub(super) fn required_from(&self, rva: u32, what: &str) -> Result<&'a [u8]> {
        self.bytes_from(rva, what)?.ok_or_else(|| {
            Error::new(format_args!("RVA {rva:#x} for {what} is in a stripped section"))
        })
    }

    /// Exactly `size` bytes of an image.
    pub(super) fn bytes_at_rva(&self, rva: u32, size: u64, what: &str) -> Result<&'a [u8]> {
        if size == 0 {
            return Ok(&[]);
        }
        let bytes = bytes_at(self.required_from(rva, what)?, 0, size);
        bytes.ok_or_else(|| past_end(format_args!("the {what}")))
    }
}
