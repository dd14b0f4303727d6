//! One decoder for each encoding. Bits are numbered through both words, from 0 to 63.

mod buffer;
mod data_share;
mod extensions;
mod flat;
mod graphics;
mod packed;
mod scalar;
mod vop3;
mod vop32;

use super::Level;
use super::opcodes::{Class, Operand, Table};
use super::printer::{AGPRS, Printer, VGPRS, require};
use crate::inspect::disassemble::Labels;

/// A bit for each lane, such as `vcc`.
const LANE_MASK: Operand = Operand::new(2, Class::Sgpr);

/// Picks the encoding by the top nine bits of the first word.
#[inline]
pub fn decode(p: &mut Printer<'_>, address: u64, labels: &mut Labels<'_, '_>) -> Option<()> {
    match p.field(23, 9) {
        0x000..0x0f8 => vop32::decode(p, Table::Vop2, p.field(25, 6)),
        0x0f8..0x0fc => vop32::decode(p, Table::Vopc, p.field(17, 8)),
        0x0fc..0x100 => vop32::decode(p, Table::Vop1, p.field(9, 8)),
        0x100..0x160 => scalar::arithmetic(p, Table::Sop2, p.field(23, 7)),
        0x160..0x17d => scalar::sopk(p, address, labels),
        0x17d => scalar::arithmetic(p, Table::Sop1, p.field(8, 8)),
        0x17e => scalar::arithmetic(p, Table::Sopc, p.field(16, 7)),
        0x17f => scalar::sopp(p, address, labels),
        0x180..0x188 => scalar::smem(p.long()),
        0x188..0x190 => graphics::export(p.long()),
        0x1a0..0x1a7 => vop3::decode(p.long()),
        0x1a7 => packed::decode(p.long()),
        0x1a8..0x1b0 => graphics::interpolation(p),
        0x1b0..0x1b8 => data_share::decode(p.long()),
        0x1b8..0x1c0 => flat::decode(p.long()),
        0x1c0..0x1c8 => buffer::untyped(p.long()),
        0x1d0..0x1d8 => buffer::typed(p.long()),
        0x1e0..0x1e8 => graphics::image(p.long()),
        _ => None,
    }
}

/// Writes the result of a vector instruction, from the 8-bit field at bit `low`.
#[inline]
fn vector_result(p: &mut Printer<'_>, low: u32, result: Operand) -> Option<()> {
    let first = match result.class {
        Class::Any => VGPRS,
        Class::Agpr => AGPRS,
        _ => 0,
    };
    p.operand(first + p.field(low, 8), result.or_class(Class::Vgpr))
}

/// The 9-bit source field at bit `low`, whose vector codes may stand for accumulators.
#[inline]
fn source_code(p: &Printer<'_>, low: u32, is_accumulator: bool) -> u32 {
    let code = p.field(low, 9);
    if is_accumulator && code >= VGPRS { code - VGPRS + AGPRS } else { code }
}

/// The registers that hold the data of a memory instruction.
#[derive(Clone, Copy)]
struct DataRegisters {
    first: u32,
    class: Class,
}

impl DataRegisters {
    /// Those of an instruction that has `count` operands of data.
    #[inline]
    fn new(p: &Printer<'_>, accumulates: bool, count: usize) -> Self {
        let class = match (count, accumulates) {
            (1, _) if p.level == Level::Gfx90a => Class::VgprOrAgpr,
            (2.., true) => Class::Register,
            _ => Class::Vgpr,
        };
        Self { first: if accumulates { AGPRS } else { VGPRS }, class }
    }

    /// Writes the next operand, from the 8-bit field at bit `low`.
    #[inline]
    fn print(self, p: &mut Printer<'_>, low: u32, dwords: u8) -> Option<()> {
        p.operand(self.first + p.field(low, 8), Operand::new(dwords, self.class))
    }
}

/// Writes a resource or sampler, from the 5-bit field at bit `low`.
fn descriptor(p: &mut Printer<'_>, low: u32, dwords: u8) -> Option<()> {
    p.operand(p.field(low, 5) * 4, Operand::new(dwords, Class::Sgpr))
}

/// Writes ` scc`, which is new in gfx90a.
fn system_coherence(p: &mut Printer<'_>, bit: u32) {
    if p.level == Level::Gfx90a {
        p.flag(bit, " scc");
    }
}

/// Writes the scale of a result, from the 2-bit field at bit `low`.
#[inline]
fn output_modifier(p: &mut Printer<'_>, low: u32, is_allowed: bool) -> Option<()> {
    match p.field(low, 2) {
        0 => return Some(()),
        1 => p.text(" mul:2"),
        2 => p.text(" mul:4"),
        _ => p.text(" div:2"),
    };
    require(is_allowed)
}
