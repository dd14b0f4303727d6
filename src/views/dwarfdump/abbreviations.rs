//! `--debug-abbrev`. `gimli` keeps neither the order of a table nor its end, so this reads them.

use gimli::Reader as _;
use objlit_formats::dwarf::{ATTRIBUTES, FORMS, TAGS};

use super::{Subject, constant, damaged};
use crate::inspect::Result;
use crate::inspect::dwarf::Reader;
use crate::views::output::{Output, Text};

pub(super) fn dump(out: &mut Output<'_>, subject: &Subject<'_>, name: &str) -> bool {
    let Some(section) = subject.sections.all(name).find(|section| !section.is_empty()) else {
        out.text("< EMPTY >").newline();
        return true;
    };
    let mut rest = section;
    while !rest.is_empty() {
        let offset = rest.offset_from(section);
        out.text("Abbrev table for offset: 0x").hex(offset as u64, 8).newline();
        if let Err(error) = table(out, &mut rest) {
            return damaged(out, name, offset, error);
        }
    }
    true
}

fn table(out: &mut Output<'_>, input: &mut Reader<'_>) -> Result<()> {
    while !input.is_empty() {
        match input.read_uleb128()? {
            0 => break,
            code => abbreviation(out, code, input)?,
        }
    }
    Ok(())
}

fn abbreviation(out: &mut Text, code: u64, input: &mut Reader<'_>) -> Result<()> {
    let (tag, has_children) = (input.read_uleb128()?, input.read_u8()? != 0);
    constant(out.byte(b'[').decimal(code).text("] "), &TAGS, "TAG", tag);
    out.text("\tDW_CHILDREN_").text(if has_children { "yes" } else { "no" }).newline();
    loop {
        let (name, form) = (input.read_uleb128()?, input.read_uleb128()?);
        if (name, form) == (0, 0) {
            out.newline();
            return Ok(());
        }
        constant(out.byte(b'\t'), &ATTRIBUTES, "AT", name);
        constant(out.byte(b'\t'), &FORMS, "FORM", form);
        if form == u64::from(gimli::DW_FORM_implicit_const.0) {
            out.byte(b'\t').decimal(input.read_sleb128()?);
        }
        out.newline();
    }
}
