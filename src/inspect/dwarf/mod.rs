//! DWARF debug information, from object files and from PTX, ready for [`gimli`].

mod expression;
mod labels;
mod lists;
mod load;
mod relocate;
mod type_names;
mod units;
mod verify;

use std::borrow::Cow;
use std::collections::BTreeSet;

use gimli::{EndianSlice, RunTimeEndian, SectionId};

pub use expression::{Operand, Operation, operations};
pub use gimli;
pub use labels::Labels;
pub use lists::Span;
pub use units::{Entry, Unit, Units};
pub use verify::Fault;

use super::Error;

/// The bytes of a section, as `gimli` reads them.
pub type Reader<'a> = EndianSlice<'a, RunTimeEndian>;

/// The debug sections of a file, decompressed and with their relocations applied.
pub struct DebugSections<'a> {
    /// By their ELF names. An object has one `.debug_info` for each group of types.
    sections: Vec<(Cow<'a, str>, Cow<'a, [u8]>)>,
    endian: RunTimeEndian,
    /// The size of an address, for tables that do not give their own.
    pub address_size: u8,
    /// The processor, which is unknown for PTX.
    pub architecture: object::Architecture,
    /// The names behind PTX's addresses.
    pub labels: Labels<'a>,
    /// One message for each kind of relocation that is not understood, and so was not applied.
    pub unapplied: BTreeSet<String>,
}

impl DebugSections<'_> {
    /// Each section of this ELF name, such as `.debug_info`.
    pub fn all<'s>(&'s self, name: &str) -> impl Iterator<Item = Reader<'s>> {
        let named = self.sections.iter().filter(move |(own, _)| own == name);
        named.map(|(_, bytes)| Reader::new(bytes, self.endian))
    }

    /// The sections for `gimli`: with `split`, those whose names end in `.dwo`.
    pub fn dwarf(&self, split: bool) -> gimli::Dwarf<Reader<'_>> {
        let load = |id: SectionId| {
            let name = if split { id.dwo_name().unwrap_or(id.name()) } else { id.name() };
            Ok::<_, std::convert::Infallible>(
                self.all(name).next().unwrap_or(Reader::new(&[], self.endian)),
            )
        };
        let Ok(mut dwarf) = gimli::Dwarf::load(load);
        if split {
            dwarf.file_type = gimli::DwarfFileType::Dwo;
        }
        dwarf
    }
}

impl From<gimli::Error> for Error {
    fn from(error: gimli::Error) -> Self {
        match error {
            // Its own text has a pointer in it.
            gimli::Error::UnexpectedEof(_) => Self::new("unexpected end of data"),
            _ => Self::new(error),
        }
    }
}
