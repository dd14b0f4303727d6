//! SOP2, SOP1, SOPC, SOPK, SOPP and SMEM.

use crate::inspect::disassemble::Labels;
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::Printer;

/// SOP2, SOP1 and SOPC, which have their operands in the same places.
pub fn arithmetic(p: &mut Printer<'_>, table: Table, number: u32) -> Option<()> {
    let signature = p.opcode(table, number)?.signature;
    register(p, signature.result)?;
    for (source, low) in signature.sources.iter().flatten().zip([0, 8]) {
        p.operand(p.field(low, 8), source.or_class(Class::Scalar))?;
    }
    if signature.has(Trait::IndexMode) {
        p.index_mode(p.field(8, 8));
    }
    Some(())
}

pub fn sopk(p: &mut Printer<'_>, address: u64, labels: &mut Labels<'_, '_>) -> Option<()> {
    let signature = p.opcode(Table::Sopk, p.field(23, 5))?.signature;
    register(p, signature.result)?;
    if signature.has(Trait::Branch) {
        branch(p, address, labels);
    } else if signature.has(Trait::HardwareRegister) {
        p.hardware_register();
    } else {
        let immediate = p.field(0, 16);
        p.next().hex(immediate);
    }
    if signature.has(Trait::ConstantLast) {
        let literal = p.literal()?;
        p.next().word(literal);
    }
    register(p, signature.sources[0])
}

pub fn sopp(p: &mut Printer<'_>, address: u64, labels: &mut Labels<'_, '_>) -> Option<()> {
    let signature = p.opcode(Table::Sopp, p.field(16, 7))?.signature;
    let immediate = p.field(0, 16);
    if signature.has(Trait::Counters) {
        p.counters();
    } else if signature.has(Trait::Branch) {
        if let Some(target) = branch(p, address, labels) {
            p.set_target(target);
        }
    } else if signature.has(Trait::Number) {
        p.next().word(immediate);
    } else if signature.has(Trait::OptionalNumber) {
        p.nonzero(" ", immediate);
    } else if signature.has(Trait::Message) {
        p.message();
    } else if signature.has(Trait::IndexMode) {
        p.index_mode(immediate);
    } else {
        p.zero(0, 16)?;
    }
    Some(())
}

pub fn smem(p: &mut Printer<'_>) -> Option<()> {
    const FIRST_ATOMIC: u32 = 64;
    let number = p.field(18, 8);
    let signature = p.opcode(Table::Smem, number)?.signature;
    let data = p.field(6, 7);
    if let Some(result) = signature.result {
        p.operand(data, result.or_class(Class::ScalarData))?;
        if number >= FIRST_ATOMIC && p.bit(16) {
            p.repeat_comment();
        }
    } else if signature.has(Trait::Number) {
        p.next().word(data);
    }
    let Some(base) = signature.sources[0] else { return p.zero(17, 1) };
    p.operand(p.field(0, 6) * 2, base.or_class(Class::Sgpr))?;
    let (has_register, has_immediate) = (p.bit(14), p.bit(17));
    if has_register || !has_immediate {
        p.operand(p.field(if has_register { 57 } else { 32 }, 7), Operand::new(1, Class::Sgpr))?;
    }
    if has_immediate {
        let offset = p.signed_field(32, 21);
        if has_register {
            p.text(" offset:")
        } else {
            p.next()
        };
        if offset < 0 { p.text("-") } else { &mut *p }.hex(offset.unsigned_abs());
    }
    if signature.result.is_some() {
        p.flag(16, " glc");
    }
    Some(())
}

/// Writes the register in bits 16 to 22, if the opcode has one.
#[inline]
fn register(p: &mut Printer<'_>, operand: Option<Operand>) -> Option<()> {
    operand.map_or(Some(()), |operand| p.operand(p.field(16, 7), operand.or_class(Class::Sgpr)))
}

/// Writes the label that a branch goes to. If there is none, writes the distance and returns the target.
fn branch(p: &mut Printer<'_>, address: u64, labels: &mut Labels<'_, '_>) -> Option<u64> {
    let target = address.wrapping_add_signed(4 + 4 * i64::from(p.signed_field(0, 16)));
    let (label, distance) = (labels(target), p.field(0, 16));
    match label {
        Some(name) => p.next().symbol(name),
        None => p.next().decimal(distance),
    };
    label.is_none().then_some(target)
}
