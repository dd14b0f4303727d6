//! The top of a description, and the file header.

use objlit_formats::coff::FILE_FLAGS;

use super::codecs::Machine;
use super::{OptionalHeader, Section, Symbol};
use crate::Patch;
use crate::yaml::{Binary, Context, Flags, Hex, record};

/// A 16-bit section number above this has a special meaning.
pub(super) const MAX_SMALL_SECTION_COUNT: usize = 0xfeff;

objlit_formats::names! {
    /// The habits in which other producers differ from LLVM's yaml2obj.
    pub static LAYOUT_FLAGS = {
        Unaligned = UNALIGNED as u64,
        EmptyDataPointers = EMPTY_DATA_POINTERS as u64,
        RelocationsLast = RELOCATIONS_LAST as u64,
        MergedStrings = MERGED_STRINGS as u64,
        BigObj = BIG_OBJ as u64,
    }
}

/// A section's data starts right after what precedes it.
pub const UNALIGNED: u8 = 1;
/// An initialized section with no data points at where its data would be.
pub const EMPTY_DATA_POINTERS: u8 = 2;
/// All relocations come after all data.
pub const RELOCATIONS_LAST: u8 = 4;
/// The string table is sorted by reversed text, and a name may be the tail of another.
pub const MERGED_STRINGS: u8 = 8;
/// The file is a big object, however few sections it has.
pub const BIG_OBJ: u8 = 16;

record! {
    /// An object or an image.
    pub struct Object, validate = check_object {
        /// objlit's: all that precedes an image's `PE` signature.
        optional "DOSStub" dos_stub: Option<Vec<u8>> => Binary,
        /// Makes the file an image.
        optional "OptionalHeader" optional_header: Option<OptionalHeader>,
        /// The file header.
        required "header" header: Header,
        /// objlit's: some of [`LAYOUT_FLAGS`].
        optional "Layout" layout: u8 => Flags(&LAYOUT_FLAGS),
        /// The sections, which are numbered from 1.
        required "sections" sections: Vec<Section>,
        /// The symbol table.
        required "symbols" symbols: Vec<Symbol>,
        /// objlit's: the string table with its size. Names that it lacks are added.
        optional "StringTable" string_table: Option<Vec<u8>> => Binary,
        /// objlit's: bytes between the other parts, which they may not change.
        optional "Fills" fills: Vec<Patch>,
        /// objlit's: bytes after all other parts, such as a signature.
        optional "Overlay" overlay: Vec<u8> => Binary,
    }

    /// The file header.
    pub struct Header {
        /// One of `IMAGE_FILE_MACHINE_*`.
        required "Machine" machine: u16 => Machine,
        /// `IMAGE_FILE_*` flags.
        shown "Characteristics" characteristics: u16 => Flags(&FILE_FLAGS),
        /// objlit's: when the file was made.
        optional "TimeDateStamp" time_date_stamp: u32,
        /// objlit's: how far the section table is from this header.
        optional "SizeOfOptionalHeader" size_of_optional_header: Option<u16>,
        /// objlit's: where to put the symbols and strings. With 0, they are left out.
        optional "PointerToSymbolTable" pointer_to_symbol_table: Option<u32> => Hex,
        /// objlit's: the count to write in place of the right one.
        optional "NumberOfSymbols" number_of_symbols: Option<u32>,
    }
}

fn check_object(object: &Object, _: &Context) -> Result<(), String> {
    if object.dos_stub.is_some() && object.optional_header.is_none() {
        return Err("DOSStub needs an OptionalHeader".into());
    }
    Ok(())
}

impl Object {
    pub(super) fn is_big(&self) -> bool {
        self.layout & BIG_OBJ != 0 || self.sections.len() > MAX_SMALL_SECTION_COUNT
    }
}
