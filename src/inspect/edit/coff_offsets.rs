//! Where a COFF file's header fields are, and inserting bytes without breaking its file offsets.

use std::mem::offset_of;

use object::pe::{self, ImageOptionalHeader32, ImageOptionalHeader64, ImageSectionHeader};

use super::too_large;
use crate::inspect::coff::{Auxiliary, Coff};
use crate::inspect::{Error, Result};

pub(super) const SECTION_HEADER_SIZE: usize = size_of::<ImageSectionHeader>();
const CERTIFICATE_DIRECTORY: usize = 4;
const DEBUG_DIRECTORY: usize = 6;
const PE_SIGNATURE_SIZE: usize = 4;

/// The places of a file's headers and of their fields.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub(super) section_count: usize,
    pub(super) symbol_table_pointer: usize,
    /// Both kinds have their sizes and checksum at the same offsets.
    pub(super) optional_header: usize,
    pub(super) section_table: usize,
    pub(super) symbol_size: usize,
}

impl Places {
    pub(super) fn of(coff: &Coff<'_>) -> Self {
        macro_rules! places {
            ($header:ty, $start:expr, $symbol:ty) => {{
                let optional_header = $start + size_of::<$header>();
                Self {
                    section_count: $start + offset_of!($header, number_of_sections),
                    symbol_table_pointer: $start + offset_of!($header, pointer_to_symbol_table),
                    optional_header,
                    section_table: optional_header
                        + usize::from(coff.header.size_of_optional_header),
                    symbol_size: size_of::<$symbol>(),
                }
            }};
        }
        let start =
            coff.dos_header.map_or(0, |dos| dos.pe_header_offset as usize + PE_SIGNATURE_SIZE);
        match coff.is_bigobj {
            true => places!(pe::AnonObjectHeaderBigobj, start, pe::ImageSymbolEx),
            false => places!(pe::ImageFileHeader, start, pe::ImageSymbol),
        }
    }

    pub(super) fn section_header(self, index: usize) -> usize {
        self.section_table + index * SECTION_HEADER_SIZE
    }
}

/// The place of a field of the optional header.
macro_rules! optional_field {
    ($places:expr, $field:ident) => {
        $places.optional_header + std::mem::offset_of!(object::pe::ImageOptionalHeader32, $field)
    };
}

pub(super) use optional_field;

pub(super) fn set(file: &mut [u8], place: usize, value: u32) {
    file[place..][..size_of::<u32>()].copy_from_slice(&value.to_le_bytes());
}

/// Inserts `bytes` at `position`, and moves every file offset that points there or later.
pub(super) fn insert(file: &mut Vec<u8>, position: usize, bytes: &[u8]) -> Result<()> {
    if position > file.len() {
        return Err(Error::new("the file is shorter than its headers say"));
    }
    u32::try_from(file.len() + bytes.len()).map_err(|_| too_large())?;
    for place in offset_fields(&Coff::parse(file)?) {
        let field = file.get(place..).and_then(<[u8]>::first_chunk);
        let offset = field.map_or(0, |field| u32::from_le_bytes(*field));
        if offset as usize >= position {
            set(file, place, offset.checked_add(bytes.len() as u32).ok_or_else(too_large)?);
        }
    }
    file.splice(position..position, bytes.iter().copied());
    Ok(())
}

/// The place of each field that holds a file offset.
fn offset_fields(coff: &Coff<'_>) -> Vec<usize> {
    let places = Places::of(coff);
    let mut fields = vec![places.symbol_table_pointer];
    for header in (0..coff.sections.len()).map(|index| places.section_header(index)) {
        fields.extend([
            header + offset_of!(ImageSectionHeader, pointer_to_raw_data),
            header + offset_of!(ImageSectionHeader, pointer_to_relocations),
            header + offset_of!(ImageSectionHeader, pointer_to_linenumbers),
        ]);
    }
    let is_function = |record| matches!(record, Auxiliary::Function(_));
    for function in coff.symbols().filter(|symbol| symbol.auxiliary().take(1).any(is_function)) {
        let record = (function.index as usize + 1) * places.symbol_size;
        let field = offset_of!(pe::ImageAuxSymbolFunction, pointer_to_linenumber);
        fields.push(coff.header.pointer_to_symbol_table as usize + record + field);
    }
    if coff.directories.len() > CERTIFICATE_DIRECTORY {
        let size = match coff.is_pe32_plus() {
            true => size_of::<ImageOptionalHeader64>(),
            false => size_of::<ImageOptionalHeader32>(),
        };
        let entry = CERTIFICATE_DIRECTORY * size_of::<pe::ImageDataDirectory>();
        fields.push(places.optional_header + size + entry);
    }
    let field = offset_of!(pe::ImageDebugDirectory, pointer_to_raw_data);
    fields.extend(debug_entries(coff).into_iter().flatten().map(|entry| entry + field));
    fields
}

/// The places of the debug directory's entries.
fn debug_entries(coff: &Coff<'_>) -> Option<impl Iterator<Item = usize>> {
    let rva = coff.directories.get(DEBUG_DIRECTORY)?.rva;
    let start = coff.sections.iter().find_map(|section| {
        let offset = rva.checked_sub(section.virtual_address)?;
        (offset < section.size_of_raw_data)
            .then_some(section.pointer_to_raw_data as usize + offset as usize)
    })?;
    let indices = 0..coff.debug_entries().ok()?.count();
    Some(indices.map(move |index| start + index * size_of::<pe::ImageDebugDirectory>()))
}
