//! Program headers, computed from the chunks that they cover.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Emitter;
use crate::Result;
use crate::elf::ProgramHeader;
use crate::elf::conventions::check_segment_work;
use crate::elf::headers::SegmentHeader;

/// What a segment needs to know of a section or a fill.
#[derive(Clone, Copy)]
pub(in crate::elf) struct Extent {
    pub(in crate::elf) offset: u64,
    pub(in crate::elf) size: u64,
    pub(in crate::elf) is_in_file: bool,
    pub(in crate::elf) align: u64,
}

/// The header of `segment`, which covers `extents`.
pub(in crate::elf) fn span_extents(segment: &ProgramHeader, extents: &[Extent]) -> SegmentHeader {
    let offset = segment.offset.or(extents.first().map(|first| first.offset)).unwrap_or(0);
    let file_end = extents.last().map_or(offset, |last| {
        last.offset.wrapping_add(if last.is_in_file { last.size } else { 0 })
    });
    let ends = extents.iter().map(|extent| extent.offset.wrapping_add(extent.size));
    let aligns = extents.iter().map(|extent| extent.align);
    SegmentHeader {
        kind: segment.kind,
        flags: segment.flags,
        offset,
        address: segment.address,
        physical_address: segment.physical_address.unwrap_or(segment.address),
        file_size: segment.file_size.unwrap_or(file_end.wrapping_sub(offset)),
        memory_size: segment.memory_size.unwrap_or_else(|| ends.fold(offset, u64::max) - offset),
        align: segment.align.unwrap_or_else(|| aligns.fold(1, u64::max)),
    }
}

/// For each of `count` chunks, whether a segment has bytes after it, so that it must have some too.
pub(in crate::elf) fn no_bits_in_file(
    count: usize,
    spans: &[Range<usize>],
    is_no_bits: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut in_file = vec![false; count];
    for span in spans {
        if let Some(last) = span.clone().rfind(|&position| !is_no_bits(position)) {
            in_file[span.start..last].fill(true);
        }
    }
    in_file
}

impl Emitter<'_, '_> {
    /// The positions in the plan that each segment covers.
    pub(super) fn segment_spans(&mut self) -> Result<Vec<Range<usize>>> {
        let segments = &self.object.segments;
        let names = self.plan.names.iter().take_while(|_| !segments.is_empty());
        let positions: FxHashMap<&str, usize> = names.map(|name| &**name).zip(0..).collect();
        let spans: Vec<_> = (segments.iter().enumerate())
            .map(|(index, segment)| self.span(index, segment, &positions).unwrap_or(0..0))
            .collect();
        check_segment_work(spans.iter().map(|span| span.len() as u64).sum())?;
        Ok(spans)
    }

    fn span(
        &mut self,
        index: usize,
        segment: &ProgramHeader,
        positions: &FxHashMap<&str, usize>,
    ) -> Option<Range<usize>> {
        let (first, last) = (segment.first.as_deref()?, segment.last.as_deref()?);
        let [start, end] = [("FirstSec", first), ("LastSec", last)].map(|(key, name)| {
            let position = positions.get(name).copied().filter(|_| !name.is_empty());
            if position.is_none() {
                self.error(format!(
                    "unknown section or fill referenced: '{name}' by the '{key}' key of the \
                     program header with index {index}"
                ));
            }
            position
        });
        if start? > end? {
            self.error(format!(
                "program header with index {index}: the section index of {first} is greater than \
                 the index of {last}"
            ));
            return None;
        }
        Some(start?..end? + 1)
    }

    pub(super) fn lay_out_segments(&mut self, spans: &[Range<usize>], extents: &[Option<Extent>]) {
        for (index, (segment, span)) in self.object.segments.iter().zip(spans).enumerate() {
            // In these two messages, LLVM counts from 1.
            let number = index + 1;
            let covered: Vec<_> = extents[span.clone()].iter().flatten().copied().collect();
            if !covered.is_sorted_by_key(|extent| extent.offset) {
                self.error(format!(
                    "sections in the program header with index {number} are not sorted by their \
                     file offset"
                ));
            }
            if let (Some(offset), Some(first)) = (segment.offset, covered.first())
                && offset > first.offset
            {
                self.layout.late_segments.push(index);
                self.error(format!(
                    "'Offset' for segment with index {number} must be less than or equal to the \
                     minimum file offset of all included sections ({:#x})",
                    first.offset
                ));
            }
            self.layout.segments.push(span_extents(segment, &covered));
        }
    }
}
