//! The value of an attribute.

use gimli::{Attribute, AttributeValue as Value};
use objlit_formats::dwarf::LANGUAGES;
use rustc_hash::FxHashMap;

use super::expressions::ExpressionWriter;
use super::{Subject, quoted};
use crate::inspect::Result;
use crate::inspect::dwarf::{Entry, Reader, Span, Units};
use crate::views::output::Text;

objlit_formats::names! {
    /// The calling conventions that clang writes and `gimli` has no name for.
    static VENDOR_CONVENTIONS = {
        DW_CC_BORLAND_stdcall = 0xb1,
        DW_CC_BORLAND_pascal = 0xb2,
        DW_CC_BORLAND_msfastcall = 0xb3,
        DW_CC_BORLAND_thiscall = 0xb5,
        DW_CC_LLVM_vectorcall = 0xc0,
        DW_CC_LLVM_Win64 = 0xc1,
        DW_CC_LLVM_X86_64SysV = 0xc2,
        DW_CC_LLVM_AAPCS = 0xc3,
        DW_CC_LLVM_AAPCS_VFP = 0xc4,
    }
}

pub(super) struct AttributeWriter<'u, 'a> {
    subject: &'u Subject<'a>,
    units: &'u Units<'a>,
    /// Most entries repeat the types and files of others. These are the current unit's.
    type_names: FxHashMap<usize, Option<Vec<u8>>>,
    paths: FxHashMap<u64, Option<Vec<u8>>>,
}

impl<'u, 'a> AttributeWriter<'u, 'a> {
    pub(super) fn new(subject: &'u Subject<'a>, units: &'u Units<'a>) -> Self {
        Self { subject, units, type_names: FxHashMap::default(), paths: FxHashMap::default() }
    }

    pub(super) fn start_unit(&mut self) {
        self.type_names.clear();
        self.paths.clear();
    }

    /// Writes what goes in the brackets. The lines of a list start at `indent`.
    pub(super) fn write(
        &mut self,
        out: &mut Text,
        entry: &Entry<'_, 'a>,
        attribute: &Attribute<Reader<'a>>,
        indent: usize,
    ) {
        match self.by_meaning(out, entry, attribute, indent) {
            Ok(true) => {}
            Ok(false) => self.by_form(out, entry, attribute),
            Err(error) => {
                self.by_form(out, entry, attribute);
                write!(out, " <error: {error}>");
            }
        }
    }

    /// Writes a value that the attribute's name gives a meaning to, and returns whether it is one.
    fn by_meaning(
        &mut self,
        out: &mut Text,
        entry: &Entry<'_, 'a>,
        attribute: &Attribute<Reader<'a>>,
        indent: usize,
    ) -> Result<bool> {
        let (unit, value) = (entry.unit, attribute.value());
        let expressions = ExpressionWriter { subject: self.subject, units: self.units, unit };
        match (attribute.name(), value) {
            (_, Value::FileIndex(index)) => {
                let in_ptx = || self.subject.ptx?.files.iter().find(|file| file.number == index);
                let find = || {
                    self.units
                        .file_path(unit, index)
                        .or_else(|| Some(in_ptx()?.name.clone().into_bytes()))
                };
                let Some(path) = self.paths.entry(index).or_insert_with(find) else {
                    return Ok(false);
                };
                out.byte(b'"').text(path).byte(b'"');
            }
            (
                gimli::DW_AT_decl_line
                | gimli::DW_AT_decl_column
                | gimli::DW_AT_call_line
                | gimli::DW_AT_call_column,
                Value::Udata(number),
            ) => {
                out.decimal(number);
            }
            (gimli::DW_AT_high_pc, Value::Udata(size))
                if self.subject.sections.labels.get(size).is_none() =>
            {
                let low = entry.inner.attr_value(gimli::DW_AT_low_pc);
                let Some(Ok(Some(low))) =
                    low.map(|low| self.units.dwarf.attr_address(&unit.inner, low))
                else {
                    return Ok(false);
                };
                match self.subject.sections.labels.get(low) {
                    Some(label) => write!(out, "{label}+{size}"),
                    None => expressions.address(out, low.wrapping_add(size)),
                }
            }
            (gimli::DW_AT_defaulted, _) if let Some(kind @ ..=2) = value.u8_value() => {
                out.text(gimli::DwDefaulted(kind).static_string().unwrap_or_default());
            }
            _ if self.units.is_in_skeleton(value) => return Ok(false),
            (_, Value::Addr(_) | Value::DebugAddrIndex(_)) => {
                expressions
                    .address(out, self.units.dwarf.attr_address(&unit.inner, value)?.unwrap_or(0));
            }
            (_, Value::Exprloc(expression)) => expressions.write(out, expression.0),
            (_, Value::LocationListsRef(_) | Value::DebugLocListsIndex(_)) => {
                let Some((offset, spans)) = self.units.locations(unit, value)? else {
                    return Ok(false);
                };
                self.list_offset(out, entry, attribute, offset).text(": ");
                write_spans(out, &spans, &expressions, indent + 1);
            }
            (_, Value::RangeListsRef(_) | Value::DebugRngListsIndex(_)) => {
                let Some((offset, spans)) = self.units.ranges(unit, value)? else {
                    return Ok(false);
                };
                write_spans(
                    self.list_offset(out, entry, attribute, offset),
                    &spans,
                    &expressions,
                    indent + 1,
                );
            }
            _ => return Ok(constant_name(value).map(|name| out.text(name)).is_some()),
        }
        Ok(true)
    }

