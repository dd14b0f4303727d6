//! `!mach-o` and `!fat-mach-o` descriptions.
//!
//! Nothing is laid out: every count, size and offset is written as it is given, and contents go
//! where the load commands say.

mod bodies;
mod command;
mod describe;
mod emit;
mod exact;
mod exports;
mod link_edit;
mod opcodes;
mod parts;
mod remainder;
mod section;
mod stored;
#[cfg(test)]
mod tests;
mod universal;

pub use bodies::*;
pub use command::{BuildTool, LoadCommand, Padding, Trailer};
pub use exports::ExportNode;
pub use link_edit::{DataInCode, LinkEdit, Symbol};
pub use opcodes::{BindOpcode, RebaseOpcode};
pub use remainder::Remainder;
pub use section::{Relocation, Section, SectionHeader};
pub use universal::{Architecture, Slice, Universal, UniversalHeader};

use object::Endianness;
use object::macho::{MH_CIGAM_64, MH_MAGIC_64};

use crate::dwarf::{Dwarf, key_applies};
use crate::yaml::{Binary, Context, Hex, record};
use stored::stored;

record! {
    /// A Mach-O file.
    pub struct Object {
        /// The byte order.
        optional "IsLittleEndian" is_little_endian: bool = true,
        /// The header.
        required "FileHeader" header: Header,
        /// The load commands, with the segments' sections.
        optional "LoadCommands" commands: Vec<LoadCommand>,
        /// The bytes of the `__LINKEDIT` segment, in place of its tables.
        optional "__LINKEDIT" raw_link_edit: Option<Vec<u8>> => Binary,
        /// The tables that load commands point to.
        optional "LinkEditData" link_edit: LinkEdit,
        /// The contents of debug sections.
        optional "DWARF" dwarf: Dwarf,
        /// Put each part exactly at its offset, in any order, and write nothing that is not given.
        /// LLVM lacks this key.
        optional "ExplicitLayout" has_explicit_layout: bool,
        /// The bytes that have no other description.
        flatten remainder: Remainder,
    }
}

stored! {
    /// `mach_header` or `mach_header_64`.
    pub struct Header, validate = check_header {
        required "magic" magic: u32 => Hex,
        required "cputype" cputype: u32 => Hex,
        required "cpusubtype" cpusubtype: u32 => Hex,
        required "filetype" filetype: u32 => Hex,
        required "ncmds" ncmds: u32,
        required "sizeofcmds" sizeofcmds: u32,
        required "flags" flags: u32 => Hex,
        optional "reserved" reserved: Option<u32> => Hex,
    }
}

fn check_header(header: &Header, _: &Context) -> Result<(), String> {
    key_applies("reserved", &header.reserved, header.is_64(), "with a 64-bit magic number")
}

impl Header {
    fn is_64(&self) -> bool {
        matches!(self.magic, MH_MAGIC_64 | MH_CIGAM_64)
    }
}

impl Object {
    fn endian(&self) -> Endianness {
        if self.is_little_endian { Endianness::Little } else { Endianness::Big }
    }

    fn address_size(&self) -> u8 {
        if self.header.is_64() { 8 } else { 4 }
    }

    fn sections(&self) -> impl Iterator<Item = &Section> {
        self.commands.iter().flat_map(LoadCommand::sections)
    }

    fn sections_mut(&mut self) -> impl Iterator<Item = &mut Section> {
        self.commands.iter_mut().flat_map(LoadCommand::sections_mut)
    }
}
