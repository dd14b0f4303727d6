//! Program headers.

use super::constants::*;
use super::{Elf, Encoding, Fields, Record, Table};
use crate::inspect::binary::bytes_at;
use crate::inspect::{Error, Result};

/// An `e_phnum` which says that the number is in the first section header.
const PN_XNUM: u16 = 0xffff;

/// `Elf_Phdr`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Segment {
    /// Its place in the program header table.
    pub index: u32,
    /// `p_type`.
    pub kind: u32,
    /// `p_flags`.
    pub flags: u32,
    /// `p_offset`.
    pub offset: u64,
    /// `p_vaddr`.
    pub address: u64,
    /// `p_paddr`.
    pub physical_address: u64,
    /// `p_filesz`.
    pub file_size: u64,
    /// `p_memsz`.
    pub memory_size: u64,
    /// `p_align`.
    pub alignment: u64,
}

impl Record for Segment {
    fn size(encoding: Encoding) -> usize {
        if encoding.is_64 { 56 } else { 32 }
    }

    fn read(fields: &mut Fields<'_>, index: usize) -> Self {
        let kind = fields.u32();
        let early_flags = fields.encoding.is_64.then(|| fields.u32());
        Self {
            index: index as u32,
            kind,
            offset: fields.word(),
            address: fields.word(),
            physical_address: fields.word(),
            file_size: fields.word(),
            memory_size: fields.word(),
            flags: early_flags.unwrap_or_else(|| fields.u32()),
            alignment: fields.word(),
        }
    }
}

impl<'a> Elf<'a> {
    /// How many segments the headers declare.
    pub fn segment_count(&self) -> Result<u32> {
        Ok(match self.header.segment_count {
            PN_XNUM => self.sections()?.first().map_or(0, |first| first.info).max(PN_XNUM.into()),
            count => count.into(),
        })
    }

    /// Every segment.
    pub fn segments(&self) -> Result<Table<'a, Segment>> {
        let (offset, entry_size) = (self.header.segments_offset, self.header.segment_entry_size);
        let count = self.segment_count()?;
        if count != 0 && usize::from(entry_size) != Segment::size(self.encoding()) {
            return Err(Error::new(format_args!("invalid e_phentsize: {entry_size}")));
        }
        let bytes = bytes_at(self.data, offset, u64::from(count) * u64::from(entry_size));
        bytes.map(|bytes| self.encoding().table(bytes)).ok_or_else(|| {
            Error::new(format_args!(
                "program headers are longer than binary of size {}: e_phoff = {offset:#x}, \
                 e_phnum = {count}, e_phentsize = {entry_size}",
                self.size()
            ))
        })
    }

    /// The `PT_LOAD` segments, in the order of the file.
    pub fn loadable_segments(&self) -> Result<Vec<Segment>> {
        Ok(self.segments()?.iter().filter(|segment| segment.kind == PT_LOAD).collect())
    }

    /// Where in the file the byte at a virtual address is.
    pub fn offset_of_address(&self, address: u64) -> Result<u64> {
        AddressMap::new(self)?.offset(self, address)
    }
}

/// The loadable segments, in the order of their addresses.
pub(super) struct AddressMap {
    loadable: Vec<Segment>,
    /// Whether the file has them in that order, as it should.
    pub was_sorted: bool,
}

impl AddressMap {
    pub fn new(elf: &Elf<'_>) -> Result<Self> {
        let mut loadable = elf.loadable_segments()?;
        let was_sorted = loadable.is_sorted_by_key(|segment| segment.address);
        loadable.sort_by_key(|segment| segment.address);
        Ok(Self { loadable, was_sorted })
    }

    pub fn offset(&self, elf: &Elf<'_>, address: u64) -> Result<u64> {
        let loadable = &self.loadable;
        let below = &loadable[..loadable.partition_point(|segment| segment.address <= address)];
        let segment = (below.last())
            .filter(|segment| address - segment.address < segment.file_size)
            .ok_or_else(|| {
                Error::new(format_args!("virtual address is not in any segment: {address:#x}"))
            })?;
        let offset = segment.offset.wrapping_add(address - segment.address);
        if offset >= elf.size() {
            return Err(Error::new(format_args!(
                "can't map virtual address {address:#x} to the segment with index {}: the segment \
                 ends at {:#x}, which is greater than the file size ({:#x})",
                segment.index + 1,
                elf.encoding().wrap(segment.offset.wrapping_add(segment.file_size)),
                elf.size()
            )));
        }
        Ok(offset)
    }
}
