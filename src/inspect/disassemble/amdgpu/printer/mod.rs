//! The instruction being decoded: its bits, and its text so far.

mod constants;
mod immediates;
mod operands;

use std::fmt;
use std::io::Write;

pub use constants::is_constant;
pub use operands::{AGPRS, Modifiers, VCC, VGPRS};

use super::opcodes::{Opcode, Opcodes, Table};
use super::{Gfx9, Level};
use crate::inspect::disassemble::Instruction;

/// Reads the fields of one instruction, and writes its text.
///
/// A method returns `None` if the bits are no instruction; what was written is then dropped.
pub struct Printer<'a> {
    pub level: Level,
    opcodes: &'a Opcodes,
    /// The first eight bytes, padded with zeros.
    bits: u64,
    available: usize,
    /// Whether the encoding itself takes the second word, which leaves no room for a literal.
    is_long: bool,
    instruction: Instruction,
    text: &'a mut Vec<u8>,
    start: usize,
    has_operand: bool,
}

impl<'a> Printer<'a> {
    #[inline]
    pub fn new(gfx9: &'a Gfx9, code: &[u8], text: &'a mut Vec<u8>) -> Self {
        let bits = match code.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => code.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        };
        Self {
            level: gfx9.level,
            opcodes: &gfx9.opcodes,
            bits,
            available: code.len(),
            is_long: false,
            instruction: Instruction { size: 4, ..Instruction::default() },
            start: text.len(),
            text,
            has_operand: false,
        }
    }

    /// Keeps the text if the decoder succeeded, and the instruction is all there.
    #[inline]
    pub fn finish(self, decoded: Option<()>) -> Option<Instruction> {
        if decoded.is_none() || self.instruction.size > self.available {
            self.text.truncate(self.start);
            return None;
        }
        Some(self.instruction)
    }

    /// Whether it decodes with `decode`, as a long instruction. If not, nothing has changed.
    pub fn try_long(&mut self, decode: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let is_decoded = self.available >= 8 && decode(self.long()).is_some();
        if !is_decoded {
            self.text.truncate(self.start);
            self.instruction = Instruction { size: 4, ..Instruction::default() };
            (self.is_long, self.has_operand) = (false, false);
        }
        is_decoded
    }

    /// Takes the second word as a part of the encoding.
    pub fn long(&mut self) -> &mut Self {
        (self.is_long, self.instruction.size) = (true, 8);
        self
    }

    /// Takes the second word as a constant.
    pub fn literal(&mut self) -> Option<u32> {
        self.instruction.size = 8;
        (!self.is_long).then(|| self.field(32, 32))
    }

    /// LLVM remarks twice on a register that is both read and written.
    pub fn repeat_comment(&mut self) {
        self.instruction.comment.extend_from_within(..);
    }

    pub fn set_target(&mut self, address: u64) {
        self.instruction.target = Some(address);
    }

    /// The `width` bits from bit `low` up.
    #[inline]
    pub fn field(&self, low: u32, width: u32) -> u32 {
        (self.bits >> low & ((1 << width) - 1)) as u32
    }

    #[inline]
    pub fn signed_field(&self, low: u32, width: u32) -> i32 {
        (self.field(low, width) << (32 - width)) as i32 >> (32 - width)
    }

    #[inline]
    pub fn bit(&self, index: u32) -> bool {
        self.field(index, 1) != 0
    }

    /// Fails unless a field that the opcode does not have is 0.
    #[inline]
    pub fn zero(&self, low: u32, width: u32) -> Option<()> {
        require(self.field(low, width) == 0)
    }

    /// Looks an opcode up, and writes its name.
    #[inline]
    pub fn opcode(&mut self, table: Table, number: u32) -> Option<Opcode<'a>> {
        let opcode = self.opcodes.get(table, number)?;
        self.text(opcode.name);
        Some(opcode)
    }

    /// Starts an operand.
    #[inline]
    pub fn next(&mut self) -> &mut Self {
        if std::mem::replace(&mut self.has_operand, true) {
            self.text(", ")
        } else {
            self.text(" ")
        }
    }

    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.text.extend_from_slice(text.as_ref());
        self
    }

    /// Writes `text` if a bit is set.
    #[inline]
    pub fn flag(&mut self, bit: u32, text: &str) -> &mut Self {
        if self.bit(bit) { self.text(text) } else { self }
    }

    /// Writes `label` and a number, unless that is 0.
    #[inline]
    pub fn nonzero(&mut self, label: &str, value: impl Into<i64>) -> &mut Self {
        match value.into() {
            0 => self,
            value => self.text(label).decimal(value),
        }
    }

    /// Writes `label[1,0,..]`, for the low `count` bits of `bits`.
    pub fn bit_list(&mut self, label: &str, bits: u32, count: u32) -> &mut Self {
        self.text(label);
        for index in 0..count {
            self.text([if index == 0 { b'[' } else { b',' }, b'0' + (bits >> index & 1) as u8]);
        }
        self.text("]")
    }

    #[inline]
    pub fn decimal(&mut self, value: impl Into<i64>) -> &mut Self {
        let digit = |value: i64| b'0' + value as u8;
        match value.into() {
            value @ 0..10 => self.text([digit(value)]),
            value @ 10..100 => self.text([digit(value / 10), digit(value % 10)]),
            value => self.text(itoa::Buffer::new().format(value)),
        }
    }

    pub fn hex(&mut self, value: u32) -> &mut Self {
        self.text("0x");
        for nibble in (0..=(value | 1).ilog2() / 4).rev() {
            self.text.push(b"0123456789abcdef"[(value >> (4 * nibble) & 15) as usize]);
        }
        self
    }

    /// Writes a symbol's name, in quotes if an assembler would need them.
    pub fn symbol(&mut self, name: &[u8]) -> &mut Self {
        if name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_$.@".contains(byte)) {
            return self.text(name);
        }
        self.text("\"");
        for &byte in name {
            match byte {
                b'\n' => self.text("\\n"),
                b'"' | b'\\' => self.text([b'\\', byte]),
                _ => self.text([byte]),
            };
        }
        self.text("\"")
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        // Appending to memory cannot fail.
        let _ = self.text.write_fmt(arguments);
    }
}

/// Fails the decoding unless `condition` holds.
#[inline]
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// One of a list of words. A list in one string costs nothing at start-up, unlike an array.
pub fn nth(words: &'static str, index: u32) -> Option<&'static str> {
    words.split(' ').nth(index as usize).filter(|word| *word != "-")
}
