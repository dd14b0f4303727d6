//! `--section-headers` and `--section-details` in GNU's style.

use std::borrow::Cow;

use objlit_formats::names;

use super::File;
use super::file::UNKNOWN;
use crate::inspect::Result;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Compressed, Header, Section, StringTable};
use crate::views::output::{Output, Text};

const OS_FLAGS: u64 = 0x0ff0_0000;
const PROCESSOR_FLAGS: u64 = 0xf000_0000;

names! {
    static FLAG_LETTERS = {
        W = SHF_WRITE, A = SHF_ALLOC, X = SHF_EXECINSTR, M = SHF_MERGE, S = SHF_STRINGS,
        I = SHF_INFO_LINK, L = SHF_LINK_ORDER, O = SHF_OS_NONCONFORMING, G = SHF_GROUP, T = SHF_TLS,
        C = SHF_COMPRESSED, E = SHF_EXCLUDE,
    }

    static FLAG_WORDS = {
        WRITE = SHF_WRITE, ALLOC = SHF_ALLOC, EXEC = SHF_EXECINSTR, MERGE = SHF_MERGE,
        STRINGS = SHF_STRINGS, "INFO LINK" = SHF_INFO_LINK, "LINK ORDER" = SHF_LINK_ORDER,
        "OS NONCONF" = SHF_OS_NONCONFORMING, GROUP = SHF_GROUP, TLS = SHF_TLS,
        COMPRESSED = SHF_COMPRESSED, EXCLUDE = SHF_EXCLUDE,
    }
}

pub fn print(out: &mut Output<'_>, file: &File<'_>) -> Result<()> {
    if !print_title(out, file) {
        return Ok(());
    }
    let (header, extra) = (file.elf.header(), file.extra_width());
    out.text("  [Nr] Name              Type            Address").pad_to(50 + extra);
    out.text("Off    Size   ES Flg Lk Inf Al\n");
    let names = section_names(out, file);
    for section in file.sections() {
        let name = if names.0.is_empty() { b"<no-strings>" } else { section.name_in(names)? };
        out.text("  [").decimal_right(section.index, 2).byte(b']').pad_to(7).measured(name);
        print_place(out.pad_to(25), file, section, 25);
        out.pad_to(67 + extra).right(flag_letters(header, section.flags), 3);
        out.pad_to(71 + extra).decimal_right(section.link, 2);
        out.pad_to(74 + extra).decimal_right(section.info, 3);
        out.pad_to(78 + extra).decimal_right(section.alignment, 2).newline();
    }
    out.text(
        "Key to Flags:\n  W (write), A (alloc), X (execute), M (merge), S (strings), I (info),\n  \
         L (link order), O (extra OS processing required), G (group), T (TLS),\n  \
         C (compressed), x (unknown), o (OS specific), E (exclude),\n  R (retain), ",
    );
    out.text(match header.machine {
        EM_X86_64 => "l (large), ",
        EM_ARM | EM_AARCH64 => "y (purecode), ",
        _ => "",
    });
    out.text("p (processor specific)\n");
    Ok(())
}

pub fn print_details(out: &mut Output<'_>, file: &File<'_>) -> Result<()> {
    if !print_title(out, file) {
        return Ok(());
    }
    let extra = file.extra_width();
    out.text("  [Nr] Name\n").text("       Type            ");
    out.text(if extra == 0 { "Addr" } else { "Address" }).pad_to(32 + extra);
    out.text("Off    Size   ES   Lk Inf Al\n       Flags\n");
    let names = section_names(out, file);
    for section in file.sections() {
        let name = out.or_warn(section.name_in(names)).unwrap_or(UNKNOWN);
        out.text("  [").decimal_right(section.index, 2).byte(b']').pad_to(7).text(name).newline();
        print_place(out.spaces(7), file, section, 7);
        out.pad_to(51 + extra).decimal(section.link);
        out.pad_to(55 + extra).decimal(section.info);
        out.pad_to(58 + extra).decimal(section.alignment).newline();
        print_flag_words(out, section.flags, file.address_width());
        if section.flags & SHF_COMPRESSED != 0 {
            print_compression(out, file, section, name);
        }
    }
    Ok(())
}

/// Returns whether there are sections.
fn print_title(out: &mut Output<'_>, file: &File<'_>) -> bool {
    let (count, offset) = (file.sections().len(), file.elf.header().sections_offset);
    if count == 0 {
        out.text("\nThere are no sections in this file.\n");
        out.or_warn(file.elf.section_names());
        return false;
    }
    writeln!(
        out,
        "There are {count} section headers, starting at offset {offset:#x}:\n\nSection Headers:"
    );
    true
}

