//! ELF notes, and the dumpers that describe them.
//!
//! A [`NoteDumper`] describes a note or declines it. A [`NoteRegistry`] asks each of its dumpers in
//! turn, and the built-in ones last.
//!
//! ```
//! use objlit::inspect::notes::{Description, Note, NoteRegistry};
//!
//! fn acme(note: &Note<'_>) -> Option<Description> {
//!     if (note.owner, note.kind, note.descriptor.len()) != (b"Acme", 1, 4) {
//!         return None;
//!     }
//!     Some(Description::new("NT_ACME_LEVEL").number("Level", note.fields().u32()))
//! }
//!
//! let registry = NoteRegistry::default().with(acme);
//! let description = registry.describe(&Note::new(b"Acme", 1, &[7, 0, 0, 0]));
//! assert_eq!(description, Description::new("NT_ACME_LEVEL").number("Level", 7u32));
//! ```

mod amd;
mod amdgpu;
mod core_file;
mod description;
mod gnu;
mod gnu_property;
mod read;
mod systems;

use std::sync::Arc;

pub use description::{Description, Item, MappedFile};
pub use read::Notes;

use super::elf::{Encoding, Fields};

/// One note. Its owner says what the type and the descriptor mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note<'a> {
    /// The owner, without the NULs at its end.
    pub owner: &'a [u8],
    /// The owner as the file has it, less one last byte.
    pub padded_owner: &'a [u8],
    /// The type.
    pub kind: u32,
    /// The contents, without padding. Their size need not be a multiple of four.
    pub descriptor: &'a [u8],
    /// The byte order and class of the file.
    pub encoding: Encoding,
    /// The file's `e_machine`. Any file may carry any owner's note, so do not choose by it.
    pub machine: u16,
    /// Whether the file is a core dump, where some owners reuse their numbers.
    pub in_core_file: bool,
}

impl<'a> Note<'a> {
    /// A note of a 32-bit little-endian file, as for the test of a dumper.
    pub fn new(owner: &'a [u8], kind: u32, descriptor: &'a [u8]) -> Self {
        Self { owner, padded_owner: owner, kind, descriptor, ..Self::default() }
    }

    /// Reads numbers from the descriptor, in the file's byte order.
    pub fn fields(&self) -> Fields<'a> {
        self.encoding.fields(self.descriptor)
    }
}

/// Describes the notes that it knows. Any `Fn(&Note) -> Option<Description>` is one.
pub trait NoteDumper: Send + Sync {
    /// The description of `note`, or `None` to leave it to the next dumper.
    fn describe(&self, note: &Note<'_>) -> Option<Description>;
}

impl<F: Fn(&Note<'_>) -> Option<Description> + Send + Sync> NoteDumper for F {
    fn describe(&self, note: &Note<'_>) -> Option<Description> {
        self(note)
    }
}

/// The last two take any owner.
static BUILT_IN: [&dyn NoteDumper; 11] = [
    &gnu::describe,
    &amd::describe,
    &amdgpu::describe,
    &systems::android,
    &systems::fdo,
    &systems::freebsd,
    &systems::netbsd,
    &systems::openbsd,
    &systems::openmp_offload,
    &core_file::describe,
    &systems::generic,
];

/// A list of dumpers. The default has the built-in ones.
#[derive(Clone, Default)]
pub struct NoteRegistry {
    added: Vec<Arc<dyn NoteDumper>>,
}

impl NoteRegistry {
    /// Adds a dumper, which is asked after those added before and ahead of the built-in ones.
    #[must_use]
    pub fn with(mut self, dumper: impl NoteDumper + 'static) -> Self {
        self.added.push(Arc::new(dumper));
        self
    }

    /// The first description that a dumper gives, or else an empty one.
    pub fn describe(&self, note: &Note<'_>) -> Description {
        let mut dumpers = self.added.iter().map(Arc::as_ref).chain(BUILT_IN);
        dumpers.find_map(|dumper| dumper.describe(note)).unwrap_or_default()
    }
}
