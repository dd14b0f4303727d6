//! `--debug-line`: each table's prologue and rows.

use gimli::{ColumnType, LineProgramHeader, LineRow};
use objlit_formats::dwarf::LINE_OPCODES;

use super::info::format_name;
use super::{Subject, constant, damaged, quoted};
use crate::inspect::Result;
use crate::inspect::dwarf::Reader;
use crate::views::output::{Output, Text};

pub(super) type Program<'a> = gimli::IncompleteLineProgram<Reader<'a>>;

/// Calls `visit` on each table of the section `name`, and returns the offset of one that fails.
pub(super) fn for_each_table<'a>(
    subject: &Subject<'a>,
    name: &str,
    mut visit: impl FnMut(Program<'a>) -> Result<()>,
) -> std::result::Result<(), (usize, crate::inspect::Error)> {
    for section in subject.sections.all(name) {
        let mut offset = 0;
        // Linkers pad between tables with zeros.
        while section[offset..].iter().any(|&byte| byte != 0) {
            let at = gimli::DebugLineOffset(offset);
            let program = gimli::DebugLine::from(section).program(
                at,
                subject.sections.address_size,
                None,
                None,
            );
            let program = program.map_err(|error| (offset, error.into()))?;
            offset += program.header().unit_length()
                + usize::from(program.header().format().initial_length_size());
            visit(program).map_err(|error| (at.0, error))?;
        }
    }
    Ok(())
}

/// Calls `visit` on each row. Unlike `gimli`'s iterator, it keeps the rows of discarded code.
pub(super) fn for_each_row(
    mut program: Program<'_>,
    mut visit: impl FnMut(&LineProgramHeader<Reader<'_>>, &LineRow),
) -> Result<()> {
    let (mut instructions, mut row) =
        (program.header().instructions(), LineRow::new(program.header()));
    while let Some(instruction) = instructions.next_instruction(program.header())? {
        if row.execute(instruction, &mut program)? {
            visit(program.header(), &row);
            row.reset(program.header());
        }
    }
    Ok(())
}

pub(super) fn dump(out: &mut Output<'_>, subject: &Subject<'_>, name: &str) -> bool {
    let dwarf = subject.sections.dwarf(name.ends_with(".dwo"));
    let result = for_each_table(subject, name, |program| {
        prologue(out, program.header());
        files(out, program.header(), &dwarf);
        let mut is_first = true;
        let result = for_each_row(program, |_, it| {
            if std::mem::take(&mut is_first) {
                out.text(
                    "\nAddress            Line   Column File   ISA Discriminator OpIndex Flags",
                )
                .newline();
                out.text("------------------ ------ ------ ------ --- ------------- ------- -------------").newline();
            }
            row(out, subject, it);
        });
        out.newline();
        result
    });
    result.map_or_else(|(offset, error)| damaged(out, name, offset, error), |()| true)
}

fn prologue(out: &mut Text, header: &LineProgramHeader<Reader<'_>>) {
    let width = 2 + 2 * usize::from(header.format().word_size());
    writeln!(out, "debug_line[{:#010x}]\nLine table prologue:", header.offset().0);
    let mut field =
        |name: &str, value: &dyn std::fmt::Display| writeln!(out, "{name:>16}: {value}");
    field("total_length", &format_args!("{:#0width$x}", header.unit_length()));
    field("format", &format_name(header.format()));
    field("version", &header.version());
    if header.version() >= 5 {
        field("address_size", &header.address_size());
        field("seg_select_size", &0);
    }
    field("prologue_length", &format_args!("{:#0width$x}", header.header_length()));
    field("min_inst_length", &header.minimum_instruction_length());
    if header.version() >= 4 {
        field("max_ops_per_inst", &header.maximum_operations_per_instruction());
    }
    field("default_is_stmt", &u8::from(header.default_is_stmt()));
    field("line_base", &header.line_base());
    field("line_range", &header.line_range());
    field("opcode_base", &header.opcode_base());
    for (&length, opcode) in header.standard_opcode_lengths().iter().zip(1u64..) {
        constant(out.text("standard_opcode_lengths["), &LINE_OPCODES, "LNS", opcode);
        out.text("] = ").decimal(length).newline();
    }
}

fn files<'a>(
    out: &mut Text,
    header: &LineProgramHeader<Reader<'a>>,
    dwarf: &gimli::Dwarf<Reader<'a>>,
) {
    let first = u64::from(header.version() < 5);
    let text = |value| dwarf.attr_line_string(value).map_or(&b"<error>"[..], |text| text.slice());
    for (&directory, index) in header.include_directories().iter().zip(first..) {
        quoted(
            out.text("include_directories[").decimal_right(index, 3).text("] = "),
            text(directory),
        );
        out.newline();
    }
    for (file, index) in header.file_names().iter().zip(first..) {
        file_name(out, index, text(file.path_name()));
        writeln!(out, "      dir_index: {}", file.directory_index());
        if header.file_has_md5() {
            out.text("   md5_checksum: ").hex_bytes(file.md5()).newline();
        }
        if header.file_has_timestamp() || header.file_has_size() {
            file_details(out, file.timestamp(), file.size());
        }
        if let Some(source) = file.source().map(text).filter(|source| !source.is_empty()) {
            quoted(out.text("         source: "), source);
            out.newline();
        }
    }
}

pub(super) fn file_name(out: &mut Text, index: u64, name: &[u8]) {
    quoted(out.text("file_names[").decimal_right(index, 3).text("]:\n           name: "), name);
    out.newline();
}

pub(super) fn file_details(out: &mut Text, timestamp: u64, size: u64) {
    writeln!(out, "       mod_time: {timestamp:#010x}\n         length: {size:#010x}");
}

fn row(out: &mut Text, subject: &Subject<'_>, row: &LineRow) {
    match subject.sections.labels.get(row.address()) {
        Some(label) => out.left(label.to_string(), 18),
        None => out.text("0x").hex(row.address(), 16),
    };
    let column = match row.column() {
        ColumnType::LeftEdge => 0,
        ColumnType::Column(column) => column.get(),
    };
    let line = row.line().map_or(0, |line| line.get());
    for (value, width) in [
        (line, 6),
        (column, 6),
        (row.file_index(), 6),
        (row.isa(), 3),
        (row.discriminator(), 13),
        (row.op_index(), 7),
    ] {
        out.byte(b' ').decimal_right(value, width);
    }
    out.byte(b' ');
    for (is_set, flag) in [
        (row.is_stmt(), " is_stmt"),
        (row.basic_block(), " basic_block"),
        (row.prologue_end(), " prologue_end"),
        (row.epilogue_begin(), " epilogue_begin"),
        (row.end_sequence(), " end_sequence"),
    ] {
        if is_set {
            out.text(flag);
        }
    }
    out.newline();
}
