//! Building a description, and spelling out whatever comes out differently.

use gimli::Reader;
use objlit_formats::elf::SHT_CREL;

use super::roles::Roles;
use crate::describe::check_rebuild;
use crate::dwarf::{read_all, read_text};
use crate::elf::describe::file::File;
use crate::elf::emit::Layout;
use crate::elf::headers::{SectionHeader, TableFields, Target};
use crate::elf::*;
use crate::output::Output;
use crate::{Patch, Result};

/// A table of strings changes twice, then the tables that point into it, and then the headers.
const MOST_ROUNDS: usize = 8;

/// Makes `object` rebuild `file`, or fails.
///
/// `origins` has the index of the section that each chunk describes.
pub(super) fn mend(
    object: &mut Object,
    file: &File<'_>,
    origins: &[Option<u32>],
    roles: &Roles,
    has_headers: bool,
) -> Result<()> {
    for rounds_left in (0..MOST_ROUNDS).rev() {
        // Tables that are rebuilt from names can be larger than the originals.
        let mut out = Output::new((64 << 20) + 20 * file.bytes.len() as u64);
        let layout = object.lay_out(&mut out)?;
        let built = out.finish()?;
        if built == file.bytes && layout.errors.is_empty() {
            return Ok(());
        }
        let round = Round { file, origins, roles, layout, built };
        let is_changed = rounds_left > 0
            && (round.mend_contents(object, true)
                || round.mend_contents(object, false)
                || round.mend_headers(object, has_headers));
        if !is_changed {
            object.patches = Patch::between(&round.built, file.bytes);
            break;
        }
    }
    check_rebuild(file.bytes, |out| object.emit(out))
}

struct Round<'a> {
    file: &'a File<'a>,
    origins: &'a [Option<u32>],
    roles: &'a Roles,
    layout: Layout,
    built: Vec<u8>,
}

impl Round<'_> {
    fn sections<'c>(
        &self,
        chunks: &'c mut [Chunk],
    ) -> impl Iterator<Item = (&'c mut Section, u32)> {
        chunks.iter_mut().zip(self.origins).filter_map(|(chunk, index)| match chunk {
            Chunk::Section(section) => Some((section, (*index)?)),
            _ => None,
        })
    }

    /// Mends the string tables, or all other sections. Tells whether it changed any.
    fn mend_contents(&self, object: &mut Object, of_strings: bool) -> bool {
        let mut is_changed = false;
        for (section, index) in self.sections(&mut object.chunks) {
            let range = &self.layout.contents[index as usize];
            let built = &self.built[range.start as usize..range.end as usize];
            let Ok(original) = self.file.content(index) else { continue };
            let is_settled =
                index == 0 || section.has_bytes() || matches!(section.body, Body::NoBits(_));
            if is_settled || self.roles.holds_strings(index) != of_strings || built == original {
                continue;
            }
            let target = self.file.target;
            is_changed |= match &mut section.body {
                _ if Some(index) == self.roles.symtab => {
                    pin_names(&mut object.symbols, built, original, target)
                }
                _ if Some(index) == self.roles.dynsym => {
                    pin_names(&mut object.dynamic_symbols, built, original, target)
                }
                Body::Relocations(body) if section.kind == SHT_CREL && !body.is_shortest => {
                    body.is_shortest = true;
                    true
                }
                Body::Raw(Raw { strings: None, .. }) if of_strings => {
                    section.make_raw(original);
                    list_strings(section, original);
                    true
                }
                // A section of `DWARF:` or one that is not in place is as it should be.
                Body::Raw(Raw { strings: None, .. }) => false,
                _ => {
                    section.make_raw(original);
                    true
                }
            };
        }
        is_changed
    }

    fn mend_headers(&self, object: &mut Object, has_headers: bool) -> bool {
        let mut is_changed = self.layout.tables != self.file.tables;
        pin_tables(&mut object.header, &self.layout.tables, &self.file.tables);
        for (section, index) in self.sections(&mut object.chunks).filter(|_| has_headers) {
            let (built, original) =
                (&self.layout.sections[index as usize], &self.file.sections[index as usize]);
            is_changed |= built != original;
            pin_header(section, built, original);
        }
        is_changed
    }
}

/// Sets `key` to the original value, if another was built.
fn pin<T: PartialEq + Into<U>, U>(key: &mut Option<U>, built: T, original: T) {
    if built != original {
        *key = Some(original.into());
    }
}

fn pin_tables(header: &mut FileHeader, built: &TableFields, original: &TableFields) {
    pin(&mut header.e_phoff, built.e_phoff, original.e_phoff);
    pin(&mut header.e_phentsize, built.e_phentsize, original.e_phentsize);
    pin(&mut header.e_phnum, built.e_phnum, original.e_phnum);
    pin(&mut header.e_shoff, built.e_shoff, original.e_shoff);
    pin(&mut header.e_shentsize, built.e_shentsize, original.e_shentsize);
    pin(&mut header.e_shnum, built.e_shnum, original.e_shnum);
    pin(&mut header.e_shstrndx, built.e_shstrndx, original.e_shstrndx);
}

fn pin_header(section: &mut Section, built: &SectionHeader, original: &SectionHeader) {
    let Section { header, overrides, body, .. } = section;
    pin(&mut header.flags, built.flags, original.flags);
    pin(&mut header.address, built.address, original.address);
    pin(&mut header.entry_size, built.entry_size, original.entry_size);
    pin(&mut overrides.name, built.name, original.name);
    pin(&mut overrides.kind, built.kind, original.kind);
    pin(&mut overrides.offset, built.offset, original.offset);
    pin(&mut overrides.size, built.size, original.size);
    match original.link {
        0 if built.link != 0 => header.link = Some("0".into()),
        _ => pin(&mut overrides.link, built.link, original.link),
    }
    match body {
        Body::Raw(Raw { info, .. })
        | Body::VersionDefinitions(VersionDefinitions { info, .. })
        | Body::VersionNeeds(VersionNeeds { info, .. }) => pin(info, built.info, original.info),
        _ => pin(&mut overrides.info, built.info, original.info),
    }
}

/// Gives `StName` to the symbols whose name came out at another offset. Tells whether any did.
fn pin_names(
    symbols: &mut Option<Vec<Symbol>>,
    built: &[u8],
    original: &[u8],
    target: Target,
) -> bool {
    let size = target.symbol_size() as usize;
    let names = |table| {
        <[u8]>::chunks(table, size).skip(1).map(|entry| target.input(entry).read_u32().unwrap_or(0))
    };
    let mut is_changed = false;
    for (symbol, (built, original)) in
        symbols.iter_mut().flatten().zip(names(built).zip(names(original)))
    {
        pin(&mut symbol.st_name, built, original);
        is_changed |= built != original;
    }
    is_changed
}

/// Shows a string table as a list in place of bytes, if it is all text.
pub(super) fn list_strings(section: &mut Section, bytes: &[u8]) {
    if let (Body::Raw(raw), [0, rest @ ..]) = (&mut section.body, bytes)
        && let Ok(strings) = read_all(gimli::EndianSlice::new(rest, Default::default()), read_text)
    {
        (raw.strings, section.content) = (Some(strings), None);
    }
}
