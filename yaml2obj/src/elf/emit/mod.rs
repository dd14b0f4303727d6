//! From a description to bytes: plan the chunks, write them in order, then fill in the headers.

mod block_map;
mod bodies;
mod file_header;
mod indices;
mod plan;
mod sections;
mod segments;
mod symbols;
mod versions;

use std::borrow::Cow;
use std::ops::Range;

use self::indices::Indices;
use self::plan::Plan;
pub(super) use self::segments::{Extent, no_bits_in_file, span_extents};
use self::symbols::Strings;
use super::headers::{SectionHeader, SegmentHeader, TableFields, Target};
use super::{Chunk, Fill, Object};
use crate::output::Output;
use crate::{Error, Result};

/// Where everything went.
#[derive(Default)]
pub(super) struct Layout {
    /// The header of each section, by index. Those that the table excludes come last.
    pub(super) sections: Vec<SectionHeader>,
    /// Where each section's bytes are, whatever its header says.
    pub(super) contents: Vec<Range<u64>>,
    pub(super) segments: Vec<SegmentHeader>,
    pub(super) tables: TableFields,
    /// Where each chunk of the description starts.
    pub(super) described_offsets: Vec<u64>,
    /// The chunks of the description whose `Offset` lies before the end of the one before.
    pub(super) backward: Vec<usize>,
    /// The segments whose `Offset` lies after that of their first chunk.
    pub(super) late_segments: Vec<usize>,
    /// What is wrong with the description. Like LLVM, the emitter goes on to find more.
    pub(super) errors: Vec<String>,
}

struct Emitter<'a, 'o> {
    object: &'a Object,
    target: Target,
    plan: &'a Plan<'a>,
    indices: Indices<'a>,
    strings: Strings<'a>,
    out: &'o mut Output,
    /// The address at which the last chunk ended.
    address: u64,
    layout: Layout,
}

fn unless_failed<T>(value: T, errors: Vec<String>) -> Result<T> {
    if errors.is_empty() { Ok(value) } else { Err(Error::Invalid(errors)) }
}

impl Object {
    pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
        let mut errors = self.lay_out(out)?.errors;
        if !errors.is_empty() {
            errors.extend(out.check().err().map(|error| error.to_string()));
        }
        unless_failed((), errors)?;
        self.patches.iter().try_for_each(|patch| patch.apply(0, out))
    }

    /// Writes the file but for its patches. It fails only if no layout can be made at all.
    pub(super) fn lay_out(&self, out: &mut Output) -> Result<Layout> {
        let plan = Plan::new(self)?;
        let indices = Indices::new(self, &plan)?;
        let target = Target::of(&self.header);
        out.endian = target.endian;
        let strings = Strings::new(self, &plan, &indices);
        let layout = Layout::default();
        Emitter { object: self, target, plan: &plan, indices, strings, out, address: 0, layout }
            .run()
    }
}

impl Emitter<'_, '_> {
    fn run(mut self) -> Result<Layout> {
        let spans = self.segment_spans()?;
        let chunks = &self.plan.chunks;
        let in_file =
            no_bits_in_file(chunks.len(), &spans, |position| chunks[position].is_no_bits());
        self.layout.sections = vec![SectionHeader::default(); self.indices.section_count];
        self.layout.contents = vec![0..0; self.indices.section_count];
        self.out.fill(0, self.target.file_header_size());
        let segments_size = self.object.segments.len() as u64 * self.target.program_header_size();
        let mut segments_at = self.out.position();
        if !self.plan.chunks.iter().any(|chunk| matches!(**chunk, Chunk::ProgramHeaderTable(_))) {
            self.out.fill(0, segments_size);
        }
        let mut sections_at = None;
        let mut extents = Vec::with_capacity(self.plan.chunks.len());
        for (position, chunk) in chunks.iter().enumerate() {
            let extent = match &**chunk {
                Chunk::Section(section) => Some(self.section(position, section, in_file[position])),
                Chunk::Fill(fill) => Some(self.fill(fill)),
                Chunk::SectionHeaderTable(table) => {
                    let size = self.indices.header_count as u64 * self.target.section_header_size();
                    sections_at = (size > 0).then(|| self.reserve_table(table.offset, size));
                    None
                }
                Chunk::ProgramHeaderTable(table) => {
                    segments_at = self.reserve_table(table.offset, segments_size);
                    None
                }
            };
            if let Cow::Borrowed(_) = chunk {
                self.layout.described_offsets.push(extent.map_or(0, |extent| extent.offset));
            }
            extents.push(extent);
        }
        self.lay_out_segments(&spans, &extents);
        self.write_headers(segments_at, sections_at);
        Ok(self.layout)
    }

    fn fill(&mut self, fill: &Fill) -> Extent {
        let offset = self.seek(fill.offset, 1);
        self.out.repeat(fill.pattern.as_deref().unwrap_or_default(), fill.size);
        self.address = self.address.wrapping_add(fill.size);
        Extent { offset, size: fill.size, is_in_file: true, align: 1 }
    }

    fn reserve_table(&mut self, offset: Option<u64>, size: u64) -> u64 {
        let offset = self.seek(offset, self.target.word_size());
        self.out.fill(0, size);
        self.address = self.address.wrapping_add(size);
        offset
    }

    /// Pads up to where the next chunk starts: at `offset`, or else at a multiple of `align`.
    fn seek(&mut self, offset: Option<u64>, align: u64) -> u64 {
        match offset {
            Some(offset) if offset >= self.out.position() => self.out.pad_to(offset),
            Some(offset) => {
                self.error(format!("the 'Offset' value ({offset:#x}) goes backward"));
                self.layout.backward.push(self.layout.described_offsets.len());
            }
            None => self.out.align(align),
        }
        self.out.position()
    }

    #[cold]
    fn error(&mut self, message: String) {
        self.layout.errors.push(message);
    }
}
