//! `--file-header`.

use std::fmt::Display;

use super::header_flags::set_flags;
use super::{File, header_names};
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Header, Section};
use crate::views::output::{Output, Printer};

const VERSION: usize = 6;
const PADDING: usize = 9;

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let header = file.elf.header();
    let (count, names_index) = (header.section_count, header.section_names_index);
    let count = spilled(file, count, 0, "", |first| first.size);
    let names_index = spilled(file, names_index, SHN_XINDEX, " (corrupt: out of range)", |first| {
        first.link.into()
    });
    if file.is_gnu() {
        return print_gnu(&mut p.out, header, &count, &names_index);
    }
    p.object("ElfHeader", |p| {
        p.object("Ident", |p| print_identification(p, header));
        p.string("Type", header_names::file_type(header.kind).0);
        p.enumeration("Machine", header_names::machine(header.machine).0, header.machine);
        p.number("Version", header.version);
        p.hex("Entry", header.entry);
        p.hex("ProgramHeaderOffset", header.segments_offset);
        p.hex("SectionHeaderOffset", header.sections_offset);
        print_flags(p, header);
        p.number("HeaderSize", header.size);
        p.number("ProgramHeaderEntrySize", header.segment_entry_size);
        p.number("ProgramHeaderCount", header.segment_count);
        p.number("SectionHeaderEntrySize", header.section_entry_size);
        p.string("SectionHeaderCount", count);
        p.string("StringTableSectionIndex", names_index);
    });
}

/// A field whose `escape` value says that the real one is in the first section header.
fn spilled(
    file: &File<'_>,
    field: u16,
    escape: u16,
    if_none: &str,
    real: fn(&Section) -> u64,
) -> String {
    match file.elf.sections() {
        _ if field != escape => field.to_string(),
        Ok([first, ..]) => format!("{field} ({})", real(first)),
        Ok([]) => format!("{field}{if_none}"),
        Err(_) => "<?>".into(),
    }
}

fn print_identification(p: &mut Printer<'_>, header: &Header) {
    p.binary("Magic", &header.ident[..4]);
    p.named_hex("Class", if header.encoding.is_64 { "64-bit" } else { "32-bit" }, header.ident[4]);
    let order = if header.encoding.is_big_endian { "BigEndian" } else { "LittleEndian" };
    p.named_hex("DataEncoding", order, header.ident[5]);
    p.number("FileVersion", header.ident[VERSION]);
    p.enumeration("OS/ABI", header_names::os_abi(header).0, header.os_abi);
    p.number("ABIVersion", header.abi_version);
    p.binary("Unused", &header.ident[PADDING..]);
}

fn print_flags(p: &mut Printer<'_>, header: &Header) {
    let Some(mut flags) = set_flags(header) else { return p.hex("Flags", header.flags) };
    let has_names = matches!(
        header.machine,
        EM_MIPS
            | EM_RISCV
            | EM_AVR
            | EM_LOONGARCH
            | EM_XTENSA
            | EM_SPARC32PLUS
            | EM_SPARCV9
            | EM_AMDGPU
            | EM_CUDA
    );
    if !has_names {
        return p.bits("Flags", header.flags);
    }
    flags.sort_by(|a, b| a.name.cmp(&b.name));
    p.flag_list("Flags", header.flags.into(), |p| {
        flags.iter().for_each(|flag| p.named_hex("", &flag.name, flag.value));
    });
}

fn print_gnu(out: &mut Output<'_>, header: &Header, count: &str, names_index: &str) {
    out.text("ELF Header:\n  Magic:  ");
    header.ident.iter().fold(&mut **out, |out, &byte| out.byte(b' ').hex(byte, 2)).newline();
    let mut row = |label: &str, value: &dyn Display| {
        writeln!(out.spaces(2).text(label).byte(b':').pad_to(37), "{value}");
    };
    let or_hex =
        |name: Option<&str>, value: u16| name.map_or_else(|| format!("{value:x}"), String::from);
    let words = set_flags(header).into_iter().flatten().map(|flag| format!(", {}", flag.word));
    let version = header.ident[VERSION];
    let order = if header.encoding.is_big_endian { "big" } else { "little" };
    row("Class", &format_args!("ELF{}", 8 * header.encoding.word_size()));
    row("Data", &format_args!("2's complement, {order} endian"));
    row(
        "Version",
        &format_args!("{version:x}{}", if header.version == 1 { " (current)" } else { "" }),
    );
    row("OS/ABI", &or_hex(header_names::os_abi(header).1, header.os_abi.into()));
    row("ABI Version", &header.abi_version);
    row("Type", &header_names::file_type(header.kind).1);
    row("Machine", &or_hex(header_names::machine(header.machine).1, header.machine));
    row("Version", &format_args!("{:#x}", header.version));
    row("Entry point address", &format_args!("{:#x}", header.entry));
    row("Start of program headers", &format_args!("{} (bytes into file)", header.segments_offset));
    row("Start of section headers", &format_args!("{} (bytes into file)", header.sections_offset));
    row("Flags", &format_args!("{:#x}{}", header.flags, words.collect::<String>()));
    row("Size of this header", &format_args!("{} (bytes)", header.size));
    row("Size of program headers", &format_args!("{} (bytes)", header.segment_entry_size));
    row("Number of program headers", &header.segment_count);
    row("Size of section headers", &format_args!("{} (bytes)", header.section_entry_size));
    row("Number of section headers", &count);
    row("Section header string table index", &names_index);
}