    fn list_offset<'t>(
        &mut self,
        out: &'t mut Text,
        entry: &Entry<'_, 'a>,
        attribute: &Attribute<Reader<'a>>,
        offset: usize,
    ) -> &'t mut Text {
        if let Value::DebugLocListsIndex(_) | Value::DebugRngListsIndex(_) = attribute.raw_value() {
            self.by_form(out, entry, attribute);
            return out.text(" = 0x").hex(offset as u64, 8);
        }
        section_offset(out, entry, offset)
    }

    fn by_form(
        &mut self,
        out: &mut Text,
        entry: &Entry<'_, 'a>,
        attribute: &Attribute<Reader<'a>>,
    ) {
        let value = attribute.raw_value();
        let mut number = |value: u64, digits| match self.subject.sections.labels.get(value) {
            Some(label) => write!(out, "{label}"),
            None => _ = out.text("0x").hex(value, digits),
        };
        match value {
            Value::Flag(_) if attribute.form() == gimli::DW_FORM_flag_present => {
                _ = out.text("true")
            }
            Value::Flag(flag) => number(flag.into(), 2),
            Value::Data1(value) => number(value.into(), 2),
            Value::Data2(value) => number(value.into(), 4),
            Value::Data4(value) => number(value.into(), 8),
            Value::Data8(value)
            | Value::Addr(value)
            | Value::DebugTypesRef(gimli::DebugTypeSignature(value)) => number(value, 16),
            Value::Data16(value) => write!(out, "{value:#034x}"),
            Value::Udata(value) => _ = out.decimal(value),
            Value::Sdata(value) => _ = out.decimal(value),
            Value::SecOffset(offset) => _ = section_offset(out, entry, offset),
            Value::DebugAddrIndex(index) => {
                write!(out, "indexed ({:08x}) address = <unresolved>", index.0)
            }
            Value::DebugLocListsIndex(index) => write!(out, "indexed ({:#x}) loclist", index.0),
            Value::DebugRngListsIndex(index) => write!(out, "indexed ({:#x}) rangelist", index.0),
            Value::Block(bytes) | Value::Exprloc(gimli::Expression(bytes)) => {
                block(out, &bytes, attribute.form())
            }
            Value::UnitRef(offset) => {
                self.reference(out, entry, attribute, entry.unit.offset().wrapping_add(offset.0), 8)
            }
            Value::DebugInfoRef(offset) => self.reference(out, entry, attribute, offset.0, 16),
            Value::DebugInfoRefSup(gimli::DebugInfoOffset(offset)) => {
                write!(out, "<alt {offset:#x}>")
            }
            Value::DebugStrRefSup(offset) => {
                write!(out, "alt indirect string, offset: {:#x}", offset.0)
            }
            _ => match self.units.dwarf.attr_string(&entry.unit.inner, value) {
                Ok(text) => quoted(out, &text),
                Err(_) => _ = out.text("<error: the string is outside the string table>"),
            },
        }
    }

    fn reference(
        &mut self,
        out: &mut Text,
        entry: &Entry<'_, 'a>,
        attribute: &Attribute<Reader<'a>>,
        offset: usize,
        digits: usize,
    ) {
        out.text("0x").hex(offset as u64, digits);
        let target = || self.units.follow(entry.unit, attribute.raw_value());
        let name = match attribute.name() {
            gimli::DW_AT_type | gimli::DW_AT_containing_type => self
                .type_names
                .entry(offset)
                .or_insert_with(|| Some(self.units.type_name(target()?)))
                .as_deref(),
            gimli::DW_AT_specification
            | gimli::DW_AT_abstract_origin
            | gimli::DW_AT_call_origin
            | gimli::DW_AT_import => target().and_then(|target| self.units.linkage_name(target)),
            _ => None,
        };
        if let Some(name) = name {
            out.text(" \"").text(name).byte(b'"');
        }
    }
}

fn section_offset<'t>(out: &'t mut Text, entry: &Entry<'_, '_>, offset: usize) -> &'t mut Text {
    out.text("0x").hex(offset as u64, 2 * usize::from(entry.unit.inner.header.format().word_size()))
}

fn write_spans<'a>(
    out: &mut Text,
    spans: &[Span<'a>],
    expressions: &ExpressionWriter<'_, 'a>,
    indent: usize,
) {
    for span in spans {
        out.newline().spaces(indent);
        match span.addresses {
            Some((low, high)) => {
                expressions.address(out.byte(b'['), low);
                expressions.address(out.text(", "), high);
                out.byte(b')');
            }
            None => _ = out.text("<default>"),
        }
        if let Some(location) = span.location {
            expressions.write(out.text(": "), location);
        }
    }
}

fn block(out: &mut Text, bytes: &[u8], form: gimli::DwForm) {
    let digits = match form {
        gimli::DW_FORM_block1 => 2,
        gimli::DW_FORM_block2 => 4,
        gimli::DW_FORM_block4 => 8,
        _ => 0,
    };
    if !bytes.is_empty() {
        out.text("<0x").hex(bytes.len() as u64, digits).text("> ");
    }
    for &byte in bytes {
        out.hex(byte, 2).byte(b' ');
    }
}

fn constant_name(value: Value<Reader<'_>>) -> Option<&'static str> {
    match value {
        Value::Language(language) => LANGUAGES.name(language.0.into()),
        Value::Encoding(constant) => constant.static_string(),
        Value::DecimalSign(constant) => constant.static_string(),
        Value::Endianity(constant) => constant.static_string(),
        Value::Accessibility(constant) => constant.static_string(),
        Value::Visibility(constant) => constant.static_string(),
        Value::Virtuality(constant) => constant.static_string(),
        Value::IdentifierCase(constant) => constant.static_string(),
        Value::CallingConvention(constant) => {
            constant.static_string().or(VENDOR_CONVENTIONS.name(constant.0.into()))
        }
        Value::Inline(constant) => constant.static_string(),
        Value::Ordering(constant) => constant.static_string(),
        _ => None,
    }
}
