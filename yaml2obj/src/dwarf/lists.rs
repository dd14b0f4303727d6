//! `debug_rnglists` and `debug_loclists`.

// The patterns are gimli's constants, in DWARF's spelling.
#![allow(non_upper_case_globals)]

use gimli::constants::*;
use objlit_formats::Names;
use objlit_formats::dwarf::{LOCATION_LIST_ENTRIES, OPERATIONS, RANGE_LIST_ENTRIES};

use super::encoding::{Format, built, emit_named};
use crate::output::Output;
use crate::yaml::{Binary, Context, Enumerated, Flow, Hex, Named, record};
use crate::{Error, Result};

record! {
    /// What opens a table of range or location lists.
    pub struct ListHeader {
        /// The width of the length and offsets.
        optional "Format" format: Format,
        /// Replaces the computed length.
        optional "Length" length: Option<u64> => Hex,
        /// The DWARF version.
        optional "Version" version: u16 = 5 => Hex,
        /// The default is the object's.
        optional "AddressSize" address_size: Option<u8> => Hex,
        /// Changes only the header.
        optional "SegmentSelectorSize" segment_selector_size: u8 => Hex,
        /// Replaces the number of offsets. With 0, none are computed.
        optional "OffsetEntryCount" offset_count: Option<u32>,
        /// Replaces the offsets of the lists.
        optional "Offsets" offsets: Option<Vec<u64>> => Flow(Hex),
    }

    /// One table of `debug_rnglists`.
    pub struct RangeTable {
        /// The header.
        flatten header: ListHeader,
        /// The lists.
        optional "Lists" lists: Vec<RangeEntries>,
    }

    /// One list of `debug_rnglists`.
    pub struct RangeEntries, validate = check_ranges {
        /// The entries. No terminator is added.
        optional "Entries" entries: Option<Vec<RangeEntry>>,
        /// Bytes in place of entries.
        optional "Content" content: Option<Vec<u8>> => Binary,
    }

    /// An entry of a range list.
    pub struct RangeEntry {
        /// `DW_RLE_*`.
        required "Operator" operator: u8 => Enumerated(&RANGE_LIST_ENTRIES),
        /// Its operands.
        optional "Values" values: Vec<u64> => Flow(Hex),
    }

    /// One table of `debug_loclists`.
    pub struct LocationTable {
        /// The header.
        flatten header: ListHeader,
        /// The lists.
        optional "Lists" lists: Vec<LocationList>,
    }

    /// One list of `debug_loclists`.
    pub struct LocationList, validate = check_locations {
        /// The entries. No terminator is added.
        optional "Entries" entries: Option<Vec<LocationEntry>>,
        /// Bytes in place of entries.
        optional "Content" content: Option<Vec<u8>> => Binary,
    }

    /// An entry of a location list.
    pub struct LocationEntry {
        /// `DW_LLE_*`.
        required "Operator" operator: u8 => Enumerated(&LOCATION_LIST_ENTRIES),
        /// Its operands.
        optional "Values" values: Vec<u64> => Flow(Hex),
        /// Replaces the true length of the expression.
        optional "DescriptionsLength" expression_length: Option<u64> => Hex,
        /// The expression that gives the location.
        optional "Descriptions" expression: Vec<Operation>,
    }

    /// An operation of an expression.
    pub struct Operation {
        /// `DW_OP_consts` or `DW_OP_stack_value`.
        required "Operator" operator: u8 => Named(&OPERATIONS),
        /// Its operands.
        optional "Values" values: Vec<u64> => Flow(Hex),
    }
}

fn check_ranges(list: &RangeEntries, _: &Context) -> Result<(), String> {
    refuse_both(list.entries.is_some() && list.content.is_some())
}

fn check_locations(list: &LocationList, _: &Context) -> Result<(), String> {
    refuse_both(list.entries.is_some() && list.content.is_some())
}

fn refuse_both(has_both: bool) -> Result<(), String> {
    if has_both { Err("Entries and Content can't be used together".into()) } else { Ok(()) }
}

impl RangeTable {
    pub(super) fn emit(&self, address_size: u8, out: &mut Output) -> Result<()> {
        let lists = self.lists.iter().map(|list| (&list.entries, &list.content));
        self.header.emit_table(lists, RangeEntry::emit, address_size, out)
    }
}

impl LocationTable {
    pub(super) fn emit(&self, address_size: u8, out: &mut Output) -> Result<()> {
        let lists = self.lists.iter().map(|list| (&list.entries, &list.content));
        self.header.emit_table(lists, LocationEntry::emit, address_size, out)
    }
}

