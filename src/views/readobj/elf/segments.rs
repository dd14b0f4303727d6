//! `--program-headers` and `--section-mapping`.

use super::{File, header_names};
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Section, Segment};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer};

/// Each section is tried against each segment.
const MAX_PAIRS: usize = 1 << 24;

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let segments = |out: &mut Output<'_>| {
        let segments =
            file.elf.segments().map_err(|error| error.context("unable to dump program headers"));
        out.or_warn(segments).unwrap_or_default().iter()
    };
    if !file.is_gnu() {
        return p.list("ProgramHeaders", |p| {
            for segment in segments(&mut p.out) {
                p.object("ProgramHeader", |p| print_fields(p, file, &segment));
            }
        });
    }
    let (out, header) = (&mut p.out, file.elf.header());
    if header.segment_count == 0 {
        out.text("\nThere are no program headers in this file.\n");
        return;
    }
    let kind = match header.kind {
        kind @ ..=ET_CORE => header_names::file_type(kind).1,
        kind => format!("{kind:x}"),
    };
    let count = file.elf.segment_count().unwrap_or(0);
    writeln!(out, "\nElf file type is {kind}\nEntry point {:#x}", header.entry);
    writeln!(
        out,
        "There are {count} program headers, starting at offset {}",
        header.segments_offset
    );
    out.text("\nProgram Headers:\n  Type           Offset   ").text(match header.encoding.is_64 {
        true => "VirtAddr           PhysAddr           FileSiz  MemSiz   Flg Align\n",
        false => "VirtAddr   PhysAddr   FileSiz MemSiz  Flg Align\n",
    });
    for segment in segments(out) {
        print_row(out, file, &segment);
    }
}

fn print_fields(p: &mut Printer<'_>, file: &File<'_>, segment: &Segment) {
    let name = segment_type_name(file.elf.machine(), segment.kind);
    p.named_hex("Type", name.unwrap_or("Unknown"), segment.kind);
    p.hex("Offset", segment.offset);
    p.hex("VirtualAddress", segment.address);
    p.hex("PhysicalAddress", segment.physical_address);
    p.number("FileSize", segment.file_size);
    p.number("MemSize", segment.memory_size);
    p.flags("Flags", segment.flags, SEGMENT_FLAGS.iter());
    p.number("Alignment", segment.alignment);
}

fn print_row(out: &mut Output<'_>, file: &File<'_>, segment: &Segment) {
    let (width, extra) = (file.address_width(), file.extra_width());
    let size_width = if extra == 0 { 5 } else { 6 };
    match segment_type_name(file.elf.machine(), segment.kind) {
        Some(name) => {
            let prefixes = ["PT_ARM_", "PT_MIPS_", "PT_RISCV_", "PT_"];
            out.spaces(2)
                .text(prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name));
        }
        None => write!(out, "  <unknown>: {:#x}", segment.kind),
    }
    out.pad_to(17).text("0x").hex(segment.offset, 6);
    out.pad_to(26).text("0x").hex(segment.address, width);
    out.pad_to(37 + extra).text("0x").hex(segment.physical_address, width);
    out.pad_to(48 + extra).text("0x").hex(segment.file_size, size_width);
    out.pad_to(56 + extra).text("0x").hex(segment.memory_size, size_width);
    let letter = |(flag, letter)| if segment.flags & flag != 0 { letter } else { b' ' };
    out.pad_to(64 + extra).text([(PF_R, b'R'), (PF_W, b'W'), (PF_X, b'E')].map(letter));
    out.pad_to(68 + extra).text("0x").hex(segment.alignment, 1).newline();
    if segment.kind == PT_INTERP {
        print_interpreter(out, file, segment.offset);
    }
}

fn print_interpreter(out: &mut Output<'_>, file: &File<'_>, offset: u64) {
    let rest = file.elf.bytes_from(offset);
    let cause = match memchr::memchr(0, rest) {
        Some(end) => {
            out.text("      [Requesting program interpreter: ").text(&rest[..end]).text("]\n");
            return;
        }
        None if rest.is_empty() => {
            format!("goes past the end of the file ({:#x})", file.elf.data().len())
        }
        None => "is not null-terminated".into(),
    };
    out.warn(format_args!(
        "unable to read program interpreter name at offset {offset:#x}: it {cause}"
    ));
}

pub fn print_mapping(out: &mut Output<'_>, file: &File<'_>) -> Result<()> {
    out.text("\n Section to Segment mapping:\n  Segment Sections...\n");
    let context = "can't read program headers to build section to segment mapping";
    let Some(segments) = out.or_warn(file.elf.segments().map_err(|error| error.context(context)))
    else {
        return Ok(());
    };
    let sections = file.sections();
    if segments.len().saturating_mul(sections.len()) > MAX_PAIRS {
        return Err(Error::new(format_args!(
            "the sections times the segments are more than the limit of {MAX_PAIRS}"
        )));
    }
    let mut is_mapped = vec![false; sections.len()];
    for segment in segments.iter() {
        let inside = sections
            .iter()
            .filter(|section| section.kind != SHT_NULL && contains(&segment, section));
        let inside = inside.inspect(|section| is_mapped[section.index as usize] = true);
        print_names(out, file, &format!("{:02}     ", segment.index), inside)?;
    }
    if is_mapped.contains(&false) {
        print_names(
            out,
            file,
            "None  ",
            sections.iter().filter(|section| !is_mapped[section.index as usize]),
        )?;
    }
    Ok(())
}

fn print_names<'s>(
    out: &mut Output<'_>,
    file: &File<'_>,
    title: &str,
    sections: impl Iterator<Item = &'s Section>,
) -> Result<()> {
    let names: Vec<_> =
        sections.map(|section| file.elf.section_name(section)).collect::<Result<_>>()?;
    out.spaces(3).text(title);
    names.iter().for_each(|name| _ = out.text(name).byte(b' '));
    out.newline();
    Ok(())
}

fn contains(segment: &Segment, section: &Section) -> bool {
    let (has_bytes, is_tls) = (section.kind != SHT_NOBITS, section.flags & SHF_TLS != 0);
    let suits_type = match segment.kind {
        PT_TLS => is_tls,
        PT_LOAD | PT_GNU_RELRO => !is_tls || has_bytes,
        _ => !is_tls,
    };
    // An empty section is not in the segment that ends where it is, nor at the start of PT_DYNAMIC.
    let margin =
        u64::from(segment.kind == PT_DYNAMIC && segment.memory_size != 0 && section.size == 0);
    let is_inside = |place: u64, start: u64, size: u64| {
        let end = |start: u64, size: u64| u128::from(start) + u128::from(size);
        u128::from(place) >= end(start, margin)
            && end(place, section.size.max(1)) <= end(start, size)
    };
    suits_type
        && (!has_bytes || is_inside(section.offset, segment.offset, segment.file_size))
        && (section.flags & SHF_ALLOC == 0
            || is_inside(section.address, segment.address, segment.memory_size))
}
