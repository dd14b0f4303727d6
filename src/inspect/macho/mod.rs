//! Mach-O files for one architecture. [`binary::slices`](super::binary::slices) splits others.

mod commands;
mod cpu;
mod relocations;
mod sections;
mod symbols;

use std::fmt::Display;

use objlit_formats::macho::{LC_DYSYMTAB, LC_SEGMENT, LC_SEGMENT_64, LC_SYMTAB};

pub use commands::{
    BuildVersion, Command, DYSYMTAB_FIELDS, DataInCode, Dylib, LinkeditData, Version,
};
pub use cpu::{Cpu, select_slices};
pub use relocations::{Relocation, RelocationTarget};
pub use sections::{Protection, Section, Segment};
pub use symbols::{Symbol, SymbolKind};

use super::binary::{Encoding, Only64, bytes_at, records};
use super::{Error, Result};

objlit_formats::names! {
    /// The flags of the header.
    pub static HEADER_FLAGS = {
        MH_NOUNDEFS = 0x1, MH_INCRLINK = 0x2, MH_DYLDLINK = 0x4, MH_BINDATLOAD = 0x8,
        MH_PREBOUND = 0x10, MH_SPLIT_SEGS = 0x20, MH_LAZY_INIT = 0x40, MH_TWOLEVEL = 0x80,
        MH_FORCE_FLAT = 0x100, MH_NOMULTIDEFS = 0x200, MH_NOFIXPREBINDING = 0x400,
        MH_PREBINDABLE = 0x800, MH_ALLMODSBOUND = 0x1000, MH_SUBSECTIONS_VIA_SYMBOLS = 0x2000,
        MH_CANONICAL = 0x4000, MH_WEAK_DEFINES = 0x8000, MH_BINDS_TO_WEAK = 0x1_0000,
        MH_ALLOW_STACK_EXECUTION = 0x2_0000, MH_ROOT_SAFE = 0x4_0000, MH_SETUID_SAFE = 0x8_0000,
        MH_DEAD_STRIPPABLE_DYLIB = 0x40_0000, MH_PIE = 0x20_0000,
        MH_NO_REEXPORTED_DYLIBS = 0x10_0000, MH_HAS_TLV_DESCRIPTORS = 0x80_0000,
        MH_NO_HEAP_EXECUTION = 0x100_0000, MH_APP_EXTENSION_SAFE = 0x200_0000,
    }
}

records! {
    /// The header of a Mach-O file, in the host's byte order.
    pub struct Header {
        magic: u32,
        cpu: Cpu,
        file_type: u32,
        command_count: u32,
        commands_size: u32,
        flags: u32,
        /// Only a 64-bit file has it.
        reserved: Option<u32> as Only64,
    }
}

/// A Mach-O file.
#[derive(Debug)]
pub struct MachO<'a> {
    /// The header.
    pub header: Header,
    /// The load commands.
    pub commands: Vec<Command<'a>>,
    /// The sections of all segments. Symbols count them from 1.
    pub sections: Vec<Section>,
    data: &'a [u8],
    encoding: Encoding,
    symbols: &'a [u8],
    strings: &'a [u8],
}

impl<'a> MachO<'a> {
    /// Reads the header and the load commands, and checks that the tables are in the file.
    pub fn parse(data: &'a [u8]) -> Result<Self> {
        let (is_big_endian, low_byte) = match *data {
            [0xfe, 0xed, 0xfa, low @ (0xce | 0xcf), ..] => (true, low),
            [low @ (0xce | 0xcf), 0xfa, 0xed, 0xfe, ..] => (false, low),
            _ => return Err(Error::new("not a Mach-O file")),
        };
        let encoding = Encoding { is_big_endian, is_64: low_byte == 0xcf };
        let mut fields = encoding.fields(data);
        let header: Header = fields.read().ok_or_else(|| past_end("the mach header extends"))?;
        if fields.rest.len() < header.commands_size as usize {
            return Err(past_end("load commands extend"));
        }
        let commands = commands::split(fields.rest, &header, encoding)?;
        let mut file = Self {
            header,
            commands,
            sections: Vec::new(),
            data,
            encoding,
            symbols: &[],
            strings: &[],
        };
        for index in 0..file.commands.len() {
            let command = file.commands[index];
            match command.kind {
                LC_SEGMENT | LC_SEGMENT_64 => file.add_sections(&command)?,
                LC_SYMTAB => file.find_symbol_table(&command)?,
                _ => {}
            }
        }
        file.commands_of(LC_DYSYMTAB).try_for_each(|command| file.check_symbol_ranges(command))?;
        Ok(file)
    }

    /// Whether addresses have 64 bits.
    pub fn is_64(&self) -> bool {
        self.encoding.is_64
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(&self) -> bool {
        self.encoding.is_big_endian
    }

    /// LLVM's name of the format, such as `Mach-O arm64`.
    pub fn format_name(&self) -> &'static str {
        match (self.header.cpu.arch(), self.is_64()) {
            ("i386", false) => "Mach-O 32-bit i386",
            ("arm", false) => "Mach-O arm",
            ("aarch64_32", false) => "Mach-O arm64 (ILP32)",
            ("powerpc", false) => "Mach-O 32-bit ppc",
            ("riscv32", false) => "Mach-O 32-bit RISC-V",
            (_, false) => "Mach-O 32-bit unknown",
            ("x86_64", true) => "Mach-O 64-bit x86-64",
            ("aarch64", true) => "Mach-O arm64",
            ("powerpc64", true) => "Mach-O 64-bit ppc64",
            (_, true) => "Mach-O 64-bit unknown",
        }
    }

    /// The load commands of one kind.
    pub fn commands_of(&self, kind: u32) -> impl Iterator<Item = &Command<'a>> {
        self.commands.iter().filter(move |command| command.kind == kind)
    }

    /// The `count` records of `size` bytes at `offset`. `what` names the table in an error.
    fn table(&self, offset: u32, count: u32, size: u64, what: impl Display) -> Result<&'a [u8]> {
        bytes_at(self.data, offset.into(), u64::from(count) * size)
            .ok_or_else(|| past_end(format_args!("{what} extends")))
    }
}

fn malformed(cause: impl Display) -> Error {
    Error::new(format_args!("truncated or malformed object ({cause})"))
}

fn past_end(what_extends: impl Display) -> Error {
    malformed(format_args!("{what_extends} past the end of the file"))
}
