//! `debug_info`.

use gimli::{DW_UT_skeleton, DW_UT_split_compile, DW_UT_split_type, DW_UT_type, DwUt, Reader};
use objlit_formats::dwarf::UNIT_TYPES;
use rustc_hash::FxHashMap;

use super::encoding::{
    Decoded, Format, Input, Unfit, is_padding, key_applies, read_until_padding, require,
};
use super::forms::Encoding;
use super::{AbbrevTable, Abbreviation, FormValue};
use crate::output::Output;
use crate::yaml::{Context, Hex, Named, record};
use crate::{Error, Result};

record! {
    /// One unit of `debug_info`.
    pub struct Unit, validate = check_unit {
        /// The width of the length and offsets.
        optional "Format" format: Format,
        /// Replaces the true length.
        optional "Length" length: Option<u64> => Hex,
        /// The DWARF version.
        required "Version" version: u16,
        /// `DW_UT_*`, from version 5.
        optional "UnitType" kind: Option<u8> => Named(&UNIT_TYPES),
        /// The ID of the table that shapes the entries. The default is the unit's index.
        optional "AbbrevTableID" abbrev_table: Option<u64>,
        /// Replaces that table's offset in the header.
        optional "AbbrOffset" abbrev_offset: Option<u64> => Hex,
        /// The default is the object's.
        optional "AddrSize" address_size: Option<u8>,
        /// A type unit's signature.
        optional "TypeSignature" type_signature: Option<u64> => Hex,
        /// Where a type unit's type starts in the unit.
        optional "TypeOffset" type_offset: Option<u64> => Hex,
        /// What pairs a skeleton unit with its split unit.
        optional "DwoID" dwo_id: Option<u64> => Hex,
        /// The entries, with one of code 0 after each run of siblings.
        optional "Entries" entries: Vec<Entry>,
    }

    /// A debugging information entry.
    pub struct Entry {
        /// The position of its abbreviation in the table, from 1.
        required "AbbrCode" code: u32 => Hex,
        /// One for each attribute of the abbreviation.
        optional "Values" values: Vec<FormValue>,
    }
}

fn check_unit(unit: &Unit, _: &Context) -> Result<(), String> {
    key_applies("UnitType", &unit.kind, unit.version >= 5, "from version 5")?;
    key_applies("TypeSignature", &unit.type_signature, unit.is_type(), "to a type unit")?;
    key_applies("TypeOffset", &unit.type_offset, unit.is_type(), "to a type unit")?;
    key_applies("DwoID", &unit.dwo_id, unit.has_dwo_id(), "to a skeleton or split unit")
}

/// The abbreviation tables, up to the first that repeats an ID.
struct Tables<'a> {
    /// Each table's index and offset.
    by_id: FxHashMap<u64, (usize, u64, &'a AbbrevTable)>,
    /// As in LLVM, a repeated ID spoils only the first search.
    repeat: Option<String>,
}

impl<'a> Tables<'a> {
    fn new(tables: &'a [AbbrevTable]) -> Self {
        let mut by_id = FxHashMap::default();
        for (index, (offset, table)) in AbbrevTable::with_offsets(tables).enumerate() {
            let id = table.id.unwrap_or(index as u64);
            let (first, ..) = *by_id.entry(id).or_insert((index, offset, table));
            if first != index {
                let message = format!(
                    "the ID ({id}) of abbrev table with index {index} has been used by abbrev \
                     table with index {first}"
                );
                return Self { by_id, repeat: Some(message) };
            }
        }
        Self { by_id, repeat: None }
    }

    fn find(&mut self, id: u64) -> Result<(u64, &'a AbbrevTable), String> {
        self.repeat.take().map_or(Ok(()), Err)?;
        let found = self.by_id.get(&id).map(|&(_, offset, table)| (offset, table));
        found.ok_or_else(|| format!("cannot find abbrev table whose ID is {id}"))
    }
}

pub(super) fn emit_units(
    units: &[Unit],
    tables: &[AbbrevTable],
    address_size: u8,
    out: &mut Output,
) -> Result<()> {
    let mut tables = Tables::new(tables);
    for (index, unit) in units.iter().enumerate() {
        let id = unit.abbrev_table.unwrap_or(index as u64);
        let needs_table = unit.entries.iter().any(Entry::has_values);
        let (offset, table) =
            match (needs_table || unit.abbrev_offset.is_none()).then(|| tables.find(id)) {
                Some(Ok(found)) => found,
                Some(Err(cause)) if needs_table => {
                    return Err(Error::invalid(format_args!(
                        "{cause} for compilation unit with index {index}"
                    )));
                }
                _ => (0, &AbbrevTable::default()),
            };
        let encoding = unit.encoding(address_size);
        unit.format.emit_table(unit.length, out, |out| {
            unit.emit_header(encoding, offset, out);
            unit.entries.iter().try_for_each(|entry| entry.emit(table, encoding, out))
        })?;
    }
    Ok(())
}

