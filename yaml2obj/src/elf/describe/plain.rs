//! The description that LLVM prints, changed only where that would lose content or not rebuild.

use std::ops::Range;

use objlit_formats::elf::*;
use rustc_hash::FxHashSet;

use super::file::File;
use super::{Describer, because};
use crate::elf::conventions::*;
use crate::elf::emit::no_bits_in_file;
use crate::elf::headers::SectionHeader;
use crate::elf::*;
use crate::output::Output;
use crate::{Error, Result};

/// Gives nothing for a file that only an exact description does justice to.
pub(super) fn describe(bytes: &[u8]) -> Result<Option<Object>> {
    let mut file = File::new(bytes)?;
    file.sections = file.read_sections()?;
    file.segments = file.read_segments()?;
    if file.sections.is_empty() && has_segment_content(&file) {
        return Ok(None);
    }
    check_size(&file)?;
    let mut describer = Describer::new(&file, false);
    let object = describer.plain()?;
    Ok((!describer.names.is_lossy).then_some(object))
}

fn headers_end(file: &File<'_>) -> u64 {
    let size = u64::from(file.tables.e_phentsize) * file.segments.len() as u64;
    match file.tables.e_phoff {
        0 => file.target.file_header_size(),
        offset => offset.wrapping_add(size),
    }
}

fn has_segment_content(file: &File<'_>) -> bool {
    let content = headers_end(file)..file.bytes.len() as u64;
    (file.segments.iter())
        .any(|segment| segment.offset.max(content.start) < segment.file_end().min(content.end))
}

fn check_size(file: &File<'_>) -> Result<()> {
    check_segment_work(file.segments.len() as u64 * file.sections.len() as u64)?;
    let in_file = file.sections.iter().filter(|header| header.kind != SHT_NOBITS);
    let total: usize =
        in_file.filter_map(|header| file.slice(header.offset, header.size)).map(<[u8]>::len).sum();
    if total > 2 * file.bytes.len() + (4 << 20) {
        return Err(Error::invalid(
            "the sections overlap too much to show them all; --exact shows each byte once",
        ));
    }
    Ok(())
}

/// A section, and its header in the file.
type Placed<'a> = (Section, &'a SectionHeader);

impl<'a> Describer<'a> {
    fn plain(&mut self) -> Result<Object> {
        let file = self.file;
        let [symtab, dynsym] = self.read_symbol_tables()?;

        let generated: Vec<_> = ([symtab, dynsym].into_iter().flatten())
            .flat_map(|index| [index, file.sections[index as usize].link])
            .chain([file.name_table()])
            .collect();
        let mut sections = (0..file.sections.len() as u32)
            .map(|index| self.plain_section(index, generated.contains(&index)))
            .collect::<Result<Vec<_>>>()?;
        let dwarf = self.take_dwarf(&mut sections);
        let mut object = Object { header: self.plain_header()?, dwarf, ..Object::default() };
        (object.symbols, object.dynamic_symbols) =
            (self.take_symbols(symtab), self.take_symbols(dynsym));
        let table = header_table(&sections, &file.sections);
        let mut placed: Vec<Placed<'_>> = sections.into_iter().zip(&file.sections).collect();
        if let Some(rest) = placed.get_mut(1..) {
            rest.sort_by_key(|(_, header)| header.offset);
        }
        let spans = describe_segments(file, &placed, &mut object);
        set_offsets(&mut placed, headers_end(file), &spans);
        for ((segment, header), span) in object.segments.iter_mut().zip(&file.segments).zip(spans) {
            if placed[span].last().is_some_and(|(section, _)| section.overrides.size.is_some()) {
                segment.memory_size = Some(header.memory_size);
            }
        }
        let null = file.sections.first();
        placed.retain(|(section, header)| match null {
            Some(null) if std::ptr::eq(null, *header) => *null != SectionHeader::default(),
            _ => is_shown(section, &object),
        });
        let offsets: Vec<_> = placed.iter().map(|(_, header)| header.offset).collect();
        object.chunks = placed.into_iter().map(|(section, _)| section.into()).collect();
        object.chunks.extend(table.map(Chunk::SectionHeaderTable));
        make_buildable(&mut object, &offsets);
        Ok(object)
    }

    /// Returns the sections of the static and the dynamic symbols.
    fn read_symbol_tables(&mut self) -> Result<[Option<u32>; 2]> {
        let sections = &self.file.sections;
        for (header, index) in sections.iter().zip(0..) {
            if header.kind == SHT_SYMTAB_SHNDX {
                self.read_extended_indices(index)?;
            }
        }
        let last = |kind| {
            sections.iter().rposition(|header| header.kind == kind).map(|index| index as u32)
        };
        let tables = [last(SHT_SYMTAB), last(SHT_DYNSYM)];
        tables.iter().flatten().try_for_each(|&index| self.read_symbols(index))?;
        Ok(tables)
    }

    fn plain_header(&mut self) -> Result<FileHeader> {
        let (file, mut header) = (self.file, self.file.header.clone());
        header.e_shnum = (file.tables.e_shoff != 0 && file.tables.e_shnum == 0).then_some(0);
        if file.name_table() != 0 {
            let name = (self.section_name(file.name_table()))
                .map_err(because("unable to read section header string table name"))?;
            header.section_name_table = (name != SHSTRTAB).then_some(name);
        }
        Ok(header)
    }

