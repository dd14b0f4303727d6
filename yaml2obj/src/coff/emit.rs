//! From a description to its bytes.

use std::borrow::Cow;

use object::endian::{LittleEndian as LE, U16, U32};
use object::pe;
use object::pod::{bytes_of, bytes_of_slice};
use rustc_hash::FxHashMap;

use super::contents::section_contents;
use super::layout::{
    Layout, PE_SIGNATURE, Placement, RELOCATION_SIZE, USUAL_DOS_STUB_SIZE, needs_symbol_table,
};
use super::names::NameFields;
use super::symbol::record_size;
use super::wire::Wire;
use super::{Object, Section};
use crate::output::Output;
use crate::{Error, Result};

const MAX_ALIGNMENT: u32 = 8192;

/// Bytes, and where they go in the file.
struct Piece<'a> {
    offset: u64,
    bytes: Cow<'a, [u8]>,
    what: &'static str,
}

impl<'a> Piece<'a> {
    fn new(what: &'static str, offset: u64, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { offset, bytes: bytes.into(), what }
    }

    fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }
}

/// A file that is ready to be written.
struct Plan<'a> {
    /// All that is not padding or overlay, by ascending offset.
    pieces: Vec<Piece<'a>>,
    /// Where the padding of the furthest section ends.
    data_end: u64,

    /// What LLVM lets pass in silence, although it is seldom meant.
    warnings: Vec<String>,
}

impl Object {
    pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
        let plan = self.plan(section_contents(self, out)?)?;
        plan.warnings.iter().for_each(|warning| out.warn(warning));
        let mut furthest = &Piece::new("", 0, Vec::new());
        for piece in &plan.pieces {
            let shared = furthest.bytes.get((piece.offset - furthest.offset) as usize..);
            let shared = shared.unwrap_or_default();
            let len = shared.len().min(piece.bytes.len());
            if shared[..len] != piece.bytes[..len] {
                return Err(overlap(piece, furthest));
            }
            out.pad_to(piece.offset);
            out.bytes(&piece.bytes[len..]);
            furthest = if piece.end() > furthest.end() { piece } else { furthest };
        }
        out.pad_to(plan.data_end);
        out.bytes(&self.overlay);
        Ok(())
    }

    /// Encodes and places every part, given the `contents` of the sections.
    fn plan<'a>(&'a self, contents: Vec<Cow<'a, [u8]>>) -> Result<Plan<'a>> {
        let names = NameFields::of(self);
        let sizes: Vec<_> = contents.iter().map(|content| content.len()).collect();
        let layout = Layout::of(self, &sizes, needs_symbol_table(self, &names.string_table));
        let (mut symbol_table, indices) = self.encode_symbols(&names.symbols);
        let symbol_count = (symbol_table.len() / record_size(self.is_big())) as u32;

        let (mut pieces, mut warnings) = (Vec::new(), Vec::new());
        let mut section_table = Vec::with_capacity(sizes.len());
        let sections = self.sections.iter().zip(&layout.sections).zip(contents);
        for (((section, place), content), name) in sections.zip(names.sections) {
            section_table.push(section.header(name, place)?);
            pieces.push(Piece::new("section data", place.data.value, content));
            warnings.extend(section.add_relocations(place, &indices, &mut pieces));
        }
        if layout.symbol_table.value != 0 {
            symbol_table.extend(names.string_table);
            pieces.push(Piece::new("symbol table", layout.symbol_table.value, symbol_table));
        }
        let mut headers = self.encode_headers(&layout, symbol_count)?;

        if let Some(image) = &self.optional_header {
            let usual = image.usual(self, &section_table, layout.section_table_end);
            headers.extend(image.to_bytes(usual));
        }
        let section_table = bytes_of_slice(&section_table).to_vec();
        pieces.push(Piece::new("headers", 0, headers));
        pieces.push(Piece::new("section table", layout.section_table, section_table));
        pieces.extend(self.fills.iter().map(|f| Piece::new("fill", f.offset, &f.content)));
        pieces.retain(|piece| !piece.bytes.is_empty());
        pieces.sort_by_key(|piece| piece.offset);
        if pieces.iter().any(|piece| piece.offset > u32::MAX.into()) {
            return Err(Error::invalid("a COFF file cannot have offsets past 4 GiB"));
        }
        Ok(Plan { pieces, data_end: layout.data_end, warnings })
    }

    /// The symbol table, and the index of each name.
    fn encode_symbols(&self, names: &[[u8; 8]]) -> (Vec<u8>, FxHashMap<&str, u32>) {
        let size = record_size(self.is_big());
        let mut table = Vec::with_capacity(self.symbols.len() * size);
        let mut indices = FxHashMap::with_capacity_and_hasher(names.len(), Default::default());
        for (symbol, name) in self.symbols.iter().zip(names) {
            indices.insert(symbol.name.as_str(), (table.len() / size) as u32);
            symbol.encode(*name, self.is_big(), &mut table);
        }
        (table, indices)
    }

    /// All that precedes the optional header.
    fn encode_headers(&self, layout: &Layout, symbol_count: u32) -> Result<Vec<u8>> {
        let header = &self.header;
        let optional_size = u16::try_from(layout.optional_header_size.value).map_err(|_| {
            Error::invalid("NumberOfRvaAndSize makes the optional header larger than 65535 bytes")
        })?;
        let small = pe::ImageFileHeader {
            machine: U16::new(LE, pe::Machine(header.machine)),
            number_of_sections: U16::new(LE, self.sections.len() as u16),
            time_date_stamp: U32::new(LE, header.time_date_stamp),
            pointer_to_symbol_table: U32::new(LE, layout.symbol_table.value as u32),
            number_of_symbols: U32::new(LE, header.number_of_symbols.unwrap_or(symbol_count)),
            size_of_optional_header: U16::new(LE, optional_size),
            characteristics: U16::new(LE, pe::FileFlags(header.characteristics)),
        };
        let mut bytes = Vec::new();
        if self.optional_header.is_some() {
            bytes = self.dos_stub();
            bytes.extend(PE_SIGNATURE);
        }
        if self.is_big() {
            bytes.extend(bytes_of(&big_header(&small, self.sections.len() as u32)));
        } else {
            bytes.extend(bytes_of(&small));
        }
        Ok(bytes)
    }

    /// The DOS stub, which points at its own end.
    pub(super) fn dos_stub(&self) -> Vec<u8> {
        let mut stub = self.dos_stub.clone().unwrap_or_else(|| {
            let mut usual = vec![0; USUAL_DOS_STUB_SIZE];
            usual[..2].copy_from_slice(b"MZ");
            usual[std::mem::offset_of!(pe::ImageDosHeader, e_lfarlc)] = 64;
            usual
        });
        let end = stub.len() as u32;
        if let Ok((header, _)) = object::pod::from_bytes_mut::<pe::ImageDosHeader>(&mut stub) {
            header.e_lfanew.set(LE, end);
        }
        stub
    }
}

