//! Checking that the units of a section make sense.

use gimli::{Attribute, AttributeValue, Reader as _, Section as _};

use super::{Entry, Reader, Span, Unit, Units, operations};
use crate::inspect::{Error, Result};

/// Something wrong in `.debug_info`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The offset of the unit or the entry in the section.
    pub offset: usize,
    /// What is wrong.
    pub message: String,
}

impl<'a> Units<'a> {
    /// Checks unit lengths, references, strings, address ranges, expressions and file numbers.
    ///
    /// Without `has_line_tables`, as in PTX, a unit may name a line table that is not there.
    pub fn verify(&self, has_line_tables: bool) -> Vec<Fault> {
        let (mut faults, mut starts, mut references) = (Vec::new(), Vec::new(), Vec::new());
        let mut damage = self.damage.clone();
        for unit in &self.units {
            let (end, result) = unit.for_each_entry(|entry| {
                let offset = unit.offset() + entry.inner.offset().0;
                starts.extend((!entry.inner.is_null()).then_some(offset));
                for attribute in entry.inner.attrs() {
                    references.extend(
                        target(unit, attribute).map(|target| (offset, attribute.name(), target)),
                    );
                    if let Err(error) = self.check_attribute(entry, attribute, has_line_tables) {
                        faults.push(Fault {
                            offset,
                            message: format!("{}: {error}", attribute.name()),
                        });
                    }
                }
            });
            let rest = unit
                .inner
                .header
                .range_from(gimli::UnitOffset(end)..)
                .map_or(&[][..], |rest| rest.slice());
            if result.is_err() || rest.iter().any(|&byte| byte != 0) {
                let cause = result.err().unwrap_or_else(|| Error::new("data after the last entry"));
                damage = Some((
                    unit.offset(),
                    cause.context(format_args!("at {:#x}", unit.offset() + end)),
                ));
                // What follows a unit of the wrong length is not a unit.
                break;
            }
        }
        let read_up_to = damage.as_ref().map_or(usize::MAX, |(offset, _)| *offset);
        for (offset, name, target) in references {
            if target < read_up_to && starts.binary_search(&target).is_err() {
                faults.push(Fault {
                    offset,
                    message: format!("{name}: no entry starts at {target:#x}"),
                });
            }
        }
        faults.extend(damage.map(|(offset, cause)| {
            let message = self
                .wrong_length(offset)
                .unwrap_or_else(|| format!("the unit cannot be read: {cause}"));
            Fault { offset, message }
        }));
        faults.sort_by_key(|fault| fault.offset);
        faults
    }

    /// If the unit at `offset` reads well with another length than its own, says so.
    fn wrong_length(&self, offset: usize) -> Option<String> {
        let mut rest = self.dwarf.debug_info.reader().range_from(offset..);
        let (endian, mut bytes) = (rest.endian(), rest.slice().to_vec());
        let (stated, format) = rest.read_initial_length().ok()?;
        let (start, size) =
            (usize::from(format.initial_length_size()), usize::from(format.word_size()));
        let field = &mut bytes[start - size..start];
        field.copy_from_slice(&(rest.len() as u64).to_le_bytes()[..size]);
        if gimli::Endianity::is_big_endian(endian) {
            field.reverse();
        }
        let header = gimli::DebugInfo::from(Reader::new(&bytes, endian)).units().next().ok()??;
        let abbreviations =
            self.dwarf.debug_abbrev.abbreviations(header.debug_abbrev_offset()).ok()?;
        let mut entries = header.entries_raw(&abbreviations, None).ok()?;
        let mut entry = gimli::DebuggingInformationEntry::null();
        while entries.read_entry(&mut entry).map(|_| entries.next_depth()).ok()? > 0 {}
        let actual = entries.next_offset().0 - start;
        (actual != stated)
            .then(|| format!("wrong unit length: it is {stated}, but the unit has {actual} bytes"))
    }

    fn check_attribute(
        &self,
        entry: &Entry<'_, 'a>,
        attribute: &Attribute<Reader<'a>>,
        has_line_tables: bool,
    ) -> Result<()> {
        let (unit, value) = (entry.unit, attribute.value());
        match value {
            _ if self.is_in_skeleton(value) => {}
            AttributeValue::DebugStrRef(_)
            | AttributeValue::DebugStrOffsetsIndex(_)
            | AttributeValue::DebugLineStrRef(_) => {
                self.dwarf
                    .attr_string(&unit.inner, value)
                    .map_err(|_| Error::new("its string is outside the string table"))?;
            }
            AttributeValue::Exprloc(expression) => check_expression(expression.0, unit)?,
            AttributeValue::DebugLineRef(_) if has_line_tables => {
                unit.line_table
                    .as_ref()
                    .and_then(|table| table.as_ref().err())
                    .map_or(Ok(()), |error| Err(error.clone()))?;
            }
            AttributeValue::FileIndex(index)
                if has_line_tables && index > 0 && self.file_path(unit, index).is_none() =>
            {
                return Err(Error::new(format_args!("the line table has no file {index}")));
            }
            AttributeValue::Addr(_) | AttributeValue::DebugAddrIndex(_) => {
                let address = |value| self.dwarf.attr_address(&unit.inner, value);
                let (own, low) = (address(value)?, entry.inner.attr_value(gimli::DW_AT_low_pc));
                if attribute.name() == gimli::DW_AT_high_pc {
                    self.check_order(low.map(address).transpose()?.flatten().zip(own))?;
                }
            }
            _ => {
                let lists =
                    self.ranges(unit, value)?.into_iter().chain(self.locations(unit, value)?);
                for Span { addresses, location } in lists.flat_map(|(_, spans)| spans) {
                    self.check_order(addresses)?;
                    location.map_or(Ok(()), |location| check_expression(location, unit))?;
                }
            }
        }
        Ok(())
    }

    fn check_order(&self, addresses: Option<(u64, u64)>) -> Result<()> {
        match addresses {
            Some((low, high)) if low > high && self.labels.get(low).is_none() => Err(Error::new(
                format_args!("the range [{low:#x}, {high:#x}) ends before it starts"),
            )),
            _ => Ok(()),
        }
    }
}

/// The offset in the section that a reference leads to.
fn target(unit: &Unit<'_>, attribute: &Attribute<Reader<'_>>) -> Option<usize> {
    match attribute.raw_value() {
        AttributeValue::UnitRef(offset) => Some(unit.offset().saturating_add(offset.0)),
        AttributeValue::DebugInfoRef(offset) => Some(offset.0),
        _ => None,
    }
}

fn check_expression(expression: Reader<'_>, unit: &Unit<'_>) -> Result<()> {
    operations(expression, unit.inner.encoding()).try_for_each(|operation| operation.map(drop))
}