fn section_names<'a>(out: &mut Output<'_>, file: &File<'a>) -> StringTable<'a> {
    out.or_warn(file.elf.check_section_names_type());
    out.or_warn(file.elf.section_names()).unwrap_or_default()
}

/// The type, address, offset, size and entry size, for a type that belongs in `column`.
fn print_place(out: &mut Text, file: &File<'_>, section: &Section, column: usize) {
    let width = file.address_width();
    out.text(&*type_name(file.elf.machine(), section.kind));
    out.pad_to(column + 16).hex(section.address, width);
    out.pad_to(column + 17 + width).hex(section.offset, 6);
    out.pad_to(column + 24 + width).hex(section.size, 6);
    out.pad_to(column + 31 + width).hex(section.entry_size, 2);
}

fn type_name(machine: u16, kind: u32) -> Cow<'static, str> {
    match (section_type_name(machine, kind), kind) {
        (_, SHT_SYMTAB_SHNDX) => "SYMTAB SECTION INDICES".into(),
        (Some(name), _) => match name.strip_prefix("SHT_GNU_") {
            Some(name) if kind != SHT_GNU_HASH => name.to_uppercase().into(),
            _ => name.trim_start_matches("SHT_").into(),
        },
        (None, 0x8000_0000..) => format!("LOUSER+{:#x}", kind - 0x8000_0000).into(),
        (None, 0x7000_0000..) => format!("LOPROC+{:#x}", kind - 0x7000_0000).into(),
        (None, 0x6000_0000..) => format!("LOOS+{:#x}", kind - 0x6000_0000).into(),
        (None, _) => format!("{kind:#x}: <unknown>").into(),
    }
}

/// From the lowest bit up. An unnamed bit of the system or processor hides its higher ones.
fn flag_letters(header: &Header, mut flags: u64) -> String {
    let letter = |bit| match (bit, header.machine) {
        (SHF_X86_64_LARGE, EM_X86_64) => Some("l"),
        (SHF_ARM_PURECODE, EM_ARM | EM_AARCH64) => Some("y"),
        _ => FLAG_LETTERS.name(bit).or(os_section_flags(header.os_abi).name(bit).map(|_| "R")),
    };
    let (mut letters, mut unnamed) = (String::new(), [""; 3]);
    while flags != 0 {
        let bit = 1 << flags.trailing_zeros();
        flags &= !bit;
        match letter(bit) {
            Some(letter) => letters += letter,
            None if bit & OS_FLAGS != 0 => (unnamed[0], flags) = ("o", flags & !OS_FLAGS),
            None if bit & PROCESSOR_FLAGS != 0 => {
                (unnamed[1], flags) = ("p", flags & !PROCESSOR_FLAGS)
            }
            None => unnamed[2] = "x",
        }
    }
    letters + &unnamed.concat()
}

fn print_flag_words(out: &mut Text, flags: u64, width: usize) {
    let known = FLAG_WORDS.iter().filter(|flag| flag.is_set_in(flags));
    let rest = known.clone().fold(flags, |rest, flag| rest & !flag.value);
    let ranges =
        [("OS", OS_FLAGS), ("PROC", PROCESSOR_FLAGS), ("UNKNOWN", !(OS_FLAGS | PROCESSOR_FLAGS))];
    let unnamed = (ranges.into_iter().filter(|(_, mask)| rest & mask != 0))
        .map(|(name, mask)| format!("{name} ({:0width$x})", rest & mask));
    let words: Vec<_> = known.map(|flag| flag.name.to_string()).chain(unnamed).collect();
    out.spaces(7).byte(b'[').hex(flags, width).text("]: ").text(words.join(", ")).newline();
}

fn print_compression(out: &mut Output<'_>, file: &File<'_>, section: &Section, name: &[u8]) {
    let Ok(Compressed { kind, size, alignment, .. }) = file.elf.compressed(section) else {
        let name = String::from_utf8_lossy(name);
        out.warn(format_args!("SHF_COMPRESSED section '{name}' does not have an Elf_Chdr header"));
        out.text("       [<corrupt>]\n");
        return;
    };
    match kind {
        Compressed::ZLIB => write!(out, "       ZLIB"),
        Compressed::ZSTD => write!(out, "       ZSTD"),
        _ => write!(out, "       [<unknown>: {kind:#x}]"),
    }
    out.text(", ").hex(size, file.address_width()).text(", ").decimal(alignment).newline();
}