fn big_header(small: &pe::ImageFileHeader, section_count: u32) -> pe::AnonObjectHeaderBigobj {
    let zero = U32::new(LE, 0);
    pe::AnonObjectHeaderBigobj {
        sig1: U16::new(LE, pe::IMAGE_FILE_MACHINE_UNKNOWN),
        sig2: U16::new(LE, u16::MAX),
        version: U16::new(LE, 2),
        machine: small.machine,
        time_date_stamp: small.time_date_stamp,
        class_id: pe::ANON_OBJECT_HEADER_BIGOBJ_CLASS_ID,
        size_of_data: zero,
        flags: zero,
        meta_data_size: zero,
        meta_data_offset: zero,
        number_of_sections: U32::new(LE, section_count),
        pointer_to_symbol_table: small.pointer_to_symbol_table,
        number_of_symbols: small.number_of_symbols,
    }
}

impl Section {
    fn header(&self, name: [u8; 8], place: &Placement) -> Result<pe::ImageSectionHeader> {
        let fault = |cause| Error::invalid(format_args!("{cause}: '{}'", self.name));
        let alignment = match self.alignment {
            0 => 0,
            large if large > MAX_ALIGNMENT => return Err(fault("section alignment is too large")),
            power if power.is_power_of_two() => (power.ilog2() + 1) << 20,
            _ => return Err(fault("section alignment is not a power of 2")),
        };
        Ok(pe::ImageSectionHeader {
            name,
            virtual_size: U32::new(LE, self.virtual_size),
            virtual_address: U32::new(LE, self.virtual_address),
            size_of_raw_data: U32::new(LE, place.size.value as u32),
            pointer_to_raw_data: U32::new(LE, place.data.value as u32),
            pointer_to_relocations: U32::new(LE, place.relocations.value as u32),
            pointer_to_linenumbers: U32::new(LE, self.overrides.pointer_to_linenumbers),
            number_of_relocations: U16::new(LE, place.relocation_count.value as u16),
            number_of_linenumbers: U16::new(LE, self.overrides.number_of_linenumbers),
            characteristics: U32::new(LE, pe::SectionFlags(self.characteristics | alignment)),
        })
    }

    /// Adds the relocations to `pieces`, and returns a warning if some are not what they seem.
    fn add_relocations(
        &self,
        place: &Placement,
        indices: &FxHashMap<&str, u32>,
        pieces: &mut Vec<Piece<'_>>,
    ) -> Option<String> {
        let offset = place.relocations.value;
        if offset == 0 {
            let warning =
                || format!("section '{}' has no data, so its relocations are left out", self.name);
            return (!self.relocations.is_empty()).then(warning);
        }
        if place.has_count_record {
            let count = self.relocations.len() as u32 + 1;
            pieces.push(Piece::new("count of relocations", offset, count.to_le_bytes().to_vec()));
        }
        let mut bytes = Vec::with_capacity(self.relocations.len() * RELOCATION_SIZE);
        let mut unknown = None;
        for relocation in &self.relocations {
            let name = relocation.symbol_name.as_str();
            let symbol = relocation.symbol_table_index.or_else(|| indices.get(name).copied());
            unknown = unknown.or((symbol.is_none() && !name.is_empty()).then_some(name));
            relocation.virtual_address.encode(&mut bytes);
            symbol.unwrap_or(0).encode(&mut bytes);
            relocation.kind.encode(&mut bytes);
        }
        pieces.push(Piece::new("relocations", place.first_relocation(), bytes));
        unknown.map(|name| {
            format!("unknown symbol '{name}' in section '{}': symbol 0 is used", self.name)
        })
    }
}

fn overlap(piece: &Piece<'_>, earlier: &Piece<'_>) -> Error {
    Error::invalid(format_args!(
        "the {} at offset {:#x} would overwrite the {} from {:#x} to {:#x}",
        piece.what,
        piece.offset,
        earlier.what,
        earlier.offset,
        earlier.end()
    ))
}
