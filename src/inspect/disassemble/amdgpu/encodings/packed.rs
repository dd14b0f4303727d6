//! VOP3P: packed arithmetic, dot products and matrix multiplication.

use super::vop3::{SOURCE_FIELDS, nonzero_selection};
use super::{source_code, vector_result};
use crate::inspect::disassemble::amdgpu::Level;
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand, Signature, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{
    AGPRS, Modifiers, Printer, VGPRS, is_constant, require,
};

pub fn decode(p: &mut Printer<'_>) -> Option<()> {
    let signature = p.opcode(Table::Vop3p, p.field(16, 7))?.signature;
    if signature.has(Trait::Matrix) {
        return matrix(p, signature);
    }
    vector_result(p, 0, signature.result?)?;
    let mut count = 0;
    for (&source, low) in signature.sources.iter().flatten().zip(SOURCE_FIELDS) {
        let modifiers = if signature.has(Trait::Mixed) {
            Modifiers { negate: p.bit(61 + count), absolute: p.bit(8 + count) }
        } else {
            Modifiers::default()
        };
        p.source(source_code(p, low, source.class == Class::Agpr), source, modifiers)?;
        count += 1;
    }
    if !signature.has(Trait::Clamp) {
        // Only moves to and from accumulators have no modifiers at all.
        return p.zero(8, 6).and(p.zero(61, 3));
    }
    lists(p, signature, count)?;
    p.flag(15, " clamp");
    Some(())
}

/// Writes the modifiers that have a bit for each of the `count` sources.
fn lists(p: &mut Printer<'_>, signature: &Signature, count: u32) -> Option<()> {
    let all = (1 << count) - 1;
    let (low_halves, negate_low, negate_high) = (p.field(11, 3), p.field(61, 3), p.field(8, 3));
    require(low_halves | negate_low | negate_high <= all)?;
    if signature.has(Trait::HalfSelect) {
        nonzero_selection(p, low_halves, count);
        let high_halves = (p.field(59, 2) | p.field(14, 1) << 2) & all;
        if high_halves != if signature.has(Trait::Mixed) { 0 } else { all } {
            p.bit_list(" op_sel_hi:", high_halves, count);
        }
    } else {
        require(low_halves == 0)?;
    }
    for (label, bits) in [(" neg_lo:", negate_low), (" neg_hi:", negate_high)] {
        if bits != 0 && !signature.has(Trait::Mixed) {
            p.bit_list(label, bits, count);
        }
    }
    Some(())
}

/// The addend has the type of the result. Before gfx90a, both are always accumulators.
fn matrix(p: &mut Printer<'_>, signature: &Signature) -> Option<()> {
    let accumulates = p.level < Level::Gfx90a || p.bit(15);
    let (first, class) = if accumulates { (AGPRS, Class::Agpr) } else { (VGPRS, Class::Vgpr) };
    let sum = Operand { class, ..signature.result? };
    p.operand(first + p.field(0, 8), sum)?;
    for ((factor, low), bit) in signature.sources.iter().flatten().zip(SOURCE_FIELDS).zip(59..) {
        p.operand(source_code(p, low, p.bit(bit)), factor.or_class(Class::VgprOrAgpr))?;
    }
    match source_code(p, SOURCE_FIELDS[2], accumulates) {
        code if is_constant(code) => p.operand(code, Operand { class: Class::Any, ..sum })?,
        code => p.operand(code, sum)?,
    }
    let (broadcast_size, block, pattern) = (p.field(8, 3), p.field(11, 4), p.field(61, 3));
    p.nonzero(" cbsz:", broadcast_size).nonzero(" abid:", block).nonzero(" blgp:", pattern);
    Some(())
}
