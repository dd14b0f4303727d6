//! From bytes to a description: LLVM's (`plain`), or one that rebuilds every byte (`exact`).
//!
//! Both take their sections and symbols from a [`Describer`], and differ in how they lay them out.

mod block_map;
mod bodies;
mod debug;
mod exact;
mod file;
mod names;
mod plain;
mod references;
mod segments;
mod symbols;
mod versions;

use objlit_formats::elf::{SHT_NOBITS, SHT_NULL, SHT_PROGBITS};

use self::file::File;
use self::names::Names;
use self::symbols::SymbolTable;
use super::conventions::default_entry_size;
use super::{Body, Object, Raw, Section, SectionFields};
use crate::{DescribeOptions, Error, Result};

impl Object {
    pub(crate) fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        let plain = if options.exact { None } else { plain::describe(bytes)? };
        plain.map_or_else(|| exact::describe(bytes), Ok)
    }
}

/// Describes the sections and symbols of a file.
struct Describer<'a> {
    file: &'a File<'a>,
    is_exact: bool,
    names: Names<'a>,
    /// Those of `Symbols` and `DynamicSymbols`, once they are read.
    symbol_tables: Vec<SymbolTable<'a>>,
}

fn non_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

/// Puts what was being done in front of the cause of a failure.
fn because(doing: impl std::fmt::Display) -> impl FnOnce(Error) -> Error {
    move |cause| Error::invalid(format_args!("{doing}: {cause}"))
}

impl<'a> Describer<'a> {
    fn new(file: &'a File<'a>, is_exact: bool) -> Self {
        Self { file, is_exact, names: Names::new(file), symbol_tables: Vec::new() }
    }

    /// An exact description goes on with `fallback` where LLVM's fails, and then mends the bytes.
    fn tolerate<T>(&self, result: Result<T>, fallback: T) -> Result<T> {
        if self.is_exact { Ok(result.unwrap_or(fallback)) } else { result }
    }

    /// A section with its header's fields, and nothing in it.
    fn empty_section(&mut self, index: u32) -> Result<Section> {
        let header = *self.file.section(index)?;
        let name = self.section_name(index)?;
        let link = (self.file.section(header.link))
            .map_err(|cause| {
                because(format_args!("unable to resolve sh_link reference in section '{name}'"))(
                    cause,
                )
            })
            .and_then(|_| non_zero(header.link).map(|link| self.section_name(link)).transpose());
        let usual_entry_size = default_entry_size(self.file.target, header.kind, &name);
        Ok(Section {
            kind: header.kind,
            header: SectionFields {
                flags: non_zero(header.flags),
                address: non_zero(header.address),
                link: self.tolerate(link, None)?,
                align: header.align,
                entry_size: Some(header.entry_size).filter(|&size| size != usual_entry_size),
                offset: None,
            },
            body: Body::for_section(self.file.target.machine, header.kind, &name),
            name,
            ..Section::default()
        })
    }

    /// A section with its content: as structure if it has one, or else as bytes.
    fn section(&mut self, index: u32) -> Result<Section> {
        let header = *self.file.section(index)?;
        let mut section = self.empty_section(index)?;
        if let Body::Raw(Raw { info, .. }) = &mut section.body {
            *info = non_zero(header.info.into());
        }
        if header.kind == SHT_NOBITS {
            section.size = non_zero(header.size);
        } else if header.kind == SHT_NULL && index == 0 {
            section.size = Some(header.size);
        } else {
            let fits = self.fill_body(index, &mut section.body);
            if !self.tolerate(fits, false)? {
                section.make_raw(self.file.content(index)?);
                section.content.take_if(|bytes| bytes.is_empty() && is_raw(&section.body));
            }
        }
        Ok(section)
    }
}

fn is_raw(body: &Body) -> bool {
    matches!(body, Body::Raw(_))
}

impl Section {
    /// Gives the section `bytes` in place of any structure.
    fn make_raw(&mut self, bytes: &[u8]) {
        match &mut self.body {
            Body::Raw(raw) => raw.strings = None,
            // The first takes no `Content`, and the second writes it twice.
            Body::MipsAbiFlags(_) | Body::ExtendedIndices(_) => {
                self.overrides.kind = Some(std::mem::replace(&mut self.kind, SHT_PROGBITS));
                self.body = Body::for_section(0, self.kind, &self.name);
            }
            Body::Relocations(body) => (body.entries, body.is_shortest) = (None, false),
            Body::Group(body) => body.members = None,
            Body::ArmIndex(body) => body.entries = None,
            Body::VersionDefinitions(body) => body.entries = None,
            Body::VersionNeeds(body) => body.files = None,
            body => *body = Body::for_section(0, self.kind, &self.name),
        }
        self.content = Some(bytes.to_vec());
    }
}
