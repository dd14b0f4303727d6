//! Strings and source files, which all `.debug$S` sections of an object name by offset.
//!
//! The first string table and the first checksum table serve every section.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::subsections::{FILE_CHECKSUMS, STRING_TABLE, split_off};
use super::{DebugInfo, Encoded, SYMBOLS_SECTION, Subsection};
use crate::coff::wire::Cursor;

/// How many bytes of names a description may hold for each byte of `.debug$S`.
const GROWTH: usize = 32;

/// The offset of each string of a table, to which new ones are added once.
#[derive(Default)]
pub(super) struct StringOffsets<'a> {
    offsets: FxHashMap<&'a str, u32>,
    size: u32,
}

impl<'a> StringOffsets<'a> {
    /// Tells whether `string` is new.
    pub(super) fn add(&mut self, string: &'a str) -> bool {
        // A table starts with a zero.
        let offset = self.size.wrapping_add(1);
        let is_new = *self.offsets.entry(string).or_insert(offset) == offset;
        if is_new {
            self.size = offset.wrapping_add(string.len() as u32);
        }
        is_new
    }
}

/// The offsets to encode for names.
pub(crate) struct FileNames<'a> {
    strings: Option<StringOffsets<'a>>,
    files: FxHashMap<&'a str, u32>,
}

impl<'a> FileNames<'a> {
    pub(crate) fn of(sections: impl Iterator<Item = &'a DebugInfo> + Clone) -> Self {
        let subsections = sections.flat_map(|section| &section.subsections);
        let table = subsections.clone().find(|part| matches!(part, Subsection::StringTable(_)));
        let checksums =
            subsections.clone().find(|part| matches!(part, Subsection::FileChecksums(_)));
        // As in LLVM, a string that the table lacks gets an offset past its end.
        let strings = table.map(|table| {
            let users = subsections.filter(|part| !matches!(part, Subsection::StringTable(_)));
            let mut offsets = StringOffsets::default();
            for string in
                [table].into_iter().chain(checksums).chain(users).flat_map(Subsection::strings)
            {
                offsets.add(string);
            }
            offsets
        });
        let files = match checksums {
            Some(Subsection::FileChecksums(table)) => table.offsets().collect(),
            _ => FxHashMap::default(),
        };
        Self { strings, files }
    }

    /// The offset of `string` in the string table.
    pub(super) fn string(&self, string: &str) -> Encoded<u32> {
        let offset = self.strings.as_ref().and_then(|strings| strings.offsets.get(string));
        offset.copied().ok_or_else(|| format!("there is no !StringTable subsection for '{string}'"))
    }

    /// The offset of a source file in the checksum table.
    pub(super) fn file(&self, name: &str) -> Encoded<u32> {
        let offset = self.files.get(name).copied();
        offset.ok_or_else(|| format!("the file '{name}' is not in a !FileChecksums subsection"))
    }
}

/// The names to decode for offsets.
pub(crate) struct FileTables<'a> {
    strings: &'a [u8],
    checksums: &'a [u8],
    allowance: Cell<usize>,
}

impl<'a> FileTables<'a> {
    /// Finds the tables among sections, each a name and its content.
    pub(crate) fn find(sections: impl Iterator<Item = (&'a str, &'a [u8])>) -> Self {
        let (mut strings, mut checksums, mut allowance) = (None, None, 0);
        for (_, bytes) in sections.filter(|section| section.0 == SYMBOLS_SECTION) {
            allowance += GROWTH * bytes.len();
            let mut from = Cursor::new(bytes.get(size_of::<u32>()..).unwrap_or_default(), false);
            while let Some((kind, body)) = split_off(&mut from) {
                match kind {
                    STRING_TABLE => strings = strings.or(Some(body.rest)),
                    FILE_CHECKSUMS => checksums = checksums.or(Some(body.rest)),
                    _ => {}
                }
            }
        }
        let (strings, checksums) = (strings.unwrap_or_default(), checksums.unwrap_or_default());
        Self { strings, checksums, allowance: allowance.into() }
    }

    /// Reads an offset in the string table.
    pub(super) fn string(&self, from: &mut Cursor<'_>) -> Option<String> {
        let rest = self.strings.get(from.get::<u32>()? as usize..)?;
        let allowed = &rest[..rest.len().min(self.allowance.get())];
        let mut after = Cursor::new(allowed, false);
        let string = after.get();
        let searched =
            if string.is_some() { allowed.len() - after.rest.len() } else { allowed.len() };
        self.allowance.update(|left| left - searched);
        string
    }

    /// Reads an offset in the checksum table.
    pub(super) fn file(&self, from: &mut Cursor<'_>) -> Option<String> {
        self.string(&mut Cursor::new(self.checksums.get(from.get::<u32>()? as usize..)?, false))
    }
}
