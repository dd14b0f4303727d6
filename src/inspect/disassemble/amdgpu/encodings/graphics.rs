//! MIMG, EXP and VINTRP: images, exports and interpolation.

use super::{DataRegisters, descriptor, system_coherence};
use crate::inspect::disassemble::amdgpu::Level;
use crate::inspect::disassemble::amdgpu::opcodes::{Signature, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{Printer, nth, require};

pub fn image(p: &mut Printer<'_>) -> Option<()> {
    let signature = p.opcode(Table::Mimg, p.field(18, 7))?.signature;
    require(!p.bit(0) && (!p.bit(63) || signature.has(Trait::D16)))?;
    // Bit 16 selects accumulators on gfx90a, and is `tfe` before.
    let reports_faults = p.bit(16) && p.level < Level::Gfx90a;
    let dwords = image_dwords(p, signature, reports_faults)?;
    DataRegisters::new(p, p.bit(16) && !reports_faults, 1).print(p, 40, dwords)?;
    p.vgprs(32, signature.sources[0]?.dwords)?;
    descriptor(p, 48, 8)?;
    if signature.has(Trait::Sampler) { descriptor(p, 53, 4) } else { p.zero(53, 5) }?;
    if let channels @ 1.. = p.field(8, 4) {
        p.text(" dmask:").hex(channels);
    }
    system_coherence(p.flag(12, " unorm").flag(13, " glc").flag(25, " slc"), 7);
    p.flag(15, " a16").text(if reports_faults { " tfe" } else { "" });
    p.flag(17, " lwe").flag(14, " da").flag(63, " d16");
    Some(())
}

/// How many registers the channels take. If the opcode has no such form, it is the least it has.
fn image_dwords(p: &Printer<'_>, signature: &Signature, reports_faults: bool) -> Option<u8> {
    let (least, gathers) = (signature.result?.dwords, signature.has(Trait::Gather));
    let channels = if gathers { 4 } else { p.field(8, 4).count_ones().max(1) as u8 };
    let dwords = if p.bit(63) { channels.div_ceil(2) } else { channels } + u8::from(reports_faults);
    let exists = match signature.has(Trait::Atomic) {
        true => (least..=2 * least + 1).contains(&dwords),
        false => !(gathers && dwords == 3),
    };
    let first = p.field(40, 8);
    let fits = first + u32::from(dwords) <= 256 && !(p.aligns(dwords) && first & 1 != 0);
    Some(if exists && fits { dwords } else { least })
}

pub fn export(p: &mut Printer<'_>) -> Option<()> {
    require(p.level < Level::Gfx90a)?;
    p.text("exp ");
    match p.field(4, 6) {
        target @ 0..8 => p.text("mrt").decimal(target),
        8 => p.text("mrtz"),
        9 => p.text("null"),
        target @ 12..16 => p.text("pos").decimal(target - 12),
        target @ 32.. => p.text("param").decimal(target - 32),
        target => p.text("invalid_target_").decimal(target),
    };
    for channel in 0..4 {
        // A compressed export has two channels in each register.
        let source = if p.bit(10) { channel / 2 } else { channel };
        if p.bit(channel) {
            p.vgprs(32 + 8 * source, 1)?;
        } else {
            p.next().text("off");
        }
    }
    p.flag(11, " done").flag(10, " compr").flag(12, " vm");
    Some(())
}

pub fn interpolation(p: &mut Printer<'_>) -> Option<()> {
    let signature = p.opcode(Table::Vintrp, p.field(16, 2))?.signature;
    p.vgprs(18, 1)?;
    if signature.has(Trait::Parameter) {
        parameter(p, p.field(0, 8));
    } else {
        p.vgprs(0, 1)?;
    }
    attribute(p, p.field(10, 6), p.field(8, 2));
    Some(())
}

pub fn parameter(p: &mut Printer<'_>, number: u32) {
    match nth("p10 p20 p0", number) {
        Some(name) => p.next().text(name),
        None => p.next().text("invalid_param_").decimal(number),
    };
}

pub fn attribute(p: &mut Printer<'_>, number: u32, channel: u32) {
    p.next().text("attr").decimal(number).text([b'.', b"xyzw"[channel as usize]]);
}
