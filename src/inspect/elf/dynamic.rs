//! The dynamic table.

use super::constants::*;
use super::{Elf, Encoding, Fields, Record, Table};
use crate::inspect::binary::bytes_at;
use crate::inspect::{Error, Result};

/// `Elf_Dyn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DynamicEntry {
    /// `d_tag`.
    pub tag: u64,
    /// `d_val` or `d_ptr`.
    pub value: u64,
}

impl Record for DynamicEntry {
    fn size(encoding: Encoding) -> usize {
        2 * encoding.word_size()
    }

    fn read(fields: &mut Fields<'_>, _: usize) -> Self {
        Self { tag: fields.word(), value: fields.word() }
    }
}

impl<'a> Elf<'a> {
    /// Every entry of `PT_DYNAMIC`, or else of `SHT_DYNAMIC`, those after a `DT_NULL` included.
    pub fn dynamic_entries(&self) -> Result<Table<'a, DynamicEntry>> {
        let segment = self.segments()?.iter().find(|segment| segment.kind == PT_DYNAMIC);
        let bytes = segment.map(|segment| {
            bytes_at(self.data, segment.offset, segment.file_size)
                .ok_or_else(|| Error::new("dynamic section offset past file size: corrupted ELF"))
        });
        let mut entries = bytes.transpose()?.map(|bytes| self.encoding().table(bytes));
        if entries.is_none_or(|entries| entries.is_empty())
            && let Some(section) = self.sections_of_type(SHT_DYNAMIC).next()
        {
            entries = Some(self.section_table::<DynamicEntry>(section)?);
        }
        let Some(entries) = entries else { return Ok(Table::default()) };
        match entries.get(entries.len().wrapping_sub(1)) {
            None => Err(Error::new("invalid empty dynamic section")),
            Some(DynamicEntry { tag: DT_NULL, .. }) => Ok(entries),
            Some(_) => Err(Error::new("dynamic sections must be DT_NULL terminated")),
        }
    }

    /// The name of a dynamic tag without its `DT_`, or `<unknown:>0x..`.
    pub fn dynamic_tag_name(&self, tag: u64) -> std::borrow::Cow<'static, str> {
        match dynamic_tag_name(self.machine(), tag) {
            Some(name) => name.trim_start_matches("DT_").into(),
            None => format!("<unknown:>{tag:#x}").into(),
        }
    }
}
