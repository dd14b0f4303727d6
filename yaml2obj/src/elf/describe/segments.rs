//! Which chunks a segment covers.

use std::ops::Range;

use objlit_formats::elf::{SHT_NOBITS, SHT_NULL};

use crate::elf::ProgramHeader;
use crate::elf::headers::{SectionHeader, SegmentHeader};

impl SegmentHeader {
    /// The keys that a description always has.
    pub(super) fn outline(&self) -> ProgramHeader {
        ProgramHeader {
            kind: self.kind,
            flags: self.flags,
            address: self.address,
            physical_address: Some(self.physical_address)
                .filter(|&address| address != self.address),
            ..ProgramHeader::default()
        }
    }

    pub(super) fn file_end(&self) -> u64 {
        self.offset.saturating_add(self.file_size)
    }

    /// Those of `candidates` from the first to the last that is in this segment.
    pub(super) fn span(
        &self,
        candidates: Range<usize>,
        header: impl Fn(usize) -> SectionHeader,
    ) -> Range<usize> {
        let mut inside = candidates.filter(|&position| self.holds(&header(position)));
        inside.next().map_or(0..0, |first| first..inside.next_back().unwrap_or(first) + 1)
    }

    fn holds(&self, section: &SectionHeader) -> bool {
        let is_in_file = section.offset >= self.offset
            && section.offset.saturating_add(section.size) <= self.file_end();
        let is_in_memory = (self.address..=self.address.saturating_add(self.memory_size))
            .contains(&section.address);
        // An empty section at an edge may as well belong to the segment next to this one.
        let is_on_edge =
            section.size == 0 && [self.offset, self.file_end()].contains(&section.offset);
        match section.kind {
            SHT_NULL => false,
            _ if is_in_file => is_in_memory || !is_on_edge,
            kind => kind == SHT_NOBITS && is_in_memory,
        }
    }
}
