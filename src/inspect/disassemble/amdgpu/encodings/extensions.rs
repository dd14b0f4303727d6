//! SDWA and DPP: the second words that VOP1, VOP2 and VOPC may have.

use super::vop3::modifiers;
use super::vop32::{carry, start};
use super::{LANE_MASK, output_modifier};
use crate::inspect::disassemble::amdgpu::Level;
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand, Table, Trait};
use crate::inspect::disassemble::amdgpu::printer::{Modifiers, Printer, VCC, VGPRS, nth, require};

/// For each source: the bit of its register field, and of its byte of SDWA controls.
const SDWA_SOURCES: [(u32, u32); 2] = [(32, 48), (9, 56)];

pub fn sdwa(p: &mut Printer<'_>, table: Table, number: u32) -> Option<()> {
    let signature = p.opcode(table, number)?.signature;
    require(!signature.has(Trait::Short) && !signature.has(Trait::NoSdwa))?;
    start(p, signature, "_sdwa", if p.bit(47) { p.field(40, 7) } else { VCC })?;
    for (source, (register, controls)) in signature.sources.into_iter().zip(SDWA_SOURCES) {
        match source {
            Some(source) => sdwa_source(p, source, register, controls)?,
            None => p.zero(controls, 6)?,
        }
    }
    require(signature.sources[1].is_some() || !p.bit(63))?;
    carry(p, signature.has(Trait::CarryIn))?;
    let Some(result) = signature.result else { return p.zero(45, 3) };
    if result != LANE_MASK {
        require(result.dwords == 1)?;
        p.flag(45, " clamp");
        output_modifier(p, 46, result.is_float)?;
        selection(p, " dst_sel:", 40)?;
        let unused = nth("PAD SEXT PRESERVE PAD", p.field(43, 2))?;
        p.text(" dst_unused:UNUSED_").text(unused);
    }
    selection(p, " src0_sel:", 48)?;
    signature.sources[1].map_or(Some(()), |_| selection(p, " src1_sel:", 56))
}

fn sdwa_source(p: &mut Printer<'_>, source: Operand, register: u32, controls: u32) -> Option<()> {
    require(source.dwords == 1)?;
    let code = p.field(register, 8) + if p.bit(controls + 7) { 0 } else { VGPRS };
    let extends_sign = p.bit(controls + 3);
    let modifiers = Modifiers { negate: p.bit(controls + 4), absolute: p.bit(controls + 5) };
    require(if source.is_float { !extends_sign } else { modifiers == Modifiers::default() })?;
    if extends_sign {
        p.wrapped("sext(", code, source, ")")
    } else if source.is_packed {
        p.operand(code, source)
    } else {
        p.source(code, source, modifiers)
    }
}

fn selection(p: &mut Printer<'_>, label: &str, low: u32) -> Option<()> {
    p.text(label);
    match p.field(low, 3) {
        byte @ 0..4 => p.text("BYTE_").decimal(byte),
        word @ 4..6 => p.text("WORD_").decimal(word - 4),
        6 => p.text("DWORD"),
        _ => return None,
    };
    Some(())
}

pub fn dpp(p: &mut Printer<'_>, table: Table, number: u32) -> Option<()> {
    let signature = p.opcode(table, number)?.signature;
    require(!signature.has(Trait::Short) && signature.result != Some(LANE_MASK))?;
    require(signature.result.is_some() || !signature.has(Trait::NoSdwa))?;
    start(p, signature, "_dpp", VCC)?;
    for (source, (register, negate)) in signature.sources.into_iter().zip([(32, 52), (9, 54)]) {
        let given = Modifiers { negate: p.bit(negate), absolute: p.bit(negate + 1) };
        let modifiers = modifiers(signature, source, given)?;
        if let Some(source) = source {
            p.source(VGPRS + p.field(register, 8), source.or_class(Class::Vgpr), modifiers)?;
        }
    }
    carry(p, signature.has(Trait::CarryIn))?;
    lane_pattern(p.text(" "), signature.is_wide());
    let (rows, banks) = (p.field(60, 4), p.field(56, 4));
    p.text(" row_mask:").hex(rows).text(" bank_mask:").hex(banks).flag(51, " bound_ctrl:1");
    Some(())
}

/// Writes `dpp_ctrl`. The remarks, and their spacing, are LLVM's.
fn lane_pattern(p: &mut Printer<'_>, is_wide: bool) {
    let (pattern, count, is_gfx90a) = (p.field(40, 9), p.field(40, 4), p.level == Level::Gfx90a);
    match pattern {
        0x150..=0x15f if is_gfx90a => p.text("row_newbcast:").decimal(count),
        _ if is_wide && is_gfx90a => p.text(" /* DP ALU dpp only supports row_newbcast */"),
        0..=0xff => p.text("quad_perm:[").quad_lanes(40).text("]"),
        0x101..=0x10f => p.text("row_shl:").decimal(count),
        0x111..=0x11f => p.text("row_shr:").decimal(count),
        0x121..=0x12f => p.text("row_ror:").decimal(count),
        0x130 => p.text("wave_shl:1"),
        0x134 => p.text("wave_rol:1"),
        0x138 => p.text("wave_shr:1"),
        0x13c => p.text("wave_ror:1"),
        0x140 => p.text("row_mirror"),
        0x141 => p.text("row_half_mirror"),
        0x142 => p.text("row_bcast:15"),
        0x143 => p.text("row_bcast:31"),
        0x150..=0x15f => p.text(
            " /* row_newbcast/row_share is not supported on ASICs earlier than GFX90A/GFX10 */",
        ),
        0x160..=0x16f => p.text("/* row_xmask is not supported on ASICs earlier than GFX10 */"),
        _ => p.text("/* Invalid dpp_ctrl value */"),
    };
}
