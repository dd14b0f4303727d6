//! From bytes to the description that LLVM would give.

use gimli::{Reader, RunTimeEndian};
use objlit_formats::macho::LOAD_COMMANDS;

use super::link_edit::{Placement, Table};
use super::stored::Stored;
use super::{Header, LoadCommand, Object, Relocation, Section};
use crate::dwarf::{self, Input, Source, read_all};
use crate::{DescribeOptions, Error, Result};

/// The one machine whose relocations are never scattered.
const CPU_TYPE_X86_64: u32 = 0x0100_0007;

/// The debug sections that LLVM shows as structure, each after those that it depends on.
const DEBUG_SECTIONS: [dwarf::Section; 8] = {
    use dwarf::Section::*;
    [Str, Abbrev, Aranges, Ranges, Pubnames, Pubtypes, Info, Line]
};

pub(super) fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format_args!("truncated or malformed object ({cause})"))
}

/// The part of `size` bytes at `offset` that lies inside `bytes`.
pub(super) fn clamped(bytes: &[u8], (offset, size): (u64, u64)) -> &[u8] {
    let rest = &bytes[offset.min(bytes.len() as u64) as usize..];
    &rest[..size.min(rest.len() as u64) as usize]
}

/// The file that is being described.
struct File<'a> {
    bytes: Input<'a>,
    /// Parts may overlap, but not so much that the description would dwarf the file.
    budget: usize,
}

impl<'a> File<'a> {
    /// The bytes of a part, as far as the file has them, or `None` once the budget is spent.
    fn take(&mut self, extent: (u64, u64)) -> Option<Input<'a>> {
        let bytes = clamped(self.bytes.slice(), extent);
        self.budget = self.budget.checked_sub(bytes.len())?;
        Some(Input::new(bytes, self.bytes.endian()))
    }
}

impl Object {
    pub(crate) fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        let is_little_endian = bytes.first() != Some(&0xfe);
        let endian = if is_little_endian { RunTimeEndian::Little } else { RunTimeEndian::Big };
        let mut file =
            File { bytes: Input::new(bytes, endian), budget: 2 * bytes.len() + (1 << 16) };
        let mut input = file.bytes;
        let is_64 = bytes.get(if is_little_endian { 0 } else { 3 }) == Some(&0xcf);
        let header = Header::load(&mut input, is_64)
            .map_err(|_| malformed("the mach header extends past the end of the file"))?;
        let mut object = Self { is_little_endian, header, ..Self::default() };

