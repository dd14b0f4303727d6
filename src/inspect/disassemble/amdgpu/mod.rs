//! AMDGPU's GFX9 family.
//!
//! `encodings` takes an instruction apart, with the facts in `opcodes`, and `printer` spells it.

mod descriptor;
mod encodings;
mod opcodes;
mod printer;
mod processor;
#[cfg(test)]
mod tests;

use std::io::Write;

use opcodes::Opcodes;
use printer::Printer;
use processor::Level;

use super::{Disassembler, Instruction, Labels, Structure};
use crate::inspect::Result;
use crate::inspect::elf::Header;

/// The disassembler of gfx900 to gfx90c.
pub struct Gfx9 {
    level: Level,
    opcodes: Opcodes,
    code_object_version: u8,
}

impl Gfx9 {
    /// The disassembler of a processor, such as `gfx90a`.
    pub fn new(processor: &str) -> Result<Self> {
        let level = Level::of(processor).ok_or_else(|| super::not_implemented(processor))?;
        Ok(Self { level, opcodes: Opcodes::of(level), code_object_version: 6 })
    }

    pub(super) fn for_header(header: &Header, processor: Option<&str>) -> Result<Self> {
        let mut gfx9 = match processor {
            Some(name) => Self::new(name)?,
            None => Self::new(&processor::name_in(header.flags)?)?,
        };
        // ABI versions 2 to 4 are code objects 4 to 6.
        if let version @ 2..=4 = header.abi_version {
            gfx9.code_object_version = version + 2;
        }
        Ok(gfx9)
    }
}

impl Disassembler for Gfx9 {
    fn instruction(
        &self,
        code: &[u8],
        address: u64,
        labels: &mut Labels<'_, '_>,
        text: &mut Vec<u8>,
    ) -> Option<Instruction> {
        let mut printer = Printer::new(self, code, text);
        let decoded = encodings::decode(&mut printer, address, labels);
        printer.finish(decoded)
    }

    fn data(&self, code: &[u8], text: &mut Vec<u8>) -> usize {
        if let Some(&[a, b, c, d]) = code.first_chunk() {
            text.extend(b".long 0x");
            text.extend(const_hex::Buffer::<4>::new().format(&[d, c, b, a]).as_bytes());
            return 4;
        }
        for (index, byte) in code.iter().enumerate() {
            // Appending to memory cannot fail.
            let _ = write!(text, "{} {byte:#04x}", if index == 0 { ".byte" } else { "," });
        }
        code.len()
    }

    fn structure(&self, name: &[u8], kind: u8, bytes: &[u8], address: u64) -> Option<Structure> {
        descriptor::at_symbol(self, name, kind, bytes, address)
    }
}
