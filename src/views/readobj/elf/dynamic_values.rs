//! What the value of a dynamic entry means.

use objlit_formats::{Names, names};

use super::File;
use crate::inspect::elf::DynamicEntry;
use crate::inspect::elf::constants::*;
use crate::views::output::Output;

names! {
    static FLAGS = { ORIGIN = 1, SYMBOLIC = 2, TEXTREL = 4, BIND_NOW = 8, STATIC_TLS = 0x10 }

    static FLAGS_1 = {
        NOW = 1, GLOBAL = 2, GROUP = 4, NODELETE = 8, LOADFLTR = 0x10, INITFIRST = 0x20,
        NOOPEN = 0x40, ORIGIN = 0x80, DIRECT = 0x100, TRANS = 0x200, INTERPOSE = 0x400,
        NODEFLIB = 0x800, NODUMP = 0x1000, CONFALT = 0x2000, ENDFILTEE = 0x4000,
        DISPRELDNE = 0x8000, DISPRELPND = 0x10000, NODIRECT = 0x20000, IGNMULDEF = 0x40000,
        NOKSYMS = 0x80000, NOHDR = 0x100000, EDITED = 0x200000, NORELOC = 0x400000,
        SYMINTPOSE = 0x800000, GLOBAUDIT = 0x1000000, SINGLETON = 0x2000000, PIE = 0x8000000,
    }

    static MIPS_FLAGS = {
        QUICKSTART = 1, NOTPOT = 2, NO_LIBRARY_REPLACEMENT = 4, NO_MOVE = 8, SGI_ONLY = 0x10,
        GUARANTEE_INIT = 0x20, DELTA_C_PLUS_PLUS = 0x40, GUARANTEE_START_INIT = 0x80, PIXIE = 0x100,
        DEFAULT_DELAY_LOAD = 0x200, REQUICKSTART = 0x400, REQUICKSTARTED = 0x800, CORD = 0x1000,
        NO_UNRES_UNDEF = 0x2000, RLD_ORDER_SAFE = 0x4000,
    }
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Hex,
    Count,
    Size,
    RelocationKind,
    Flags(&'static Names),
    /// The words for 0 and 1.
    Switch([&'static str; 2]),
    /// An offset in the string table, with its words in a table and its key in JSON.
    String(&'static str, &'static str),
}

pub fn meaning(machine: u16, tag: u64) -> Meaning {
    match (tag, machine) {
        (DT_NEEDED, _) => Meaning::String("Shared library", "Library"),
        (DT_SONAME, _) => Meaning::String("Library soname", "Name"),
        (DT_AUXILIARY, _) => Meaning::String("Auxiliary library", "Library"),
        (DT_USED, _) => Meaning::String("Not needed object", "Object"),
        (DT_FILTER, _) => Meaning::String("Filter library", "Library"),
        (DT_RPATH, _) => Meaning::String("Library rpath", "Path"),
        (DT_RUNPATH, _) => Meaning::String("Library runpath", "Path"),
        (DT_PLTREL, _) => Meaning::RelocationKind,
        (DT_FLAGS, _) => Meaning::Flags(&FLAGS),
        (DT_FLAGS_1, _) => Meaning::Flags(&FLAGS_1),
        (DT_MIPS_FLAGS, EM_MIPS) => Meaning::Flags(&MIPS_FLAGS),
        (DT_AARCH64_MEMTAG_MODE, EM_AARCH64) => Meaning::Switch(["Synchronous", "Asynchronous"]),
        (DT_AARCH64_MEMTAG_HEAP | DT_AARCH64_MEMTAG_STACK, EM_AARCH64) => {
            Meaning::Switch(["Disabled", "Enabled"])
        }
        (DT_PLTRELSZ | DT_RELASZ | DT_RELAENT | DT_STRSZ | DT_SYMENT | DT_RELSZ | DT_RELENT, _)
        | (DT_INIT_ARRAYSZ | DT_FINI_ARRAYSZ | DT_PREINIT_ARRAYSZ | DT_RELRSZ | DT_RELRENT, _)
        | (DT_ANDROID_RELSZ | DT_ANDROID_RELASZ, _)
        | (DT_AARCH64_AUTH_RELRSZ | DT_AARCH64_AUTH_RELRENT, EM_AARCH64) => Meaning::Size,
        (DT_RELACOUNT | DT_RELCOUNT | DT_VERDEFNUM | DT_VERNEEDNUM, _)
        | (DT_AARCH64_BTI_PLT | DT_AARCH64_PAC_PLT | DT_AARCH64_VARIANT_PCS, EM_AARCH64)
        | (DT_AARCH64_MEMTAG_GLOBALSSZ, EM_AARCH64)
        | (
            DT_MIPS_RLD_VERSION | DT_MIPS_LOCAL_GOTNO | DT_MIPS_SYMTABNO | DT_MIPS_UNREFEXTNO,
            EM_MIPS,
        )
        | (DT_HEXAGON_VER, EM_HEXAGON) => Meaning::Count,
        _ => Meaning::Hex,
    }
}

/// The text of the `Name/Value` column.
pub fn describe(
    out: &mut Output<'_>,
    file: &File<'_>,
    DynamicEntry { tag, value }: DynamicEntry,
) -> Vec<u8> {
    let text = match meaning(file.elf.machine(), tag) {
        Meaning::String(words, _) => {
            return [words.as_bytes(), b": [", file.dynamic_string(out, value), b"]"].concat();
        }
        Meaning::Count => value.to_string(),
        Meaning::Size => format!("{value} (bytes)"),
        Meaning::Flags(names) => names
            .iter()
            .filter(|flag| flag.is_set_in(value))
            .flat_map(|flag| [flag.name, " "])
            .collect(),
        Meaning::Switch(words) => {
            format!("{} ({value})", if value < 2 { words[value as usize] } else { "Unknown" })
        }
        Meaning::RelocationKind if matches!(value, DT_REL | DT_RELA | DT_CREL) => {
            file.elf.dynamic_tag_name(value).into_owned()
        }
        // LLVM has this one address in lower case in either style.
        Meaning::Hex if (tag, file.elf.machine()) == (DT_AARCH64_MEMTAG_GLOBALS, EM_AARCH64) => {
            format!("{value:#x}")
        }
        Meaning::Hex | Meaning::RelocationKind if file.is_gnu() => format!("{value:#x}"),
        Meaning::Hex | Meaning::RelocationKind => format!("{value:#X}"),
    };
    text.into_bytes()
}
