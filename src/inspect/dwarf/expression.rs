//! Location expressions as opcodes and operands.
//!
//! `gimli::Operation` merges opcodes that a listing tells apart, and its registers are too narrow
//! for PTX's, whose numbers spell their names.

use gimli::{DwOp, Encoding, Reader as _};

use super::Reader;
use crate::inspect::Result;

/// One step of an expression.
pub struct Operation<'a> {
    /// What it does.
    pub opcode: DwOp,
    /// Its operands. The register that an opcode such as `DW_OP_reg5` implies is the first.
    pub operands: [Option<Operand<'a>>; 2],
}

/// A value that an [`Operation`] takes.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    /// An address, an index or another unsigned number.
    Unsigned(u64),
    /// A signed number.
    Signed(i64),
    /// A register that follows the opcode.
    Register(u64),
    /// A register that is part of the opcode.
    ImpliedRegister(u64),
    /// The offset of a base type in the unit, or 0 for the generic type.
    BaseType(u64),
    /// The bytes of a constant.
    Bytes(&'a [u8]),
    /// Another expression.
    Expression(Reader<'a>),
}

/// The steps of `expression`. One that cannot be read is the last.
pub fn operations(
    mut expression: Reader<'_>,
    encoding: Encoding,
) -> impl Iterator<Item = Result<Operation<'_>>> {
    std::iter::from_fn(move || {
        let opcode = DwOp(expression.read_u8().ok()?);
        let operands =
            read_operands(opcode, &mut expression, encoding).inspect_err(|_| expression.empty());
        Some(operands.map(|operands| Operation { opcode, operands }))
    })
}

fn read_operands<'a>(
    opcode: DwOp,
    input: &mut Reader<'a>,
    encoding: Encoding,
) -> Result<[Option<Operand<'a>>; 2]> {
    use Operand::{BaseType, Bytes, ImpliedRegister, Register, Signed, Unsigned};
    use gimli::*;
    let one = |operand| [Some(operand), None];
    let two = |first, second| [Some(first), Some(second)];
    let block =
        |input: &mut super::Reader<'a>, len: u64| input.split(len.try_into().unwrap_or(usize::MAX));
    let implied = |first: DwOp| ImpliedRegister((opcode.0 - first.0).into());
    #[allow(non_upper_case_globals)]
    Ok(match opcode {
        _ if (DW_OP_reg0..=DW_OP_reg31).contains(&opcode) => one(implied(DW_OP_reg0)),
        _ if (DW_OP_breg0..=DW_OP_breg31).contains(&opcode) => {
            two(implied(DW_OP_breg0), Signed(input.read_sleb128()?))
        }
        DW_OP_addr => one(Unsigned(input.read_address(encoding.address_size)?)),
        DW_OP_const1u | DW_OP_pick | DW_OP_deref_size | DW_OP_xderef_size => {
            one(Unsigned(input.read_u8()?.into()))
        }
        DW_OP_const2u | DW_OP_call2 => one(Unsigned(input.read_u16()?.into())),
        DW_OP_const4u | DW_OP_call4 | DW_OP_GNU_parameter_ref => {
            one(Unsigned(input.read_u32()?.into()))
        }
        DW_OP_const8u => one(Unsigned(input.read_u64()?)),
        DW_OP_const1s => one(Signed(input.read_i8()?.into())),
        DW_OP_const2s | DW_OP_bra | DW_OP_skip => one(Signed(input.read_i16()?.into())),
        DW_OP_const4s => one(Signed(input.read_i32()?.into())),
        DW_OP_const8s => one(Signed(input.read_i64()?)),
        DW_OP_constu
        | DW_OP_plus_uconst
        | DW_OP_piece
        | DW_OP_addrx
        | DW_OP_constx
        | DW_OP_GNU_addr_index
        | DW_OP_GNU_const_index => one(Unsigned(input.read_uleb128()?)),
        DW_OP_consts | DW_OP_fbreg => one(Signed(input.read_sleb128()?)),
        DW_OP_regx => one(Register(input.read_uleb128()?)),
        DW_OP_bregx => two(Register(input.read_uleb128()?), Signed(input.read_sleb128()?)),
        DW_OP_bit_piece => two(Unsigned(input.read_uleb128()?), Unsigned(input.read_uleb128()?)),
        DW_OP_call_ref | DW_OP_GNU_variable_value => {
            one(Unsigned(input.read_offset(encoding.format)? as u64))
        }
        DW_OP_implicit_pointer | DW_OP_GNU_implicit_pointer => {
            two(Unsigned(input.read_offset(encoding.format)? as u64), Signed(input.read_sleb128()?))
        }
        DW_OP_implicit_value => {
            let len = input.read_uleb128()?;
            one(Bytes(block(input, len)?.slice()))
        }
        DW_OP_entry_value | DW_OP_GNU_entry_value => {
            let len = input.read_uleb128()?;
            one(Operand::Expression(block(input, len)?))
        }
        DW_OP_convert | DW_OP_reinterpret | DW_OP_GNU_convert | DW_OP_GNU_reinterpret => {
            one(BaseType(input.read_uleb128()?))
        }
        DW_OP_regval_type | DW_OP_GNU_regval_type => {
            two(Register(input.read_uleb128()?), BaseType(input.read_uleb128()?))
        }
        DW_OP_deref_type | DW_OP_xderef_type | DW_OP_GNU_deref_type => {
            two(Unsigned(input.read_u8()?.into()), BaseType(input.read_uleb128()?))
        }
        DW_OP_const_type | DW_OP_GNU_const_type => {
            let (base_type, len) = (input.read_uleb128()?, input.read_u8()?);
            two(BaseType(base_type), Bytes(block(input, len.into())?.slice()))
        }
        _ if opcode.static_string().is_some() => [None, None],
        _ => {
            return Err(crate::inspect::Error::new(format_args!(
                "unknown operation {:#x}",
                opcode.0
            )));
        }
    })
}
