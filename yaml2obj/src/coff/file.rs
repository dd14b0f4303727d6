//! Finding the parts of an existing file.

use std::cell::Cell;
use std::fmt::Display;

use object::read::ReadRef;
use object::read::coff::CoffHeader;
use object::{FileKind, LittleEndian as LE, pe};
use objlit_formats::coff::{IMAGE_SCN_LNK_NRELOC_OVFL, MACHINES, starts_an_object};

use super::layout::PE_SIGNATURE;
use super::names::{EMPTY_TABLE, symbol_name_offset};
use super::symbol::record_size;
use super::wire::Cursor;
use super::{Header, OptionalHeader};
use crate::{Error, Result};

/// How much a description may hold: this many bytes, and [`GROWTH`] times the file's size.
const FLAT_ALLOWANCE: usize = 64 << 20;
const GROWTH: usize = 24;

/// Whether `bytes` start like an image, a big object, or an object of a known machine.
pub(crate) fn is_coff(bytes: &[u8]) -> bool {
    match *bytes {
        [b'M', b'Z', ..] => true,
        [0, 0, 0xff, 0xff, ..] => is_big(bytes),
        [low, high, _, _, ..] => {
            let machine = u16::from_le_bytes([low, high]);
            starts_an_object(machine) || MACHINES.name(machine.into()).is_some()
        }
        _ => false,
    }
}

fn is_big(bytes: &[u8]) -> bool {
    FileKind::parse(bytes).is_ok_and(|kind| kind == FileKind::CoffBig)
}

/// The error for a part that is not all in the file.
pub(super) fn past_the_end(part: impl Display) -> Error {
    Error::invalid(format_args!("{part} goes past the end of the file"))
}

/// A file's headers and tables.
pub(super) struct File<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) is_big: bool,
    pub(super) dos_stub: &'a [u8],
    /// With every optional field.
    pub(super) header: Header,
    pub(super) optional_header: Option<OptionalHeader>,
    pub(super) sections: &'a [pe::ImageSectionHeader],
    pub(super) symbols: &'a [u8],
    pub(super) strings: &'a [u8],
    /// How many more bytes the description may hold.
    pub(super) allowance: Cell<usize>,
}

impl<'a> File<'a> {
    pub(super) fn parse(bytes: &'a [u8], exact: bool) -> Result<Self> {
        let dos_stub = if bytes.starts_with(b"MZ") { dos_stub(bytes)? } else { &[] };
        let is_image = !dos_stub.is_empty();
        let mut offset = if is_image { (dos_stub.len() + PE_SIGNATURE.len()) as u64 } else { 0 };
        let is_big = is_big(bytes);
        let (header, section_count) = read_header(bytes, is_big, &mut offset)
            .map_err(|()| past_the_end("the file header"))?;
        let optional_header = Cursor::new(&bytes[offset as usize..], exact).get();
        let optional_header = is_image
            .then(|| optional_header.ok_or_else(|| past_the_end("the optional header")))
            .transpose()?;
        offset += u64::from(header.size_of_optional_header.unwrap_or(0));
        let sections = bytes.read_slice_at(offset, section_count as usize);
        let sections = sections.map_err(|()| past_the_end("the section table"))?;
        let (symbols, strings) = read_symbol_table(bytes, &header, is_big)?;
        // An exact description can be one of an archive's thousands, so it has no flat allowance.
        let allowance = Cell::new(GROWTH * bytes.len() + if exact { 0 } else { FLAT_ALLOWANCE });
        Ok(Self {
            bytes,
            is_big,
            dos_stub,
            header,
            optional_header,
            sections,
            symbols,
            strings,
            allowance,
        })
    }

    /// Counts `len` bytes of the description. Parts can share their bytes, so that a small file
    /// could otherwise take any amount of memory.
    pub(super) fn spend(&self, len: usize) -> Result<()> {
        let left = self.allowance.get().checked_sub(len).ok_or_else(|| {
            Error::invalid("the file uses the same names or data too many times to be described")
        })?;
        self.allowance.set(left);
        Ok(())
    }

    pub(super) fn section_name(&self, section: &pe::ImageSectionHeader) -> Result<String> {
        let short = section.name.split(|byte| *byte == 0).next().unwrap_or_default();
        self.name(short, section.name_offset()?)
    }

