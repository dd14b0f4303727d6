//! The sections of an ELF file, and their addresses.

use crate::inspect::Result;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{self, Elf, Segment};
use crate::views::cut_off;
use crate::views::objdump::Options;
use crate::views::objdump::sections::Section;
use crate::views::output::Output;

/// Each section is looked for in every segment, so only this many count.
const MAX_LOADABLE_SEGMENTS: usize = 1024;

/// The sections. If there are none, `may_invent` lets executable segments stand in.
pub fn sections<'a>(elf: &Elf<'a>, may_invent: bool) -> Result<Vec<Section<'a>>> {
    let mut loadable = if may_invent { elf.loadable_segments()? } else { Vec::new() };
    if elf.sections()?.is_empty() {
        let code = loadable.iter().filter(|segment| segment.flags & PF_X != 0);
        return Ok(code.map(|segment| invent(elf, segment)).collect());
    }
    loadable.truncate(MAX_LOADABLE_SEGMENTS);
    Ok(elf.sections()?.iter().map(|section| describe(elf, section, &loadable)).collect())
}

fn describe<'a>(elf: &Elf<'a>, section: &elf::Section, loadable: &[Segment]) -> Section<'a> {
    let (name, has) = (elf.section_name(section), |flags| section.flags & flags != 0);
    let holder = loadable.iter().find(|segment| holds(segment, section));
    let shift = holder.map_or(0, |segment| segment.physical_address.wrapping_sub(segment.address));
    Section {
        is_debug: name.as_ref().is_ok_and(|name| {
            name.starts_with(b".debug") || name.starts_with(b".zdebug") || *name == b".gdb_index"
        }),
        name: name.map(Into::into),
        segment: b"",
        address: section.address,
        load_address: elf.encoding().wrap(section.address.wrapping_add(shift)),
        size: section.size,
        contents: elf.section_data(section).map_err(cut_off),
        is_text: has(SHF_EXECINSTR),
        is_data: has(SHF_ALLOC) && !has(SHF_EXECINSTR) && section.kind != SHT_NOBITS,
        is_bss: has(SHF_ALLOC | SHF_WRITE) && section.kind == SHT_NOBITS,
        is_movable: has(SHF_ALLOC),
    }
}

/// Whether a loadable segment covers a section, in the file and in memory.
fn holds(segment: &Segment, section: &elf::Section) -> bool {
    let covers = |start: u64, size: u64, at: u64, needed: u64| {
        at.checked_sub(start).is_some_and(|into| into.saturating_add(needed.max(1)) <= size)
    };
    let is_bss = section.kind == SHT_NOBITS;
    let memory_size = if is_bss && section.flags & SHF_TLS != 0 { 0 } else { section.size };
    (is_bss || covers(segment.offset, segment.file_size, section.offset, section.size))
        && (section.flags & SHF_ALLOC == 0
            || covers(segment.address, segment.memory_size, section.address, memory_size))
}

fn invent<'a>(elf: &Elf<'a>, segment: &Segment) -> Section<'a> {
    let header = elf::Section {
        kind: SHT_PROGBITS,
        flags: SHF_ALLOC | SHF_EXECINSTR,
        address: segment.address,
        offset: segment.offset,
        size: segment.memory_size,
        ..elf::Section::default()
    };
    let name = format!("PT_LOAD#{}", segment.index).into_bytes();
    Section { name: Ok(name.into()), ..describe(elf, &header, std::slice::from_ref(segment)) }
}

/// Warns if the start and stop addresses select nothing of a linked file.
pub fn check_address_range(out: &mut Output<'_>, options: &Options, elf: &Elf<'_>) {
    let (start, stop) =
        (options.start_address.unwrap_or(0), options.stop_address.unwrap_or(u64::MAX));
    let overlaps = |section: &elf::Section| {
        section.flags & SHF_ALLOC != 0
            && section.address < stop
            && start < section.address.wrapping_add(section.size)
    };
    if elf.header().kind == ET_REL || elf.sections().unwrap_or_default().iter().any(overlaps) {
        return;
    }
    match (options.start_address, options.stop_address) {
        (None, None) => {}
        (None, Some(_)) => out.warn(format_args!("no section has address less than {stop:#x} specified by --stop-address")),
        (Some(_), None) => out.warn(format_args!(
            "no section has address greater than or equal to {start:#x} specified by --start-address"
        )),
        (Some(_), Some(_)) => out.warn(format_args!(
            "no section overlaps the range [{start:#x},{stop:#x}) specified by --start-address/--stop-address"
        )),
    }
}
