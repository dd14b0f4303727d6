//! Addresses and location expressions.

use objlit_formats::dwarf::OPERATIONS;

use super::{Subject, constant, registers};
use crate::inspect::dwarf::{Operand, Reader, Unit, Units, operations};
use crate::views::output::Text;

/// Compilers nest an expression once.
const MAX_NESTING: usize = 8;

pub(super) struct ExpressionWriter<'u, 'a> {
    pub(super) subject: &'u Subject<'a>,
    pub(super) units: &'u Units<'a>,
    pub(super) unit: &'u Unit<'a>,
}

impl<'a> ExpressionWriter<'_, 'a> {
    pub(super) fn address(&self, out: &mut Text, address: u64) {
        self.label_or_hex(out, address, 2 * usize::from(self.unit.inner.header.address_size()));
    }

    fn label_or_hex(&self, out: &mut Text, value: u64, digits: usize) {
        match self.subject.sections.labels.get(value) {
            Some(label) => write!(out, "{label}"),
            None => _ = out.text("0x").hex(value, digits),
        }
    }

    pub(super) fn write(&self, out: &mut Text, expression: Reader<'a>) {
        self.nested(out, expression, 0);
    }

    fn nested(&self, out: &mut Text, expression: Reader<'a>, depth: usize) {
        if expression.is_empty() {
            out.text("<empty>");
        }
        for (index, operation) in operations(expression, self.unit.inner.encoding()).enumerate() {
            out.text(if index > 0 { ", " } else { "" });
            let (Ok(operation), ..MAX_NESTING) = (operation, depth) else {
                out.text("<decoding error>");
                return;
            };
            constant(out, &OPERATIONS, "OP", operation.opcode.0);
            let mut after_register = false;
            for operand in operation.operands.into_iter().flatten() {
                after_register = self.operand(out, operand, after_register, depth);
            }
        }
    }

    /// Returns whether it wrote a register's name, which an offset follows with no space.
    fn operand(
        &self,
        out: &mut Text,
        operand: Operand<'a>,
        after_register: bool,
        depth: usize,
    ) -> bool {
        match operand {
            Operand::Register(number) | Operand::ImpliedRegister(number) => {
                match registers::name(self.subject, number) {
                    Some(name) => {
                        out.byte(b' ').text(&*name);
                        return true;
                    }
                    None if matches!(operand, Operand::Register(_)) => {
                        _ = out.text(" 0x").hex(number, 0)
                    }
                    None => {}
                }
            }
            Operand::Unsigned(value) => self.label_or_hex(out.byte(b' '), value, 0),
            Operand::Signed(value) => {
                out.text(if after_register { "" } else { " " })
                    .text(if value < 0 { "" } else { "+" })
                    .decimal(value);
            }
            Operand::BaseType(0) => _ = out.text(" 0x0"),
            Operand::BaseType(offset) => {
                write!(out, " ({:#010x})", (self.unit.offset() as u64).wrapping_add(offset));
                let entry = self.unit.entry(gimli::UnitOffset(offset as usize));
                if let Some(name) =
                    entry.and_then(|entry| self.units.string(&entry, gimli::DW_AT_name))
                {
                    out.text(" \"").text(name).byte(b'"');
                }
            }
            Operand::Bytes(bytes) => {
                out.text(" 0x").hex(bytes.len() as u64, 0);
                bytes.iter().for_each(|&byte| _ = out.text(" 0x").hex(byte, 2));
            }
            Operand::Expression(inner) => {
                self.nested(out.byte(b'('), inner, depth + 1);
                out.byte(b')');
            }
        }
        false
    }
}
