//! COFF objects (bigobj too), PE images and the members of import libraries.

mod directories;
mod headers;
mod import_file;
mod linkage;
mod machine;
mod sections;
mod symbols;

use object::{LittleEndian, pe};

pub use directories::{BaseRelocation, DebugEntry, LoadConfig, PdbInfo, TlsDirectory};
pub use headers::{DataDirectory, DosHeader, FileHeader, OptionalHeader, Relocation, Section};
pub use import_file::ImportFile;
pub use linkage::{DelayImport, Export, ExportDirectory, ExportTarget, Import, ImportedSymbol};
pub use machine::Machine;
pub use symbols::{Auxiliary, ClrToken, FunctionDefinition, SectionDefinition, Symbol};

use super::binary::{Encoding, Record, bytes_at};
use super::{Error, Result};

/// A COFF object or a PE image.
#[derive(Debug)]
pub struct Coff<'a> {
    /// The file header. That of a bigobj file is converted.
    pub header: FileHeader,
    /// An image's MS-DOS header.
    pub dos_header: Option<DosHeader>,
    /// An image's own header.
    pub optional_header: Option<OptionalHeader>,
    /// Where an image's tables are, by `IMAGE_DIRECTORY_ENTRY_*`.
    pub directories: Vec<DataDirectory>,
    /// The section headers. Symbols count them from 1.
    pub sections: Vec<Section>,
    /// Whether section numbers have 32 bits.
    pub is_bigobj: bool,
    machine: Machine,
    data: &'a [u8],
    /// Its address size is that of the optional header.
    encoding: Encoding,
    symbols: &'a [u8],
    strings: &'a [u8],
    /// An image's sections that take memory, by address.
    loaded: Vec<Section>,
}

impl<'a> Coff<'a> {
    /// Reads the headers. A symbol table that is not in the file is taken as empty.
    pub fn parse(data: &'a [u8]) -> Result<Self> {
        let dos_header: Option<DosHeader> =
            data.starts_with(b"MZ").then(|| header_at(data, 0, "DOS")).transpose()?;
        let is_bigobj = data.starts_with(&[0, 0, 0xff, 0xff]);
        let start = dos_header.map_or(0, |dos| u64::from(dos.pe_header_offset) + 4);
        let (header, size) = match is_bigobj {
            true => (bigobj_header(data)?, size_of::<pe::AnonObjectHeaderBigobj>()),
            false => (header_at(data, start, "COFF")?, pe::IMAGE_SIZEOF_FILE_HEADER),
        };
        let mut coff = Self {
            header,
            dos_header,
            optional_header: None,
            directories: Vec::new(),
            sections: Vec::new(),
            is_bigobj,
            machine: Machine(header.machine),
            data,
            encoding: Encoding::LITTLE,
            symbols: &[],
            strings: &[],
            loaded: Vec::new(),
        };
        let end = start + size as u64;
        if dos_header.is_some() {
            coff.read_optional_header(&data[end as usize..])?;
        }
        coff.read_section_table(end + u64::from(header.size_of_optional_header))?;
        (coff.symbols, coff.strings) = coff.find_symbol_table().unwrap_or_default();
        if coff.has_hybrid_metadata() {
            coff.machine = coff.machine.hybrid();
        }
        Ok(coff)
    }

    fn read_optional_header(&mut self, bytes: &[u8]) -> Result<()> {
        self.encoding.is_64 = match self.encoding.read(bytes) {
            Some(pe::IMAGE_NT_OPTIONAL_HDR64_MAGIC) => true,
            Some(pe::IMAGE_NT_OPTIONAL_HDR32_MAGIC) | None => false,
            Some(_) => return Err(Error::new("incorrect PE magic")),
        };
        let mut fields = self.encoding.fields(bytes);
        let header: OptionalHeader = fields.read().ok_or_else(|| past_end("the PE header"))?;
        let directories = (0..header.number_of_rva_and_sizes).map(|_| fields.read());
        self.directories =
            directories.collect::<Option<_>>().ok_or_else(|| past_end("the data directory"))?;
        self.optional_header = Some(header);
        Ok(())
    }

    fn read_section_table(&mut self, offset: u64) -> Result<()> {
        let size =
            u64::from(self.header.number_of_sections) * pe::IMAGE_SIZEOF_SECTION_HEADER as u64;
        let table =
            bytes_at(self.data, offset, size).ok_or_else(|| past_end("the section table"))?;
        self.sections = self.encoding.records(table).collect();
        if self.optional_header.is_some() {
            self.loaded.extend(self.sections.iter().filter(|section| section.virtual_size != 0));
            self.loaded.sort_by_key(|section| section.virtual_address);
            self.loaded.dedup_by_key(|section| section.virtual_address);
        }
        Ok(())
    }

    /// The processor that the code is for. A hybrid image has another in its header.
    pub fn machine(&self) -> Machine {
        self.machine
    }

    /// LLVM's name of the format, such as `COFF-x86-64`.
    pub fn format_name(&self) -> String {
        format!("COFF-{}", self.machine().format_suffix())
    }

    /// Whether it is a PE32+ image.
    pub fn is_pe32_plus(&self) -> bool {
        self.encoding.is_64
    }

    /// The preferred address of an image, and 0 for an object.
    pub fn image_base(&self) -> u64 {
        self.optional_header.map_or(0, |header| header.image_base)
    }

    /// The address that an image's relative address stands for.
    pub fn address(&self, rva: u32) -> u64 {
        self.image_base().wrapping_add(rva.into())
    }
}

fn header_at<T: Record>(data: &[u8], offset: u64, kind: &str) -> Result<T> {
    let header = data.get(offset as usize..).and_then(|bytes| Encoding::LITTLE.read(bytes));
    header.ok_or_else(|| past_end(format_args!("the {kind} header")))
}

fn bigobj_header(data: &[u8]) -> Result<FileHeader> {
    let (header, _) = object::from_bytes::<pe::AnonObjectHeaderBigobj>(data)
        .map_err(|()| past_end("the bigobj header"))?;
    Ok(FileHeader {
        machine: header.machine.get(LittleEndian).0,
        number_of_sections: header.number_of_sections.get(LittleEndian),
        time_date_stamp: header.time_date_stamp.get(LittleEndian),
        pointer_to_symbol_table: header.pointer_to_symbol_table.get(LittleEndian),
        number_of_symbols: header.number_of_symbols.get(LittleEndian),
        ..FileHeader::default()
    })
}

fn past_end(what: impl std::fmt::Display) -> Error {
    Error::new(format_args!("The end of the file was unexpectedly encountered in {what}"))
}
