//! From a description to bytes.

use object::Endianness;
use objlit_formats::macho::{LC_DYLD_INFO, LC_SEGMENT_64};

use super::link_edit::{Placement, Table};
use super::parts::Parts;
use super::stored::{Stored, stored_name};
use super::{Body, LoadCommand, Object, Section, Segment};
use crate::output::Output;
use crate::{Error, Result, dwarf};

/// What a section with no contents repeats: 0xDEADBEEF, little-endian in either byte order.
const FILLER: [u8; 4] = 0xDEAD_BEEF_u32.to_le_bytes();

impl Segment {
    pub(super) fn is_link_edit(&self) -> bool {
        stored_name(&self.segname) == "__LINKEDIT"
    }
}

impl Object {
    /// Writes the file into an empty `out`.
    pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
        out.endian = self.endian();
        self.header.store(self.header.is_64(), out);
        self.commands.iter().enumerate().for_each(|(index, command)| command.emit(index, out));
        if self.has_explicit_layout {
            self.emit_at_offsets(out)?;
        } else {
            self.emit_in_order(out)?;
        }
        self.remainder.emit(out)?;
        out.check()
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = (&LoadCommand, &Segment)> {
        self.commands.iter().filter_map(|command| match &command.body {
            Body::Segment(segment) => Some((command, segment)),
            _ => None,
        })
    }

    /// LLVM's way: each part follows the one before, after zeros if its offset is still ahead.
    fn emit_in_order(&self, out: &mut Output) -> Result<()> {
        let mut placements = self.placements();
        placements.retain(|it| {
            it.command != LC_DYLD_INFO
                && (it.table.is_llvms() || !self.link_edit.is_empty(it.table))
        });
        placements.sort_by_key(|it| it.offset);
        let mut link_edit_offset = None;
        for (command, segment) in self.segments() {
            let (offset, size) = self.extent_of(command, segment);
            if segment.is_link_edit() {
                link_edit_offset = Some(offset);
                if self.raw_link_edit.is_some() {
                    continue;
                }
                self.emit_tables(&mut placements, out)?;
            }
            command.sections().iter().try_for_each(|section| self.emit_section(section, out))?;
            out.pad_to(offset.wrapping_add(size));
        }
        if let Some(bytes) = &self.raw_link_edit {
            let offset = link_edit_offset.filter(|&offset| offset >= out.position());
            out.pad_to(offset.ok_or_else(|| Error::invalid("section offsets don't line up"))?);
            out.bytes(bytes);
        }
        for section in self.sections().filter(|section| !section.relocations.is_empty()) {
            out.pad_to(section.header.reloff.into());
            section.relocations.iter().for_each(|relocation| relocation.emit(out));
        }
        if link_edit_offset.is_none() {
            self.emit_tables(&mut placements, out)?;
        }
        Ok(())
    }

    /// A segment's offset and size. Where the widths of the command and the header disagree, LLVM
    /// takes them from the bytes that would hold them in a command of the header's width.
    fn extent_of(&self, command: &LoadCommand, it: &Segment) -> (u64, u64) {
        let join = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        match (self.header.is_64(), command.kind == LC_SEGMENT_64) {
            (true, false) => (join(it.maxprot, it.initprot), join(it.nsects, it.flags)),
            (false, true) => (it.vmsize & 0xffff_ffff, it.vmsize >> 32),
            _ => (it.fileoff, it.filesize),
        }
    }

    /// Drops the tables that have no bytes, so that repeating the segment takes no time on them.
    fn emit_tables(&self, placements: &mut Vec<Placement>, out: &mut Output) -> Result<()> {
        placements.retain(|placement| {
            out.pad_to(placement.offset);
            let start = out.position();
            // LLVM writes these little-endian in either byte order.
            if placement.table == Table::IndirectSymbols {
                out.endian = Endianness::Little;
            }
            if out.check().is_ok() {
                self.link_edit.emit(placement.table, self.header.is_64(), out);
            }
            out.endian = self.endian();
            out.position() > start
        });
        out.check()
    }