        let damage = object.load_commands(input).and_then(|()| object.check_extents(bytes));
        // An exact description keeps what is damaged as bytes.
        if !options.exact {
            damage?;
        }
        object.load_link_edit(&mut file, options);
        object.load_sections(&mut file);
        object.absorb_dwarf(options.exact);
        if options.exact || !object.rebuilds_its_parts(bytes) {
            object.load_tables(&mut file, |table| !table.is_llvms());
            object.make_exact(bytes)?;
        }
        Ok(object)
    }

    fn load_commands(&mut self, mut input: Input<'_>) -> Result<()> {
        for index in 0..self.header.ncmds {
            let command = LoadCommand::load(&mut input).map_err(|_| {
                malformed(format_args!(
                    "load command {index} is too small for its fields, or extends past the end of \
                     the file"
                ))
            })?;
            self.commands.push(command);
        }
        Ok(())
    }

    fn check_extents(&self, bytes: &[u8]) -> Result<()> {
        let is_cut = |extent: (u64, u64)| (clamped(bytes, extent).len() as u64) < extent.1;
        let cut = |what| Err(malformed(format_args!("{what} extends past the end of the file")));
        if let Some(it) = self.placements().iter().find(|it| is_cut((it.offset, it.size))) {
            let command = LOAD_COMMANDS.name(it.command.into()).unwrap_or_default();
            return cut(format!("the table of {command} at offset {:#x}", it.offset));
        }
        for section in self.sections() {
            if is_cut(section.relocation_extent()) {
                return cut(format!("the relocation table of section {}", section.header.sectname));
            }
            if self.has_all_contents() && is_cut(section.content_extent()) {
                return cut(format!("section {}", section.header.sectname));
            }
        }
        Ok(())
    }

    /// A stub library and a dSYM file keep the headers of sections whose contents they lack.
    fn has_all_contents(&self) -> bool {
        const STUB: u32 = 9;
        const DSYM: u32 = 10;
        !matches!(self.header.filetype, STUB | DSYM)
    }

    fn load_link_edit(&mut self, file: &mut File<'_>, options: &DescribeOptions) {
        // Sections are bytes anyway. In LLVM it is the option for `__DATA` that has this effect.
        if options.raw_link_edit_segment || options.raw_data_segment {
            let segment = self.segments().map(|(_, it)| it).find(|it| it.is_link_edit());
            let bytes = segment.and_then(|it| file.take((it.fileoff, it.filesize)));
            self.raw_link_edit = bytes.map(|bytes| bytes.to_vec());
        }
        self.load_tables(file, Table::is_llvms);
    }

    /// A table that cannot be read is left empty.
    fn load_tables(&mut self, file: &mut File<'_>, is_wanted: fn(Table) -> bool) {
        if self.raw_link_edit.is_some() {
            return;
        }
        for Placement { table, offset, size, .. } in self.first_placements() {
            if is_wanted(table)
                && let Some(input) = file.take((offset, size))
            {
                let _ = self.link_edit.load(table, input, self.header.is_64());
            }
        }
    }

    fn load_sections(&mut self, file: &mut File<'_>) {
        let may_scatter = self.header.cputype != CPU_TYPE_X86_64;
        // LLVM shows the start of the file as an absent section, so those come last in the budget.
        let mut sections: Vec<_> = self.sections_mut().collect();
        sections.sort_by_key(|section| section.is_absent());
        for section in sections {
            if !section.is_virtual() {
                section.content = file.take(section.content_extent()).map(|bytes| bytes.to_vec());
            }
            let load = |input| read_all(input, |it| Relocation::load(it, may_scatter)).ok();
            section.relocations =
                file.take(section.relocation_extent()).and_then(load).unwrap_or_default();
        }
    }

    /// Moves the contents of debug sections into the `DWARF` key, where that rebuilds them.
    fn absorb_dwarf(&mut self, is_exact: bool) {
        let mut dwarf = dwarf::Dwarf::default();
        let source = Source {
            endian: self.endian(),
            address_size: self.address_size(),
            info: self.debug_bytes(dwarf::Section::Info).unwrap_or(&[]),
            pads_sections: true,
            is_exact,
        };
        let absorbed = DEBUG_SECTIONS.map(|debug| {
            let bytes = self.debug_bytes(debug)?;
            (dwarf.absorb(debug, bytes, &source) || bytes.is_empty()).then_some(debug)
        });
        for section in self.sections_mut() {
            if section.debug_section().is_some_and(|debug| absorbed.contains(&Some(debug))) {
                section.content = None;
            }
        }
        self.dwarf = dwarf;
    }

    /// The bytes of the section that the `DWARF` key would fill, unless there are several. They end
    /// early if another section starts among them.
    fn debug_bytes(&self, debug: dwarf::Section) -> Option<&[u8]> {
        let mut found = self.sections().filter(|section| section.debug_section() == Some(debug));
        let section = (found.next())
            .filter(|it| it.header.sectname.starts_with("__") && found.next().is_none())?;
        let starts = self.sections().map(Section::content_extent).filter(|&(_, size)| size > 0);
        let ahead = starts.filter_map(|(start, _)| start.checked_sub(section.header.offset.into()));
        let room = ahead.filter(|&distance| distance > 0).min().unwrap_or(u64::MAX);
        Some(clamped(section.content.as_deref()?, (0, room)))
    }
}
