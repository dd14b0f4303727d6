//! `-p` for Mach-O: the load commands.

use std::fmt::Display;

use objlit_formats::macho::*;
use objlit_formats::names;

use super::{segments, threads};
use crate::inspect::Result;
use crate::inspect::binary::{Record, Timestamp, until_nul};
use crate::inspect::macho::{Command, DYSYMTAB_FIELDS, MachO, Version};
use crate::views::output::Text;

const DYLD_INFO_FIELDS: &str = "rebase_off rebase_size bind_off bind_size weak_bind_off \
    weak_bind_size lazy_bind_off lazy_bind_size export_off export_size";
const ROUTINES_FIELDS: &str =
    "init_module reserved1 reserved2 reserved3 reserved4 reserved5 reserved6";

names! {
    static TOOLS = { clang = 1, swift = 2, ld = 3, lld = 4 }
}

/// Lines of a label and a value, whose labels end in one column.
pub(super) struct Rows<'t> {
    pub out: &'t mut Text,
    pub width: usize,
}

impl Rows<'_> {
    /// The two rows that every command has, which set the width of the others.
    fn start(&mut self, command: &Command<'_>, width: usize) -> &mut Self {
        self.width = width;
        self.row("cmd", command.name().unwrap_or_default()).row("cmdsize", command.bytes.len())
    }

    pub fn row(&mut self, label: &str, value: impl Display) -> &mut Self {
        writeln!(self.label(label), "{value}");
        self
    }

    pub fn label(&mut self, label: &str) -> &mut Text {
        self.out.right(label, self.width).byte(b' ')
    }

    /// A row for each of `labels`, from the numbers that follow one another in `command`.
    fn numbers<T: Record + Display>(&mut self, command: &Command<'_>, labels: &str) -> Result<()> {
        let mut fields = command.fields();
        for label in labels.split(' ') {
            self.row(label, fields.read::<T>().ok_or_else(|| command.too_small())?);
        }
        Ok(())
    }

    fn string(&mut self, command: &Command<'_>, label: &str) -> Result<()> {
        let (string, offset) = (command.string()?, command.read::<u32>()?);
        writeln!(self.label(label).text(string), " (offset {offset})");
        Ok(())
    }
}

pub(super) fn print(out: &mut Text, file: &MachO<'_>, command: &Command<'_>) -> Result<()> {
    writeln!(out, "Load command {}", command.index);
    let mut rows = Rows { out, width: 0 };
    match command.kind {
        LC_SEGMENT | LC_SEGMENT_64 => segments::print(&mut rows, command),
        LC_SYMTAB => rows.start(command, 8).numbers::<u32>(command, "symoff nsyms stroff strsize"),
        LC_DYSYMTAB => rows.start(command, 15).numbers::<u32>(command, DYSYMTAB_FIELDS),
        LC_DYLD_INFO | LC_DYLD_INFO_ONLY => {
            rows.start(command, 15).numbers::<u32>(command, DYLD_INFO_FIELDS)
        }
        LC_MAIN => rows.start(command, 10).numbers::<u64>(command, "entryoff stacksize"),
        LC_ENCRYPTION_INFO => {
            rows.start(command, 13).numbers::<u32>(command, "cryptoff cryptsize cryptid")
        }
        LC_ENCRYPTION_INFO_64 => {
            rows.start(command, 13).numbers::<u32>(command, "cryptoff cryptsize cryptid pad")
        }
        LC_CODE_SIGNATURE
        | LC_SEGMENT_SPLIT_INFO
        | LC_FUNCTION_STARTS
        | LC_DATA_IN_CODE
        | LC_DYLIB_CODE_SIGN_DRS
        | LC_LINKER_OPTIMIZATION_HINT
        | LC_DYLD_EXPORTS_TRIE
        | LC_DYLD_CHAINED_FIXUPS
        | LC_ATOM_INFO => rows.start(command, 9).numbers::<u32>(command, "dataoff datasize"),
        LC_LOAD_DYLINKER | LC_ID_DYLINKER | LC_DYLD_ENVIRONMENT => {
            rows.start(command, 13).string(command, "name")
        }
        LC_RPATH => rows.start(command, 13).string(command, "path"),
        LC_SUB_FRAMEWORK => rows.start(command, 13).string(command, "umbrella"),
        LC_SUB_UMBRELLA => rows.start(command, 13).string(command, "sub_umbrella"),
        LC_SUB_LIBRARY => rows.start(command, 13).string(command, "sub_library"),
        LC_SUB_CLIENT => rows.start(command, 13).string(command, "client"),
        LC_UUID => print_uuid(rows.start(command, 8), command),
        LC_SOURCE_VERSION => print_source_version(rows.start(command, 9), command),
        LC_BUILD_VERSION => print_build_version(rows.start(command, 10), command),
        LC_NOTE => print_note(rows.start(command, 10), command),
        LC_LINKER_OPTION => print_linker_options(rows.start(command, 8), command),
        LC_ROUTINES => print_routines::<u32>(rows.start(command, 13), command),
        LC_ROUTINES_64 => print_routines::<u64>(rows.start(command, 13), command),
        LC_THREAD | LC_UNIXTHREAD => {
            threads::print(rows.start(command, 11), file.header.cpu, command)
        }
        _ if command.kind == LC_ID_DYLIB || command.loads_dylib() => {
            print_dylib(rows.start(command, 13), command)
        }
        _ if command.is_version_min() => {
            let (version, sdk) = command.version_min()?;
            rows.start(command, 9).row("version", version).row("sdk", sdk.or_not_available());
            Ok(())
        }
        kind => {
            writeln!(rows.out, "      cmd ?({kind:#010x})\n  cmdsize {}", command.bytes.len());
            Ok(())
        }
    }
}

