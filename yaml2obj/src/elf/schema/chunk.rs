//! The items of `Sections:`.

use objlit_formats::elf::{SECTION_TYPES, SHT_NOBITS, machine_section_types};

use super::codecs::{SectionFlags, SectionType};
use super::{Body, Raw};
use crate::yaml::{
    Binary, Codec, Context, Fields, Hex, Plain, Read, Record, Writer, parse_unsigned, record,
};

/// A stretch of the file.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "nearly every chunk is a section")]
pub enum Chunk {
    /// A section.
    Section(Section),
    /// Bytes that belong to no section.
    Fill(Fill),
    /// The section headers, which otherwise come last.
    SectionHeaderTable(SectionHeaderTable),
    /// The program headers, which otherwise come first. LLVM lacks this chunk.
    ProgramHeaderTable(ProgramHeaderTable),
}

/// A section and its header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// The name, perhaps with a suffix such as ` (1)` that tells it from another's.
    pub name: String,
    /// `sh_type`.
    pub kind: u32,
    /// The other fields of the header.
    pub header: SectionFields,
    /// The bytes, in place of those that the body describes.
    pub content: Option<Vec<u8>>,
    /// The size, up to which the content is padded with zeros.
    pub size: Option<u64>,
    /// What the header says in spite of the layout.
    pub overrides: Overrides,
    /// The keys that depend on the type.
    pub body: Body,
}

record! {
    /// The fields of a section header that have a default.
    pub struct SectionFields {
        /// `sh_flags`.
        optional "Flags" flags: Option<u64> => SectionFlags,
        /// `sh_addr`.
        optional "Address" address: Option<u64> => Hex,
        /// `sh_link`, as a section's name or a number.
        optional "Link" link: Option<String>,
        /// `sh_addralign`, which also aligns the section in the file.
        optional "AddressAlign" align: u64 => Hex,
        /// `sh_entsize`.
        optional "EntSize" entry_size: Option<u64> => Hex,
        /// Where the section goes in the file.
        optional "Offset" offset: Option<u64> => Hex,
    }

    /// Values that are put in a section's header after the layout, and do not change it.
    pub struct Overrides {
        /// `sh_addralign`.
        optional "ShAddrAlign" align: Option<u64> => Hex,
        /// `sh_name`.
        optional "ShName" name: Option<u64> => Hex,
        /// `sh_offset`.
        optional "ShOffset" offset: Option<u64> => Hex,
        /// `sh_size`.
        optional "ShSize" size: Option<u64> => Hex,
        /// `sh_flags`.
        optional "ShFlags" flags: Option<u64> => Hex,
        /// `sh_type`.
        optional "ShType" kind: Option<u32> => SectionType,
        /// `sh_link`. LLVM lacks this key.
        optional "ShLink" link: Option<u32> => Hex,
        /// `sh_info`. LLVM lacks this key.
        optional "ShInfo" info: Option<u32> => Hex,
    }

    /// Bytes that belong to no section.
    pub struct Fill {
        /// A name for segments to refer to.
        optional "Name" name: String,
        /// The bytes to repeat, if not zeros.
        optional "Pattern" pattern: Option<Vec<u8>> => Binary,
        /// Where they go in the file.
        optional "Offset" offset: Option<u64> => Hex,
        /// How many bytes there are.
        required "Size" size: u64 => Hex,
    }

    /// The place and the order of the section headers.
    pub struct SectionHeaderTable {
        /// Where the table goes in the file.
        optional "Offset" offset: Option<u64> => Hex,
        /// The sections that have a header, in the table's order.
        optional "Sections" sections: Option<Vec<SectionName>>,
        /// The sections that have none.
        optional "Excluded" excluded: Option<Vec<SectionName>>,
        /// Whether the file has no table at all.
        optional "NoHeaders" no_headers: Option<bool>,
    }

    /// A section in a [`SectionHeaderTable`].
    pub struct SectionName {
        /// Its name.
        required "Name" name: String,
    }

    /// The place of the program headers.
    pub struct ProgramHeaderTable {
        /// Where the table goes in the file.
        optional "Offset" offset: Option<u64> => Hex,
    }
}

impl Section {
    /// An empty section of type `kind`, whose body is [`Body::Raw`].
    pub fn new(name: impl Into<String>, kind: u32) -> Self {
        Self { name: name.into(), kind, ..Self::default() }
    }

    /// The content, under either of its keys.
    pub(in crate::elf) fn bytes(&self) -> Option<&[u8]> {
        match &self.body {
            Body::Raw(Raw { content_array: Some(bytes), .. }) => Some(bytes),
            _ => self.content.as_deref(),
        }
    }

    /// Whether a content or a size gives the bytes.
    pub(in crate::elf) fn has_bytes(&self) -> bool {
        self.bytes().is_some() || self.size.is_some()
    }

