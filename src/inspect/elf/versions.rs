//! GNU symbol versions: those that a file defines, those that it needs, and each symbol's.

use std::borrow::Cow;
use std::fmt::Display;

use super::constants::*;
use super::{Elf, Fields, Section, StringTable, Symbol};
use crate::inspect::binary::bytes_at;
use crate::inspect::{Error, Result};

const INDEX_MASK: u16 = 0x7fff;
const HIDDEN: u16 = 0x8000;

/// Entries link to each other and may repeat, so the size of the section is no bound on them.
const MAX_ENTRIES: usize = 1 << 18;

/// `Elf_Verdef`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VersionDefinition<'a> {
    /// Where it is in its section.
    pub offset: u64,
    /// `vd_flags`.
    pub flags: u16,
    /// `vd_ndx`.
    pub index: u16,
    /// `vd_hash`.
    pub hash: u32,
    /// Its own name, and then those of its predecessors.
    pub names: Vec<VersionName<'a>>,
}

/// `Elf_Verdaux`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VersionName<'a> {
    /// Where it is in its section.
    pub offset: u64,
    /// The name, or a note in angle brackets if it cannot be read.
    pub name: Cow<'a, [u8]>,
}

/// `Elf_Verneed`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VersionNeed<'a> {
    /// Where it is in its section.
    pub offset: u64,
    /// The library's name, or a note in angle brackets if it cannot be read.
    pub file: Cow<'a, [u8]>,
    /// The versions needed of that library.
    pub versions: Vec<NeededVersion<'a>>,
}

/// `Elf_Vernaux`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeededVersion<'a> {
    /// Where it is in its section.
    pub offset: u64,
    /// `vna_hash`.
    pub hash: u32,
    /// `vna_flags`.
    pub flags: u16,
    /// `vna_other`.
    pub index: u16,
    /// The name, or `<corrupt>`.
    pub name: &'a [u8],
}

impl<'a> VersionDefinition<'a> {
    /// The name of the version.
    pub fn name(&self) -> Cow<'a, [u8]> {
        self.names.first().map(|own| own.name.clone()).unwrap_or_default()
    }
}

/// The versions of a file, by the index that an `SHT_GNU_versym` entry holds.
#[derive(Clone, Debug, Default)]
pub struct Versions<'a>(Vec<Option<(Cow<'a, [u8]>, bool)>>);

/// The version of a dynamic symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SymbolVersion<'a> {
    /// The name, which is empty if the symbol has no version.
    pub name: &'a [u8],
    /// Whether it is the one that new links get, which is written with `@@`.
    pub is_default: bool,
}

impl Versions<'_> {
    /// The version that the `SHT_GNU_versym` entry of `symbol` selects.
    #[inline]
    pub fn get(&self, entry: u16, symbol: &Symbol) -> Result<SymbolVersion<'_>> {
        let index = usize::from(entry & INDEX_MASK);
        match self.0.get(index) {
            _ if index <= 1 => Ok(SymbolVersion::default()),
            Some(Some((name, is_defined))) => {
                let is_default = *is_defined && entry & HIDDEN == 0 && !symbol.is_undefined();
                Ok(SymbolVersion { name, is_default })
            }
            _ => Err(Error::new(format_args!(
                "SHT_GNU_versym section refers to a version index {index} which is missing"
            ))),
        }
    }
}

