//! Mach-O files for one architecture. [`binary::slices`](super::binary::slices) splits others.

mod commands;
mod cpu;
mod relocations;
mod sections;
mod symbols;

use std::fmt::Display;

use object::Endianness;
use objlit_formats::macho::{LC_SEGMENT, LC_SEGMENT_64, LC_SYMTAB};

pub use commands::{BuildVersion, Command, DataInCode, Dylib, LinkeditData, Version};
pub use cpu::Cpu;
pub use relocations::{Relocation, RelocationTarget};
pub use sections::{Section, Segment};
pub use symbols::{Symbol, SymbolKind};

use super::binary::{Encoding, bytes_at, records};
use super::{Error, Result};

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
        reserved: Option<u32> = |fields| fields.read_if_64_is(true),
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
        let (endian, low_byte) = match *data {
            [0xfe, 0xed, 0xfa, low @ (0xce | 0xcf), ..] => (Endianness::Big, low),
            [low @ (0xce | 0xcf), 0xfa, 0xed, 0xfe, ..] => (Endianness::Little, low),
            _ => return Err(Error::new("not a Mach-O file")),
        };
        let encoding = Encoding { endian, is_64: low_byte == 0xcf };
        let mut fields = encoding.fields(data);
        let header: Header = fields.read().ok_or_else(|| past_end("the mach header extends"))?;
        let commands = (fields.rest.get(..header.commands_size as usize))
            .ok_or_else(|| past_end("load commands extend"))?;
        let commands = commands::split(commands, header.command_count, encoding)?;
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
        Ok(file)
    }

    /// Whether addresses have 64 bits.
    pub fn is_64(&self) -> bool {
        self.encoding.is_64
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