/// Reads a whole section, whose abbreviation tables have been read.
pub(super) fn read_units(section: Input<'_>, tables: &[AbbrevTable]) -> Decoded<Vec<Unit>> {
    let by_offset: FxHashMap<_, _> = AbbrevTable::with_offsets(tables).collect();
    // Some values take no bytes, so that their number could grow as the square of the input.
    let mut values_left = 2 * section.len() + 4096;
    read_until_padding(section, |input| {
        let (mut unit, body) = Unit::read_header(&mut input.clone())?;
        let table = unit.abbrev_offset.and_then(|offset| by_offset.get(&offset)).ok_or(Unfit)?;
        unit.abbrev_table = table.id;
        // The last entry may run past the unit's length, if that is untrue.
        input.skip(body.offset_from(*input))?;
        let (after, mut depth) = (input.len() - body.len(), 0);
        while input.len() > after {
            let entry = Entry::read(input, table, unit.encoding(0))?;
            values_left = values_left.checked_sub(entry.values.len()).ok_or(Unfit)?;
            depth += entry.abbreviation(table).map_or(-1, |it| i64::from(it.children != 0));
            let is_last = depth == 0 && is_padding(input);
            unit.entries.push(entry);
            if is_last {
                break;
            }
        }
        Ok(unit)
    })
}

/// The address size that the compilation units of `section` share, or 0 if there are none.
pub(super) fn address_size(mut section: Input<'_>) -> Decoded<u8> {
    let units = std::iter::from_fn(|| Unit::read_header(&mut section).ok());
    let mut sizes = units.filter_map(|(unit, _)| unit.address_size.filter(|_| !unit.is_type()));
    let first = sizes.next().unwrap_or(0);
    require(sizes.all(|size| size == first)).map(|()| first)
}

impl Unit {
    fn is_any_of(&self, kinds: [DwUt; 2]) -> bool {
        self.kind.is_some_and(|kind| kinds.contains(&DwUt(kind)))
    }

    fn is_type(&self) -> bool {
        self.is_any_of([DW_UT_type, DW_UT_split_type])
    }

    fn has_dwo_id(&self) -> bool {
        self.is_any_of([DW_UT_skeleton, DW_UT_split_compile])
    }

    fn encoding(&self, address_size: u8) -> Encoding {
        let address_size = self.address_size.unwrap_or(address_size);
        Encoding { format: self.format, version: self.version, address_size }
    }

    fn emit_header(&self, encoding: Encoding, abbrev_offset: u64, out: &mut Output) {
        out.u16(self.version);
        if let Some(kind) = self.kind {
            out.bytes(&[kind, encoding.address_size]);
        }
        self.format.emit_offset(self.abbrev_offset.unwrap_or(abbrev_offset), out);
        if self.kind.is_none() {
            out.u8(encoding.address_size);
        }
        if let Some(id) = self.type_signature.or(self.dwo_id) {
            out.u64(id);
        }
        if let Some(offset) = self.type_offset {
            self.format.emit_offset(offset, out);
        }
    }

    /// Reads a unit without its entries, and gives their bytes.
    fn read_header<'a>(input: &mut Input<'a>) -> Decoded<(Self, Input<'a>)> {
        let (format, length, mut body) = Format::read_table(input)?;
        let mut unit = Self { format, length, version: body.read_u16()?, ..Self::default() };
        require((2..=5).contains(&unit.version))?;
        if unit.version == 5 {
            (unit.kind, unit.address_size) = (Some(body.read_u8()?), Some(body.read_u8()?));
        }
        unit.abbrev_offset = Some(format.read_offset(&mut body)?);
        if unit.version < 5 {
            unit.address_size = Some(body.read_u8()?);
        } else if unit.has_dwo_id() {
            unit.dwo_id = Some(body.read_u64()?);
        } else if unit.is_type() {
            unit.type_signature = Some(body.read_u64()?);
            unit.type_offset = Some(format.read_offset(&mut body)?);
        }
        Ok((unit, body))
    }
}

impl Entry {
    fn abbreviation<'a>(&self, table: &'a AbbrevTable) -> Option<&'a Abbreviation> {
        table.abbreviations.get((self.code as usize).checked_sub(1)?)
    }

    fn has_values(&self) -> bool {
        self.code != 0 && !self.values.is_empty()
    }

    fn emit(&self, table: &AbbrevTable, encoding: Encoding, out: &mut Output) -> Result<()> {
        out.uleb128(self.code.into());
        if !self.has_values() {
            return Ok(());
        }
        let abbreviation = self.abbreviation(table).ok_or_else(|| {
            Error::invalid(
                "abbrev code must be less than or equal to the number of entries in abbreviation \
                 table",
            )
        })?;
        let mut values = self.values.iter();
        for spec in abbreviation.attributes.iter().take(self.values.len()) {
            encoding.emit_attribute(spec.form, &mut values, out)?;
        }
        Ok(())
    }

    fn read(input: &mut Input<'_>, table: &AbbrevTable, encoding: Encoding) -> Decoded<Self> {
        let mut entry = Self { code: input.read_uleb128_u32()?, values: Vec::new() };
        if entry.code != 0 {
            let abbreviation = entry.abbreviation(table).ok_or(Unfit)?;
            require(abbreviation.code == Some(entry.code.into()))?;
            entry.values.reserve_exact(abbreviation.attributes.len());
            for spec in &abbreviation.attributes {
                encoding.read_attribute(spec, input, &mut entry.values)?;
            }
        }
        Ok(entry)
    }
}
