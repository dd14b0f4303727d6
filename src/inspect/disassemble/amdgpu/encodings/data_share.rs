//! DS: the local and global data shares.

use super::DataRegisters;
use crate::inspect::disassemble::amdgpu::Level;
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Signature, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{Printer, require};

pub fn decode(p: &mut Printer<'_>) -> Option<()> {
    let signature = p.opcode(Table::Ds, p.field(17, 8))?.signature;
    operands(p, signature)?;
    if signature.has(Trait::TwoOffsets) {
        let (first, second) = (p.field(0, 8), p.field(8, 8));
        p.nonzero(" offset0:", first).nonzero(" offset1:", second);
    } else if signature.has(Trait::Swizzle) {
        p.swizzle();
    } else if signature.has(Trait::NoGds) && signature.result.is_none() {
        p.zero(0, 16)?;
    } else {
        p.nonzero(" offset:", p.field(0, 16));
    }
    let is_global = p.bit(16);
    // gfx90a has no global share, but keeps the instructions that synchronise through it.
    if signature.has(Trait::GdsOnly) || p.level < Level::Gfx90a {
        p.flag(16, " gds");
    }
    require(!signature.has(if is_global { Trait::NoGds } else { Trait::GdsOnly }))
}

fn operands(p: &mut Printer<'_>, signature: &Signature) -> Option<()> {
    let [address, first, second] = signature.sources;
    let operands = [signature.result, address, first, second];
    let count = operands.iter().flatten().filter(|operand| operand.class == Class::Any).count();
    let accumulates = p.bit(25);
    require(!accumulates || count == 1 || (count > 1 && p.level == Level::Gfx90a))?;
    let mut data = DataRegisters::new(p, accumulates, count);
    if signature.has(Trait::GdsOnly) && signature.result.is_none() {
        data.class = Class::VgprOrAgpr;
    }
    for (operand, low) in operands.into_iter().zip([56, 32, 40, 48]) {
        match operand {
            None => p.zero(low, 8)?,
            Some(address) if address.class == Class::Vgpr => p.vgprs(low, 1)?,
            Some(operand) => data.print(p, low, operand.dwords)?,
        }
    }
    Some(())
}