    fn emit_section(&self, section: &Section, out: &mut Output) -> Result<()> {
        let (offset, size) = section.content_extent();
        out.pad_to(offset);
        out.check()?;
        let start = out.position();
        if start > offset && offset != 0 {
            return Err(Error::invalid(format_args!(
                "wrote too much data somewhere, section offsets in section {} for segment {} don't \
                 line up: [cursor={start:#x}], [fileStart=0x0], [sectionOffset={offset:#x}]",
                section.header.sectname, section.header.segname
            )));
        }
        if self.emit_contents(section, out)? == Contents::Bytes {
            let pattern = if section.content.is_some() { &[][..] } else { &FILLER };
            out.repeat(pattern, size.saturating_sub(out.position() - start));
        }
        Ok(())
    }

    pub(super) fn filled_by_dwarf(&self, section: &Section) -> Option<dwarf::Section> {
        section.debug_section().filter(|&debug| self.dwarf.has(debug))
    }

    /// Writes what the description gives for a section, without padding.
    fn emit_contents(&self, section: &Section, out: &mut Output) -> Result<Contents> {
        let Some(debug) = self.filled_by_dwarf(section) else {
            out.bytes(section.content.as_deref().filter(|_| !section.is_virtual()).unwrap_or(&[]));
            return Ok(Contents::Bytes);
        };
        if section.content.is_some() {
            return Err(Error::invalid(format_args!(
                "cannot specify section '{}' contents in the 'DWARF' entry and the 'content' at \
                 the same time",
                stored_name(&section.header.sectname)
            )));
        }
        self.dwarf.emit(debug, self.address_size(), out).map(|()| Contents::Dwarf)
    }

    /// The way of `ExplicitLayout`.
    fn emit_at_offsets(&self, out: &mut Output) -> Result<()> {
        let mut parts = Parts::new(out);
        for section in self.sections() {
            let offset = section.header.offset.into();
            match &section.content {
                // Most of a file is contents, which are thus copied only once.
                Some(bytes) if !section.is_virtual() && self.filled_by_dwarf(section).is_none() => {
                    overwrite(offset, bytes, out);
                }
                _ => _ = self.emit_contents(section, parts.at(offset)?)?,
            }
            let out = parts.at(section.header.reloff.into())?;
            section.relocations.iter().for_each(|relocation| relocation.emit(out));
        }
        if let Some(bytes) = &self.raw_link_edit {
            let (_, segment) = (self.segments().find(|(_, segment)| segment.is_link_edit()))
                .ok_or_else(|| Error::invalid("'__LINKEDIT' needs a segment of that name"))?;
            parts.at(segment.fileoff)?.bytes(bytes);
        } else {
            self.first_placements().iter().try_for_each(|it| self.place_table(it, &mut parts))?;
        }
        parts.visit(|offset, part| overwrite(offset, part, out))
    }

    pub(super) fn place_table(&self, placement: &Placement, parts: &mut Parts) -> Result<()> {
        let &Placement { table, offset, .. } = placement;
        if self.link_edit.is_empty(table) {
            return Ok(());
        }
        if table != Table::Exports {
            self.link_edit.emit(table, self.header.is_64(), parts.at(offset)?);
            return Ok(());
        }
        for node in self.link_edit.exports.nodes() {
            node.emit(parts.at(offset.saturating_add(node.offset))?);
        }
        Ok(())
    }
}

/// Puts `bytes` at `offset`, which may be before or past the end.
fn overwrite(offset: u64, bytes: &[u8], out: &mut Output) {
    if bytes.is_empty() {
        return;
    }
    out.pad_to(offset);
    let (inside, past) = bytes.split_at((out.position() - offset).min(bytes.len() as u64) as usize);
    out.patch(offset, inside);
    out.bytes(past);
}

#[derive(PartialEq)]
enum Contents {
    Bytes,
    Dwarf,
}
