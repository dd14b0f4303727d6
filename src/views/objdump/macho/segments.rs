//! `-p` for Mach-O: a segment and its sections.

use objlit_formats::macho::LC_SEGMENT_64;
use objlit_formats::{Names, names};

use super::commands::Rows;
use crate::inspect::Result;
use crate::inspect::macho::{Command, Protection, Section};
use crate::views::output::Text;

names! {
    static SEGMENT_FLAGS = {
        HIGHVM = 0x1, FVMLIB = 0x2, NORELOC = 0x4, PROTECTED_VERSION_1 = 0x8, SG_READ_ONLY = 0x10,
    }
    static SECTION_TYPES = {
        S_REGULAR = 0x0, S_ZEROFILL = 0x1, S_CSTRING_LITERALS = 0x2, S_4BYTE_LITERALS = 0x3,
        S_8BYTE_LITERALS = 0x4, S_LITERAL_POINTERS = 0x5, S_NON_LAZY_SYMBOL_POINTERS = 0x6,
        S_LAZY_SYMBOL_POINTERS = 0x7, S_SYMBOL_STUBS = 0x8, S_MOD_INIT_FUNC_POINTERS = 0x9,
        S_MOD_TERM_FUNC_POINTERS = 0xa, S_COALESCED = 0xb, S_INTERPOSING = 0xd,
        S_16BYTE_LITERALS = 0xe, S_DTRACE_DOF = 0xf, S_LAZY_DYLIB_SYMBOL_POINTERS = 0x10,
        S_THREAD_LOCAL_REGULAR = 0x11, S_THREAD_LOCAL_ZEROFILL = 0x12,
        S_THREAD_LOCAL_VARIABLES = 0x13, S_THREAD_LOCAL_VARIABLE_POINTERS = 0x14,
        S_THREAD_LOCAL_INIT_FUNCTION_POINTERS = 0x15, S_INIT_FUNC_OFFSETS = 0x16,
    }
    static SECTION_ATTRIBUTES = {
        PURE_INSTRUCTIONS = 0x8000_0000, NO_TOC = 0x4000_0000, STRIP_STATIC_SYMS = 0x2000_0000,
        NO_DEAD_STRIP = 0x1000_0000, LIVE_SUPPORT = 0x800_0000, SELF_MODIFYING_CODE = 0x400_0000,
        DEBUG = 0x200_0000, SOME_INSTRUCTIONS = 0x400, EXT_RELOC = 0x200, LOC_RELOC = 0x100,
    }
}

pub(super) fn print(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    let (segment, sections) = command.segment()?;
    let (width, size) = match command.kind {
        LC_SEGMENT_64 => (16, 72 + 80 * sections.len()),
        _ => (8, 56 + 68 * sections.len()),
    };
    let remark = if command.bytes.len() == size { "" } else { " Inconsistent size" };
    rows.width = 9;
    rows.row("cmd", command.name().unwrap_or_default());
    rows.row("cmdsize", format_args!("{}{remark}", command.bytes.len()));
    rows.label("segname").text(segment.name()).newline();
    rows.label("vmaddr").text("0x").hex(segment.address, width).newline();
    rows.label("vmsize").text("0x").hex(segment.size, width).newline();
    rows.row("fileoff", segment.file_offset).row("filesize", segment.file_size);
    for (label, bits) in
        [("maxprot", segment.max_protection), ("initprot", segment.initial_protection)]
    {
        match bits {
            ..8 => rows.row(label, Protection(bits)),
            _ => rows.row(label, format_args!("?{bits:#010x}")),
        };
    }
    rows.row("nsects", segment.section_count);
    print_flags(rows.out.text("    flags"), segment.flags, &SEGMENT_FLAGS);
    match segment.flags & !0x1f {
        0 => _ = rows.out.newline(),
        unknown => writeln!(rows.out, " {unknown:#010x} (unknown flags)"),
    }
    rows.width = "attributes".len();
    for section in &sections {
        print_section(rows, section, segment.name(), width);
    }
    Ok(())
}

fn print_flags(out: &mut Text, flags: u32, names: &Names) {
    out.text(if flags == 0 { " (none)" } else { "" });
    for flag in names.iter().filter(|flag| flag.is_set_in(flags.into())) {
        out.byte(b' ').text(flag.name);
    }
}

fn print_section(rows: &mut Rows<'_>, section: &Section, segment: &[u8], width: usize) {
    rows.out.text("Section\n");
    rows.label("sectname").text(section.name()).newline();
    let is_stray = !segment.is_empty() && segment != section.segment_name();
    let remark = if is_stray { " (does not match segment)\n" } else { "\n" };
    rows.label("segname").text(section.segment_name()).text(remark);
    rows.label("addr").text("0x").hex(section.address, width).newline();
    rows.label("size").text("0x").hex(section.size, width).newline();
    rows.row("offset", section.offset);
    rows.row("align", format_args!("2^{} ({})", section.align, 1_i32.wrapping_shl(section.align)));
    rows.row("reloff", section.relocation_offset).row("nreloc", section.relocation_count);
    let kind = SECTION_TYPES.name(section.kind().into());
    match kind {
        Some(name) => _ = rows.row("type", name),
        None => writeln!(rows.out, "      type{:#010x}", section.kind()),
    }
    print_flags(rows.out.text("attributes"), section.flags & !0xff, &SECTION_ATTRIBUTES);
    rows.out.newline();
    let has_stubs = kind == Some("S_SYMBOL_STUBS");
    let is_indirect = has_stubs || matches!(section.kind(), 0x6 | 0x7 | 0x10 | 0x14);
    let remark = if is_indirect { " (index into indirect symbol table)" } else { "" };
    rows.row("reserved1", format_args!("{}{remark}", section.reserved1));
    let remark = if has_stubs { " (size of stubs)" } else { "" };
    rows.row("reserved2", format_args!("{}{remark}", section.reserved2));
}
