//! An image's base relocations, debug entries, thread-local storage and load configuration.

use object::pe;

use super::{Coff, past_end};
use crate::inspect::binary::{Encoding, Record, records, until_nul};
use crate::inspect::{Error, Result};

records! {
    /// An entry of the debug directory.
    pub struct DebugEntry {
        characteristics: u32,
        time_date_stamp: u32,
        version: (u16, u16),
        kind: u32,
        size_of_data: u32,
        address_of_raw_data: u32,
        pointer_to_raw_data: u32,
    }

    /// Where the first copy of the thread-local variables is.
    pub struct TlsDirectory {
        start_address_of_raw_data: u64,
        end_address_of_raw_data: u64,
        address_of_index: u64,
        address_of_callbacks: u64,
        size_of_zero_fill: u32,
        characteristics: u32,
    }

    /// The load configuration, up to its table of exception handlers, in the order of PE32+.
    pub struct LoadConfig {
        size: u32,
        time_date_stamp: u32,
        version: (u16, u16),
        global_flags_clear: u32,
        global_flags_set: u32,
        critical_section_default_timeout: u32,
        decommit_free_block_threshold: u64,
        decommit_total_free_threshold: u64,
        lock_prefix_table: u64,
        maximum_allocation_size: u64,
        virtual_memory_threshold: u64,
        process_affinity_mask: u64,
        process_heap_flags: u32,
        csd_version: u16,
        dependent_load_flags: u16,
        edit_list: u64,
        security_cookie: u64,
        handler_table: u64,
        handler_count: u64,
    }
}

/// A place that the loader adjusts when it moves the image.
#[derive(Clone, Copy, Debug)]
pub struct BaseRelocation {
    /// An `IMAGE_REL_BASED_*` value.
    pub kind: u8,
    /// The place.
    pub rva: u32,
}

/// The PDB file that a CodeView debug entry names.
#[derive(Clone, Copy, Debug)]
pub struct PdbInfo<'a> {
    /// Its GUID, as stored.
    pub guid: [u8; 16],
    /// How often it has been written.
    pub age: u32,
    /// Its path.
    pub path: &'a [u8],
}

impl<'a> PdbInfo<'a> {
    /// Reads the data of a CodeView entry, if it has the PDB 7.0 signature.
    pub fn parse(data: &'a [u8]) -> Option<Self> {
        let mut fields = Encoding::LITTLE.fields(data.strip_prefix(b"RSDS")?);
        Some(Self { guid: fields.read()?, age: fields.read()?, path: until_nul(fields.rest) })
    }
}

impl<'a> Coff<'a> {
    /// The bytes from a table's start on, and its declared size. A stripped table is absent.
    pub(super) fn directory(&self, index: usize, what: &str) -> Result<Option<(&'a [u8], usize)>> {
        let Some(entry) = self.directories.get(index).filter(|entry| entry.rva != 0) else {
            return Ok(None);
        };
        Ok(self.bytes_from(entry.rva, what)?.map(|bytes| (bytes, entry.size as usize)))
    }

    pub(super) fn sized_directory(&self, index: usize, what: &str) -> Result<&'a [u8]> {
        let (bytes, size) = self.directory(index, what)?.unwrap_or_default();
        bytes.get(..size).ok_or_else(|| past_end(format_args!("the {what}")))
    }

    pub(super) fn directory_record<T: Record>(
        &self,
        index: usize,
        what: &str,
    ) -> Result<Option<T>> {
        let read =
            |(bytes, _)| self.encoding.read(bytes).ok_or_else(|| past_end(format!("the {what}")));
        self.directory(index, what)?.map(read).transpose()
    }

    /// The base relocations, with the entries that pad each block.
    pub fn base_relocations(&self) -> Result<Vec<BaseRelocation>> {
        let mut rest =
            self.sized_directory(pe::IMAGE_DIRECTORY_ENTRY_BASERELOC, "base reloc table")?;
        let mut relocations = Vec::new();
        while let Some((page, size)) = self.encoding.read::<(u32, u32)>(rest) {
            let entries = rest.get(8..size as usize).ok_or_else(|| {
                Error::new(format_args!(
                    "the base relocations of page {page:#x} have an invalid size ({size})"
                ))
            })?;
            relocations.extend(self.encoding.records(entries).map(|entry: u16| BaseRelocation {
                kind: (entry >> 12) as u8,
                rva: page.wrapping_add(u32::from(entry & 0xfff)),
            }));
            rest = &rest[size as usize..];
        }
        Ok(relocations)
    }

    /// The entries of the debug directory.
    pub fn debug_entries(&self) -> Result<impl Iterator<Item = DebugEntry> + use<'a>> {
        let table = self.sized_directory(pe::IMAGE_DIRECTORY_ENTRY_DEBUG, "debug directory")?;
        if !table.len().is_multiple_of(size_of::<pe::ImageDebugDirectory>()) {
            return Err(Error::new("debug directory has uneven size"));
        }
        Ok(self.encoding.records(table))
    }

    /// The data of a debug entry. One that is not loaded has none.
    pub fn debug_data(&self, entry: &DebugEntry) -> Result<&'a [u8]> {
        match entry.address_of_raw_data {
            0 => Ok(&[]),
            rva => self.bytes_at_rva(rva, entry.size_of_data.into(), "debug data"),
        }
    }

    /// The directory of thread-local storage, if there is one.
    pub fn tls_directory(&self) -> Result<Option<TlsDirectory>> {
        let expected = if self.is_pe32_plus() { 40 } else { 24 };
        match self.directories.get(pe::IMAGE_DIRECTORY_ENTRY_TLS) {
            Some(entry) if entry.rva != 0 && entry.size != expected => {
                Err(Error::new(format_args!(
                    "TLS Directory size ({}) is not the expected size ({expected}).",
                    entry.size
                )))
            }
            _ => self.directory_record(pe::IMAGE_DIRECTORY_ENTRY_TLS, "TLS directory"),
        }
    }

    /// The load configuration, if there is one.
    pub fn load_config(&self) -> Result<Option<LoadConfig>> {
        self.directory_record(pe::IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG, "load config table")
    }

    /// Whether the load configuration points at a map of ARM64EC code.
    pub(super) fn has_hybrid_metadata(&self) -> bool {
        const AT: usize =
            std::mem::offset_of!(pe::ImageLoadConfigDirectory64, chpe_metadata_pointer);
        type Start = (u32, ([u8; AT - 4], u64));
        let config =
            self.directory_record::<Start>(pe::IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG, "load config");
        let Ok(Some((size, (_, pointer)))) = config else { return false };
        self.is_pe32_plus() && size as usize >= AT + 8 && pointer != 0
    }

    /// The addresses of the safe exception handlers of a 32-bit image.
    pub fn exception_handlers(&self, config: &LoadConfig) -> Result<impl Iterator<Item = u64>> {
        let rva = config.handler_table.wrapping_sub(self.image_base()) as u32;
        let table = self.bytes_at_rva(rva, config.handler_count.saturating_mul(4), "SEH table")?;
        Ok(self.encoding.records(table).map(|rva| self.address(rva)))
    }
}
