//! The file, cut into stretches that follow one another.

use std::ops::Range;

use objlit_formats::elf::*;

use crate::elf::conventions::aligned;
use crate::elf::describe::file::File;
use crate::elf::emit::Extent;
use crate::elf::headers::SectionHeader;
use crate::elf::{Chunk, Fill, ProgramHeaderTable, Section, SectionHeaderTable};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum What {
    ProgramHeaders,
    SectionHeaders,
    Section(u32),
    Fill,
}

/// What becomes one chunk.
pub(super) struct Piece {
    pub(super) what: What,
    pub(super) offset: u64,
    size: u64,
    /// False for a section that overlaps something or is outside the file. It is then empty, and
    /// only its header says where it is.
    pub(super) is_in_place: bool,
}

impl Piece {
    fn new(what: What, range: Range<u64>) -> Self {
        Self { what, offset: range.start, size: range.end - range.start, is_in_place: true }
    }

    pub(super) fn section(&self) -> Option<u32> {
        if let What::Section(index) = self.what { Some(index) } else { None }
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.what, What::ProgramHeaders | What::SectionHeaders)
    }

    /// What the emitter will tell a segment of this piece, which `chunk` describes.
    pub(super) fn extent(&self, chunk: &Chunk) -> Extent {
        let section = chunk.as_section();
        let memory =
            section.filter(|_| chunk.is_no_bits()).map(|section| section.size.unwrap_or(0));
        let align = section.map_or(1, |section| section.header.align);
        Extent {
            offset: self.offset,
            size: memory.unwrap_or(self.size),
            is_in_file: memory.is_none(),
            align,
        }
    }

    /// The header of a section, or the like of one. Tables are of no type, and so in no segment.
    pub(super) fn header(&self, file: &File<'_>) -> SectionHeader {
        let Self { offset, size, .. } = *self;
        match self.what {
            What::Section(index @ 1..) => file.sections[index as usize],
            What::Fill => {
                SectionHeader { kind: SHT_PROGBITS, offset, size, align: 1, ..Default::default() }
            }
            _ => SectionHeader::default(),
        }
    }
}

fn overlap(left: &Range<u64>, right: &Range<u64>) -> bool {
    left.start < right.end && right.start < left.end
}

/// Where the program headers and the section headers are.
fn table_ranges(file: &File<'_>) -> [Range<u64>; 2] {
    [
        (file.tables.e_phoff, file.segments.len() as u64 * file.target.program_header_size()),
        (file.tables.e_shoff, file.sections.len() as u64 * file.target.section_header_size()),
    ]
    .map(|(offset, size)| if size == 0 { 0..0 } else { offset..offset + size })
}

/// Reads the tables that can be rebuilt where they are; any other stays mere bytes.
///
/// Tells whether there are section headers. If not, note segments are taken for sections.
pub(super) fn read_tables(file: &mut File<'_>) -> bool {
    file.sections = file.read_sections().unwrap_or_default();
    file.segments = file.read_segments().unwrap_or_default();
    let ([segments, sections], header) = (table_ranges(file), 0..file.target.file_header_size());
    if overlap(&segments, &header) {
        file.segments.clear();
    }
    if !sections.is_empty() && !overlap(&sections, &header) && !overlap(&sections, &segments) {
        return true;
    }
    let notes = file.segments.iter().filter(|segment| segment.kind == PT_NOTE).map(|segment| {
        SectionHeader {
            kind: SHT_NOTE,
            offset: segment.offset,
            size: segment.file_size,
            align: if segment.align == 8 { 8 } else { 4 },
            ..SectionHeader::default()
        }
    });
    file.sections = [SectionHeader::default()].into_iter().chain(notes).collect();
    false
}

