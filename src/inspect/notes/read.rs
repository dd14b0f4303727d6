//! Reading the notes of a section or segment.

use super::Note;
use crate::inspect::binary::bytes_at;
use crate::inspect::elf::Elf;
use crate::inspect::elf::constants::ET_CORE;
use crate::inspect::{Error, Result};

const HEADER_SIZE: u64 = 12;

/// An iterator over notes. It ends after an error.
#[derive(Clone, Debug)]
pub struct Notes<'a> {
    rest: &'a [u8],
    alignment: u64,
    /// What all the notes of the file have in common.
    template: Note<'a>,
}

impl<'a> Elf<'a> {
    /// The notes in an `SHT_NOTE` section or a `PT_NOTE` segment, given those of its fields.
    pub fn notes(&self, offset: u64, size: u64, alignment: u64) -> Result<Notes<'a>> {
        let rest = bytes_at(self.data(), offset, size).ok_or_else(|| {
            Error::new(format_args!("invalid offset ({offset:#x}) or size ({size:#x})"))
        })?;
        // Linux gives the notes of a core dump an alignment of 0.
        if !matches!(alignment, 0 | 1 | 4 | 8) {
            return Err(Error::new(format_args!("alignment ({alignment}) is not 4 or 8")));
        }
        let template = Note {
            encoding: self.encoding(),
            machine: self.machine(),
            in_core_file: self.header().kind == ET_CORE,
            ..Note::default()
        };
        Ok(Notes { rest, alignment: alignment.max(4), template })
    }
}

impl<'a> Notes<'a> {
    /// The last descriptor needs no padding after it.
    fn split_first(&mut self, bytes: &'a [u8]) -> Option<Note<'a>> {
        let mut header = self.template.encoding.fields(bytes_at(bytes, 0, HEADER_SIZE)?);
        let (owner_size, size, kind) =
            (u64::from(header.u32()), u64::from(header.u32()), header.u32());
        let name = bytes_at(bytes, HEADER_SIZE, owner_size)?;
        let start = (HEADER_SIZE + owner_size).next_multiple_of(self.alignment);
        let descriptor = bytes_at(bytes, start, size)?;
        let end = (start + size).next_multiple_of(self.alignment);
        self.rest = bytes.get(end as usize..).unwrap_or_default();
        let padded_owner = &name[..name.len().saturating_sub(1)];
        let owner = &name[..name.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        Some(Note { owner, padded_owner, kind, descriptor, ..self.template })
    }
}

impl<'a> Iterator for Notes<'a> {
    type Item = Result<Note<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = std::mem::take(&mut self.rest);
        (!bytes.is_empty()).then(|| {
            self.split_first(bytes).ok_or_else(|| Error::new("ELF note overflows container"))
        })
    }
}
