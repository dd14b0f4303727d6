//! The tables of public names and types, plain and in GNU's style.

use gimli::Reader;

use super::encoding::{Decoded, Format, Input, read_text};
use crate::output::Output;
use crate::yaml::{Hex, record};

record! {
    /// What opens a table of public names.
    pub struct PublicHeader {
        /// The width of the length.
        optional "Format" format: Format,
        /// The length, which is never computed.
        required "Length" length: u64 => Hex,
        /// The table's version.
        required "Version" version: u16,
        /// Where the unit starts in `debug_info`.
        required "UnitOffset" unit_offset: u32,
        /// How long the unit is.
        required "UnitSize" unit_size: u32,
    }

    /// `debug_pubnames` or `debug_pubtypes`.
    pub struct PublicTable {
        /// The header.
        flatten header: PublicHeader,
        /// The names. No terminator is added.
        required "Entries" entries: Vec<PublicName>,
    }

    /// A name and its entry.
    pub struct PublicName {
        /// Where the entry starts in its unit.
        required "DieOffset" entry_offset: u32 => Hex,
        /// The name.
        required "Name" name: String,
    }

    /// `debug_gnu_pubnames` or `debug_gnu_pubtypes`.
    pub struct GnuPublicTable {
        /// The header.
        flatten header: PublicHeader,
        /// The names. No terminator is added.
        required "Entries" entries: Vec<GnuPublicName>,
    }

    /// A name, its kind and its entry.
    pub struct GnuPublicName {
        /// The name and its entry.
        flatten name: PublicName,
        /// The kind and linkage.
        required "Descriptor" descriptor: u8 => Hex,
    }
}

impl PublicHeader {
    fn emit(&self, out: &mut Output) {
        self.format.emit_length(self.length, out);
        out.u16(self.version);
        out.u32(self.unit_offset);
        out.u32(self.unit_size);
    }
}

impl PublicName {
    fn emit(&self, descriptor: &[u8], out: &mut Output) {
        out.u32(self.entry_offset);
        out.bytes(descriptor);
        out.c_string(&self.name);
    }
}

impl PublicTable {
    pub(super) fn emit(&self, out: &mut Output) {
        self.header.emit(out);
        self.entries.iter().for_each(|entry| entry.emit(&[], out));
    }

    /// Reads a section's first table, up to its terminator or to the end of the section.
    pub(super) fn read(mut input: Input<'_>) -> Decoded<Self> {
        let (format, length) = Format::read_length(&mut input)?;
        let (version, unit_offset, unit_size) =
            (input.read_u16()?, input.read_u32()?, input.read_u32()?);
        let mut entries = Vec::new();
        while let Ok(entry_offset @ 1..) = input.read_u32() {
            entries.push(PublicName { entry_offset, name: read_text(&mut input)? });
        }
        Ok(Self {
            header: PublicHeader { format, length, version, unit_offset, unit_size },
            entries,
        })
    }
}

impl GnuPublicTable {
    pub(super) fn emit(&self, out: &mut Output) {
        self.header.emit(out);
        self.entries.iter().for_each(|entry| entry.name.emit(&[entry.descriptor], out));
    }
}
