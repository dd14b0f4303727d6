//! Sections and their relocations.

use objlit_formats::coff::SECTION_FLAGS;

use super::LoadConfig;
use super::codecs::{NameField, RelocationType};
use crate::codeview::DebugInfo;
use crate::yaml::{Binary, Context, Flags, Hex, record};

record! {
    /// A section.
    pub struct Section, validate = check_section {
        /// Its name. One of more than eight bytes goes in the string table.
        required "Name" name: String,
        /// `IMAGE_SCN_*` flags.
        required "Characteristics" characteristics: u32 => Flags(&SECTION_FLAGS),
        /// Where it is loaded, from the image's base.
        optional "VirtualAddress" virtual_address: u32,
        /// Its size when loaded.
        optional "VirtualSize" virtual_size: u32,
        /// A power of two up to 8192, which joins the flags.
        optional "Alignment" alignment: u32,
        /// Its bytes. Unless they are empty, `debug_info` is not used.
        optional "SectionData" data: Option<Vec<u8>> => Binary,
        /// Its content as CodeView records.
        flatten debug_info: DebugInfo,
        /// Its content as a list of parts.
        optional "StructuredData" structured_data: Vec<DataItem>,
        /// The size of a section that has no content.
        optional "SizeOfRawData" size_of_raw_data: u32,
        /// objlit's: fields of the header.
        flatten overrides: SectionOverrides,
        /// Its relocations.
        optional "Relocations" relocations: Vec<Relocation>,
    }

    /// objlit's: fields of a section header that are otherwise worked out.
    pub struct SectionOverrides {
        /// The name field itself.
        optional "RawName" raw_name: Option<[u8; 8]> => NameField,
        /// The size to write. The data is then not padded.
        optional "RawSize" raw_size: Option<u32>,
        /// Where to put the data.
        optional "PointerToRawData" pointer_to_raw_data: Option<u32> => Hex,
        /// Where to put the relocations.
        optional "PointerToRelocations" pointer_to_relocations: Option<u32> => Hex,
        /// The count to write in place of the right one.
        optional "NumberOfRelocations" number_of_relocations: Option<u16>,
        /// Where its line numbers are.
        optional "PointerToLinenumbers" pointer_to_linenumbers: u32 => Hex,
        /// How many line numbers it has.
        optional "NumberOfLinenumbers" number_of_linenumbers: u16,
    }

    /// A part of a section's content. What it has is written in this order.
    pub struct DataItem {
        /// Four bytes.
        optional "UInt32" word: Option<u32>,
        /// Any bytes.
        optional "Binary" binary: Vec<u8> => Binary,
        /// A load configuration directory.
        optional "LoadConfig" load_config: Option<LoadConfig>,
    }

    /// A relocation.
    pub struct Relocation {
        /// Where it applies.
        required "VirtualAddress" virtual_address: u32,
        /// The last symbol of this name, or symbol 0 if there is none.
        optional "SymbolName" symbol_name: String,
        /// The symbol's index, counting auxiliary records. It wins over the name.
        optional "SymbolTableIndex" symbol_table_index: Option<u32>,
        /// One of the machine's `IMAGE_REL_*`.
        required "Type" kind: u16 => RelocationType,
    }
}

impl Section {
    pub(super) fn bytes(&self) -> &[u8] {
        self.data.as_deref().unwrap_or_default()
    }
}

fn check_section(section: &Section, _: &Context) -> Result<(), String> {
    if !section.structured_data.is_empty() {
        if !section.bytes().is_empty() {
            return Err("StructuredData and SectionData can't be used together".into());
        }
        if section.size_of_raw_data != 0 {
            return Err("StructuredData and SizeOfRawData can't be used together".into());
        }
    }
    section.debug_info.check_fits(&section.name)
}