/// The pieces after the file header. A stretch of zeros between two of them is left out.
pub(super) fn cut(file: &File<'_>, has_headers: bool) -> Vec<Piece> {
    let [segments, sections] = table_ranges(file);
    let tables = [
        (What::ProgramHeaders, segments),
        (What::SectionHeaders, if has_headers { sections } else { 0..0 }),
    ];
    let mut claims: Vec<_> = (file.sections.iter().zip(0..).skip(1))
        .map(|(header, index)| {
            let size = if header.kind == SHT_NOBITS { 0 } else { header.size };
            (What::Section(index), header.offset..header.offset.saturating_add(size))
        })
        .chain(tables.iter().filter(|(_, range)| !range.is_empty()).cloned())
        .collect();
    claims.sort_by_key(|(what, range)| (range.start, !range.is_empty(), *what));

    let mut cutter = Cutter::new(file);
    cutter.pieces.push(Piece::new(What::Section(0), cutter.end..cutter.end));
    for (what, range) in claims {
        let is_free = range.start >= cutter.end
            && range.end <= file.bytes.len() as u64
            && tables.iter().all(|(table, taken)| *table == what || !overlap(&range, taken));
        if is_free {
            cutter.fill_to(range.start, false);
            cutter.end = range.end;
            cutter.pieces.push(Piece::new(what, range));
        } else {
            cutter
                .pieces
                .push(Piece { is_in_place: false, ..Piece::new(what, cutter.end..cutter.end) });
        }
    }
    cutter.fill_to(file.bytes.len() as u64, true);
    if !has_headers {
        cutter.pieces.push(Piece::new(What::SectionHeaders, cutter.end..cutter.end));
    }
    cutter.pieces
}

struct Cutter<'a> {
    bytes: &'a [u8],
    /// Where segments start and end, ascending. No fill reaches across one of these.
    edges: Vec<u64>,
    pieces: Vec<Piece>,
    end: u64,
}

impl<'a> Cutter<'a> {
    fn new(file: &File<'a>) -> Self {
        let mut edges: Vec<_> =
            file.segments.iter().flat_map(|segment| [segment.offset, segment.file_end()]).collect();
        edges.sort_unstable();
        Self { bytes: file.bytes, edges, pieces: Vec::new(), end: file.target.file_header_size() }
    }

    /// Covers the gap up to `stop` with fills. Only at the file's end are zeros among them.
    fn fill_to(&mut self, stop: u64, is_last: bool) {
        while self.end < stop {
            let edge = self.edges.get(self.edges.partition_point(|&edge| edge <= self.end));
            let range = self.end..edge.map_or(stop, |&edge| edge.min(stop));
            self.end = range.end;
            if (is_last && self.end == stop)
                || self.bytes[range.start as usize..range.end as usize]
                    .iter()
                    .any(|&byte| byte != 0)
            {
                self.pieces.push(Piece::new(What::Fill, range));
            }
        }
    }
}

/// A chunk for each piece, with an offset unless it simply follows the one before.
pub(super) fn chunks(
    file: &File<'_>,
    pieces: &[Piece],
    mut sections: Vec<Section>,
    mut table: SectionHeaderTable,
) -> Vec<Chunk> {
    let mut end = file.target.file_header_size();
    let chunk = |piece: &Piece| {
        let align =
            if piece.is_table() { file.target.word_size() } else { piece.header(file).align };
        let offset = Some(piece.offset).filter(|&offset| offset != aligned(end, align));
        end = piece.offset + piece.size;
        match piece.what {
            What::Section(index) => {
                let mut section = std::mem::take(&mut sections[index as usize]);
                section.header.offset = offset.filter(|_| index != 0);
                section.into()
            }
            What::Fill => {
                let pattern = pattern(&file.bytes[piece.offset as usize..end as usize]);
                Chunk::Fill(Fill { name: String::new(), pattern, offset, size: piece.size })
            }
            What::ProgramHeaders => Chunk::ProgramHeaderTable(ProgramHeaderTable { offset }),
            What::SectionHeaders => {
                table.offset = offset.filter(|_| piece.size > 0);
                Chunk::SectionHeaderTable(std::mem::take(&mut table))
            }
        }
    };
    pieces.iter().map(chunk).collect()
}

/// What to repeat to get `bytes`: linkers pad with one byte, or one trap instruction.
fn pattern(bytes: &[u8]) -> Option<Vec<u8>> {
    let repeats = |period: &usize| bytes.get(*period..).is_some_and(|rest| bytes.starts_with(rest));
    let period = [1, 2, 4].into_iter().find(repeats).unwrap_or(bytes.len());
    Some(bytes[..period].to_vec()).filter(|pattern| pattern != &[0])
}
