//! A description that rebuilds every byte.
//!
//! It starts as all structure, laid out as the file is. Then it is built and compared, and what
//! differs is spelt out: first as a list of strings or as bytes, then in header overrides, and as a
//! last resort in patches.

mod mend;
mod pieces;
mod roles;

use std::ops::Range;

use objlit_formats::elf::*;

use self::pieces::{Piece, What};
use self::roles::Roles;
use super::Describer;
use super::file::File;
use crate::Result;
use crate::elf::conventions::*;
use crate::elf::emit::{Extent, no_bits_in_file, span_extents};
use crate::elf::headers::{SectionHeader, SegmentHeader};
use crate::elf::*;
use crate::string_table::is_merge_order;

pub(super) fn describe(bytes: &[u8]) -> Result<Object> {
    let mut file = File::new(bytes)?;
    let has_headers = pieces::read_tables(&mut file);
    let pieces = pieces::cut(&file, has_headers);
    let mut owns_bytes = vec![false; file.sections.len()];
    for piece in &pieces {
        if let What::Section(index) = piece.what {
            owns_bytes[index as usize] = piece.is_in_place;
        }
    }
    let mut describer = Describer::new(&file, true);
    let roles = describer.assign_roles(&owns_bytes, has_headers);
    let mut sections = (0..file.sections.len() as u32)
        .map(|index| describer.exact_section(index, owns_bytes[index as usize], &roles))
        .collect::<Result<Vec<_>>>()?;
    let mut object = Object {
        header: FileHeader { section_name_table: roles.name_table.clone(), ..file.header.clone() },
        dwarf: describer.take_dwarf(&mut sections),
        symbols: describer.take_symbols(roles.symtab),
        dynamic_symbols: describer.take_symbols(roles.dynsym),
        ..Object::default()
    };
    describer.names.spend(0)?;
    let table = header_table(&sections, &pieces, &roles, has_headers);
    object.chunks = pieces::chunks(&file, &pieces, sections, table);
    describe_segments(&file, &pieces, &mut object)?;
    let origins = leave_out_the_usual(&file, &pieces, &roles, &mut object);
    mend::mend(&mut object, &file, &origins, &roles, has_headers)?;
    Ok(object)
}

impl Describer<'_> {
    fn exact_section(&mut self, index: u32, owns_bytes: bool, roles: &Roles) -> Result<Section> {
        let header = self.file.sections[index as usize];
        let mut section = match header.kind {
            SHT_NOBITS if index != 0 => self.section(index)?,
            _ if roles.is_generated(index) => self.empty_section(index)?,
            _ if owns_bytes && index != 0 => self.section(index)?,
            _ => self.empty_section(index)?,
        };
        if index == 0 {
            (section.kind, section.body) = (SHT_NULL, Body::default());
            section.size = super::non_zero(header.size);
        } else if !owns_bytes && header.kind != SHT_NOBITS {
            section.make_raw(&[]);
        }
        // A table that is not sorted as the emitter's are would only cost a round of mending.
        let is_listed = match roles.holds_strings(index) {
            true => !is_merge_order(self.file.content(index)?),
            false => header.kind == SHT_STRTAB && owns_bytes && section.content.is_some(),
        };
        if is_listed {
            mend::list_strings(&mut section, self.file.content(index)?);
        }
        Ok(section)
    }
}

fn header_table(
    sections: &[Section],
    pieces: &[Piece],
    roles: &Roles,
    has_headers: bool,
) -> SectionHeaderTable {
    if !has_headers {
        return SectionHeaderTable { no_headers: Some(true), ..Default::default() };
    }
    let named = |name: &str| SectionName { name: name.to_owned() };
    let is_in_order = pieces.iter().filter_map(Piece::section).is_sorted();
    SectionHeaderTable {
        sections: (!is_in_order || roles.strtab.is_none())
            .then(|| sections[1..].iter().map(|section| named(&section.name)).collect()),
        excluded: roles.strtab.is_none().then(|| vec![named(STRTAB)]),
        ..Default::default()
    }
}

