//! String tables.

use super::constants::*;
use super::{Elf, Section};
use crate::inspect::binary::until_nul;
use crate::inspect::{Error, Result};

/// Strings that end in NUL, found by their offsets.
#[derive(Clone, Copy, Debug, Default)]
pub struct StringTable<'a>(pub &'a [u8]);

impl<'a> StringTable<'a> {
    /// The string at `offset`, if that is inside the table.
    #[inline]
    pub fn get(&self, offset: impl Into<u64>) -> Option<&'a [u8]> {
        let rest = self.0.get(usize::try_from(offset.into()).ok()?..)?;
        (!rest.is_empty()).then(|| until_nul(rest))
    }
}

impl Section {
    /// Its name, which is in `names`.
    pub fn name_in<'a>(&self, names: StringTable<'a>) -> Result<&'a [u8]> {
        if self.name == 0 {
            return Ok(b"");
        }
        names.get(self.name).ok_or_else(|| {
            Error::new(format_args!(
                "a section [index {}] has an invalid sh_name ({:#x}) offset which goes past the \
                 end of the section name string table",
                self.index, self.name
            ))
        })
    }
}

impl<'a> Elf<'a> {
    /// The strings of an `SHT_STRTAB` section.
    pub fn string_table(&self, section: &Section) -> Result<StringTable<'a>> {
        self.check_string_table_type(section)?;
        self.strings_of_any_type(section)
    }

    /// The strings of the section that `section` links to.
    pub fn linked_strings(&self, section: &Section) -> Result<StringTable<'a>> {
        let invalid = |what, error: Error| {
            error.context(format_args!("invalid {what} linked to {}", self.describe(section)))
        };
        let linked = self.section(section.link).map_err(|error| invalid("section", error))?;
        self.string_table(linked).map_err(|error| invalid("string table", error))
    }

    /// The name of a section.
    pub fn section_name(&self, section: &Section) -> Result<&'a [u8]> {
        self.check_section_names_type()?;
        self.section_name_leniently(section)
    }

    /// The name of a section, even if [`Elf::check_section_names_type`] fails.
    pub fn section_name_leniently(&self, section: &Section) -> Result<&'a [u8]> {
        section.name_in(self.section_names.clone()?)
    }

    /// The table of section names, which is empty if the file has none.
    pub fn section_names(&self) -> Result<StringTable<'a>> {
        self.section_names.clone()
    }

    /// Fails if the section that holds the sections' names is not an `SHT_STRTAB`.
    pub fn check_section_names_type(&self) -> Result<()> {
        match self.section_names_header() {
            Ok(Some(section)) => self.check_string_table_type(section),
            _ => Ok(()),
        }
    }

    pub(super) fn read_section_names(&self) -> Result<StringTable<'a>> {
        match self.section_names_header()? {
            Some(section) => self.strings_of_any_type(section),
            None => Ok(StringTable::default()),
        }
    }

    fn section_names_header(&self) -> Result<Option<&Section>> {
        let sections = self.sections()?;
        let index = match (self.header.section_names_index, sections.first()) {
            (SHN_XINDEX, Some(first)) => first.link,
            (SHN_XINDEX, None) => {
                return Err(Error::new(
                    "e_shstrndx == SHN_XINDEX, but the section header table is empty",
                ));
            }
            (index, _) => index.into(),
        };
        let missing =
            || Error::new(format_args!("section header string table index {index} does not exist"));
        (index != 0).then(|| sections.get(index as usize).ok_or_else(missing)).transpose()
    }

    fn check_string_table_type(&self, section: &Section) -> Result<()> {
        if section.kind == SHT_STRTAB {
            return Ok(());
        }
        Err(Error::new(format_args!(
            "invalid sh_type for string table section [index {}]: expected SHT_STRTAB, but got {}",
            section.index,
            self.section_type_name(section)
        )))
    }

    fn strings_of_any_type(&self, section: &Section) -> Result<StringTable<'a>> {
        let bytes = self.section_bytes(section)?;
        let fault = match bytes.last() {
            Some(0) => return Ok(StringTable(bytes)),
            Some(_) => "non-null terminated",
            None => "empty",
        };
        Err(Error::new(format_args!(
            "SHT_STRTAB string table section [index {}] is {fault}",
            section.index
        )))
    }
}
