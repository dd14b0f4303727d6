//! `--debug-info`: unit headers and the tree of entries.

use gimli::{Format, UnitType};
use objlit_formats::dwarf::{ATTRIBUTES, TAGS, UNIT_TYPES};

use super::attributes::AttributeWriter;
use super::{Subject, constant, damaged};
use crate::inspect::dwarf::{Entry, Unit, Units};
use crate::views::output::{Output, Text};

/// The width of `0x00000000: `.
const OFFSET_WIDTH: usize = 12;
/// Deeper entries are not indented further, so that the output stays in proportion to the input.
const MAX_INDENTED_DEPTH: usize = 256;

pub(super) fn dump(out: &mut Output<'_>, subject: &Subject<'_>, name: &str) -> bool {
    let mut is_whole = true;
    for section in subject.sections.all(name) {
        let units = Units::read(subject.sections, section, name.ends_with(".dwo"));
        let mut writer = AttributeWriter::new(subject, &units);
        for unit in &units.units {
            header(out, unit, &units);
            writer.start_unit();
            let (end, result) = unit.for_each_entry(|it| entry(out, it, &mut writer));
            // A unit may end without the nulls that close its last entries.
            if let Err(error) = result
                && end < unit.inner.header.length_including_self()
            {
                is_whole = damaged(out, name, unit.offset() + end, error);
            }
        }
        if let Some((offset, error)) = &units.damage {
            is_whole =
                damaged(out, name, *offset, format_args!("the unit cannot be read: {error}"));
        }
    }
    is_whole
}

pub(super) fn format_name(format: Format) -> &'static str {
    if format == Format::Dwarf64 { "DWARF64" } else { "DWARF32" }
}

fn header<'a>(out: &mut Text, unit: &Unit<'a>, units: &Units<'a>) {
    let header = &unit.inner.header;
    let (unit_type, type_details) = match header.type_() {
        UnitType::Compilation => (gimli::DW_UT_compile, None),
        UnitType::Partial => (gimli::DW_UT_partial, None),
        UnitType::Skeleton(_) => (gimli::DW_UT_skeleton, None),
        UnitType::SplitCompilation(_) => (gimli::DW_UT_split_compile, None),
        UnitType::Type { type_signature, type_offset } => {
            (gimli::DW_UT_type, Some((type_signature, type_offset)))
        }
        UnitType::SplitType { type_signature, type_offset } => {
            (gimli::DW_UT_split_type, Some((type_signature, type_offset)))
        }
    };
    let kind = if type_details.is_some() { "Type" } else { "Compile" };
    write!(out, "{:#010x}: {kind} Unit: length = 0x", unit.offset());
    out.hex(header.unit_length() as u64, 2 * usize::from(header.format().word_size()));
    write!(out, ", format = {}, version = {:#06x}", format_name(header.format()), header.version());
    if header.version() >= 5 {
        constant(out.text(", unit_type = "), &UNIT_TYPES, "UT", unit_type.0);
    }
    write!(
        out,
        ", abbr_offset = {:#06x}, addr_size = {:#04x}",
        header.debug_abbrev_offset().0,
        header.address_size()
    );
    if let Some(id) = unit.inner.dwo_id {
        write!(out, ", DWO_id = {:#018x}", id.0);
    }
    if let Some((signature, offset)) = type_details {
        let name = unit.entry(offset).and_then(|entry| units.string(&entry, gimli::DW_AT_name));
        out.text(", name = '").text(name.unwrap_or_default()).byte(b'\'');
        write!(out, ", type_signature = {:#018x}, type_offset = {:#06x}", signature.0, offset.0);
    }
    writeln!(out, " (next unit at {:#010x})", unit.offset() + header.length_including_self());
}

fn entry<'a>(out: &mut Output<'_>, entry: &Entry<'_, 'a>, writer: &mut AttributeWriter<'_, 'a>) {
    let indent = 2 * entry.inner.depth().unsigned_abs().min(MAX_INDENTED_DEPTH);
    let offset = entry.unit.offset() + entry.inner.offset().0;
    out.text("\n0x").hex(offset as u64, 8).text(": ").spaces(indent);
    if entry.inner.is_null() {
        out.text("NULL").newline();
        return;
    }
    constant(out, &TAGS, "TAG", entry.inner.tag().0);
    out.newline();
    let indent = OFFSET_WIDTH + indent + 2;
    for attribute in entry.inner.attrs() {
        let out = out.spaces(indent);
        constant(out, &ATTRIBUTES, "AT", attribute.name().0);
        writer.write(out.text("\t("), entry, attribute, indent + 2);
        out.byte(b')').newline();
    }
}
