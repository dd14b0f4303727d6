//! FLAT, SCRATCH and GLOBAL.

use super::{DataRegisters, system_coherence};
use crate::inspect::disassemble::amdgpu::Level;
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand, Signature, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{Printer, require};

/// The scalar address that stands for none.
const OFF: u32 = 0x7f;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Segment {
    Flat,
    Scratch,
    Global,
}

pub fn decode(p: &mut Printer<'_>) -> Option<()> {
    let (segment, _) = match p.field(14, 2) {
        0 => (Segment::Flat, p.text("flat_")),
        1 => (Segment::Scratch, p.text("scratch_")),
        2 => (Segment::Global, p.text("global_")),
        _ => return None,
    };
    let signature = p.opcode(Table::Flat, p.field(18, 7))?.signature;
    require(is_valid(p, signature, segment))?;
    operands(p, signature, segment)?;
    if segment == Segment::Flat {
        p.nonzero(" offset:", p.field(0, 13));
    } else {
        p.nonzero(" offset:", p.signed_field(0, 13));
    }
    system_coherence(p.flag(16, " glc").flag(17, " slc"), 25);
    p.flag(13, " lds");
    Some(())
}

fn is_valid(p: &Printer<'_>, signature: &Signature, segment: Segment) -> bool {
    let exists = match segment {
        Segment::Flat => !signature.has(Trait::GlobalOnly),
        Segment::Scratch => !signature.has(Trait::Atomic),
        Segment::Global => true,
    };
    exists
        && (!p.bit(13) || signature.has(Trait::Lds) && segment != Segment::Flat)
        && !(p.bit(16) && signature.has(Trait::NoGlc))
        && !(p.bit(25) && signature.has(Trait::NoScc))
}

fn operands(p: &mut Printer<'_>, signature: &Signature, segment: Segment) -> Option<()> {
    let returns = if signature.has(Trait::Atomic) { p.bit(16) } else { !p.bit(13) };
    let (result, source) = (signature.result.filter(|_| returns), signature.sources[0]);
    let (accumulates, base) = (p.bit(55), p.field(48, 7));
    let count = result.iter().chain(&source).count();
    let has_accumulator_form = p.level == Level::Gfx90a || segment == Segment::Flat;
    require(!accumulates || count == 1 || (count == 2 && has_accumulator_form))?;
    let data = DataRegisters::new(p, accumulates, count);
    if let Some(result) = result {
        data.print(p, 56, result.dwords)?;
    }
    match (segment, base) {
        (Segment::Flat, _) | (Segment::Global, OFF) => p.vgprs(32, 2)?,
        (Segment::Global, _) | (Segment::Scratch, OFF) => p.vgprs(32, 1)?,
        (Segment::Scratch, _) => _ = p.next().text("off"),
    }
    if let Some(source) = source {
        data.print(p, 40, source.dwords)?;
    }
    match (segment, base) {
        (Segment::Flat, _) => require(base == 0)?,
        (_, OFF) => _ = p.next().text("off"),
        (Segment::Global, _) => p.operand(base, Operand::new(2, Class::ScalarAddress))?,
        (Segment::Scratch, _) => p.operand(base, Operand::new(1, Class::Sgpr))?,
    }
    Some(())
}
