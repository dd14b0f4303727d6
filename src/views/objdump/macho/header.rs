//! `-p` for Mach-O: the header.

use objlit_formats::{Constant, Names, names};

use crate::inspect::macho::{Cpu, HEADER_FLAGS, Header};
use crate::views::output::Text;

names! {
    static CPU_TYPES = {
        I386 = 0x7, X86_64 = 0x100_0007, ARM = 0xc, ARM64 = 0x100_000c, ARM64_32 = 0x200_000c,
        PPC = 0x12, PPC64 = 0x100_0012,
    }
    static I386 = { ALL = 3 }
    static X86_64 = { ALL = 3, Haswell = 8 }
    static ARM = {
        ALL = 0, V4T = 5, V6 = 6, V5TEJ = 7, XSCALE = 8, V7 = 9, V7S = 11, V7K = 12, V6M = 14,
        V7M = 15, V7EM = 16,
    }
    static ARM64 = { ALL = 0, V8 = 1, E = 2 }
    static ARM64_32 = { V8 = 1 }
    static POWERPC = { ALL = 0 }
    static FILE_TYPES = {
        OBJECT = 1, EXECUTE = 2, FVMLIB = 3, CORE = 4, PRELOAD = 5, DYLIB = 6, DYLINKER = 7,
        BUNDLE = 8, DYLIB_STUB = 9, DSYM = 10, KEXTBUNDLE = 11, FILESET = 12,
    }
    static MORE_FLAGS = { NLIST_OUTOFSYNC_WITH_DYLDINFO = 0x400_0000 }
}

pub(super) fn print(out: &mut Text, header: &Header) {
    out.text("Mach header\n");
    out.text("      magic cputype cpusubtype  caps    filetype ncmds sizeofcmds      flags\n");
    out.right(if header.reserved.is_some() { "MH_MAGIC_64" } else { "MH_MAGIC" }, 11);
    print_cpu(out, header.cpu);
    let file_type = FILE_TYPES.name(header.file_type.into()).unwrap_or_default();
    write!(out, " {file_type:>11} {:5} {:10}", header.command_count, header.commands_size);
    let mut rest = u64::from(header.flags);
    for flag in HEADER_FLAGS.iter().chain(MORE_FLAGS.iter()).filter_map(spelling) {
        if flag.is_set_in(rest) {
            out.text(if flag.name == "NOUNDEFS" { "   " } else { " " }).text(flag.name);
            rest &= !flag.value;
        }
    }
    if rest != 0 || header.flags == 0 {
        write!(out, " {rest:#010x}");
    }
    out.newline();
}

/// Most flags lose their prefix here, and two have no name.
fn spelling(flag: Constant) -> Option<Constant> {
    match flag.name {
        "MH_ROOT_SAFE" | "MH_SETUID_SAFE" => None,
        "MH_HAS_TLV_DESCRIPTORS" | "MH_NO_HEAP_EXECUTION" => Some(flag),
        name => Some(Constant { name: name.trim_start_matches("MH_"), ..flag }),
    }
}

fn print_cpu(out: &mut Text, cpu: Cpu) {
    let name = CPU_TYPES.name(cpu.kind.into());
    let models = match name {
        Some("I386") => &I386,
        Some("X86_64") => &X86_64,
        Some("ARM") => &ARM,
        Some("ARM64") => &ARM64,
        Some("ARM64_32") => &ARM64_32,
        Some(_) => &POWERPC,
        None => &Names::EMPTY,
    };
    let start = out.column();
    match name {
        Some(name) => write!(out, " {name:>7}"),
        None => write!(out, " {:7}", cpu.kind.cast_signed()),
    }
    match models.name(cpu.model().into()) {
        Some(model) => _ = out.right(model, start + 19 - out.column()),
        None => write!(out, " {:10}", cpu.model()),
    }
    match cpu.subtype >> 24 {
        capabilities @ 0x80.. if name == Some("ARM64") => {
            let kind = if capabilities & 0x40 != 0 { "PAK" } else { "PAC" };
            write!(out, " {kind}{:02}", capabilities & 0xf);
        }
        0x80 => _ = out.text(" LIB64"),
        capabilities => write!(out, "  {capabilities:#04x}"),
    }
}
