//! The subsections that tie code to source lines.

use super::constants::LINE_FLAGS;
use super::subsections::Body;
use super::{Encoded, FileNames, FileTables};
use crate::coff::wire::{Cursor, Form, Known, Wire, layout};
use crate::yaml::{Flags, record};

const HAS_COLUMNS: u16 = 1;
const BLOCK_HEADER_SIZE: u32 = 12;
const LINE_SIZE: u32 = 8;
const COLUMN_SIZE: u32 = 4;
const LINE_NUMBER_MASK: u32 = 0xff_ffff;
const END_DELTA_MASK: u32 = 0x7f;

record! {
    /// The lines of one function.
    pub struct Lines {
        /// The size of its code.
        required "CodeSize" code_size: u32,
        /// Whether there are columns.
        required "Flags" flags: u16 => Flags(&LINE_FLAGS),
        /// The code's offset, which a relocation completes.
        required "RelocOffset" offset: u32,
        /// The code's section, which a relocation completes.
        required "RelocSegment" segment: u32,
        /// A block for each run of lines from one file.
        required "Blocks" blocks: Vec<LineBlock>,
    }

    /// Lines from one file.
    pub struct LineBlock {
        /// A name in the checksum table.
        required "FileName" file_name: String,
        /// The lines.
        required "Lines" lines: Vec<Line>,
        /// With `HasColumnInfo`, one for each line. Lines without one are dropped.
        required "Columns" columns: Vec<Columns>,
    }

    /// Where a line's code starts.
    pub struct Line {
        /// The offset in the function.
        required "Offset" offset: u32,
        /// The line number, in 24 bits.
        required "LineStart" line_start: u32,
        /// Whether a statement starts here.
        required "IsStatement" is_statement: bool,
        /// How many lines later it ends, in 7 bits.
        required "EndDelta" end_delta: u32,
    }

    /// A range of columns.
    pub struct Columns {
        /// The first.
        required "StartColumn" start_column: u16,
        /// The last.
        required "EndColumn" end_column: u16,
    }

    /// Where inlined functions are defined.
    pub struct InlineeLines {
        /// Whether each site lists more files.
        required "HasExtraFiles" has_extra_files: bool,
        /// One for each function.
        required "Sites" sites: Vec<InlineeSite>,
    }

    /// Where an inlined function is defined.
    pub struct InlineeSite {
        /// A name in the checksum table.
        required "FileName" file_name: String,
        /// The line.
        required "LineNum" line: u32,
        /// The index of the function's ID record.
        required "Inlinee" inlinee: u32,
        /// More names in the checksum table.
        optional "ExtraFiles" extra_files: Vec<String>,
    }
}

layout!(Columns { start_column, end_column });

impl Wire for Line {
    fn decode(from: &mut Cursor<'_>) -> Option<Self> {
        let (offset, bits): (u32, u32) = (from.get()?, from.get()?);
        let (line_start, end_delta) = (bits & LINE_NUMBER_MASK, bits >> 24 & END_DELTA_MASK);
        Some(Self { offset, line_start, end_delta, is_statement: bits >> 31 == 1 })
    }

    fn encode(&self, out: &mut Vec<u8>) {
        let high = u32::from(self.is_statement) << 7 | self.end_delta & END_DELTA_MASK;
        self.offset.encode(out);
        (high << 24 | self.line_start & LINE_NUMBER_MASK).encode(out);
    }
}

impl Body for Lines {
    fn decode(from: &mut Cursor<'_>, tables: &FileTables<'_>) -> Option<Self> {
        let (offset, segment) = (from.get()?, from.get::<u16>()?.into());
        let (flags, code_size): (u16, u32) = (Known(&LINE_FLAGS).decode(from)?, from.get()?);
        let blocks = from.all(|from| {
            let (file_name, count, size) =
                (tables.file(from)?, from.get::<u32>()?, from.get::<u32>()?);
            let mut block = from.part(size.checked_sub(BLOCK_HEADER_SIZE)? as usize)?;
            let column_count = if flags & HAS_COLUMNS == 0 { 0 } else { count };
            let lines = (0..count).map(|_| block.get()).collect::<Option<_>>()?;
            let columns = (0..column_count).map(|_| block.get()).collect::<Option<_>>()?;
            Some(LineBlock { file_name, lines, columns })
        })?;
        Some(Self { code_size, flags, offset, segment, blocks })
    }

    fn encode(&self, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        self.offset.encode(out);
        (self.segment as u16).encode(out);
        self.flags.encode(out);
        self.code_size.encode(out);
        for LineBlock { file_name, lines, columns } in &self.blocks {
            let paired = lines.len().min(columns.len());
            let (lines, columns) = match self.flags & HAS_COLUMNS {
                0 => (&lines[..], &[][..]),
                _ => (&lines[..paired], &columns[..paired]),
            };
            let count = lines.len() as u32;
            files.file(file_name)?.encode(out);
            count.encode(out);
            (BLOCK_HEADER_SIZE + LINE_SIZE * count + COLUMN_SIZE * columns.len() as u32)
                .encode(out);
            lines.iter().for_each(|line| line.encode(out));
            columns.iter().for_each(|range| range.encode(out));
        }
        Ok(())
    }
}

impl Body for InlineeLines {
    fn decode(from: &mut Cursor<'_>, tables: &FileTables<'_>) -> Option<Self> {
        let has_extra_files = from.get::<u32>()? == 1;
        let sites = from.all(|from| {
            let (inlinee, file_name, line) = (from.get()?, tables.file(from)?, from.get()?);
            let count: u32 = if has_extra_files { from.get()? } else { 0 };
            let extra_files = (0..count).map(|_| tables.file(from)).collect::<Option<_>>()?;
            Some(InlineeSite { file_name, line, inlinee, extra_files })
        })?;
        Some(Self { has_extra_files, sites })
    }

    fn encode(&self, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        u32::from(self.has_extra_files).encode(out);
        for site in &self.sites {
            site.inlinee.encode(out);
            files.file(&site.file_name)?.encode(out);
            site.line.encode(out);
            if self.has_extra_files {
                (site.extra_files.len() as u32).encode(out);
                for name in &site.extra_files {
                    files.file(name)?.encode(out);
                }
            }
        }
        Ok(())
    }
}
