//! The dynamic linker's rebase and bind tables.

use gimli::Reader;
use objlit_formats::macho::*;

use crate::dwarf::{Decoded, Input, read_text};
use crate::output::Output;
use crate::yaml::{Flow, Hex, Named, Plain, record};

record! {
    /// An instruction of the rebase table.
    pub struct RebaseOpcode {
        /// `REBASE_OPCODE_*`.
        required "Opcode" opcode: u8 => Named(&REBASE_OPCODES),
        /// The low bits of the same byte.
        required "Imm" immediate: u8,
        /// The operands.
        optional "ExtraData" operands: Vec<u64> => Flow(Hex),
    }

    /// An instruction of a bind table.
    pub struct BindOpcode {
        /// `BIND_OPCODE_*`.
        required "Opcode" opcode: u8 => Named(&BIND_OPCODES),
        /// The low bits of the same byte.
        required "Imm" immediate: u8,
        /// The unsigned operands.
        optional "ULEBExtraData" operands: Vec<u64> => Flow(Hex),
        /// The signed operands.
        optional "SLEBExtraData" signed_operands: Vec<i64> => Flow(Plain),
        /// A symbol's name, which is written unless it is empty.
        shown "Symbol" symbol: String,
    }
}

/// Reads instructions up to and including the first that `is_last` accepts.
pub(super) fn load_program<T>(
    mut input: Input<'_>,
    load: fn(&mut Input<'_>) -> Decoded<T>,
    is_last: fn(&T) -> bool,
) -> Decoded<Vec<T>> {
    let mut program = Vec::new();
    while !input.is_empty() && !program.last().is_some_and(is_last) {
        program.push(load(&mut input)?);
    }
    Ok(program)
}

fn load_opcode(input: &mut Input<'_>) -> Decoded<(u8, u8)> {
    let byte = input.read_u8()?;
    Ok((byte & 0xf0, byte & 0x0f))
}

fn load_operands(input: &mut Input<'_>, count: usize) -> Decoded<Vec<u64>> {
    (0..count).map(|_| Ok(input.read_uleb128()?)).collect()
}

impl RebaseOpcode {
    pub(super) fn emit(&self, out: &mut Output) {
        out.u8(self.opcode | self.immediate);
        self.operands.iter().for_each(|&operand| out.uleb128(operand));
    }

    pub(super) fn load(input: &mut Input<'_>) -> Decoded<Self> {
        let (opcode, immediate) = load_opcode(input)?;
        let count = match opcode {
            REBASE_OPCODE_DO_REBASE_ULEB_TIMES_SKIPPING_ULEB => 2,
            REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB
            | REBASE_OPCODE_ADD_ADDR_ULEB
            | REBASE_OPCODE_DO_REBASE_ULEB_TIMES
            | REBASE_OPCODE_DO_REBASE_ADD_ADDR_ULEB => 1,
            _ => 0,
        };
        Ok(Self { opcode, immediate, operands: load_operands(input, count)? })
    }

    pub(super) fn is_done(&self) -> bool {
        self.opcode == REBASE_OPCODE_DONE
    }
}

impl BindOpcode {
    pub(super) fn emit(&self, out: &mut Output) {
        out.u8(self.opcode | self.immediate);
        self.operands.iter().for_each(|&operand| out.uleb128(operand));
        self.signed_operands.iter().for_each(|&operand| out.sleb128(operand));
        if !self.symbol.is_empty() {
            out.c_string(&self.symbol);
        }
    }

    pub(super) fn load(input: &mut Input<'_>) -> Decoded<Self> {
        let (opcode, immediate) = load_opcode(input)?;
        let mut this = Self { opcode, immediate, ..Self::default() };
        match opcode {
            BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB => {
                this.operands = load_operands(input, 2)?
            }
            BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB
            | BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB
            | BIND_OPCODE_ADD_ADDR_ULEB
            | BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB => this.operands = load_operands(input, 1)?,
            BIND_OPCODE_SET_ADDEND_SLEB => this.signed_operands.push(input.read_sleb128()?),
            BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM => this.symbol = read_text(input)?,
            _ => {}
        }
        Ok(this)
    }

    pub(super) fn is_done(&self) -> bool {
        self.opcode == BIND_OPCODE_DONE
    }
}
