//! The `DWARF:` description that ELF, Mach-O and PTX documents share.
//!
//! Each module holds the records of some sections, how they are written, and how they are read.

mod abbrev;
mod addresses;
mod encoding;
mod forms;
mod info;
mod line;
mod line_program;
mod lists;
mod names;
mod public;
mod rare;
mod sections;
mod strings;

pub use abbrev::{AbbrevTable, Abbreviation, AttributeSpec};
pub use addresses::{AddressRange, AddressRangeTable, AddressTable, Range, RangeList, Segmented};
pub use encoding::Format;
pub use forms::{FormBytes, FormValue};
pub use info::{Entry, Unit};
pub use line::LineTable;
pub use line_program::{File, LineOpcode, OpcodeData};
pub use lists::{
    ListHeader, LocationEntry, LocationList, LocationTable, Operation, RangeEntries, RangeEntry,
    RangeTable,
};
pub use names::{IndexAbbreviation, IndexAttribute, IndexEntry, NameIndex};
pub use public::{GnuPublicName, GnuPublicTable, PublicHeader, PublicName, PublicTable};
pub use strings::StringOffsets;

pub(crate) use encoding::{Decoded, Input, Unfit, key_applies, read_all, read_text};
pub(crate) use sections::{Section, Source};

use crate::yaml::record;

record! {
    /// The contents of debug sections, by the name of the section.
    pub struct Dwarf {
        /// The strings of `.debug_str`.
        optional "debug_str" strings: Option<Vec<String>>,
        /// `.debug_abbrev`.
        optional "debug_abbrev" abbrev_tables: Vec<AbbrevTable>,
        /// `.debug_aranges`.
        optional "debug_aranges" address_ranges: Option<Vec<AddressRangeTable>>,
        /// `.debug_ranges`.
        optional "debug_ranges" ranges: Option<Vec<RangeList>>,
        /// `.debug_pubnames`.
        optional "debug_pubnames" public_names: Option<PublicTable>,
        /// `.debug_pubtypes`.
        optional "debug_pubtypes" public_types: Option<PublicTable>,
        /// `.debug_gnu_pubnames`.
        optional "debug_gnu_pubnames" gnu_public_names: Option<GnuPublicTable>,
        /// `.debug_gnu_pubtypes`.
        optional "debug_gnu_pubtypes" gnu_public_types: Option<GnuPublicTable>,
        /// `.debug_info`.
        optional "debug_info" units: Vec<Unit>,
        /// `.debug_line`.
        optional "debug_line" line_tables: Vec<LineTable>,
        /// `.debug_addr`.
        optional "debug_addr" addresses: Option<Vec<AddressTable>>,
        /// `.debug_str_offsets`.
        optional "debug_str_offsets" string_offsets: Option<Vec<StringOffsets>>,
        /// `.debug_rnglists`.
        optional "debug_rnglists" range_tables: Option<Vec<RangeTable>>,
        /// `.debug_loclists`.
        optional "debug_loclists" location_tables: Option<Vec<LocationTable>>,
        /// `.debug_names`.
        optional "debug_names" name_index: Option<NameIndex>,
    }
}
