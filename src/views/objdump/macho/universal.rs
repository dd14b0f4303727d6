//! Universal binaries, for which LLVM takes the layout of Darwin's `otool`.

use objlit_formats::names;

use crate::inspect::binary::{Archive, Format, Object, Slice};
use crate::inspect::macho::{Cpu, MachO, Relocation, RelocationTarget, select_slices};
use crate::inspect::{Error, Result};
use crate::views::objdump::{Options, archive, sections, symbols};
use crate::views::output::{Output, Text};

names! {
    // The short names of relocation types.
    static I386 = { VANILLA = 0, PAIR = 1, SECTDIF = 2, PBLAPTR = 3, LOCSDIF = 4, TLV = 5 }
    static X86_64 = {
        UNSIGND = 0, SIGNED = 1, BRANCH = 2, GOT_LD = 3, GOT = 4, SUB = 5, SIGNED1 = 6, SIGNED2 = 7,
        SIGNED4 = 8, TLV = 9,
    }
    static ARM = {
        VANILLA = 0, PAIR = 1, SECTDIFF = 2, LOCSDIF = 3, PBLAPTR = 4, BR24 = 5, T_BR22 = 6,
        T_BR32 = 7, HALF = 8, HALFDIF = 9,
    }
    static ARM64 = {
        UNSIGND = 0, SUB = 1, BR26 = 2, PAGE21 = 3, PAGOF12 = 4, GOTLDP = 5, GOTLDPOF = 6,
        PTRTGOT = 7, TLVLDP = 8, TLVLDPOF = 9, ADDEND = 10,
    }
}

/// Prints the slices that `arch_flags` select.
pub fn print(
    out: &mut Output<'_>,
    options: &Options,
    arch_flags: &[String],
    name: &str,
    data: &[u8],
) -> Result<()> {
    let slices = select_slices(data, arch_flags)?;
    for slice in &slices {
        let arch = Cpu::of(slice).arch_flag().filter(|_| slices.len() > 1);
        let suffix = arch.map(|arch| format!(" (architecture {arch})")).unwrap_or_default();
        print_slice(out, options, name, &suffix, slice)?;
    }
    Ok(())
}

fn print_slice(
    out: &mut Output<'_>,
    options: &Options,
    name: &str,
    suffix: &str,
    slice: &Slice<'_>,
) -> Result<()> {
    if Format::detect(slice.data) != Some(Format::Archive) {
        return print_file(out, options, &format!("{name}{suffix}"), slice.data);
    }
    let archive = Archive::parse(slice.data)?;
    writeln!(out, "Archive : {name}{suffix}");
    for member in archive.all_members().take_while(|_| options.archive_headers) {
        archive::print_darwin_header(out, &member?)?;
    }
    for member in archive.members() {
        let member = member?;
        if let Some(data) = member.data.filter(|data| Format::detect(data) == Some(Format::MachO)) {
            let title = format!("{name}({}){suffix}", String::from_utf8_lossy(member.name));
            print_file(out, options, &title, data)?;
        }
    }
    Ok(())
}

fn print_file(out: &mut Output<'_>, options: &Options, title: &str, data: &[u8]) -> Result<()> {
    let object = &Object::parse(data)?;
    let Object::MachO(file) = object else {
        return Err(Error::new("a slice of a universal binary is not a Mach-O file or an archive"));
    };
    if options.relocations || options.symbols || options.private_headers {
        writeln!(out, "{title}:");
    }
    if options.relocations {
        print_relocations(out, file)?;
    }
    if options.section_headers {
        sections::print_headers(out, options, object)?;
    }
    if options.contents {
        sections::print_contents(out, options, object)?;
    }
    if options.symbols {
        symbols::print(out, options, object)?;
    }
    if options.private_headers {
        super::print_private_headers(out, file)?;
    }
    Ok(())
}

fn print_relocations(out: &mut Output<'_>, file: &MachO<'_>) -> Result<()> {
    for section in file.sections.iter().filter(|section| section.relocation_count != 0) {
        out.text("Relocation information (")
            .text(section.segment_name())
            .byte(b',')
            .text(section.name());
        writeln!(out, ") {} entries", section.relocation_count);
        out.text("address  pcrel length extern type    scattered symbolnum/value\n");
        let mut previous = "";
        for relocation in file.relocations(section)? {
            let kind = file.relocation_name(&relocation);
            let is_half = |kind: &str| kind.starts_with("ARM_RELOC_HALF");
            let is_other_half =
                is_half(std::mem::replace(&mut previous, kind)) && kind == "ARM_RELOC_PAIR";
            match kind.ends_with("_PAIR") {
                true => out.spaces(8),
                false => out.hex(relocation.offset, 8),
            };
            print_properties(out, file, &relocation, is_half(kind) || is_other_half);
            print_target(out, file, &relocation, is_other_half);
        }
    }
    Ok(())
}

fn print_properties(out: &mut Text, file: &MachO<'_>, relocation: &Relocation, is_half: bool) {
    let arch = file.header.cpu.arch();
    let lengths = match arch {
        _ if is_half => ["lo/arm", "hi/thm", "lo/arm", "hi/thm"],
        "x86_64" => ["byte", "word", "long", "quad"],
        _ => ["byte", "word", "long", "?( 3)"],
    };
    let (is_extern, is_scattered) = match relocation.target {
        RelocationTarget::Symbol(_) => ("True", "False"),
        RelocationTarget::Section(_) => ("False", "False"),
        RelocationTarget::Address(_) => ("n/a", "True"),
    };
    let kinds = match arch {
        "i386" => &I386,
        "x86_64" => &X86_64,
        "arm" => &ARM,
        "aarch64" | "aarch64_32" => &ARM64,
        _ => &objlit_formats::Names::EMPTY,
    };
    let kind = kinds
        .name(relocation.kind.into())
        .map_or_else(|| relocation.kind.to_string(), String::from);
    out.text(if relocation.is_pc_relative { " True  " } else { " False " });
    out.left(lengths[usize::from(relocation.length)], 7)
        .left(is_extern, 7)
        .left(kind, 8)
        .left(is_scattered, 10);
}

fn print_target(out: &mut Text, file: &MachO<'_>, relocation: &Relocation, is_other_half: bool) {
    let half = relocation.offset;
    match relocation.target {
        RelocationTarget::Address(address) if is_other_half => {
            write!(out, "{address:#010x} half = {half:#06x} ")
        }
        RelocationTarget::Address(address) => write!(out, "{address:#010x}"),
        RelocationTarget::Symbol(index) => match file.symbol_name_at(index) {
            Ok(name) => _ = out.text(name),
            Err(_) => write!(out, "?({index})"),
        },
        RelocationTarget::Section(_) if is_other_half => write!(out, "other_half = {half:#06x}"),
        RelocationTarget::Section(addend)
            if file.relocation_name(relocation) == "ARM64_RELOC_ADDEND" =>
        {
            write!(out, "addend = {addend:#08x}");
        }
        RelocationTarget::Section(0) => _ = out.text("0 R_ABS"),
        RelocationTarget::Section(number) => match file.section(number as usize) {
            Some(own) => {
                _ = out
                    .decimal(number)
                    .text(" (")
                    .text(own.segment_name())
                    .byte(b',')
                    .text(own.name())
                    .byte(b')')
            }
            None => write!(out, "{number} (?,?)"),
        },
    }
    out.newline();
}