    fn read(kind: u32, fields: &mut Fields<'_, '_>) -> Read<Self> {
        let name: String = fields.optional("Name", &Plain)?.unwrap_or_default();
        let mut body = Body::for_section(fields.context.machine, kind, &name);
        let header = Record::read_fields(fields)?;
        let (content, fault) = match fields.optional("Content", &Binary) {
            Ok(content) => (content.unwrap_or(None), None),
            Err(fault) => (Some(Vec::new()), Some(fault)),
        };
        let size = fields.optional("Size", &Hex)?.unwrap_or(None);
        let overrides = Record::read_fields(fields)?;
        body.read_fields(fields)?;
        if matches!(body, Body::BlockMap(_)) {
            fields.take_repeat("Content");
        }
        let section = Self { name, kind, header, content, size, overrides, body };
        match fault {
            // That there must be no content at all matters more than what is wrong with it.
            Some(fault) => Err(section
                .body
                .validate(&section)
                .map_or_else(|message| fields.node.fault(message), |()| fault)),
            None => Ok(section),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.field_unless("Name", &self.name, &String::new(), &Plain);
        out.field("Type", &self.kind, &SectionType);
        self.header.write_fields(out);
        out.field_unless("Content", &self.content, &None, &Binary);
        out.field_unless("Size", &self.size, &None, &Hex);
        self.overrides.write_fields(out);
        if matches!(self.body, Body::BlockMap(_)) {
            // LLVM repeats the key, and its tests expect that.
            out.field_unless("Content", &self.content, &None, &Binary);
        }
        self.body.write_fields(out);
    }
}

impl From<Section> for Chunk {
    fn from(section: Section) -> Self {
        Self::Section(section)
    }
}

impl Chunk {
    /// The name of a section or a fill. A table has none.
    pub fn name(&self) -> &str {
        match self {
            Self::Section(Section { name, .. }) | Self::Fill(Fill { name, .. }) => name,
            _ => "",
        }
    }

    pub(in crate::elf) fn is_no_bits(&self) -> bool {
        self.as_section().is_some_and(|section| section.kind == SHT_NOBITS)
    }

    /// The section, if this is one.
    pub fn as_section(&self) -> Option<&Section> {
        if let Self::Section(section) = self { Some(section) } else { None }
    }
}

const FILL: &str = "Fill";
const SECTION_HEADERS: &str = "SectionHeaderTable";
const PROGRAM_HEADERS: &str = "ProgramHeaderTable";

impl Record for Chunk {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        let node = fields.take_deciding("Type")?;
        match node.text()? {
            FILL => Record::read_fields(fields).map(Self::Fill),
            SECTION_HEADERS => Record::read_fields(fields).map(Self::SectionHeaderTable),
            PROGRAM_HEADERS => Record::read_fields(fields).map(Self::ProgramHeaderTable),
            text if text.starts_with("SHT_") || parse_unsigned(text).is_some() => {
                Section::read(SectionType.read(node, fields.context)?, fields).map(Self::Section)
            }
            text => {
                let own = machine_section_types(fields.context.machine);
                let types = SECTION_TYPES.iter().chain(own.iter()).map(|constant| constant.name);
                let valid = types.chain([FILL, SECTION_HEADERS, PROGRAM_HEADERS]);
                Err(node.fault("invalid hex32 number").suggesting(text, valid))
            }
        }
    }

    fn write_fields(&self, out: &mut Writer) {
        let (kind, write): (_, &dyn Fn(&mut Writer)) = match self {
            Self::Section(section) => return section.write(out),
            Self::Fill(fill) => (FILL, &|out| fill.write_fields(out)),
            Self::SectionHeaderTable(table) => (SECTION_HEADERS, &|out| table.write_fields(out)),
            Self::ProgramHeaderTable(table) => (PROGRAM_HEADERS, &|out| table.write_fields(out)),
        };
        out.key("Type");
        out.plain(kind);
        write(out);
    }

    fn validate(&self, _: &Context) -> Result<(), String> {
        match self {
            Self::Section(section) => section.body.validate(section),
            Self::Fill(Fill { pattern: Some(pattern), size: 0, .. }) if !pattern.is_empty() => {
                Err("\"Size\" can't be 0 when \"Pattern\" is not empty".into())
            }
            Self::SectionHeaderTable(table)
                if table.no_headers.is_some()
                    && (table.offset.is_some() || table.lists_sections()) =>
            {
                Err("NoHeaders can't be used together with Offset/Sections/Excluded".into())
            }
            _ => Ok(()),
        }
    }
}

impl SectionHeaderTable {
    pub(in crate::elf) fn lists_sections(&self) -> bool {
        self.sections.is_some() || self.excluded.is_some()
    }
}
