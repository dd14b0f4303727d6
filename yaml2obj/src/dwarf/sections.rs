//! Which sections a description fills, and the way between one of them and its bytes.

use gimli::RunTimeEndian;
use object::{Endian, Endianness};

use super::encoding::{Decoded, Input, Unfit, read_all, read_text, read_until_padding};
use super::{
    AbbrevTable, AddressRangeTable, AddressTable, Dwarf, LineTable, PublicTable, RangeList,
    addresses, info,
};
use crate::Result;
use crate::output::Output;

macro_rules! sections {
    ($($variant:ident = $name:literal,)*) => {
        /// A section that a description can fill.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Section {
            $($variant,)*
        }

        impl Section {
            /// In the order in which ELF adds them.
            const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name without a leading `.` or `__`.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

sections! {
    Str = "debug_str",
    Aranges = "debug_aranges",
    Ranges = "debug_ranges",
    Line = "debug_line",
    Addr = "debug_addr",
    Abbrev = "debug_abbrev",
    Info = "debug_info",
    Pubnames = "debug_pubnames",
    Pubtypes = "debug_pubtypes",
    GnuPubnames = "debug_gnu_pubnames",
    GnuPubtypes = "debug_gnu_pubtypes",
    StrOffsets = "debug_str_offsets",
    Rnglists = "debug_rnglists",
    Loclists = "debug_loclists",
    Names = "debug_names",
}

impl Section {
    /// The section whose [`Section::name`] this is.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|section| section.name() == name)
    }
}

/// The object whose sections are being described.
pub(crate) struct Source<'a> {
    pub(crate) endian: Endianness,
    pub(crate) address_size: u8,
    /// The bytes of `debug_info`, whose units give the address size of `debug_ranges`.
    pub(crate) info: &'a [u8],
    /// Whether the format rebuilds the zeros that end a section by itself.
    pub(crate) pads_sections: bool,
    /// Whether even the padding in the header of `debug_aranges` matters. Clang fills it with 0xFF.
    pub(crate) is_exact: bool,
}

impl Source<'_> {
    fn input<'b>(&self, bytes: &'b [u8]) -> Input<'b> {
        let is_big = self.endian.is_big_endian();
        Input::new(bytes, if is_big { RunTimeEndian::Big } else { RunTimeEndian::Little })
    }
}

impl Dwarf {
    /// Whether this description fills `section`.
    pub(crate) fn has(&self, section: Section) -> bool {
        match section {
            Section::Str => self.strings.is_some(),
            Section::Aranges => self.address_ranges.is_some(),
            Section::Ranges => self.ranges.is_some(),
            Section::Line => !self.line_tables.is_empty(),
            Section::Addr => self.addresses.is_some(),
            Section::Abbrev => !self.abbrev_tables.is_empty(),
            Section::Info => !self.units.is_empty(),
            Section::Pubnames => self.public_names.is_some(),
            Section::Pubtypes => self.public_types.is_some(),
            Section::GnuPubnames => self.gnu_public_names.is_some(),
            Section::GnuPubtypes => self.gnu_public_types.is_some(),
            Section::StrOffsets => self.string_offsets.is_some(),
            Section::Rnglists => self.range_tables.is_some(),
            Section::Loclists => self.location_tables.is_some(),
            Section::Names => self.name_index.is_some(),
        }
    }

    /// The sections that this description fills, in the order in which ELF adds them.
    pub(crate) fn sections(&self) -> impl Iterator<Item = Section> {
        Section::ALL.iter().copied().filter(|section| self.has(*section))
    }

