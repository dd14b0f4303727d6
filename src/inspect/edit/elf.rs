//! Editing ELF. What is new or has grown goes at the end of the file, so nothing else moves.

use object::Endianness;
use object::elf::{FileHeader32, FileHeader64};

use super::{Edited, cannot_update, not_found, overwrite, too_large};
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Elf, Encoding, Record, Section};
use crate::inspect::{Error, Result};

/// Contents are aligned in the file up to this much, which is all that mapping them can need.
const MAX_FILE_ALIGNMENT: u64 = 1 << 16;
const NOTE_HEADER_SIZE: u64 = 12;
const NOTE_ALIGNMENT: u64 = 4;

fn find<'e>(elf: &'e Elf<'_>, name: &[u8]) -> Result<&'e Section> {
    elf.section_names()?;
    let mut sections = elf.sections()?.iter().skip(1);
    sections.find(|section| elf.section_name(section) == Ok(name)).ok_or_else(|| not_found(name))
}

pub(super) fn contents<'a>(elf: &Elf<'a>, name: &[u8]) -> Result<&'a [u8]> {
    let section = find(elf, name)?;
    if section.kind == SHT_NOBITS {
        let name = String::from_utf8_lossy(name);
        return Err(Error::new(format_args!("cannot dump section '{name}': it has no contents")));
    }
    elf.section_bytes(section)
}

pub(super) fn update<'a>(elf: &Elf<'a>, name: &[u8], contents: &[u8]) -> Result<Edited<'a>> {
    let old = *find(elf, name)?;
    if !has_free_contents(&old) {
        return Err(cannot_update(name));
    }
    let place = old.offset as usize..old.offset as usize + elf.section_bytes(&old)?.len();
    let mut new = Section { size: contents.len() as u64, ..old };
    let mut file = Image { edited: Edited::copied(elf.data().to_vec()), encoding: elf.encoding() };
    if new.size <= old.size {
        overwrite(&mut file.edited.before[place], contents);
    } else if is_in_segment(elf, &old)? {
        return Err(Error::new(format_args!(
            "cannot fit data of size {} into section '{}' with size {} that is part of a segment",
            new.size,
            String::from_utf8_lossy(name),
            old.size
        )));
    } else {
        overwrite(&mut file.edited.before[place], &[]);
        new.offset = file.append(contents, old.alignment);
    }
    let header = file.encode(&new);
    file.patch(elf.header().sections_offset as usize + old.index as usize * header.len(), &header);
    file.finish()
}

/// Whether a section holds bytes that the rest of the file does not index into.
fn has_free_contents(section: &Section) -> bool {
    match section.kind {
        SHT_NULL | SHT_NOBITS | SHT_SYMTAB | SHT_SYMTAB_SHNDX | SHT_GROUP => false,
        SHT_STRTAB | SHT_REL | SHT_RELA | SHT_CREL => section.flags & SHF_ALLOC != 0,
        _ => true,
    }
}

fn is_in_segment(elf: &Elf<'_>, section: &Section) -> Result<bool> {
    Ok(elf.segments()?.iter().any(|segment| {
        section.offset.checked_sub(segment.offset).is_some_and(|start| start < segment.file_size)
    }))
}

pub(super) fn add<'a>(elf: &Elf<'a>, name: &[u8], contents: &[u8]) -> Result<Edited<'a>> {
    let is_note = name.starts_with(b".note") && name != b".note.GNU-stack";
    if is_note {
        check_notes(contents, elf.encoding()).map_err(|cause| {
            Error::new(format_args!("{} {cause}", String::from_utf8_lossy(name)))
        })?;
    }
    let (mut sections, names_index, mut names) = sections_with_names(elf)?;
    let (header, kept) = without_last_table(elf)?.split_at(header_size(elf.encoding()));
    let edited = Edited { before: header.to_vec(), kept, after: Vec::new() };
    let mut file = Image { edited, encoding: elf.encoding() };
    sections.push(Section {
        name: names.len() as u32,
        kind: if is_note { SHT_NOTE } else { SHT_PROGBITS },
        offset: file.append(contents, file.encoding.word_size() as u64),
        size: contents.len() as u64,
        alignment: 1,
        ..Section::default()
    });
    names.extend(name.iter().chain(&[0]));
    sections[names_index].offset = file.append(&names, 1);
    sections[names_index].size = names.len() as u64;
    file.append_section_table(sections, names_index);
    file.finish()
}

fn check_notes(mut notes: &[u8], encoding: Encoding) -> std::result::Result<(), String> {
    while !notes.is_empty() {
        if (notes.len() as u64) < NOTE_HEADER_SIZE {
            return Err("data must be either empty or at least 12 bytes long".into());
        }
        let mut fields = encoding.fields(notes);
        let sizes = [fields.u32(), fields.u32()]
            .map(|size| u64::from(size).next_multiple_of(NOTE_ALIGNMENT));
        let size = NOTE_HEADER_SIZE + sizes[0] + sizes[1];
        notes = usize::try_from(size).ok().and_then(|size| notes.get(size..)).ok_or_else(|| {
            format!(
                "data size is incompatible with the content of the name and description size \
                 fields: expecting {size}, found {}",
                notes.len()
            )
        })?;
    }
    Ok(())
}

