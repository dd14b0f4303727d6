//! MUBUF and MTBUF. Their bit 55 selects accumulators on gfx90a, and is `tfe` before.

use super::{DataRegisters, descriptor, system_coherence};
use crate::inspect::disassemble::amdgpu::Level;
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{Printer, VGPRS, nth, require};

pub fn untyped(p: &mut Printer<'_>) -> Option<()> {
    let signature = p.opcode(Table::Mubuf, p.field(18, 7))?.signature;
    require(!(p.bit(14) && signature.has(Trait::NoGlc)))?;
    require(!(p.bit(15) && signature.has(Trait::NoScc)))?;
    let uses_lds = p.bit(16);
    require(!uses_lds || signature.has(Trait::Lds) && !p.bit(55))?;
    let Some(result) = signature.result else { return without_data(p, signature.has(Trait::Lds)) };
    let reports_faults = p.bit(55) && p.level < Level::Gfx90a;
    require(!(reports_faults && signature.has(Trait::Atomic)))?;
    if !uses_lds {
        let data = DataRegisters::new(p, p.bit(55) && !reports_faults, 1);
        data.print(p, 40, result.dwords + u8::from(reports_faults))?;
    }
    address(p, Class::Vgpr)?;
    system_coherence(addressing(p).flag(14, " glc").flag(17, " slc"), 15);
    p.flag(16, " lds").text(if reports_faults { " tfe" } else { "" });
    Some(())
}

/// The store from the local data share, or else a cache operation.
fn without_data(p: &mut Printer<'_>, is_store: bool) -> Option<()> {
    require(p.field(12, 2) == 0 && !p.bit(55) && p.bit(16) == is_store)?;
    if is_store {
        resource(p)?;
        system_coherence(addressing(p).text(" lds").flag(14, " glc").flag(17, " slc"), 15);
    }
    Some(())
}

pub fn typed(p: &mut Printer<'_>) -> Option<()> {
    let signature = p.opcode(Table::Mtbuf, p.field(15, 4))?.signature;
    require(!p.bit(55) || p.level == Level::Gfx90a)?;
    DataRegisters::new(p, p.bit(55), 1).print(p, 40, signature.result?.dwords)?;
    address(p, Class::Register)?;
    format(p)?;
    system_coherence(addressing(p).flag(14, " glc").flag(54, " slc"), 53);
    Some(())
}

/// The vector address has a register for the index, and one for the offset, if they are used.
fn address(p: &mut Printer<'_>, class: Class) -> Option<()> {
    match p.field(12, 2).count_ones() {
        0 => _ = p.next().text("off"),
        count => p.operand(VGPRS + p.field(32, 8), Operand::new(count as u8, class))?,
    }
    resource(p)
}

fn resource(p: &mut Printer<'_>) -> Option<()> {
    descriptor(p, 48, 4)?;
    p.operand(p.field(56, 8), Operand::new(1, Class::Scalar))
}

fn addressing<'p, 'a>(p: &'p mut Printer<'a>) -> &'p mut Printer<'a> {
    let offset = p.field(0, 12);
    p.flag(13, " idxen").flag(12, " offen").nonzero(" offset:", offset)
}

/// Writes the parts of the format that differ from the default, which is 8-bit UNORM.
fn format(p: &mut Printer<'_>) -> Option<()> {
    const LAYOUTS: &str = "INVALID 8 16 8_8 32 16_16 10_11_11 11_11_10 10_10_10_2 2_10_10_10 \
                           8_8_8_8 32_32 16_16_16_16 32_32_32 32_32_32_32 RESERVED_15";
    const NUMBERS: &str = "UNORM SNORM USCALED SSCALED UINT SINT RESERVED_6 FLOAT";
    match (nth(LAYOUTS, p.field(19, 4))?, nth(NUMBERS, p.field(23, 3))?) {
        ("8", "UNORM") => {}
        (layout, "UNORM") => write!(p, " format:[BUF_DATA_FORMAT_{layout}]"),
        ("8", number) => write!(p, " format:[BUF_NUM_FORMAT_{number}]"),
        (layout, number) => write!(p, " format:[BUF_DATA_FORMAT_{layout},BUF_NUM_FORMAT_{number}]"),
    }
    Some(())
}