fn print_uuid(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    let (uuid, out) = (command.read::<[u8; 16]>()?, rows.label("uuid"));
    for (index, byte) in uuid.into_iter().enumerate() {
        out.text(if matches!(index, 4 | 6 | 8 | 10) { "-" } else { "" }).upper_hex(byte, 2);
    }
    out.newline();
    Ok(())
}

fn print_source_version(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    let packed: u64 = command.read()?;
    let out = rows.label("version").decimal(packed >> 40);
    // Parts of ten bits follow, of which zeroes at the end are left out after the first.
    for shift in [30, 20, 10, 0] {
        if shift == 30 || packed & ((1 << (shift + 10)) - 1) != 0 {
            out.byte(b'.').decimal(packed >> shift & 0x3ff);
        }
    }
    out.newline();
    Ok(())
}

fn print_build_version(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    let (build, tools) = command.build_version()?;
    rows.row("platform", build.platform_name()).row("sdk", build.sdk.or_not_available());
    rows.row("minos", build.minimum).row("ntools", build.tool_count);
    for (tool, version) in tools {
        let name = TOOLS.name(tool.into()).map_or_else(|| format!("{tool:#08X}"), String::from);
        rows.row("tool", name).row("version", version);
    }
    Ok(())
}

fn print_note(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    let (owner, (offset, size)): ([u8; 16], (u64, u64)) = command.read()?;
    rows.label("data_owner").text(until_nul(&owner)).newline();
    rows.row("offset", offset).row("size", size);
    Ok(())
}

fn print_linker_options(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    rows.numbers::<u32>(command, "count")?;
    for (option, number) in command.linker_options().zip(1_u32..) {
        rows.label("string").byte(b'#').decimal(number).byte(b' ').text(option).newline();
    }
    Ok(())
}

fn print_routines<T: Record + Into<u64>>(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    let mut fields = command.fields();
    let mut next = || fields.read::<T>().map(Into::into).ok_or_else(|| command.too_small());
    rows.label("init_address").text("0x").hex(next()?, 2 * size_of::<T>()).newline();
    ROUTINES_FIELDS.split(' ').try_for_each(|label| next().map(|value| _ = rows.row(label, value)))
}

fn print_dylib(rows: &mut Rows<'_>, command: &Command<'_>) -> Result<()> {
    let dylib = command.dylib()?;
    let in_full = |version: Version| match version.parts() {
        _ if version.packed == u32::MAX => "n/a".into(),
        [major, minor, patch] => format!("{major}.{minor}.{patch}"),
    };
    rows.string(command, "name")?;
    let time = Timestamp(dylib.timestamp.into());
    rows.row("time stamp", format_args!("{} {}", time.0, time.ctime()));
    rows.width = "compatibility version".len();
    rows.row("current version", in_full(dylib.current_version));
    rows.row("compatibility version", in_full(dylib.compatibility_version));
    Ok(())
}
