//! The parts of `.debug$S`: each is a kind, a length and a body.

use super::framing::{self, Padding};
use super::symbols::SymbolRecord;
use super::*;
use crate::yaml::{Fields, Read, Record, Writer};

pub(super) const STRING_TABLE: u32 = 0xf3;
pub(super) const FILE_CHECKSUMS: u32 = 0xf4;

/// The content of one kind of subsection.
pub(super) trait Body: Sized {
    fn decode(from: &mut Cursor<'_>, tables: &FileTables<'_>) -> Option<Self>;
    /// Appends to `out`, whose length is a multiple of four.
    fn encode(&self, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded;
}

macro_rules! subsections {
    ($($kind:tt => $tag:literal $type:ident,)*) => {
        /// A part of `.debug$S`.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Subsection {
            $(#[doc = concat!("`", $tag, "`.")] $type($type),)*
        }

        impl Record for Subsection {
            fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
                match fields.node.tag().unwrap_or("") {
                    $($tag => $type::read_fields(fields).map(Self::$type),)*
                    "" => Err(fields.node.fault("a subsection needs a tag, such as !Symbols")),
                    tag => Err((fields.node.fault(format_args!("unknown subsection tag '{tag}'")))
                        .suggesting(tag, [$($tag),*])),
                }
            }

            fn write_fields(&self, out: &mut Writer) {
                match self {
                    $(Self::$type(body) => body.write_fields(out),)*
                }
            }

            fn tag(&self) -> Option<&'static str> {
                Some(match self {
                    $(Self::$type(_) => $tag,)*
                })
            }
        }

        impl Subsection {
            pub(super) fn decode(from: &mut Cursor<'_>, tables: &FileTables<'_>) -> Option<Self> {
                match split_off(from)? {
                    $(($kind, mut body) => Body::decode(&mut body, tables).map(Self::$type),)*
                    _ => None,
                }
            }

            pub(super) fn encode(&self, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
                match self {
                    $(Self::$type(body) => append($kind, body, files, out),)*
                }
            }
        }
    };
}

subsections! {
    0xf1 => "!Symbols" Symbols,
    0xf2 => "!Lines" Lines,
    STRING_TABLE => "!StringTable" StringTable,
    FILE_CHECKSUMS => "!FileChecksums" FileChecksums,
    0xf5 => "!FrameData" FrameData,
    0xf6 => "!InlineeLines" InlineeLines,
    0xf7 => "!CrossModuleImports" CrossModuleImports,
    0xf8 => "!CrossModuleExports" CrossModuleExports,
    0xfd => "!COFFSymbolRVAs" SymbolAddresses,
}

impl Subsection {
    /// The strings that this subsection holds, or names by offset.
    pub(super) fn strings(&self) -> Vec<&String> {
        match self {
            Self::StringTable(table) => table.strings.iter().collect(),
            Self::FileChecksums(table) => table.checksums.iter().map(|c| &c.file_name).collect(),
            Self::FrameData(table) => table.frames.iter().map(|frame| &frame.program).collect(),
            Self::CrossModuleImports(table) => table.used().map(|import| &import.module).collect(),
            _ => Vec::new(),
        }
    }
}

/// The kind and the body of the next subsection.
pub(super) fn split_off<'a>(from: &mut Cursor<'a>) -> Option<(u32, Cursor<'a>)> {
    let (kind, len) = (from.get()?, from.get::<u32>()? as usize);
    let body = from.part(len)?;
    skip_padding(from, len);
    Some((kind, body))
}

fn append(kind: u32, body: &impl Body, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
    kind.encode(out);
    0u32.encode(out);
    let start = out.len();
    body.encode(files, out)?;
    let len = (out.len() - start) as u32;
    out[start - size_of::<u32>()..start].copy_from_slice(&len.to_le_bytes());
    pad_with_zeros(out);
    Ok(())
}

record! {
    /// Symbol records.
    pub struct Symbols {
        /// objlit's: whether zeros bring each record to a multiple of four bytes.
        optional "Padded" padded: bool,
        /// The records.
        required "Records" records: Vec<SymbolRecord>,
    }
}

fn padding(padded: bool) -> Padding {
    if padded { Padding::Zeros } else { Padding::None }
}

impl Body for Symbols {
    fn decode(from: &mut Cursor<'_>, _: &FileTables<'_>) -> Option<Self> {
        let is_aligned = |(_, body): &(u16, &[u8])| body.len().is_multiple_of(ALIGNMENT);
        let padded =
            from.exact && framing::split(&mut Cursor::new(from.rest, true))?.iter().all(is_aligned);
        Some(Self { padded, records: framing::decode_all(from, padding(padded))? })
    }

    fn encode(&self, _: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        self.records
            .iter()
            .try_for_each(|record| framing::encode(record, padding(self.padded), out))
    }
}
