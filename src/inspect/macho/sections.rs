//! Segments and their sections.

use std::fmt;

use object::macho;
use objlit_formats::macho::LC_SEGMENT_64;

use super::{Command, MachO, past_end};
use crate::inspect::Result;
use crate::inspect::binary::{Encoding, Only64, bytes_at, records, until_nul};

records! {
    /// The fields of `LC_SEGMENT` or `LC_SEGMENT_64`, before its sections.
    pub struct Segment {
        raw_name: [u8; 16],
        address: u64,
        size: u64,
        file_offset: u64,
        file_size: u64,
        max_protection: u32,
        initial_protection: u32,
        section_count: u32,
        flags: u32,
    }

    /// A section's header.
    pub struct Section {
        raw_name: [u8; 16],
        raw_segment_name: [u8; 16],
        address: u64,
        size: u64,
        offset: u32,
        /// As a power of two.
        align: u32,
        relocation_offset: u32,
        relocation_count: u32,
        /// The type in the low byte, and attributes above.
        flags: u32,
        reserved1: u32,
        reserved2: u32,
        /// Only a 64-bit file has it.
        reserved3: Option<u32> as Only64,
    }
}

/// A segment's permissions, which are shown as `r-x`.
#[derive(Clone, Copy, Debug)]
pub struct Protection(pub u32);

impl fmt::Display for Protection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |bit, letter| if self.0 & bit != 0 { letter } else { '-' };
        write!(f, "{}{}{}", letter(1, 'r'), letter(2, 'w'), letter(4, 'x'))
    }
}

impl Segment {
    /// Its name, such as `__TEXT`.
    pub fn name(&self) -> &[u8] {
        until_nul(&self.raw_name)
    }
}

impl Section {
    /// Its name, such as `__text`.
    pub fn name(&self) -> &[u8] {
        until_nul(&self.raw_name)
    }

    /// The name of the segment that it belongs in.
    pub fn segment_name(&self) -> &[u8] {
        until_nul(&self.raw_segment_name)
    }

    /// Its `S_*` type.
    pub fn kind(&self) -> u8 {
        self.flags as u8
    }

    /// Whether it holds only instructions.
    pub fn is_text(&self) -> bool {
        self.flags & macho::S_ATTR_PURE_INSTRUCTIONS.0 != 0
    }

    /// Whether it is variables that start as zero.
    pub fn is_bss(&self) -> bool {
        self.is_zero_fill() && !self.is_text()
    }

    /// Whether it is zeroes that take no room in the file. Thread-local ones do not count.
    fn is_zero_fill(&self) -> bool {
        matches!(macho::SectionType(self.kind()), macho::S_ZEROFILL | macho::S_GB_ZEROFILL)
    }
}

impl Command<'_> {
    /// The segment that it describes, and that segment's sections.
    pub fn segment(&self) -> Result<(Segment, Vec<Section>)> {
        let encoding = Encoding { is_64: self.kind == LC_SEGMENT_64, ..self.encoding };
        let mut fields = encoding.fields(self.body());
        let segment: Segment = fields.read().ok_or_else(|| self.too_small())?;
        let sections = (0..segment.section_count).map(|_| fields.read()).collect::<Option<_>>();
        let wrong = || self.malformed("has an inconsistent cmdsize for the number of sections");
        Ok((segment, sections.ok_or_else(wrong)?))
    }
}

impl<'a> MachO<'a> {
    pub(super) fn add_sections(&mut self, command: &Command<'_>) -> Result<()> {
        let (_, sections) = command.segment()?;
        // These kinds of file keep the headers of sections without their contents.
        let has_contents = !matches!(
            macho::FileType(self.header.file_type),
            macho::MH_DSYM | macho::MH_DYLIB_STUB
        );
        let is_cut = |section: &Section| {
            let is_stored = !section.is_zero_fill()
                && macho::SectionType(section.kind()) != macho::S_THREAD_LOCAL_ZEROFILL;
            is_stored && bytes_at(self.data, section.offset.into(), section.size).is_none()
        };
        if let Some(index) = sections.iter().position(is_cut).filter(|_| has_contents) {
            return Err(past_end(format_args!(
                "offset field plus size field of section {index} in {} command {} extends",
                command.name().unwrap_or_default(),
                command.index
            )));
        }
        self.sections.extend(sections);
        Ok(())
    }

    /// The section that a symbol or relocation means by `number`, counted from 1.
    pub fn section(&self, number: usize) -> Option<&Section> {
        self.sections.get(number.checked_sub(1)?)
    }

    /// A section's bytes, as far as the file has them.
    pub fn section_data(&self, section: &Section) -> &'a [u8] {
        let rest = self.data.get(section.offset as usize..).unwrap_or_default();
        &rest[..section.size.min(rest.len() as u64) as usize]
    }

    /// A section's size, cut at the end of the file unless it takes no room there.
    pub fn section_size(&self, section: &Section) -> u64 {
        if section.is_zero_fill() { section.size } else { self.section_data(section).len() as u64 }
    }
}
