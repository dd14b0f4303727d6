//! Operand codes as text: registers, and what a register of the wrong class is marked with.

use std::fmt::Write;

use super::constants::is_constant;
use super::{Printer, nth, require};
use crate::inspect::disassemble::amdgpu::Level;
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand};

/// The operand code of `vcc`.
pub const VCC: u32 = 106;
/// The operand code of `v0`.
pub const VGPRS: u32 = 256;
/// The operand code of `a0`. The hardware has no such code, but a bit elsewhere.
pub const AGPRS: u32 = 768;

const TRAP_TEMPORARIES: u32 = 108;
const M0: u32 = 124;
const NULL: u32 = 125;
const EXEC: u32 = 126;
const LDS_DIRECT: u32 = 254;

/// What is done to a source before it is used.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub negate: bool,
    pub absolute: bool,
}

impl Printer<'_> {
    /// Writes the next operand.
    #[inline]
    pub fn operand(&mut self, code: u32, operand: Operand) -> Option<()> {
        self.next().value(code, operand)
    }

    /// Writes the next operand: vector registers from the 8-bit field at bit `low`.
    #[inline]
    pub fn vgprs(&mut self, low: u32, dwords: u8) -> Option<()> {
        self.operand(VGPRS + self.field(low, 8), Operand::new(dwords, Class::Vgpr))
    }

    /// Writes the next operand, inside its modifiers.
    #[inline]
    pub fn source(&mut self, code: u32, operand: Operand, modifiers: Modifiers) -> Option<()> {
        let (before, after) = match modifiers {
            Modifiers { negate: false, absolute: false } => return self.operand(code, operand),
            Modifiers { negate: false, absolute: true } => ("|", "|"),
            Modifiers { negate: true, absolute: true } => ("-|", "|"),
            // `-1` would be another constant.
            _ if is_constant(code) => ("neg(", ")"),
            _ => ("-", ""),
        };
        self.wrapped(before, code, operand, after)
    }

    /// Writes the next operand, between two pieces of text.
    pub fn wrapped(
        &mut self,
        before: &str,
        code: u32,
        operand: Operand,
        after: &str,
    ) -> Option<()> {
        self.next().text(before).value(code, operand)?;
        self.text(after);
        Some(())
    }

    fn value(&mut self, code: u32, operand: Operand) -> Option<()> {
        let dwords = u32::from(operand.dwords);
        match code {
            AGPRS.. => {
                require(code - AGPRS + dwords <= 256)?;
                self.registers("a", code - AGPRS, dwords);
            }
            VGPRS.. => self.registers("v", code - VGPRS, dwords),
            0..102 => self.scalar_registers(["s", "SGPR"], code, dwords, 106)?,
            TRAP_TEMPORARIES..M0 => {
                self.scalar_registers(["ttmp", "TTMP"], code - TRAP_TEMPORARIES, dwords, 16)?;
            }
            102..TRAP_TEMPORARIES | EXEC..128 => self.pair(code, dwords)?,
            M0 | LDS_DIRECT => {
                require(dwords == 1)?;
                self.text(if code == M0 { "m0" } else { "src_lds_direct" });
            }
            _ if is_constant(code) => return self.constant(code, operand),
            _ => return self.hardware_value(code, dwords),
        }
        if !self.allows(operand, code) {
            self.mark_wrong_class(operand);
        }
        Some(())
    }

    #[inline]
    fn registers(&mut self, prefix: &str, first: u32, count: u32) {
        self.text(prefix);
        if count == 1 {
            self.decimal(first);
        } else {
            self.text("[").decimal(first).text(":").decimal(first + count - 1).text("]");
        }
    }

    /// The hardware ignores the low bits of a group's number, so those are only remarked on.
    #[inline]
    fn scalar_registers(
        &mut self,
        names: [&str; 2],
        code: u32,
        count: u32,
        end: u32,
    ) -> Option<()> {
        let ([prefix, class], count) = (names, count.min(16));
        let first = code & !(count.min(4) - 1);
        require(first + count <= end)?;
        if first != code {
            let (comment, bits) = (&mut self.instruction.comment, count * 32);
            let _ = write!(comment, "Warning: {class}_{bits}: scalar reg isn't aligned {code}");
        }
        self.registers(prefix, first, count);
        Some(())
    }

    /// A named register of 64 bits, or a half of it.
    fn pair(&mut self, code: u32, dwords: u32) -> Option<()> {
        let half = match (dwords, code & 1) {
            (1, 0) => "_lo",
            (1, _) => "_hi",
            (2, 0) => "",
            _ => return None,
        };
        match code & !1 {
            VCC => self.text("vcc"),
            EXEC => self.text("exec"),
            102 => self.text("flat_scratch"),
            _ => self.text("xnack_mask"),
        }
        .text(half);
        Some(())
    }

    /// A value that is read like a register, and fits every class.
    #[cold]
    fn hardware_value(&mut self, code: u32, dwords: u32) -> Option<()> {
        const APERTURES: &str = "shared_base shared_limit private_base private_limit";
        let name = match (code, dwords) {
            (NULL, _) => {
                self.text("null");
                return Some(());
            }
            (230, ..=2) => "flat_scratch_base_lo",
            (231, 1) => "flat_scratch_base_hi",
            (235..=238, ..=2) => nth(APERTURES, code - 235)?,
            (239, ..=2) => "pops_exiting_wave_id",
            (251..=253, ..=2) => nth("vccz execz scc", code - 251)?,
            _ => return None,
        };
        self.text("src_").text(name);
        Some(())
    }

    /// Whether groups of vector registers must start at an even one.
    #[inline]
    pub fn aligns(&self, dwords: u8) -> bool {
        self.level == Level::Gfx90a && dwords > 1
    }

    #[inline]
    fn allows(&self, operand: Operand, code: u32) -> bool {
        use Class::*;
        if operand.class == Register {
            return true;
        }
        if code >= VGPRS && code & 1 != 0 && self.aligns(operand.dwords) {
            return false;
        }
        match code {
            AGPRS.. => matches!(operand.class, Agpr | VgprOrAgpr),
            VGPRS.. => matches!(operand.class, Any | Vgpr | VgprOrLds | VgprOrAgpr),
            LDS_DIRECT => matches!(operand.class, Any | VgprOrLds),
            M0 => matches!(operand.class, Any | Scalar | Sgpr),
            EXEC..128 => matches!(operand.class, Any | Scalar | Sgpr | Lane),
            _ => matches!(operand.class, Any | Scalar | Sgpr | Lane | ScalarData | ScalarAddress),
        }
    }

    /// Writes LLVM's remark, with its name for the class.
    #[cold]
    fn mark_wrong_class(&mut self, Operand { dwords, class, .. }: Operand) {
        let alignment = if self.aligns(dwords) { "_Align2" } else { "" };
        let (family, suffix) = match (class, dwords) {
            (Class::Any | Class::Register, _) => ("VS", alignment),
            (Class::Scalar | Class::Sgpr, _) => ("SReg", ""),
            (Class::Lane, _) => ("SReg", "_XM0"),
            (Class::ScalarData, 1) => ("SReg", "_XM0_XEXEC"),
            (Class::ScalarData, _) => ("SReg", "_XEXEC"),
            (Class::ScalarAddress, _) => ("SReg", "_XEXEC_XNULL"),
            (Class::Vgpr, 1) => ("VGPR", ""),
            (Class::Vgpr, _) => ("VReg", alignment),
            (Class::VgprOrLds, _) => ("VRegOrLds", ""),
            (Class::Agpr, 1) => ("AGPR", ""),
            (Class::Agpr, _) => ("AReg", alignment),
            (Class::VgprOrAgpr, _) => ("AV", alignment),
        };
        self.text("/*Invalid register, operand has '").text(family).text("_");
        self.decimal(u32::from(dwords) * 32).text(suffix).text("' register class*/");
    }
}