/// Describes each segment by the chunks that it covers, and by whatever they do not imply.
fn describe_segments(file: &File<'_>, pieces: &[Piece], object: &mut Object) -> Result<()> {
    let spans = segment_spans(file, pieces)?;
    let chunks = &mut object.chunks;
    let in_file = no_bits_in_file(pieces.len(), &spans, |position| chunks[position].is_no_bits());
    for (chunk, is_in_file) in chunks.iter_mut().zip(in_file) {
        if is_in_file
            && chunk.is_no_bits()
            && let Chunk::Section(section) = chunk
        {
            section.overrides.size = section.size.take();
        }
    }
    for ((segment, span), index) in file.segments.iter().zip(spans).zip(0..) {
        let covered = span.clone().filter(|&position| !pieces[position].is_table());
        let extents: Vec<_> =
            covered.map(|position| pieces[position].extent(&chunks[position])).collect();
        let mut name = |position: usize, part| match &mut chunks[position] {
            Chunk::Fill(fill) if fill.name.is_empty() => {
                fill.name = format!("segment {index}{part}");
                fill.name.clone()
            }
            chunk => chunk.name().to_owned(),
        };
        let first = span.clone().next().map(|position| name(position, ""));
        let last = span.clone().next_back().map(|position| name(position, " end"));
        object.segments.push(complete(
            ProgramHeader { first, last, ..segment.outline() },
            segment,
            &extents,
        ));
    }
    Ok(())
}

fn segment_spans(file: &File<'_>, pieces: &[Piece]) -> Result<Vec<Range<usize>>> {
    let (mut spans, mut work) = (Vec::new(), 0);
    for segment in &file.segments {
        let start = pieces.partition_point(|piece| piece.offset < segment.offset);
        let end = pieces.partition_point(|piece| piece.offset <= segment.file_end());
        work += (end - start) as u64;
        check_segment_work(work)?;
        let span = segment.span(start..end, |position| pieces[position].header(file));
        let is_sound = |piece: &Piece| piece.is_in_place || piece.header(file).kind == SHT_NOBITS;
        spans.push(if pieces[span.clone()].iter().all(is_sound) { span } else { 0..0 });
    }
    Ok(spans)
}

fn complete(
    mut described: ProgramHeader,
    segment: &SegmentHeader,
    extents: &[Extent],
) -> ProgramHeader {
    let unless = |implied, value| (implied != value).then_some(value);
    described.offset = unless(span_extents(&described, extents).offset, segment.offset);
    let implied = span_extents(&described, extents);
    ProgramHeader {
        file_size: unless(implied.file_size, segment.file_size),
        memory_size: unless(implied.memory_size, segment.memory_size),
        align: unless(implied.align, segment.align),
        ..described
    }
}

/// Drops the chunks that the emitter adds by itself, and silences a `.strtab` that it would add.
/// Returns the index of the section that each remaining chunk describes.
fn leave_out_the_usual(
    file: &File<'_>,
    pieces: &[Piece],
    roles: &Roles,
    object: &mut Object,
) -> Vec<Option<u32>> {
    let mut chunks: Vec<_> = object.chunks.drain(..).zip(pieces).collect();
    let has_odd_null = file.sections.first().is_some_and(|null| *null != SectionHeader::default())
        || file.sections.iter().skip(1).any(|header| header.kind == SHT_NULL);
    chunks.retain(|(_, piece)| match piece.what {
        What::Section(0) => has_odd_null,
        What::ProgramHeaders => {
            piece.offset != file.target.file_header_size() || pieces[1].what != piece.what
        }
        _ => true,
    });
    chunks.pop_if(|(chunk, _)| *chunk == Chunk::SectionHeaderTable(Default::default()));
    let (chunks, origins) =
        chunks.into_iter().map(|(chunk, piece)| (chunk, piece.section())).unzip();
    object.chunks = chunks;
    if roles.strtab.is_none() {
        object.chunks.push(Section { size: Some(0), ..Section::new(STRTAB, SHT_STRTAB) }.into());
    }
    origins
}
