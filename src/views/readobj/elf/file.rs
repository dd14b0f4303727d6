//! What the views share: the file, and names that turn into a placeholder and a warning.

use std::cell::OnceCell;

use crate::inspect::elf::constants::*;
use crate::inspect::elf::{
    Elf, Linking, Section, Symbol, SymbolTable, SymbolVersion, Table, Versions,
};
use crate::inspect::{Error, Result};
use crate::views::output::Output;
use crate::views::readobj::{Options, Style};

/// Stands for a name that cannot be read.
pub const UNKNOWN: &[u8] = b"<?>";

pub struct File<'a> {
    pub elf: Elf<'a>,
    pub options: &'a Options,
    pub linking: Linking<'a>,
    /// The first `SHT_SYMTAB` section.
    pub symtab: Option<Section>,
    /// The first `SHT_GNU_versym` section.
    pub versym: Option<Section>,
    version_indices: Option<Table<'a, u16>>,
    versions: OnceCell<Result<Versions<'a>>>,
}

impl<'a> File<'a> {
    pub fn new(out: &mut Output<'_>, elf: Elf<'a>, options: &'a Options) -> Self {
        let mut warn = |error| out.warn(error);
        elf.check_extended_indices(&mut warn);
        let linking = match elf.sections() {
            Ok(_) => Linking::read(&elf, &mut warn),
            Err(_) => Linking::default(),
        };
        let [symtab, versym] =
            [SHT_SYMTAB, SHT_GNU_versym].map(|kind| elf.sections_of_type(kind).next().copied());
        let version_indices = versym.and_then(|section| elf.section_table(&section).ok());
        Self { elf, options, linking, symtab, versym, version_indices, versions: OnceCell::new() }
    }

    pub fn is_gnu(&self) -> bool {
        self.options.style == Style::Gnu
    }

    /// The hexadecimal digits in an address.
    #[inline]
    pub fn address_width(&self) -> usize {
        2 * self.elf.encoding().word_size()
    }

    /// How far an address of 64 bits pushes the columns after it.
    #[inline]
    pub fn extra_width(&self) -> usize {
        self.address_width() - 8
    }

    pub fn sections(&self) -> &[Section] {
        self.elf.sections().unwrap_or_default()
    }

    pub fn name_of_section_at(&self, index: u32) -> Result<&'a [u8]> {
        self.elf.section_name(self.elf.section(index)?)
    }

    pub fn section_name(&self, out: &mut Output<'_>, section: &Section) -> &'a [u8] {
        out.or_warn(self.elf.check_section_names_type());
        self.elf.section_name_leniently(section).unwrap_or_else(|error| {
            out.warn(format_args!(
                "unable to get the name of {}: {error}",
                self.elf.describe(section)
            ));
            UNKNOWN
        })
    }

    pub fn dynamic_string(&self, out: &mut Output<'_>, offset: u64) -> &'a [u8] {
        out.or_warn(self.linking.string(offset)).unwrap_or(UNKNOWN)
    }

    pub fn dynamic_symbols(&self, out: &mut Output<'_>) -> SymbolTable<'a> {
        out.or_warn(self.linking.symbol_table(&self.elf)).unwrap_or_default()
    }

    pub fn versions(&self) -> Result<&Versions<'a>> {
        self.versions.get_or_init(|| self.elf.versions()).as_ref().map_err(Error::clone)
    }

    /// Puts a symbol's name in `name`: its own, with a version if it is dynamic, or its section's.
    pub fn full_symbol_name(
        &self,
        out: &mut Output<'_>,
        (table, is_dynamic): (&SymbolTable<'a>, bool),
        symbol: &Symbol,
        name: &mut Vec<u8>,
    ) {
        name.clear();
        let own =
            table.strings.as_ref().ok().and_then(|&strings| out.or_warn(symbol.name_in(strings)));
        let Some(own) = own else { return name.extend_from_slice(UNKNOWN) };
        if own.is_empty() && symbol.kind() == STT_SECTION {
            return self.name_section_symbol(out, table, symbol, name);
        }
        name.extend_from_slice(&self.options.symbol_name(own));
        match is_dynamic.then(|| out.or_warn(self.symbol_version(symbol))) {
            None | Some(Some(SymbolVersion { name: [], .. })) => {}
            Some(Some(version)) => {
                name.extend_from_slice(if version.is_default { b"@@" } else { b"@" });
                name.extend_from_slice(version.name);
            }
            Some(None) => name.extend_from_slice(b"@<corrupt>"),
        }
    }

    /// The name of the symbol at `index` in `SHT_SYMTAB`.
    pub fn static_symbol_name(&self, out: &mut Output<'_>, index: u64) -> Vec<u8> {
        let read = || {
            let section =
                self.symtab.ok_or_else(|| Error::new("the file has no SHT_SYMTAB section"))?;
            let table = self.elf.symbol_table(&section)?;
            let symbol = usize::try_from(index).ok().and_then(|index| table.symbols.get(index));
            table.name(&symbol.ok_or_else(|| {
                Error::new(format_args!(
                    "unable to get symbol from section [index {}]: invalid symbol index ({index})",
                    section.index
                ))
            })?)
        };
        let name = read().unwrap_or_else(|error| {
            out.warn(format_args!("unable to read the name of symbol with index {index}: {error}"));
            UNKNOWN
        });
        self.options.symbol_name(name).into_owned()
    }

    #[inline]
    fn symbol_version(&self, symbol: &Symbol) -> Result<SymbolVersion<'_>> {
        let Some(section) = &self.versym else { return Ok(SymbolVersion::default()) };
        let entry = self.version_indices.and_then(|indices| indices.get(symbol.index as usize));
        match entry.map_or_else(|| self.elf.section_entry(section, symbol.index), Ok)? {
            0 | 1 => Ok(SymbolVersion::default()),
            entry => self.versions()?.get(entry, symbol),
        }
    }

    fn name_section_symbol(
        &self,
        out: &mut Output<'_>,
        table: &SymbolTable<'a>,
        symbol: &Symbol,
        name: &mut Vec<u8>,
    ) {
        let index = table
            .section_index(symbol)
            .and_then(|index| index.ok_or_else(|| no_section(symbol.section)));
        let Some(index) = out.or_warn(index) else { return name.extend_from_slice(UNKNOWN) };
        match out.or_warn(self.name_of_section_at(index)) {
            Some(section_name) => name.extend_from_slice(section_name),
            None => name.extend_from_slice(format!("<section {index}>").as_bytes()),
        }
    }
}

fn no_section(index: u16) -> Error {
    let name = match index {
        SHN_UNDEF => "SHN_UNDEF".into(),
        SHN_ABS => "SHN_ABS".into(),
        SHN_COMMON => "SHN_COMMON".into(),
        SHN_LOPROC..=SHN_HIPROC => format!("SHN_LOPROC+{:#x}", index - SHN_LOPROC),
        SHN_LOOS..=SHN_HIOS => format!("SHN_LOOS+{:#x}", index - SHN_LOOS),
        _ => format!("SHN_LORESERVE+{:#x}", index.wrapping_sub(SHN_LORESERVE)),
    };
    Error::new(format_args!(
        "unable to get section index for symbol with st_shndx = {index:#x} ({name})"
    ))
}
