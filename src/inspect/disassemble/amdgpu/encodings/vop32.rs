//! VOP1, VOP2 and VOPC: the vector instructions of one word.

use super::{LANE_MASK, extensions, source_code, vector_result};
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Signature, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{Printer, VCC, VGPRS};

/// The codes of the first source which say that a second word follows.
const SDWA: u32 = 249;
const DPP: u32 = 250;

pub fn decode(p: &mut Printer<'_>, table: Table, number: u32) -> Option<()> {
    let is_extended = match p.field(0, 9) {
        SDWA => p.try_long(|p| extensions::sdwa(p, table, number)),
        DPP => p.try_long(|p| extensions::dpp(p, table, number)),
        _ => false,
    };
    if is_extended {
        return Some(());
    }
    let signature = p.opcode(table, number)?.signature;
    start(p, signature, "_e32", VCC)?;
    let [first, second, _] = signature.sources;
    if let Some(source) = first {
        p.operand(source_code(p, 0, source.class == Class::Agpr), source)?;
    }
    constant(p, signature.has(Trait::ConstantBetween))?;
    if let Some(source) = second {
        p.operand(VGPRS + p.field(9, 8), source.or_class(Class::Vgpr))?;
    }
    constant(p, signature.has(Trait::ConstantLast))?;
    carry(p, signature.has(Trait::CarryIn))
}

/// Writes the suffix of the name, and the results. A comparison's goes to the register `mask`.
#[inline]
pub fn start(p: &mut Printer<'_>, signature: &Signature, suffix: &str, mask: u32) -> Option<()> {
    let Some(result) = signature.result else { return p.zero(17, 8) };
    if !signature.has(Trait::Short) {
        p.text(suffix);
    }
    if result == LANE_MASK {
        return p.operand(mask, result);
    }
    vector_result(p, 17, result)?;
    carry(p, signature.has(Trait::CarryOut))
}

/// Writes `vcc`, if the opcode has it here.
#[inline]
pub fn carry(p: &mut Printer<'_>, is_present: bool) -> Option<()> {
    if is_present { p.operand(VCC, LANE_MASK) } else { Some(()) }
}

#[inline]
fn constant(p: &mut Printer<'_>, is_present: bool) -> Option<()> {
    if is_present {
        let literal = p.literal()?;
        p.next().hex(literal);
    }
    Some(())
}
