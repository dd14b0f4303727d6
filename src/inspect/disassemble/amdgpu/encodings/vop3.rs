//! VOP3: the vector instructions of two words.

use super::graphics::{attribute, parameter};
use super::{LANE_MASK, output_modifier, vector_result};
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand, Signature, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{Modifiers, Printer, require};

/// The low bits of the three source fields, here and in VOP3P.
pub const SOURCE_FIELDS: [u32; 3] = [32, 41, 50];

pub fn decode(p: &mut Printer<'_>) -> Option<()> {
    let signature = name(p)?;
    match signature.result {
        Some(result) => vector_result(p, 0, result)?,
        None => p.zero(0, 8)?,
    }
    if signature.has(Trait::CarryOut) {
        p.operand(p.field(8, 7), LANE_MASK)?;
    }
    if signature.has(Trait::Attribute) {
        interpolation_sources(p, signature)?;
    } else {
        (0..3).try_for_each(|index| source(p, signature, index))?;
        if signature.has(Trait::CarryIn) {
            p.operand(p.field(SOURCE_FIELDS[2], 9), Operand::new(2, Class::Register))?;
        }
        half_selection(p, signature)?;
    }
    require(signature.has(Trait::Clamp) || !p.bit(15))?;
    p.flag(15, " clamp");
    output_modifier(p, 59, signature.has(Trait::OutputModifier))?;
    if signature.has(Trait::Attribute) && signature.has(Trait::HalfSelect) {
        // The attribute is the second of the list, and has no such bit.
        nonzero_selection(p, p.field(11, 4) & 0b1101, 4);
    }
    Some(())
}

/// The opcodes of one word come first, each table at its own base.
fn name<'a>(p: &mut Printer<'a>) -> Option<&'a Signature> {
    let number = p.field(16, 10);
    let (table, base) = match number {
        0..256 => (Table::Vopc, 0),
        256..320 => (Table::Vop2, 256),
        320..448 => (Table::Vop1, 320),
        _ => return Some(p.opcode(Table::Vop3, number)?.signature),
    };
    let signature = p.opcode(table, number - base)?.signature;
    require(!signature.has(Trait::Short))?;
    if signature.result.is_some() {
        p.text("_e64");
    }
    Some(signature)
}

#[inline]
fn source(p: &mut Printer<'_>, signature: &Signature, index: u32) -> Option<()> {
    let source = signature.sources[index as usize];
    // The field of the carry takes the place of the `abs` bits.
    let absolute = p.bit(8 + index) && !signature.has(Trait::CarryOut);
    let modifiers =
        modifiers(signature, source, Modifiers { negate: p.bit(61 + index), absolute })?;
    let code = p.field(SOURCE_FIELDS[index as usize], 9);
    source.map_or(Some(()), |source| p.source(code, source, modifiers))
}

/// The modifiers that apply to a source, of those in its bits. It fails if they are not allowed.
#[inline]
pub fn modifiers(
    signature: &Signature,
    source: Option<Operand>,
    given: Modifiers,
) -> Option<Modifiers> {
    match source {
        Some(Operand { is_float: true, .. }) => Some(given),
        Some(_) if signature.has(Trait::Loose) => Some(Modifiers::default()),
        _ => (given == Modifiers::default()).then_some(given),
    }
}

fn interpolation_sources(p: &mut Printer<'_>, signature: &Signature) -> Option<()> {
    source(p, signature, 0)?;
    source(p, signature, 1)?;
    if signature.has(Trait::Parameter) {
        parameter(p, p.field(SOURCE_FIELDS[1], 9));
    }
    attribute(p, p.field(32, 6), p.field(38, 2));
    source(p, signature, 2)?;
    p.flag(40, " high");
    require(signature.result?.bits == 16 || !p.bit(40))
}

/// Writes `op_sel`: a bit for each source, and then the result's.
fn half_selection(p: &mut Printer<'_>, signature: &Signature) -> Option<()> {
    if !signature.has(Trait::HalfSelect) {
    } else if signature.sources[2].is_some() {
        nonzero_selection(p, p.field(11, 4), 4);
    } else {
        p.zero(13, 1)?;
        nonzero_selection(p, p.field(11, 2) | p.field(14, 1) << 2, 3);
    }
    Some(())
}

pub fn nonzero_selection(p: &mut Printer<'_>, bits: u32, count: u32) {
    if bits != 0 {
        p.bit_list(" op_sel:", bits, count);
    }
}
