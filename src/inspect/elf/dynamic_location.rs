//! Choosing between the two descriptions of the dynamic table: its segment's and its section's.

use super::constants::*;
use super::{DynamicEntry, Elf, Record, Region, Section, Segment, Table, Warn};
use crate::inspect::Error;
use crate::inspect::binary::bytes_at;

/// Where the table is, and its entries.
type Found<'a> = (u64, Table<'a, DynamicEntry>);

impl<'a> Elf<'a> {
    /// The dynamic table, up to its first `DT_NULL`. The segment is preferred, as a loader uses it.
    pub(super) fn locate_dynamic_table(&self, warn: Warn<'_>) -> Option<Found<'a>> {
        let segment = self.dynamic_segment(warn);
        let section = self.sections_of_type(SHT_DYNAMIC).next();
        if let (Some(segment), Some(section)) = (&segment, section) {
            self.compare_addresses(segment, section, warn);
        }
        let by_segment = segment.map(|segment| self.table_of_segment(&segment, warn));
        let by_section = section.map(|section| self.table_of_section(section, warn));
        let mut report = |message| warn(Error::new(message));
        let is_valid = |table: &Table<'_, _>| !table.is_empty();
        if let (Some((offset, _)), Some((other_offset, _))) = (by_segment, by_section)
            && Some(offset) != other_offset
        {
            report(
                "SHT_DYNAMIC section header and PT_DYNAMIC program header disagree about the \
                 location of the dynamic table",
            );
        }
        let (offset, entries) = match (by_segment, by_section) {
            (None, None) => return None,
            (Some(found), by_section) if is_valid(&found.1) => {
                if by_section.is_some_and(|(_, table)| !is_valid(&table)) {
                    report("SHT_DYNAMIC dynamic table is invalid: PT_DYNAMIC will be used");
                }
                found
            }
            (_, Some((Some(offset), table))) if is_valid(&table) => {
                if by_segment.is_some() {
                    report("PT_DYNAMIC dynamic table is invalid: SHT_DYNAMIC will be used");
                }
                (offset, table)
            }
            _ => {
                report("no valid dynamic table was found");
                return None;
            }
        };
        let end = entries.iter().position(|entry| entry.tag == DT_NULL);
        Some((offset, end.map_or(entries, |last| entries.first(last + 1))))
    }

    fn dynamic_segment(&self, warn: Warn<'_>) -> Option<Segment> {
        let context = "unable to read program headers to locate the PT_DYNAMIC segment";
        let segments = self.segments().map_err(|error| warn(error.context(context))).ok()?;
        let segment = segments.iter().find(|segment| segment.kind == PT_DYNAMIC)?;
        if bytes_at(self.data, segment.offset, segment.file_size).is_none() {
            warn(Error::new(format_args!(
                "PT_DYNAMIC segment offset ({:#x}) + file size ({:#x}) exceeds the size of the \
                 file ({:#x})",
                segment.offset,
                segment.file_size,
                self.size()
            )));
            return None;
        }
        Some(segment)
    }

    fn compare_addresses(&self, segment: &Segment, section: &Section, warn: Warn<'_>) {
        let end = |start: u64, size| self.encoding().wrap(start.wrapping_add(size));
        let mut report = |place| {
            warn(Error::new(format_args!(
                "{} is not {place} PT_DYNAMIC segment",
                self.describe(section)
            )));
        };
        if section.address < segment.address
            || end(section.address, section.size) > end(segment.address, segment.memory_size)
        {
            report("contained within the");
        }
        if section.address != segment.address {
            report("at the start of");
        }
    }

    fn table_of_segment(&self, segment: &Segment, warn: Warn<'_>) -> Found<'a> {
        let region = Region {
            offset: Some(segment.offset),
            size: segment.file_size,
            entry_size: DynamicEntry::size(self.encoding()) as u64,
            size_source: Some("PT_DYNAMIC size".into()),
            ..Region::default()
        };
        (segment.offset, region.table(self).map_err(warn).unwrap_or_default())
    }

    fn table_of_section(
        &self,
        section: &Section,
        warn: Warn<'_>,
    ) -> (Option<u64>, Table<'a, DynamicEntry>) {
        let name = self.describe(section).to_string();
        let entry_size = DynamicEntry::size(self.encoding()) as u64;
        let region = match Region::checked(self, section.offset, section.size, entry_size) {
            Ok(region) => Region { section: Some(name), ..region },
            Err(error) => {
                warn(error.context(format_args!("unable to read the dynamic table from {name}")));
                Region::default()
            }
        };
        (region.offset, region.table(self).map_err(warn).unwrap_or_default())
    }
}