    pub(super) fn symbol_name(&self, field: [u8; 8]) -> Result<String> {
        // As in LLVM, a name that fills its field can hold zeros.
        let is_end = |byte: &u8| *byte == 0 && field[7] == 0;
        self.name(field.split(is_end).next().unwrap_or_default(), symbol_name_offset(field))
    }

    fn name(&self, short: &[u8], offset: Option<u32>) -> Result<String> {
        let name = match offset {
            None => short,
            Some(offset) => {
                let rest = self.strings.get(offset as usize..).unwrap_or_default();
                &rest[..memchr::memchr(0, rest).ok_or_else(|| {
                    Error::invalid(format_args!("the string table has no name at offset {offset}"))
                })?]
            }
        };
        self.spend(name.len())?;
        Ok(String::from_utf8_lossy(name).into_owned())
    }

    /// The bytes of a section, as far as they are in the file.
    pub(super) fn raw_data(&self, section: &pe::ImageSectionHeader) -> &'a [u8] {
        let rest = match section.pointer_to_raw_data.get(LE) {
            0 => None,
            offset => self.bytes.get(offset as usize..),
        };
        let rest = rest.unwrap_or_default();
        &rest[..rest.len().min(section.size_of_raw_data.get(LE) as usize)]
    }

    pub(super) fn relocations(
        &self,
        section: &pe::ImageSectionHeader,
    ) -> Option<&'a [pe::ImageRelocation]> {
        let offset = u64::from(section.pointer_to_relocations.get(LE));
        let count = section.number_of_relocations.get(LE);
        if offset == 0 || count == 0 {
            return Some(&[]);
        }
        if count == u16::MAX && section.characteristics.get(LE).0 & IMAGE_SCN_LNK_NRELOC_OVFL != 0 {
            return section.coff_relocations(self.bytes).ok();
        }
        self.bytes.read_slice_at(offset, count.into()).ok()
    }
}

fn dos_stub(bytes: &[u8]) -> Result<&[u8]> {
    let end = pe::ImageDosHeader::parse(bytes)?.nt_headers_offset() as usize;
    let is_signed = |(_, rest): &(&[u8], &[u8])| rest.starts_with(PE_SIGNATURE);
    let (stub, _) = bytes.split_at_checked(end).filter(is_signed).ok_or_else(|| {
        Error::invalid(format_args!("there is no PE signature at offset {end:#x}"))
    })?;
    Ok(stub)
}

/// The file header and its count of sections.
fn read_header(bytes: &[u8], is_big: bool, offset: &mut u64) -> Result<(Header, u32), ()> {
    fn shared(header: &impl CoffHeader, time_date_stamp: u32, size: u16) -> (Header, u32) {
        let fields = Header {
            machine: header.machine().0,
            characteristics: header.characteristics().0,
            time_date_stamp,
            size_of_optional_header: Some(size),
            pointer_to_symbol_table: Some(header.pointer_to_symbol_table()),
            number_of_symbols: Some(header.number_of_symbols()),
        };
        (fields, header.number_of_sections())
    }
    Ok(if is_big {
        let header: &pe::AnonObjectHeaderBigobj = bytes.read(offset)?;
        shared(header, header.time_date_stamp.get(LE), 0)
    } else {
        let header: &pe::ImageFileHeader = bytes.read(offset)?;
        shared(header, header.time_date_stamp.get(LE), header.size_of_optional_header.get(LE))
    })
}

/// The symbols, and the string table with its size.
fn read_symbol_table<'a>(
    bytes: &'a [u8],
    header: &Header,
    is_big: bool,
) -> Result<(&'a [u8], &'a [u8])> {
    let Some(offset) = header.pointer_to_symbol_table.filter(|offset| *offset != 0) else {
        return Ok((&[], &[]));
    };
    let len = (header.number_of_symbols.unwrap_or(0) as usize).saturating_mul(record_size(is_big));
    let parts = bytes.get(offset as usize..).and_then(|rest| rest.split_at_checked(len));
    let (symbols, rest) = parts.ok_or_else(|| past_the_end("the symbol table"))?;
    let size = rest.first_chunk().map_or(0, |size| u32::from_le_bytes(*size) as usize);
    Ok((symbols, &rest[..size.max(EMPTY_TABLE.len()).min(rest.len())]))
}
