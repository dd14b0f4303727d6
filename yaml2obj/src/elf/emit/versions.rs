//! The sections of GNU symbol versioning, which are linked lists.

use super::Emitter;
use crate::elf::conventions::{DYNSTR, VERSION_DEFINITION_SIZE};
use crate::elf::{VersionDefinitions, VersionNeeds};

const NAME_SIZE: usize = 8;
/// The size of a file's record, and of each of its versions'.
const NEED_SIZE: usize = 16;

/// The link from record `index` of `count` to the next, which is `distance` away.
fn link(index: usize, count: usize, distance: usize) -> u32 {
    if index + 1 == count { 0 } else { distance as u32 }
}

impl Emitter<'_, '_> {
    /// Returns `sh_info`.
    pub(super) fn version_definitions(&mut self, body: &VersionDefinitions) -> u32 {
        let entries = body.entries.as_deref().unwrap_or_default();
        for (index, entry) in entries.iter().enumerate() {
            let count = entry.names.len();
            self.out.u16(entry.version.unwrap_or(1));
            self.out.u16(entry.flags.unwrap_or(0));
            self.out.u16(entry.index.unwrap_or(0));
            self.out.u16(count as u16);
            self.out.u32(entry.hash.unwrap_or(0));
            self.out.u32(entry.names_offset.unwrap_or(VERSION_DEFINITION_SIZE).into());
            let size = usize::from(VERSION_DEFINITION_SIZE) + count * NAME_SIZE;
            self.out.u32(link(index, entries.len(), size));
            for (index, name) in entry.names.iter().enumerate() {
                self.dynamic_string(name);
                self.out.u32(link(index, count, NAME_SIZE));
            }
        }
        body.info.unwrap_or(entries.len() as u64) as u32
    }

    /// Returns `sh_info`.
    pub(super) fn version_needs(&mut self, body: &VersionNeeds) -> u32 {
        let files = body.files.as_deref().unwrap_or_default();
        for (index, need) in files.iter().enumerate() {
            let count = need.entries.len();
            self.out.u16(need.version);
            self.out.u16(count as u16);
            self.dynamic_string(&need.file);
            self.out.u32(NEED_SIZE as u32);
            self.out.u32(link(index, files.len(), (1 + count) * NEED_SIZE));
            for (index, entry) in need.entries.iter().enumerate() {
                self.out.u32(entry.hash);
                self.out.u16(entry.flags);
                self.out.u16(entry.index);
                self.dynamic_string(&entry.name);
                self.out.u32(link(index, count, NEED_SIZE));
            }
        }
        body.info.unwrap_or(files.len() as u64) as u32
    }

    fn dynamic_string(&mut self, text: &str) {
        self.out.u32(self.strings.of(DYNSTR).offset(text.as_bytes()).unwrap_or(0));
    }
}
