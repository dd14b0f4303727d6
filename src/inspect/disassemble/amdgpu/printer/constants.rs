//! Constants: those that have an operand code of their own, and literals.

use super::{Printer, nth};
use crate::inspect::disassemble::amdgpu::opcodes::{Class, Operand};

const LITERAL: u32 = 255;
const FIRST_FLOAT: u32 = 240;

/// The floating-point constants, in the order of their codes. The last is 1/2π.
const FLOATS: &str = "0.5 -0.5 1.0 -1.0 2.0 -2.0 4.0 -4.0 0.15915494";
const HALVES: [u32; 9] = [0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118];
const SINGLES: [f32; 9] = [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 0.159_154_94];

pub fn is_constant(code: u32) -> bool {
    matches!(code, 128..=208 | FIRST_FLOAT..=248 | LITERAL)
}

fn has_code(integer: i32) -> bool {
    (-16..=64).contains(&integer)
}

fn single_index(bits: u32) -> Option<usize> {
    SINGLES.iter().position(|single| single.to_bits() == bits)
}

impl Printer<'_> {
    pub(super) fn constant(&mut self, code: u32, operand: Operand) -> Option<()> {
        if matches!(operand.class, Class::Any | Class::Scalar) {
            return self.typed_constant(code, operand);
        }
        if code == LITERAL {
            let literal = self.literal()?;
            self.word(literal);
        } else {
            self.typed_constant(code, Operand::new(1, Class::Any))?;
        }
        self.text("/*Invalid immediate*/");
        Some(())
    }

    fn typed_constant(&mut self, code: u32, operand: Operand) -> Option<()> {
        match (code, operand) {
            (..=192, _) => self.decimal(code - 128),
            (..=208, _) => self.text("-").decimal(code - 192),
            (LITERAL, _) => return self.typed_literal(operand),
            (_, Operand { bits: 16, is_float: false, is_packed: false, .. }) => {
                self.hex(HALVES[(code - FIRST_FLOAT) as usize])
            }
            (248, Operand { bits: 64, .. }) => self.text("0.15915494309189532"),
            _ => self.text(nth(FLOATS, code - FIRST_FLOAT)?),
        };
        Some(())
    }

    /// A literal that could have had a code of its own is `lit(..)`, so that it assembles the same.
    fn typed_literal(&mut self, operand: Operand) -> Option<()> {
        let literal = self.literal()?;
        let low = literal & 0xffff;
        let has_single_code = has_code(literal as i32) || single_index(literal).is_some();
        let (is_needless, shown) = match (operand.bits, operand.is_float, operand.is_packed) {
            (64, true, _) => {
                self.high_half_of_double(literal);
                return Some(());
            }
            (64, false, _) => (literal <= 64, literal),
            (16, true, false) => (has_code((low as i16).into()) || HALVES.contains(&low), low),
            (16, true, true) => (has_code(literal as i32) || HALVES.contains(&literal), literal),
            (16, false, false) => (has_single_code, low),
            _ => (has_single_code, literal),
        };
        if is_needless {
            self.text("lit(").hex(literal).text(")")
        } else {
            self.hex(shown)
        };
        Some(())
    }

    fn high_half_of_double(&mut self, literal: u32) {
        let is_same = |single: &f32| f64::from(*single).to_bits() == u64::from(literal) << 32;
        match SINGLES[..8].iter().position(is_same).and_then(|index| nth(FLOATS, index as u32)) {
            Some(float) => self.text(float),
            None if literal == 0 => self.text("0"),
            None => self.hex(literal),
        };
    }

    /// Writes 32 bits of no known type.
    pub fn word(&mut self, bits: u32) {
        match single_index(bits).and_then(|index| nth(FLOATS, index as u32)) {
            Some(float) => self.text(float),
            None if has_code(bits as i32) => self.decimal(bits as i32),
            None => self.hex(bits),
        };
    }
}
