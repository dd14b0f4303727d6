//! Range lists and location lists, with their base addresses applied.
//!
//! `gimli`'s own iterators drop empty and dead ranges, which a listing shows, and would add a
//! base to a PTX label.

use gimli::{AttributeValue, RawLocListEntry as Location, RawRngListEntry as Range};

use super::{Reader, Unit, Units};
use crate::inspect::Result;

/// An entry of a list.
pub struct Span<'a> {
    /// From the first address to just past the last, or `None` for the default location.
    pub addresses: Option<(u64, u64)>,
    /// In a location list, where the value is.
    pub location: Option<Reader<'a>>,
}

impl<'a> Units<'a> {
    /// The offset and the entries of the range list that `value` names, if it names one.
    pub fn ranges(
        &self,
        unit: &Unit<'a>,
        value: AttributeValue<Reader<'a>>,
    ) -> Result<Option<(usize, Vec<Span<'a>>)>> {
        let Some(offset) = self.dwarf.attr_ranges_offset(&unit.inner, value)? else {
            return Ok(None);
        };
        let mut list = self.dwarf.raw_ranges(&unit.inner, offset)?;
        let (mut base, mut spans) = (unit.inner.low_pc, Vec::new());
        while let Some(range) = list.next()? {
            let addresses = self.resolve(unit, range, &mut base)?;
            spans.extend(addresses.map(|_| Span { addresses, location: None }));
        }
        Ok(Some((offset.0, spans)))
    }

    /// The offset and the entries of the location list that `value` names, if it names one.
    pub fn locations(
        &self,
        unit: &Unit<'a>,
        value: AttributeValue<Reader<'a>>,
    ) -> Result<Option<(usize, Vec<Span<'a>>)>> {
        let Some(offset) = self.dwarf.attr_locations_offset(&unit.inner, value)? else {
            return Ok(None);
        };
        let mut list = self.dwarf.raw_locations(&unit.inner, offset)?;
        let (mut base, mut spans) = (unit.inner.low_pc, Vec::new());
        while let Some(entry) = list.next()? {
            let (range, location) = split(entry);
            let addresses =
                range.map(|range| self.resolve(unit, range, &mut base)).transpose()?.flatten();
            spans.extend(location.map(|location| Span { addresses, location: Some(location.0) }));
        }
        Ok(Some((offset.0, spans)))
    }

    /// The addresses of an entry, or `None` for one that sets the base.
    fn resolve(
        &self,
        unit: &Unit<'a>,
        range: Range<usize>,
        base: &mut u64,
    ) -> Result<Option<(u64, u64)>> {
        let indexed = |index| self.dwarf.address(&unit.inner, index);
        let sized = |begin: u64, length| (begin, begin.wrapping_add(length));
        Ok(Some(match range {
            Range::BaseAddress { addr } => {
                *base = addr;
                return Ok(None);
            }
            Range::BaseAddressx { addr } => {
                *base = indexed(addr)?;
                return Ok(None);
            }
            Range::AddressOrOffsetPair { begin, end } | Range::OffsetPair { begin, end } => {
                let is_labelled =
                    [*base, begin].iter().any(|&value| self.labels.get(value).is_some());
                let base = if is_labelled { 0 } else { *base };
                (base.wrapping_add(begin), base.wrapping_add(end))
            }
            Range::StartxEndx { begin, end } => (indexed(begin)?, indexed(end)?),
            Range::StartxLength { begin, length } => sized(indexed(begin)?, length),
            Range::StartEnd { begin, end } => (begin, end),
            Range::StartLength { begin, length } => sized(begin, length),
        }))
    }
}

/// A location entry is a range entry with an expression.
fn split<'a>(
    entry: Location<Reader<'a>>,
) -> (Option<Range<usize>>, Option<gimli::Expression<Reader<'a>>>) {
    let (range, data) = match entry {
        Location::BaseAddress { addr } => return (Some(Range::BaseAddress { addr }), None),
        Location::BaseAddressx { addr } => return (Some(Range::BaseAddressx { addr }), None),
        Location::DefaultLocation { data } => return (None, Some(data)),
        Location::AddressOrOffsetPair { begin, end, data }
        | Location::OffsetPair { begin, end, data } => (Range::OffsetPair { begin, end }, data),
        Location::StartxEndx { begin, end, data } => (Range::StartxEndx { begin, end }, data),
        Location::StartxLength { begin, length, data } => {
            (Range::StartxLength { begin, length }, data)
        }
        Location::StartEnd { begin, end, data } => (Range::StartEnd { begin, end }, data),
        Location::StartLength { begin, length, data } => {
            (Range::StartLength { begin, length }, data)
        }
    };
    (Some(range), Some(data))
}
