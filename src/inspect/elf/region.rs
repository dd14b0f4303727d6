//! A table that is located by an offset, a size and an entry size, any of which may be wrong.

use std::fmt::Write;

use super::{Elf, Record, Table};
use crate::inspect::binary::bytes_at;
use crate::inspect::{Error, Result};

/// Where a table is said to be.
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// Its place in the file, if its address could be mapped.
    pub offset: Option<u64>,
    /// Its size in bytes.
    pub size: u64,
    /// The size of an entry.
    pub entry_size: u64,
    /// The section that it comes from, as messages name it.
    pub(super) section: Option<String>,
    /// The dynamic tag or header that gives the size, for messages.
    pub(super) size_source: Option<String>,
    /// The same for the entry size, unless the file has no say in that.
    pub(super) entry_size_source: Option<String>,
}

impl Region {
    /// A range that must be inside the file.
    pub(super) fn checked(elf: &Elf<'_>, offset: u64, size: u64, entry_size: u64) -> Result<Self> {
        if bytes_at(elf.data, offset, size).is_none() {
            return Err(Error::new(format_args!(
                "offset ({offset:#x}) + size ({size:#x}) is greater than the file size ({:#x})",
                elf.size()
            )));
        }
        Ok(Self { offset: Some(offset), size, entry_size, ..Self::default() })
    }

    /// The entries. There are none if the region has no place.
    pub fn table<'a, T: Record>(&self, elf: &Elf<'a>) -> Result<Table<'a, T>> {
        let Self { offset: Some(offset), size, entry_size, .. } = *self else {
            return Ok(Table::default());
        };
        let size_source = self.size_source.as_deref().unwrap_or("size");
        let bytes = bytes_at(elf.data, offset, size).ok_or_else(|| {
            Error::new(format_args!(
                "unable to read data at {offset:#x} of size {size:#x} ({size_source}): it goes \
                 past the end of the file of size {:#x}",
                elf.size()
            ))
        })?;
        if entry_size == T::size(elf.encoding()) as u64 && size % entry_size == 0 {
            return Ok(elf.encoding().table(bytes));
        }
        let mut message =
            self.section.as_ref().map(|name| format!("{name} has ")).unwrap_or_default();
        let _ = write!(message, "invalid {size_source} ({size:#x})");
        if let Some(source) = &self.entry_size_source {
            let _ = write!(message, " or {source} ({entry_size:#x})");
        }
        Err(Error::new(message))
    }
}