    /// Appends the contents of `section` in the byte order of `out`. `address_size` is the
    /// object's: 4 or 8.
    pub(crate) fn emit(&self, section: Section, address_size: u8, out: &mut Output) -> Result<()> {
        match section {
            Section::Str => self.strings.iter().flatten().for_each(|text| out.c_string(text)),
            Section::Aranges => each(&self.address_ranges, |table| table.emit(address_size, out))?,
            Section::Ranges => {
                addresses::emit_ranges(self.ranges.as_deref().unwrap_or(&[]), address_size, out)?;
            }
            Section::Line => {
                self.line_tables.iter().try_for_each(|table| table.emit(address_size, out))?;
            }
            Section::Addr => each(&self.addresses, |table| table.emit(address_size, out))?,
            Section::Abbrev => self.abbrev_tables.iter().for_each(|table| table.emit(out)),
            Section::Info => info::emit_units(&self.units, &self.abbrev_tables, address_size, out)?,
            Section::Pubnames => self.public_names.iter().for_each(|table| table.emit(out)),
            Section::Pubtypes => self.public_types.iter().for_each(|table| table.emit(out)),
            Section::GnuPubnames => self.gnu_public_names.iter().for_each(|table| table.emit(out)),
            Section::GnuPubtypes => self.gnu_public_types.iter().for_each(|table| table.emit(out)),
            Section::StrOffsets => each(&self.string_offsets, |table| table.emit(out))?,
            Section::Rnglists => each(&self.range_tables, |table| table.emit(address_size, out))?,
            Section::Loclists => {
                each(&self.location_tables, |table| table.emit(address_size, out))?;
            }
            Section::Names => self.name_index.iter().try_for_each(|index| index.emit(out))?,
        }
        Ok(())
    }

    /// Takes `bytes` in as the structure of `section`, if that structure rebuilds them and the
    /// section is not filled already. Otherwise the caller keeps them as they are.
    ///
    /// `debug_abbrev` must come before `debug_info`.
    pub(crate) fn absorb(&mut self, section: Section, bytes: &[u8], source: &Source<'_>) -> bool {
        if self.has(section) {
            return false;
        }
        let fits = self.decode(section, Some(source.input(bytes)), source).is_ok()
            && ((section == Section::Aranges && !source.is_exact)
                || self.rebuilds(section, bytes, source));
        if !fits {
            // With no input, decoding only clears the section.
            let _ = self.decode(section, None, source);
        }
        fits
    }

    fn decode(
        &mut self,
        section: Section,
        input: Option<Input<'_>>,
        source: &Source<'_>,
    ) -> Decoded<()> {
        let public = || input.map(PublicTable::read).transpose();
        match section {
            Section::Str => self.strings = all(input, read_text)?,
            Section::Aranges => self.address_ranges = all(input, AddressRangeTable::read)?,
            Section::Ranges => {
                let read = |input| {
                    RangeList::read_all(input, info::address_size(source.input(source.info))?)
                };
                self.ranges = input.map(read).transpose()?;
            }
            Section::Line => {
                let read = |input: &mut Input<'_>| LineTable::read(input, source.address_size);
                let tables = input.map(|input| read_until_padding(input, read)).transpose()?;
                self.line_tables = tables.unwrap_or_default();
            }
            Section::Addr => self.addresses = all(input, AddressTable::read)?,
            Section::Abbrev => {
                self.abbrev_tables = all(input, AbbrevTable::read)?.unwrap_or_default();
                self.abbrev_tables.iter_mut().zip(0..).for_each(|(table, id)| table.id = Some(id));
            }
            Section::Info => {
                let read = |input| info::read_units(input, &self.abbrev_tables);
                self.units = input.map(read).transpose()?.unwrap_or_default();
            }
            Section::Pubnames => self.public_names = public()?,
            Section::Pubtypes => self.public_types = public()?,
            _ => return Err(Unfit),
        }
        Ok(())
    }

    fn rebuilds(&self, section: Section, bytes: &[u8], source: &Source<'_>) -> bool {
        let mut out = Output::new(bytes.len() as u64);
        out.endian = source.endian;
        let rebuilt = self.emit(section, source.address_size, &mut out).and_then(|()| out.finish());
        // A section that the description does not fill is not padded either.
        let is_padded = source.pads_sections && self.has(section);
        (rebuilt.ok().and_then(|rebuilt| bytes.strip_prefix(rebuilt.as_slice())))
            .is_some_and(|rest| rest.iter().all(|&byte| is_padded && byte == 0))
    }
}

fn each<T>(tables: &Option<Vec<T>>, emit: impl FnMut(&T) -> Result<()>) -> Result<()> {
    tables.iter().flatten().try_for_each(emit)
}

fn all<'a, T>(
    input: Option<Input<'a>>,
    read: impl FnMut(&mut Input<'a>) -> Decoded<T>,
) -> Decoded<Option<Vec<T>>> {
    input.map(|input| read_all(input, read)).transpose()
}
