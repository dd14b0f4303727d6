//! `--debug-line` for PTX, which has `.file` and `.loc` directives in place of a table.

use super::lines::{file_details, file_name};
use super::quoted;
use crate::inspect::binary::until_nul;
use crate::inspect::ptx::{Position, Ptx, Row};
use crate::views::output::{Output, Text};

const ADDRESS_WIDTH: usize = 30;

pub(super) fn dump(out: &mut Output<'_>, ptx: &Ptx<'_>) {
    for file in &ptx.files {
        file_name(out, file.number, file.name.as_bytes());
        file_details(out, file.timestamp, file.size);
    }
    let strings = ptx.section(".debug_str").map_or(&[][..], |section| &section.bytes);
    for function in &ptx.functions {
        out.newline().text("Function: ").text(function.name).newline();
        out.left("Address", ADDRESS_WIDTH).text(" Line   Column File   Inlining").newline();
        out.text("-".repeat(ADDRESS_WIDTH)).text(" ------ ------ ------ -------------").newline();
        for it in &function.rows {
            row(out, it, strings);
        }
    }
}

fn row(out: &mut Text, row: &Row<'_>, strings: &[u8]) {
    write!(out, "{}", row.address);
    out.spaces(ADDRESS_WIDTH.saturating_sub(out.column()));
    let Position { file, line, column } = row.position;
    for value in [line, column, file] {
        out.byte(b' ').decimal_right(value, 6);
    }
    if let Some(name) = row.function_name {
        write!(out, " function_name {name}");
        if let Some(text) = row.function_name_offset.and_then(|offset| strings.get(offset..)) {
            quoted(out.byte(b' '), until_nul(text));
        }
    }
    if let Some(Position { file, line, column }) = row.inlined_at {
        write!(out, " inlined_at {file} {line} {column}");
    }
    out.newline();
}
