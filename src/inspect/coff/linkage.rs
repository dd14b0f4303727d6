//! What an image imports from DLLs, and what it exports.

use object::pe;

use super::{Coff, past_end};
use crate::inspect::Result;
use crate::inspect::binary::{records, until_nul};

records! {
    /// A DLL that is loaded with the image.
    pub struct Import {
        lookup_table: u32,
        time_date_stamp: u32,
        forwarder_chain: u32,
        name: u32,
        address_table: u32,
    }

    /// A DLL that is loaded at its first use.
    pub struct DelayImport {
        attributes: u32,
        name: u32,
        module_handle: u32,
        address_table: u32,
        name_table: u32,
        bound_table: u32,
        unload_table: u32,
        time_date_stamp: u32,
    }

    /// The header of the export table.
    pub struct ExportDirectory {
        flags: u32,
        time_date_stamp: u32,
        version: (u16, u16),
        name: u32,
        ordinal_base: u32,
        address_count: u32,
        name_count: u32,
        address_table: u32,
        name_table: u32,
        ordinal_table: u32,
    }
}

impl Import {
    /// The table that says what is imported. Old linkers leave out the lookup table.
    pub fn symbol_table(&self) -> u32 {
        if self.lookup_table == 0 { self.address_table } else { self.lookup_table }
    }
}

/// Something that an image takes from a DLL.
#[derive(Clone, Copy, Debug)]
pub struct ImportedSymbol<'a> {
    /// Its name, unless it goes by ordinal.
    pub name: Option<&'a [u8]>,
    /// Its ordinal, or a hint of where its name is among the DLL's.
    pub ordinal_or_hint: u16,
}

/// Something that an image offers.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// Its number.
    pub ordinal: u32,
    /// Its name, which may be empty.
    pub name: &'a [u8],
    /// What it stands for.
    pub target: ExportTarget<'a>,
}

/// Where an export leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportTarget<'a> {
    /// To this relative address; 0 for an ordinal that is not used.
    Rva(u32),
    /// To another DLL's export, as `DLL.NAME`.
    Forwarded(&'a [u8]),
}

impl<'a> Coff<'a> {
    /// The text at a relative address, such as the `name` of an [`Import`].
    pub fn string_at(&self, rva: u32) -> Result<&'a [u8]> {
        self.required_from(rva, "a name").map(until_nul)
    }

    /// The DLLs that are loaded with the image.
    pub fn imports(&self) -> Result<impl Iterator<Item = Import> + use<'a>> {
        let table = self.directory(pe::IMAGE_DIRECTORY_ENTRY_IMPORT, "import table")?;
        let imports = self.encoding.records(table.map_or(&[], |(bytes, _)| bytes));
        Ok(imports.take_while(|import| *import != Import::default()))
    }

    /// The DLLs that are loaded at their first use.
    pub fn delay_imports(&self) -> Result<impl Iterator<Item = DelayImport> + use<'a>> {
        let table =
            self.sized_directory(pe::IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT, "delay import table")?;
        Ok(self.encoding.records(table).take_while(|import: &DelayImport| import.name != 0))
    }

    /// The words of an import's lookup, name or address table, up to the zero that ends it.
    pub fn import_words(&self, rva: u32) -> Result<impl Iterator<Item = u64> + use<'a>> {
        let table = self.required_from(rva, "an import's table")?;
        Ok(self.encoding.records(table).take_while(|&word| word != 0))
    }

    /// What a word of a lookup or name table imports.
    pub fn imported_symbol(&self, word: u64) -> Result<ImportedSymbol<'a>> {
        if word >> if self.is_pe32_plus() { 63 } else { 31 } != 0 {
            return Ok(ImportedSymbol { name: None, ordinal_or_hint: word as u16 });
        }
        let mut fields =
            self.encoding.fields(self.required_from(word as u32, "import symbol name")?);
        let ordinal_or_hint = fields.read().ok_or_else(|| past_end("an import's name"))?;
        Ok(ImportedSymbol { name: Some(until_nul(fields.rest)), ordinal_or_hint })
    }

    /// The header of the export table, if there is one.
    pub fn export_directory(&self) -> Result<Option<ExportDirectory>> {
        self.directory_record(pe::IMAGE_DIRECTORY_ENTRY_EXPORT, "export table")
    }

    /// The exports, by ordinal. One with several names has its first.
    pub fn exports(&self) -> Result<Vec<Export<'a>>> {
        let Some(directory) = self.export_directory()? else { return Ok(Vec::new()) };
        let table = |rva, count: u32, size: u64, what| {
            self.bytes_at_rva(rva, u64::from(count) * size, what)
        };
        let addresses =
            table(directory.address_table, directory.address_count, 4, "export address")?;
        let names = table(directory.name_table, directory.name_count, 4, "export table entry")?;
        let indices =
            table(directory.ordinal_table, directory.name_count, 2, "export ordinal table")?;
        let mut name_rvas = vec![None; directory.address_count as usize];
        for (index, rva) in self.encoding.records::<u16>(indices).zip(self.encoding.records(names))
        {
            if let Some(slot) = name_rvas.get_mut(usize::from(index)) {
                slot.get_or_insert(rva);
            }
        }
        let extent = self.directories[pe::IMAGE_DIRECTORY_ENTRY_EXPORT];
        let export = |(index, (rva, name)): (usize, (u32, Option<u32>))| {
            let is_forwarded =
                rva.checked_sub(extent.rva).is_some_and(|offset| offset < extent.size);
            Ok(Export {
                ordinal: directory.ordinal_base.wrapping_add(index as u32),
                name: name.map_or(Ok(&[][..]), |rva| self.string_at(rva))?,
                target: match is_forwarded {
                    true => ExportTarget::Forwarded(self.string_at(rva)?),
                    false => ExportTarget::Rva(rva),
                },
            })
        };
        self.encoding.records(addresses).zip(name_rvas).enumerate().map(export).collect()
    }
}
