//! Adding, replacing and extracting the contents of sections, in ELF and COFF files.
//!
//! An edit changes what it must and no more: other sections, segments and symbols keep their bytes,
//! their indices and their addresses.
//!
//! ```
//! use objlit::inspect::edit;
//!
//! let mut object = vec![0; 20];
//! object[..2].copy_from_slice(&0x8664u16.to_le_bytes());
//! let object = edit::add_section(&object, b".greeting", b"hello")?.to_vec();
//! assert_eq!(edit::section_contents(&object, b".greeting")?, b"hello");
//! # Ok::<(), objlit::inspect::Error>(())
//! ```

mod coff;
mod coff_offsets;
mod elf;
#[cfg(all(test, feature = "tools"))]
mod tests;

use super::binary::Object;
use super::{Error, Result};

/// A changed file. It borrows what it can of the original, so that a large one is not copied.
#[derive(Debug)]
pub struct Edited<'a> {
    before: Vec<u8>,
    kept: &'a [u8],
    after: Vec<u8>,
}

impl Edited<'_> {
    /// Its bytes, in pieces to write one after the other.
    pub fn pieces(&self) -> [&[u8]; 3] {
        [&self.before, self.kept, &self.after]
    }

    /// Its bytes.
    pub fn to_vec(&self) -> Vec<u8> {
        self.pieces().concat()
    }

    fn copied(bytes: Vec<u8>) -> Self {
        Self { before: bytes, kept: &[], after: Vec::new() }
    }
}

/// The contents of the first section called `name`.
pub fn section_contents<'a>(file: &'a [u8], name: &[u8]) -> Result<&'a [u8]> {
    match Object::parse(file)? {
        Object::Elf(elf) => elf::contents(&elf, name),
        Object::Coff(coff) => coff::contents(&coff, name),
        _ => Err(other_format()),
    }
}

/// `file` with one more section, after all others.
pub fn add_section<'a>(file: &'a [u8], name: &[u8], contents: &[u8]) -> Result<Edited<'a>> {
    if name.contains(&0) {
        return Err(Error::new("a section's name cannot hold a zero byte"));
    }
    match Object::parse(file)? {
        Object::Elf(elf) => elf::add(&elf, name, contents),
        Object::Coff(_) => coff::add(file, name, contents).map(Edited::copied),
        _ => Err(other_format()),
    }
}

/// `file` with other contents in the first section called `name`.
///
/// Only an ELF section that is in no segment can grow.
pub fn update_section<'a>(file: &'a [u8], name: &[u8], contents: &[u8]) -> Result<Edited<'a>> {
    match Object::parse(file)? {
        Object::Elf(elf) => elf::update(&elf, name, contents),
        Object::Coff(coff) => coff::update(file, &coff, name, contents).map(Edited::copied),
        _ => Err(other_format()),
    }
}

fn other_format() -> Error {
    Error::new("only ELF and COFF files can be edited")
}

fn not_found(name: &[u8]) -> Error {
    Error::new(format_args!("section '{}' not found", String::from_utf8_lossy(name)))
}

fn cannot_update(name: &[u8]) -> Error {
    Error::new(format_args!(
        "section '{}' cannot be updated because it does not have contents",
        String::from_utf8_lossy(name)
    ))
}

fn too_large() -> Error {
    Error::new("the file would be too large for its 32-bit offsets")
}

/// Writes `contents` at the start of `place`, and clears the rest so that nothing old is left.
fn overwrite(place: &mut [u8], contents: &[u8]) {
    let (used, rest) = place.split_at_mut(contents.len());
    used.copy_from_slice(contents);
    rest.fill(0);
}