impl<'a> Elf<'a> {
    /// Every version that the file defines or needs.
    pub fn versions(&self) -> Result<Versions<'a>> {
        let mut by_index = Vec::new();
        let mut insert = |index: u16, name, is_defined| {
            let index = usize::from(index & INDEX_MASK);
            by_index.resize(by_index.len().max(index + 1), None);
            by_index[index] = Some((name, is_defined));
        };
        if let Some(section) = self.sections_of_type(SHT_GNU_verdef).next() {
            for definition in self.version_definitions(section)? {
                insert(definition.index, definition.name(), true);
            }
        }
        if let Some(section) = self.sections_of_type(SHT_GNU_verneed).next() {
            let needs = self.version_needs(section, self.linked_strings(section)?)?;
            for version in needs.iter().flat_map(|need| &need.versions) {
                insert(version.index, version.name.into(), false);
            }
        }
        Ok(Versions(by_index))
    }

    /// The entries of an `SHT_GNU_verdef` section.
    pub fn version_definitions(&self, section: &Section) -> Result<Vec<VersionDefinition<'a>>> {
        let strings = self.linked_strings(section)?;
        let mut chain = Chain::new(self, section, "definition")?;
        let (mut definitions, mut offset) = (Vec::new(), 0);
        for _ in 0..section.info {
            let mut fields = chain.entry(offset, 20)?;
            let (flags, index, count, hash) =
                (fields.u16(), fields.u16(), fields.u16(), fields.u32());
            let names = chain.auxiliaries(
                offset + u64::from(fields.u32()),
                count,
                8,
                |offset, fields| VersionName {
                    offset,
                    name: name_or_note(strings, fields.u32(), "invalid vda_name"),
                },
            )?;
            definitions.push(VersionDefinition { offset, flags, index, hash, names });
            offset += u64::from(fields.u32());
        }
        Ok(definitions)
    }

    /// The entries of an `SHT_GNU_verneed` section, whose names are in [`Elf::linked_strings`].
    pub fn version_needs(
        &self,
        section: &Section,
        strings: StringTable<'a>,
    ) -> Result<Vec<VersionNeed<'a>>> {
        let mut chain = Chain::new(self, section, "dependency")?;
        let (mut needs, mut offset) = (Vec::new(), 0);
        let read_version = |offset, fields: &mut Fields<'a>| NeededVersion {
            offset,
            hash: fields.u32(),
            flags: fields.u16(),
            index: fields.u16(),
            name: strings.get(fields.u32()).unwrap_or(b"<corrupt>"),
        };
        for _ in 0..section.info {
            let mut fields = chain.entry(offset, 16)?;
            let count = fields.u16();
            let file = name_or_note(strings, fields.u32(), "corrupt vn_file");
            let versions =
                chain.auxiliaries(offset + u64::from(fields.u32()), count, 16, read_version)?;
            needs.push(VersionNeed { offset, file, versions });
            offset += u64::from(fields.u32());
        }
        Ok(needs)
    }
}

fn name_or_note<'a>(strings: StringTable<'a>, offset: u32, note: &str) -> Cow<'a, [u8]> {
    strings.get(offset).map_or_else(|| format!("<{note}: {offset}>").into_bytes().into(), Cow::from)
}

/// The linked list of lists that both kinds of section hold.
struct Chain<'e, 'a> {
    elf: &'e Elf<'a>,
    section: &'e Section,
    bytes: &'a [u8],
    noun: &'static str,
    entries_read: usize,
    auxiliaries_read: usize,
}

impl<'e, 'a> Chain<'e, 'a> {
    fn new(elf: &'e Elf<'a>, section: &'e Section, noun: &'static str) -> Result<Self> {
        let bytes = elf.section_bytes(section).map_err(|error| {
            error.context(format_args!("cannot read content of {}", elf.describe(section)))
        })?;
        Ok(Self { elf, section, bytes, noun, entries_read: 0, auxiliaries_read: 0 })
    }

    /// The fields of the next entry, after its revision.
    fn entry(&mut self, offset: u64, size: u64) -> Result<Fields<'a>> {
        self.entries_read += 1;
        let mut fields = self.fields(offset, size, "")?;
        self.check_alignment(offset, format_args!("version {}", self.noun))?;
        match fields.u16() {
            1 => Ok(fields),
            revision => Err(Error::new(format_args!(
                "unable to dump {}: version {revision} is not yet supported",
                self.elf.describe(self.section)
            ))),
        }
    }

    /// `read` takes every field but the last, which links to the next.
    fn auxiliaries<T>(
        &mut self,
        mut offset: u64,
        count: u16,
        size: u64,
        read: impl Fn(u64, &mut Fields<'a>) -> T,
    ) -> Result<Vec<T>> {
        let mut auxiliaries = Vec::new();
        for _ in 0..count {
            self.auxiliaries_read += 1;
            self.check_alignment(offset, "auxiliary")?;
            let mut fields = self.fields(offset, size, "refers to an auxiliary entry that ")?;
            auxiliaries.push(read(offset, &mut fields));
            offset += u64::from(fields.u32());
        }
        Ok(auxiliaries)
    }

    fn fields(&self, offset: u64, size: u64, subject: &str) -> Result<Fields<'a>> {
        if self.entries_read + self.auxiliaries_read > MAX_ENTRIES {
            return Err(self.invalid(format_args!("more entries than the limit of {MAX_ENTRIES}")));
        }
        let bytes = bytes_at(self.bytes, offset, size).ok_or_else(|| {
            self.invalid(format_args!(
                "version {} {} {subject}goes past the end of the section",
                self.noun, self.entries_read
            ))
        })?;
        Ok(self.elf.encoding().fields(bytes))
    }

    fn check_alignment(&self, offset: u64, what: impl Display) -> Result<()> {
        if self.section.offset.wrapping_add(offset).is_multiple_of(4) {
            return Ok(());
        }
        Err(self.invalid(format_args!("found a misaligned {what} entry at offset {offset:#x}")))
    }

    fn invalid(&self, cause: impl Display) -> Error {
        Error::new(format_args!("invalid {}: {cause}", self.elf.describe(self.section)))
    }
}
