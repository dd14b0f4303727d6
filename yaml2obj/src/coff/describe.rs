//! From a file to its description.

use std::cell::Cell;

use object::{LittleEndian as LE, pe};
use objlit_formats::coff::*;
use rustc_hash::FxHashMap;

use super::file::{File, past_the_end};
use super::symbol::record_size;
use super::wire::Cursor;
use super::{Derived, Header, Object, Relocation, Section, Symbol, exact};
use crate::codeview::{DebugInfo, FileTables};
use crate::{DescribeOptions, Error, Result};

/// About what a relocation takes as text, without its symbol's name.
const RELOCATION_COST: usize = 100;
/// About what each byte of CodeView takes as text.
const CODEVIEW_COST: usize = 12;

const BSS_FLAGS: u32 = IMAGE_SCN_CNT_UNINITIALIZED_DATA | IMAGE_SCN_MEM_READ | IMAGE_SCN_MEM_WRITE;

impl Object {
    pub(crate) fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        let file = File::parse(bytes, options.exact)?;
        let (symbols, indices) = read_symbols(&file, options.exact)?;
        let reader = SectionReader::new(&file, &symbols, &indices, options.exact);
        let sections = file.sections.iter().map(|header| reader.read(header));
        let mut object = Self {
            optional_header: file.optional_header.clone(),
            header: file.header.clone(),
            sections: sections.collect::<Result<_>>()?,
            symbols,
            ..Self::default()
        };
        if options.exact {
            exact::complete(&mut object, &file);
        } else {
            object.keep_llvms_keys();
            object.add_debug_info(false);
        }
        Ok(object)
    }

    fn keep_llvms_keys(&mut self) {
        let Header { machine, characteristics, .. } = self.header;
        self.header = Header { machine, characteristics, ..Header::default() };
        self.optional_header.iter_mut().for_each(|image| image.derived = Derived::default());
        self.symbols.iter_mut().for_each(|symbol| symbol.raw_name = None);
    }

    /// Decodes the CodeView sections. A damaged one stays as bytes alone.
    pub(super) fn add_debug_info(&mut self, exact: bool) {
        let named = || self.sections.iter().map(|section| (section.name.as_str(), section.bytes()));
        let tables = FileTables::find(named());
        let decode = |(name, bytes)| DebugInfo::decode(name, Cursor::new(bytes, exact), &tables);
        let decoded: Vec<_> = named().map(decode).collect();
        for (section, debug_info) in self.sections.iter_mut().zip(decoded) {
            section.debug_info = debug_info.unwrap_or_default();
        }
    }
}

/// The symbols, and the index of each in the table.
fn read_symbols(file: &File<'_>, exact: bool) -> Result<(Vec<Symbol>, Vec<usize>)> {
    let mut from = Cursor::new(file.symbols, exact);
    let (mut symbols, mut indices) = (Vec::new(), Vec::new());
    while !from.rest.is_empty() {
        let index = (file.symbols.len() - from.rest.len()) / record_size(file.is_big);
        let mut symbol = Symbol::decode(&mut from, file.is_big).ok_or_else(|| {
            Error::invalid(format_args!("the records of symbol {index} go past the symbol table"))
        })?;
        symbol.name = file.symbol_name(symbol.raw_name.unwrap_or_default())?;
        symbols.push(symbol);
        indices.push(index);
    }
    Ok((symbols, indices))
}

struct SectionReader<'a> {
    file: &'a File<'a>,
    exact: bool,
    /// By index in the symbol table, the names that only one symbol has.
    unique_names: Vec<Option<&'a str>>,
    /// How many more bytes of names the relocations may repeat, before they give indices instead.
    name_allowance: Cell<usize>,
}

impl<'a> SectionReader<'a> {
    fn new(file: &'a File<'a>, symbols: &'a [Symbol], indices: &[usize], exact: bool) -> Self {
        let mut unique_names = vec![None; indices.last().map_or(0, |last| last + 1)];
        let mut seen = FxHashMap::with_capacity_and_hasher(symbols.len(), Default::default());
        for (symbol, &index) in symbols.iter().zip(indices) {
            match seen.insert(symbol.name.as_str(), index) {
                Some(earlier) => unique_names[earlier] = None,
                None => unique_names[index] = Some(symbol.name.as_str()),
            }
        }
        let name_allowance = file.allowance.clone();
        Self { file, exact, unique_names, name_allowance }
    }

    fn read(&self, header: &pe::ImageSectionHeader) -> Result<Section> {
        let name = self.file.section_name(header)?;
        let beyond = |part| past_the_end(format_args!("the {part} of section '{name}'"));
        let relocations =
            self.file.relocations(header).ok_or_else(|| beyond("relocation table"))?;
        let flags = header.characteristics.get(LE).0;
        let data = if self.exact {
            exact::section_data(self.file, header)
        } else if flags & BSS_FLAGS == BSS_FLAGS {
            &[]
        } else {
            self.loaded_data(header).ok_or_else(|| beyond("data"))?
        };
        self.file.spend(data.len() * if DebugInfo::is_for(&name) { CODEVIEW_COST } else { 2 })?;
        let (characteristics, alignment) = split_alignment(flags);
        Ok(Section {
            name,
            characteristics,
            virtual_address: header.virtual_address.get(LE),
            virtual_size: header.virtual_size.get(LE),
            alignment,
            data: Some(data.to_vec()),
            size_of_raw_data: header.size_of_raw_data.get(LE),
            relocations: relocations.iter().map(|r| self.relocation(r)).collect::<Result<_>>()?,
            ..Section::default()
        })
    }

    /// A section's bytes, without the padding that an image adds.
    fn loaded_data(&self, header: &pe::ImageSectionHeader) -> Option<&'a [u8]> {
        let mut size = header.size_of_raw_data.get(LE);
        if header.pointer_to_raw_data.get(LE) == 0 {
            size = 0;
        } else if self.file.optional_header.is_some() {
            size = size.min(header.virtual_size.get(LE));
        }
        self.file.raw_data(header).get(..size as usize)
    }

    fn relocation(&self, record: &pe::ImageRelocation) -> Result<Relocation> {
        let index = record.symbol_table_index.get(LE);
        let name = self.unique_names.get(index as usize).copied().flatten();
        let name = name.filter(|name| name.len() <= self.name_allowance.get());
        self.name_allowance.update(|left| left - name.map_or(0, str::len));
        self.file.spend(RELOCATION_COST)?;
        Ok(Relocation {
            virtual_address: record.virtual_address.get(LE),
            symbol_name: name.unwrap_or_default().into(),
            symbol_table_index: name.is_none().then_some(index),
            kind: record.typ.get(LE).0,
        })
    }
}

/// A section's other flags, and its alignment.
fn split_alignment(flags: u32) -> (u32, u32) {
    match flags & IMAGE_SCN_ALIGN_MASK {
        0 | IMAGE_SCN_ALIGN_MASK => (flags, 0),
        field => (flags & !IMAGE_SCN_ALIGN_MASK, 1 << ((field >> 20) - 1)),
    }
}
