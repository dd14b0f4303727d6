//! The sections that list addresses: `debug_aranges`, `debug_ranges` and `debug_addr`.

use gimli::Reader;

use super::encoding::{
    Decoded, Format, Input, emit_named, read_all, read_sized, read_terminated, require,
};
use crate::output::Output;
use crate::yaml::{Hex, record};
use crate::{Error, Result};

record! {
    /// One table of `debug_aranges`.
    pub struct AddressRangeTable {
        /// The width of the length and offset.
        optional "Format" format: Format,
        /// Replaces the true length.
        optional "Length" length: Option<u64> => Hex,
        /// The table's version.
        required "Version" version: u16,
        /// Where the unit starts in `debug_info`.
        required "CuOffset" unit_offset: u64 => Hex,
        /// The default is the object's.
        optional "AddressSize" address_size: Option<u8> => Hex,
        /// Changes only the header.
        optional "SegmentSelectorSize" segment_selector_size: u8 => Hex,
        /// The ranges, without the closing pair of zeros.
        optional "Descriptors" ranges: Vec<AddressRange>,
    }

    /// A range of `debug_aranges`.
    pub struct AddressRange {
        /// Where it starts.
        required "Address" address: u64 => Hex,
        /// How long it is.
        required "Length" length: u64 => Hex,
    }

    /// One list of `debug_ranges`.
    pub struct RangeList {
        /// Where the list starts in the section. The default is right after the one before.
        optional "Offset" offset: Option<u64> => Hex,
        /// The default is the object's.
        optional "AddrSize" address_size: Option<u8> => Hex,
        /// The ranges, without the closing pair of zeros.
        required "Entries" ranges: Vec<Range>,
    }

    /// A range of `debug_ranges`.
    pub struct Range {
        /// Where it starts.
        required "LowOffset" low: u64 => Hex,
        /// Where it ends.
        required "HighOffset" high: u64 => Hex,
    }

    /// One table of `debug_addr`.
    pub struct AddressTable {
        /// The width of the length.
        optional "Format" format: Format,
        /// Replaces the true length.
        optional "Length" length: Option<u64> => Hex,
        /// The DWARF version.
        required "Version" version: u16 => Hex,
        /// The default is the object's. With 0, no addresses are written.
        optional "AddressSize" address_size: Option<u8> => Hex,
        /// With 0, no segments are written.
        optional "SegmentSelectorSize" segment_selector_size: u8 => Hex,
        /// The addresses.
        optional "Entries" entries: Vec<Segmented>,
    }

    /// An address of `debug_addr`.
    pub struct Segmented {
        /// The segment selector.
        optional "Segment" segment: u64 => Hex,
        /// The address.
        optional "Address" address: u64 => Hex,
    }
}

/// The length of the zeros that align an address range table's first pair.
fn padding_before_ranges(format: Format, address_size: u8) -> u64 {
    let header: u64 = if format == Format::Dwarf64 { 24 } else { 12 };
    header.next_multiple_of(2 * u64::from(address_size.max(1))) - header
}

/// Reads the address size and the segment selector size, which must be 0.
fn read_address_size(input: &mut Input<'_>) -> Decoded<u8> {
    let (size, segment_selector_size) = (input.read_u8()?, input.read_u8()?);
    require(matches!(size, 2 | 4 | 8) && segment_selector_size == 0).map(|()| size)
}

impl AddressRangeTable {
    pub(super) fn emit(&self, address_size: u8, out: &mut Output) -> Result<()> {
        let size = self.address_size.unwrap_or(address_size);
        self.format.emit_table(self.length, out, |out| {
            out.u16(self.version);
            self.format.emit_offset(self.unit_offset, out);
            out.bytes(&[size, self.segment_selector_size]);
            out.fill(0, padding_before_ranges(self.format, size));
            for value in self.ranges.iter().flat_map(|range| [range.address, range.length]) {
                emit_named("debug_aranges address", value, size, out)?;
            }
            out.fill(0, 2 * u64::from(size));
            Ok(())
        })
    }

    pub(super) fn read(input: &mut Input<'_>) -> Decoded<Self> {
        let (format, length, mut body) = Format::read_table(input)?;
        let (version, unit_offset) = (body.read_u16()?, format.read_offset(&mut body)?);
        let size = read_address_size(&mut body)?;
        body.skip(padding_before_ranges(format, size) as usize)?;
        let mut ranges = read_all(body, |input| {
            Ok(AddressRange { address: read_sized(input, size)?, length: read_sized(input, size)? })
        })?;
        require(ranges.pop() == Some(AddressRange::default()))?;
        let address_size = Some(size);
        Ok(Self { format, length, version, unit_offset, address_size, ranges, ..Self::default() })
    }
}

pub(super) fn emit_ranges(lists: &[RangeList], address_size: u8, out: &mut Output) -> Result<()> {
    let start = out.position();
    for (index, list) in lists.iter().enumerate() {
        let written = out.position() - start;
        let gap = list.offset.unwrap_or(written).checked_sub(written).ok_or_else(|| {
            Error::invalid(format_args!(
                "'Offset' for 'debug_ranges' with index {index} must be greater than or equal to \
                 the number of bytes written already ({written:#x})"
            ))
        })?;
        out.fill(0, gap);
        let size = list.address_size.unwrap_or(address_size);
        for value in list.ranges.iter().flat_map(|range| [range.low, range.high]) {
            emit_named("debug_ranges address offset", value, size, out)?;
        }
        out.fill(0, 2 * u64::from(size));
    }
    Ok(())
}

impl RangeList {
    /// Reads a whole section. `size` is the units' address size, or 0 if there are none.
    pub(super) fn read_all(section: Input<'_>, size: u8) -> Decoded<Vec<Self>> {
        read_all(section, |input| {
            require(matches!(size, 2 | 4 | 8))?;
            let offset = Some(input.offset_from(section) as u64);
            let ranges = read_terminated(input, 2 * usize::from(size), |input| {
                Ok(Range { low: read_sized(input, size)?, high: read_sized(input, size)? })
            })?;
            Ok(Self { offset, address_size: Some(size), ranges })
        })
    }
}

impl AddressTable {
    pub(super) fn emit(&self, address_size: u8, out: &mut Output) -> Result<()> {
        let size = self.address_size.unwrap_or(address_size);
        self.format.emit_table(self.length, out, |out| {
            out.u16(self.version);
            out.bytes(&[size, self.segment_selector_size]);
            for entry in &self.entries {
                if self.segment_selector_size != 0 {
                    emit_named(
                        "debug_addr segment",
                        entry.segment,
                        self.segment_selector_size,
                        out,
                    )?;
                }
                if size != 0 {
                    emit_named("debug_addr address", entry.address, size, out)?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn read(input: &mut Input<'_>) -> Decoded<Self> {
        let (format, length, mut body) = Format::read_table(input)?;
        let version = body.read_u16()?;
        require(version == 5)?;
        let size = read_address_size(&mut body)?;
        let entries = read_all(body, |input| {
            Ok(Segmented { segment: 0, address: read_sized(input, size)? })
        })?;
        Ok(Self { format, length, version, address_size: Some(size), entries, ..Self::default() })
    }
}