/// The section headers, the index of their name table, and its bytes. A missing table is made.
fn sections_with_names(elf: &Elf<'_>) -> Result<(Vec<Section>, usize, Vec<u8>)> {
    let mut sections = elf.sections()?.to_vec();
    if sections.is_empty() {
        sections.push(Section::default());
    }
    let index = match elf.header().section_names_index {
        SHN_XINDEX => sections[0].link,
        index => index.into(),
    };
    if index != 0 {
        elf.section(index)?;
        return Ok((sections, index as usize, elf.section_names()?.0.to_vec()));
    }
    sections.iter_mut().for_each(|section| section.name = 0);
    sections.push(Section { name: 1, kind: SHT_STRTAB, alignment: 1, ..Section::default() });
    let index = sections.len() - 1;
    Ok((sections, index, b"\0.shstrtab\0".to_vec()))
}

/// The file without its section header table, if that is last and nothing else shares its bytes.
fn without_last_table<'a>(elf: &Elf<'a>) -> Result<&'a [u8]> {
    let (header, sections, data) = (elf.header(), elf.sections()?, elf.data());
    let segments = elf.segments()?;
    let stored = sections.iter().filter(|section| !matches!(section.kind, SHT_NOBITS | SHT_NULL));
    let segment_table = segments.len() as u64 * u64::from(header.segment_entry_size);
    let used_end = (stored.map(|section| (section.offset, section.size)))
        .chain(segments.iter().map(|segment| (segment.offset, segment.file_size)))
        .chain([(header.segments_offset, segment_table), (0, header_size(elf.encoding()) as u64)])
        .fold(0, |end, (offset, size)| offset.saturating_add(size).max(end));
    let table_start = data.len().saturating_sub(sections.len() * Section::size(elf.encoding()));
    let is_last = header.sections_offset == table_start as u64 && used_end <= table_start as u64;
    Ok(if is_last { &data[..table_start] } else { data })
}

fn header_size(encoding: Encoding) -> usize {
    match encoding.is_64 {
        true => size_of::<FileHeader64<Endianness>>(),
        false => size_of::<FileHeader32<Endianness>>(),
    }
}

/// A file that is being changed.
struct Image<'a> {
    edited: Edited<'a>,
    encoding: Encoding,
}

impl<'a> Image<'a> {
    fn len(&self) -> usize {
        self.edited.pieces().iter().map(|piece| piece.len()).sum()
    }

    /// Adds `bytes` at the end, and tells where they start.
    fn append(&mut self, bytes: &[u8], alignment: u64) -> u64 {
        let alignment = alignment.clamp(1, MAX_FILE_ALIGNMENT) as usize;
        let offset = self.len().next_multiple_of(alignment);
        self.edited.after.extend(std::iter::repeat_n(0, offset - self.len()));
        self.edited.after.extend_from_slice(bytes);
        offset as u64
    }

    /// Changes bytes of the part that was copied.
    fn patch(&mut self, offset: usize, bytes: &[u8]) {
        self.edited.before[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Numbers, each with its width, in the file's byte order.
    fn numbers(&self, numbers: &[(u64, usize)]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &(value, width) in numbers {
            match self.encoding.is_big_endian {
                true => bytes.extend(&value.to_be_bytes()[8 - width..]),
                false => bytes.extend(&value.to_le_bytes()[..width]),
            }
        }
        bytes
    }

    fn encode(&self, section: &Section) -> Vec<u8> {
        let word = self.encoding.word_size();
        self.numbers(&[
            (section.name.into(), 4),
            (section.kind.into(), 4),
            (section.flags, word),
            (section.address, word),
            (section.offset, word),
            (section.size, word),
            (section.link.into(), 4),
            (section.info.into(), 4),
            (section.alignment, word),
            (section.entry_size, word),
        ])
    }

    fn append_section_table(&mut self, mut sections: Vec<Section>, names_index: usize) {
        let (mut count, mut names_index) = (sections.len() as u64, names_index as u64);
        // The null section holds the numbers that do not fit in the file header.
        if count >= SHN_LORESERVE.into() {
            sections[0].size = std::mem::take(&mut count);
        }
        if names_index >= SHN_LORESERVE.into() {
            sections[0].link = std::mem::replace(&mut names_index, SHN_XINDEX.into()) as u32;
        }
        let table: Vec<_> = sections.iter().flat_map(|section| self.encode(section)).collect();
        let word = self.encoding.word_size();
        let offset = self.append(&table, word as u64);
        let e_shoff = match self.encoding.is_64 {
            true => std::mem::offset_of!(FileHeader64<Endianness>, e_shoff),
            false => std::mem::offset_of!(FileHeader32<Endianness>, e_shoff),
        };
        self.patch(e_shoff, &self.numbers(&[(offset, word)]));
        let entry_size = Section::size(self.encoding) as u64;
        let last_fields = self.numbers(&[(entry_size, 2), (count, 2), (names_index, 2)]);
        self.patch(header_size(self.encoding) - last_fields.len(), &last_fields);
    }

    fn finish(self) -> Result<Edited<'a>> {
        let fits = self.encoding.is_64 || u32::try_from(self.len()).is_ok();
        if fits { Ok(self.edited) } else { Err(too_large()) }
    }
}
