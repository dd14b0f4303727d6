//! A module as text.

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;

use super::spelling::{Expression, Identifier, Version, quoted};
use super::{Function, Module, Position, Reference};
use crate::dwarf::{Dwarf, Section};
use crate::output::Output;
use crate::{Error, Result};

const BYTES_A_LINE: usize = 16;

macro_rules! line {
    ($out:expr, $($format:tt)*) => {
        $out.bytes((format!($($format)*) + "\n").as_bytes())
    };
}

impl Module {
    pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
        let (dwarf, name_offsets) = self.dwarf_with_function_names();
        let debug = if dwarf.has(Section::Info) { ", debug" } else { "" };
        line!(out, ".version {}", Version::check(&self.version).map_err(Error::invalid)?);
        line!(out, ".target {}{debug}", identifier(&self.target)?);
        line!(out, ".address_size {}\n", self.address_size);
        for (file, ordinal) in self.files.iter().zip(1..) {
            let details = match (file.timestamp, file.size) {
                (0, 0) => String::new(),
                (timestamp, size) => format!(", {timestamp}, {size}"),
            };
            line!(out, ".file {} {}{details}", file.number.unwrap_or(ordinal), quoted(&file.name));
        }
        for function in &self.functions {
            function.emit(&name_offsets, out)?;
        }
        let is_filled = |name| Section::named(name).is_some_and(|section| dwarf.has(section));
        if let Some(stray) = self.references.iter().find(|reference| !is_filled(&reference.section))
        {
            return Err(stray.error("DWARF has no such section"));
        }
        dwarf.sections().try_for_each(|section| self.emit_section(&dwarf, section, out))
    }

    /// The description with each `FunctionName` in `debug_str`, and where its strings are.
    fn dwarf_with_function_names(&self) -> (Dwarf, FxHashMap<&str, usize>) {
        let mut dwarf = self.dwarf.clone();
        let (mut offsets, mut end) = (FxHashMap::default(), 0);
        for string in self.dwarf.strings.iter().flatten() {
            offsets.entry(string.as_str()).or_insert(end);
            end += string.len() + 1;
        }
        let rows = self.functions.iter().flat_map(|function| &function.rows);
        for name in rows.filter_map(|row| row.function_name.as_deref()) {
            offsets.entry(name).or_insert_with(|| {
                dwarf.strings.get_or_insert_default().push(name.into());
                end += name.len() + 1;
                end - name.len() - 1
            });
        }
        (dwarf, offsets)
    }

    fn emit_section(&self, dwarf: &Dwarf, section: Section, out: &mut Output) -> Result<()> {
        let mut contents = out.scratch();
        dwarf.emit(section, self.address_size / 8, &mut contents)?;
        let bytes = contents.finish()?;
        let mut references: Vec<_> =
            self.references.iter().filter(|it| it.section == section.name()).collect();
        references.sort_by_key(|reference| reference.offset);

        line!(out, "\n.section .{}\n{{", section.name());
        let mut written = 0;
        for reference in references {
            let size = match reference.size.unwrap_or(self.address_size / 8) {
                size @ (4 | 8) => usize::from(size),
                _ => return Err(reference.error("its Size must be 4 or 8")),
            };
            let start = usize::try_from(reference.offset).unwrap_or(usize::MAX);
            if start < written || start.saturating_add(size) > bytes.len() {
                return Err(reference.error("it overlaps another, or is past the section's end"));
            }
            emit_bytes(&bytes[written..start], out);
            line!(
                out,
                ".b{} {}",
                size * 8,
                Expression::check(&reference.value).map_err(Error::invalid)?
            );
            written = start + size;
        }
        emit_bytes(&bytes[written..], out);
        line!(out, "}}");
        Ok(())
    }
}

fn emit_bytes(bytes: &[u8], out: &mut Output) {
    for row in bytes.chunks(BYTES_A_LINE) {
        for (index, &byte) in row.iter().enumerate() {
            out.bytes(if index == 0 { b".b8 " } else { b"," });
            out.bytes(itoa::Buffer::new().format(byte).as_bytes());
        }
        out.u8(b'\n');
    }
}

impl Function {
    fn emit(&self, name_offsets: &FxHashMap<&str, usize>, out: &mut Output) -> Result<()> {
        let kind = if self.is_kernel { "entry" } else { "func" };
        line!(out, "\n.visible .{kind} {}()\n{{", identifier(&self.name)?);
        for row in &self.rows {
            emit_label(row.label.as_deref(), out)?;
            let offset = row.function_name.as_deref().map(|name| name_offsets[name]);
            let name = offset.map(|offset| format!(", function_name .debug_str+{offset}"));
            let call = row.inlined_at.as_ref().map(|position| format!(", inlined_at {position}"));
            line!(
                out,
                "\t.loc {}{}{}",
                row.position,
                name.unwrap_or_default(),
                call.unwrap_or_default()
            );
        }
        line!(out, "\tret;");
        emit_label(self.end_label.as_deref(), out)?;
        line!(out, "}}");
        Ok(())
    }
}

fn emit_label(label: Option<&str>, out: &mut Output) -> Result<()> {
    if let Some(label) = label {
        line!(out, "{}:", identifier(label)?);
    }
    Ok(())
}

/// Checked again here, as code can build a description without reading one.
fn identifier(text: &str) -> Result<&str> {
    Identifier::check(text).map_err(Error::invalid)
}

/// As `.loc` has it: file, line and column.
impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.file, self.line, self.column)
    }
}

impl Reference {
    fn error(&self, cause: &str) -> Error {
        Error::invalid(format_args!(
            "the reference at {:#x} of {}: {cause}",
            self.offset, self.section
        ))
    }
}
