//! The sections of GNU symbol versioning, which are linked lists.

use gimli::Reader;

use super::{Describer, non_zero};
use crate::dwarf::{Input, Unfit};
use crate::elf::conventions::VERSION_DEFINITION_SIZE;
use crate::elf::*;
use crate::{Error, Result};

/// Why a section is not shown as versions.
enum Failure {
    /// It is kept as bytes.
    Unfit,
    Fatal(Error),
}

impl From<gimli::Error> for Failure {
    fn from(_: gimli::Error) -> Self {
        Self::Unfit
    }
}

impl From<Unfit> for Failure {
    fn from(_: Unfit) -> Self {
        Self::Unfit
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

struct Walker<'a, 'd> {
    describer: &'d mut Describer<'a>,
    strings: &'a [u8],
    /// How many more records there is room for. Lists that share records would take quadratic time.
    records_left: usize,
}

/// Reads a record up to its last field, which is the link to the next. It also gets its start.
type ReadRecord<'a, 'd, T> =
    fn(&mut Walker<'a, 'd>, &mut Input<'a>, Input<'a>) -> Result<T, Failure>;

impl<'a, 'd> Walker<'a, 'd> {
    fn list<T>(
        &mut self,
        mut start: Input<'a>,
        mut link: u32,
        read: ReadRecord<'a, 'd, T>,
    ) -> Result<Vec<T>, Failure> {
        let mut records = Vec::new();
        while records.is_empty() || link != 0 {
            self.records_left = self.records_left.checked_sub(1).ok_or(Unfit)?;
            start.skip(link as usize)?;
            let mut input = start;
            records.push(read(self, &mut input, start)?);
            link = input.read_u32()?;
        }
        Ok(records)
    }

    fn name(&mut self, input: &mut Input<'a>) -> Result<String, Failure> {
        Ok(self.describer.names.text(self.strings, input.read_u32()?)?.ok_or(Unfit)?.into_owned())
    }

    fn definition(
        &mut self,
        input: &mut Input<'a>,
        start: Input<'a>,
    ) -> Result<VersionDefinition, Failure> {
        let version = input.read_u16()?;
        if version != 1 {
            return Err(Error::invalid(format_args!(
                "invalid SHT_GNU_verdef section version: {version}"
            ))
            .into());
        }
        let (flags, index, count) = (input.read_u16()?, input.read_u16()?, input.read_u16()?);
        let (hash, offset) = (input.read_u32()?, input.read_u32()?);
        if offset as usize > start.len() {
            return Err(Error::invalid(format_args!(
                "corrupted section: vd_aux value {offset} in section verdef points past end of the section"
            ))
            .into());
        }
        let name = |walker: &mut Self, input: &mut _, _| walker.name(input);
        Ok(VersionDefinition {
            version: None,
            flags: non_zero(flags),
            index: non_zero(index),
            hash: non_zero(hash),
            names_offset: Some(offset as u16).filter(|&offset| offset != VERSION_DEFINITION_SIZE),
            names: if count == 0 { Vec::new() } else { self.list(start, offset, name)? },
        })
    }

    fn need(&mut self, input: &mut Input<'a>, start: Input<'a>) -> Result<VersionNeed, Failure> {
        let (version, count, file) = (input.read_u16()?, input.read_u16()?, self.name(input)?);
        let offset = input.read_u32()?;
        let entries = if count == 0 { Vec::new() } else { self.list(start, offset, Self::needed)? };
        Ok(VersionNeed { version, file, entries })
    }

    fn needed(&mut self, input: &mut Input<'a>, _: Input<'a>) -> Result<NeededVersion, Failure> {
        let (hash, flags, index) = (input.read_u32()?, input.read_u16()?, input.read_u16()?);
        Ok(NeededVersion { hash, flags, index, name: self.name(input)? })
    }
}

impl<'a> Describer<'a> {
    pub(super) fn version_definitions(
        &mut self,
        index: u32,
        body: &mut VersionDefinitions,
    ) -> Result<bool> {
        (body.entries, body.info) = self.versions(index, Walker::definition)?;
        Ok(body.entries.is_some())
    }

    pub(super) fn version_needs(&mut self, index: u32, body: &mut VersionNeeds) -> Result<bool> {
        (body.files, body.info) = self.versions(index, Walker::need)?;
        Ok(body.files.is_some())
    }

    /// The records of a section if they fit, and its `sh_info` if that is not their number.
    fn versions<'d, T>(
        &'d mut self,
        index: u32,
        read: ReadRecord<'a, 'd, T>,
    ) -> Result<(Option<Vec<T>>, Option<u64>)> {
        let (file, header) = (self.file, self.file.section(index)?);
        let (strings, bytes) = (file.strings(header.link)?, file.content(index)?);
        let mut walker = Walker { describer: self, strings, records_left: bytes.len() / 4 };
        let records = match walker.list(file.target.input(bytes), 0, read) {
            _ if bytes.is_empty() => Some(Vec::new()),
            Ok(records) => Some(records),
            Err(Failure::Unfit) => None,
            Err(Failure::Fatal(error)) => return Err(error),
        };
        let count = records.as_ref().map_or(0, Vec::len);
        Ok((records, (header.info as usize != count).then_some(header.info.into())))
    }
}