    /// With `is_generated`, other keys give the content of a table of symbols or strings.
    fn plain_section(&mut self, index: u32, is_generated: bool) -> Result<Section> {
        let header = self.file.section(index)?;
        if !matches!(header.kind, SHT_STRTAB | SHT_SYMTAB | SHT_DYNSYM) {
            return self.section(index);
        }
        let mut section = self.empty_section(index)?;
        let is_usual = [SYMTAB, DYNSYM, STRTAB, DYNSTR].contains(&&*section.name);
        if header.kind != SHT_STRTAB && header.size == 0 {
            section.size = Some(0);
        } else if !is_generated && !is_usual && header.size > 1 {
            section.content = Some(self.file.content(index)?.to_vec());
        }
        Ok(section)
    }
}

/// The order of the headers, if it is not that of the file.
fn header_table(sections: &[Section], headers: &[SectionHeader]) -> Option<SectionHeaderTable> {
    let names = sections.get(1..)?.iter().map(|section| SectionName { name: section.name.clone() });
    // The emitter adds this one even to a file that is stripped.
    let has_strtab = sections.iter().any(|section| section.name == STRTAB);
    let excluded = (!has_strtab).then(|| vec![SectionName { name: STRTAB.into() }]);
    (!headers[1..].is_sorted_by_key(|header| header.offset)).then(|| SectionHeaderTable {
        sections: Some(names.collect()),
        excluded,
        ..Default::default()
    })
}

/// Returns the positions in `placed` that each segment covers.
fn describe_segments(
    file: &File<'_>,
    placed: &[Placed<'_>],
    object: &mut Object,
) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for segment in &file.segments {
        let span = segment.span(0..placed.len(), |position| *placed[position].1);
        let name =
            |position: Option<usize>| position.map(|position| placed[position].0.name.clone());
        object.segments.push(ProgramHeader {
            first: name(span.clone().next()),
            last: name(span.clone().next_back()),
            align: Some(segment.align).filter(|&align| align != 1),
            offset: Some(segment.offset),
            ..segment.outline()
        });
        spans.push(span);
    }
    spans
}

/// Gives an offset to each section that does not simply follow the one before.
fn set_offsets(placed: &mut [Placed<'_>], mut end: u64, spans: &[Range<usize>]) {
    let in_file =
        no_bits_in_file(placed.len(), spans, |position| placed[position].1.kind == SHT_NOBITS);
    for position in 1..placed.len() {
        let next = placed.get(position + 1).map_or(u64::MAX, |(_, header)| header.offset);
        let (section, header) = &mut placed[position];
        section.header.offset =
            Some(header.offset).filter(|&offset| offset != aligned(end, header.align));
        let takes_room = header.kind != SHT_NOBITS || in_file[position];
        end = header.offset.wrapping_add(if takes_room { header.size } else { 0 });
        if header.kind == SHT_NOBITS && end > next {
            // The emitter would give it room that the file does not, as it does to `.tbss`.
            section.overrides.size = section.size.take();
        }
    }
}

/// Whether a section says more than the emitter would by itself.
fn is_shown(section: &Section, object: &Object) -> bool {
    let SectionFields { flags, address, link, align, entry_size, .. } = &section.header;
    if object.dwarf_section(&section.name).is_none() {
        return !matches!(section.kind, SHT_STRTAB | SHT_SYMTAB | SHT_DYNSYM)
            || section.has_bytes()
            || flags.unwrap_or(0) & SHF_ALLOC != 0;
    }
    section.body != Body::default()
        || (section.kind, flags.unwrap_or(0), *align)
            != (SHT_PROGBITS, default_table_flags(&section.name), 1)
        || (address, link, entry_size) != (&None, &None, &None)
}

/// Mends the offsets if they contradict each other, which they do as string tables are rebuilt with
/// another size. `offsets` are the original ones of the chunks.
fn make_buildable(object: &mut Object, offsets: &[u64]) {
    let has_offset =
        |chunk: &Chunk| chunk.as_section().is_some_and(|section| section.header.offset.is_some());
    if object.segments.is_empty() && !object.chunks.iter().any(has_offset) {
        return;
    }
    // With no room at all, the emitter only measures.
    let failed_layout = |object: &Object| {
        object.lay_out(&mut Output::new(0)).ok().filter(|layout| !layout.errors.is_empty())
    };
    let Some(layout) = failed_layout(object) else { return };
    let mut last_shift = 0;
    for ((chunk, &offset), built) in
        object.chunks.iter_mut().zip(offsets).zip(layout.described_offsets)
    {
        let shift = offset.saturating_sub(built);
        if let Chunk::Section(section) = chunk
            && shift > last_shift
        {
            section.header.offset = Some(offset);
        }
        last_shift = shift;
    }
    let Some(layout) = failed_layout(object) else { return };
    let backward: FxHashSet<_> = layout.backward.into_iter().collect();
    for (position, chunk) in object.chunks.iter_mut().enumerate() {
        if let Chunk::Section(section) = chunk
            && backward.contains(&position)
        {
            section.header.offset = None;
        }
    }
    for index in layout.late_segments {
        object.segments[index].offset = None;
    }
}