impl ListHeader {
    fn emit_table<'a, E: 'a>(
        &self,
        lists: impl Iterator<Item = (&'a Option<Vec<E>>, &'a Option<Vec<u8>>)>,
        emit_entry: fn(&E, u8, &mut Output) -> Result<()>,
        address_size: u8,
        out: &mut Output,
    ) -> Result<()> {
        let address_size = self.address_size.unwrap_or(address_size);
        let mut starts = Vec::new();
        let body = built(out, |out| {
            for (entries, content) in lists {
                starts.push(out.position());
                out.bytes(content.as_deref().unwrap_or(&[]));
                entries.iter().flatten().try_for_each(|e| emit_entry(e, address_size, out))?;
            }
            Ok(())
        })?;
        let count =
            self.offset_count.unwrap_or(self.offsets.as_ref().unwrap_or(&starts).len() as u32);
        // The length and the offsets follow the count, even where it is untrue.
        let offsets_size = u64::from(count.wrapping_mul(self.format.offset_size().into()));
        self.format.emit_length(self.length.unwrap_or(8 + offsets_size + body.len() as u64), out);
        out.u16(self.version);
        out.bytes(&[address_size, self.segment_selector_size]);
        out.u32(count);
        starts.retain(|_| count != 0);
        starts.iter_mut().for_each(|start| *start += offsets_size);
        for &offset in self.offsets.as_ref().unwrap_or(&starts) {
            self.format.emit_offset(offset, out);
        }
        out.bytes(&body);
        out.check()
    }
}

#[derive(Clone, Copy)]
enum Operand {
    Address(u8),
    Unsigned,
    Signed,
}

/// Writes an operator and its values, which are stored as `operands` say. An operator with no name
/// has no known operands either, so it takes any number of unsigned values.
fn emit_operator(
    operator: u8,
    names: &Names,
    operands: &[Operand],
    values: &[u64],
    out: &mut Output,
) -> Result<()> {
    out.u8(operator);
    let Some(name) = names.name(operator.into()) else {
        values.iter().for_each(|&value| out.uleb128(value));
        return Ok(());
    };
    if values.len() != operands.len() {
        return Err(Error::invalid(format_args!(
            "invalid number ({}) of operands for the operator: {name}, {} expected",
            values.len(),
            operands.len()
        )));
    }
    for (operand, &value) in operands.iter().zip(values) {
        match *operand {
            Operand::Address(size) => {
                emit_named(format_args!("address for the operator {name}"), value, size, out)?;
            }
            Operand::Unsigned => out.uleb128(value),
            Operand::Signed => out.sleb128(value as i64),
        }
    }
    Ok(())
}

impl RangeEntry {
    fn emit(&self, address_size: u8, out: &mut Output) -> Result<()> {
        let (address, number) = (Operand::Address(address_size), Operand::Unsigned);
        let operands: &[Operand] = match DwRle(self.operator) {
            DW_RLE_base_addressx => &[number],
            DW_RLE_startx_endx | DW_RLE_startx_length | DW_RLE_offset_pair => &[number, number],
            DW_RLE_base_address => &[address],
            DW_RLE_start_end => &[address, address],
            DW_RLE_start_length => &[address, number],
            _ => &[],
        };
        emit_operator(self.operator, &RANGE_LIST_ENTRIES, operands, &self.values, out)
    }
}

impl LocationEntry {
    fn emit(&self, address_size: u8, out: &mut Output) -> Result<()> {
        let (address, number) = (Operand::Address(address_size), Operand::Unsigned);
        let operator = DwLle(self.operator);
        let operands: &[Operand] = match operator {
            DW_LLE_base_addressx => &[number],
            DW_LLE_startx_endx | DW_LLE_startx_length | DW_LLE_offset_pair => &[number, number],
            DW_LLE_base_address => &[address],
            DW_LLE_start_end => &[address, address],
            DW_LLE_start_length => &[address, number],
            _ => &[],
        };
        emit_operator(self.operator, &LOCATION_LIST_ENTRIES, operands, &self.values, out)?;
        if !matches!(operator, DW_LLE_end_of_list | DW_LLE_base_addressx | DW_LLE_base_address) {
            let bytes = built(out, |out| self.expression.iter().try_for_each(|op| op.emit(out)))?;
            out.uleb128(self.expression_length.unwrap_or(bytes.len() as u64));
            out.bytes(&bytes);
        }
        Ok(())
    }
}

impl Operation {
    fn emit(&self, out: &mut Output) -> Result<()> {
        let operands: &[Operand] = match DwOp(self.operator) {
            DW_OP_consts => &[Operand::Signed],
            DW_OP_stack_value => &[],
            DwOp(other) => {
                let name = OPERATIONS.name(other.into());
                let name = name.map_or_else(|| format!("0x{other:X}"), String::from);
                return Err(Error::invalid(format_args!(
                    "DWARF expression: {name} is not supported"
                )));
            }
        };
        emit_operator(self.operator, &OPERATIONS, operands, &self.values, out)
    }
}
