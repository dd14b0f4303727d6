//! The short member of an import library that stands for one export of a DLL.

use object::LittleEndian;
use object::pe;
use object::read::coff::{self, ImportName};

use super::Machine;
use crate::inspect::Result;

/// One import of an import library.
#[derive(Clone, Debug)]
pub struct ImportFile<'a> {
    /// The processor.
    pub machine: Machine,
    /// `IMPORT_OBJECT_CODE`, `IMPORT_OBJECT_DATA` or `IMPORT_OBJECT_CONST`.
    pub kind: u16,
    /// An `IMPORT_OBJECT_NAME*` value, or `IMPORT_OBJECT_ORDINAL`.
    pub name_type: u16,
    /// The symbol that programs refer to.
    pub symbol: &'a [u8],
    /// The DLL that has it.
    pub dll: &'a [u8],
    /// What the DLL calls it, unless it goes by ordinal.
    pub export_name: Option<&'a [u8]>,
}

impl<'a> ImportFile<'a> {
    /// Reads the header and the names.
    pub fn parse(data: &'a [u8]) -> Result<Self> {
        let file = coff::ImportFile::parse(data)?;
        let header = file.import_header();
        Ok(Self {
            machine: Machine(header.machine.get(LittleEndian).0),
            kind: header.import_type().0,
            name_type: header.name_type().0,
            symbol: file.symbol(),
            dll: file.dll(),
            export_name: match file.import() {
                ImportName::Name(name) => Some(name),
                ImportName::Ordinal(_) => None,
            },
        })
    }

    /// LLVM's name of the format, such as `COFF-import-file-x86-64`.
    pub fn format_name(&self) -> String {
        format!("COFF-import-file-{}", self.machine.format_suffix())
    }

    /// The symbols that it defines: the address table's entry first, and then any thunks.
    pub fn symbols(&self) -> Vec<Vec<u8>> {
        let is_ec = self.machine.is_arm64ec();
        let plain = match (self.symbol, memchr::memmem::find(self.symbol, b"$$h")) {
            ([b'#', name @ ..], _) if is_ec => name.to_vec(),
            (name @ [b'?', ..], Some(at)) if is_ec => [&name[..at], &name[at + 3..]].concat(),
            (name, _) => name.to_vec(),
        };
        let mut symbols = vec![[&b"__imp_"[..], &plain].concat()];
        if self.kind != pe::IMPORT_OBJECT_DATA.0 {
            symbols.push(plain.clone());
            if is_ec {
                symbols.extend([[&b"__imp_aux_"[..], &plain].concat(), self.symbol.to_vec()]);
            }
        }
        symbols
    }
}
