//! The tags of each vendor's attributes.

use std::borrow::Cow;

use super::arm;
use crate::inspect::elf::constants::*;

#[derive(Clone, Copy)]
pub(super) enum Vendor {
    Arm,
    RiscV,
    Msp430,
    Hexagon,
}

/// How a tag's value is encoded, and what it means.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Number,
    Text,
    /// The meanings of 0, 1 and so on, between bars. An empty one is valid and has no words.
    Choice(&'static str),
    Described(fn(u64) -> Cow<'static, str>),
    Compatibility,
    Nested,
}

/// The meaning of `value` in a [`Form::Choice`], if it is valid.
pub(super) fn choose(choices: &'static str, value: u64) -> Option<Option<&'static str>> {
    let text = choices.split('|').nth(usize::try_from(value).ok()?)?;
    Some((!text.is_empty()).then_some(text))
}

impl Vendor {
    pub fn of(machine: u16) -> Option<Self> {
        Some(match machine {
            EM_ARM => Self::Arm,
            EM_RISCV => Self::RiscV,
            EM_MSP430 => Self::Msp430,
            EM_HEXAGON => Self::Hexagon,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Arm => "aeabi",
            Self::RiscV => "riscv",
            Self::Msp430 => "mspabi",
            Self::Hexagon => "hexagon",
        }
    }

    pub fn tag(self, tag: u64) -> Option<(&'static str, Form)> {
        use Form::*;
        Some(match (self, tag) {
            (Self::Arm, _) => return arm::tag(tag),
            (Self::RiscV, 4) => {
                ("stack_align", Described(|n| format!("Stack alignment is {n}-bytes").into()))
            }
            (Self::RiscV, 5) => ("arch", Text),
            (Self::RiscV, 6) => {
                ("unaligned_access", Choice("No unaligned access|Unaligned access"))
            }
            (Self::RiscV, 8) => ("priv_spec", Number),
            (Self::RiscV, 10) => ("priv_spec_minor", Number),
            (Self::RiscV, 12) => ("priv_spec_revision", Number),
            (Self::RiscV, 14) => ("atomic_abi", Described(|n| format!("Atomic ABI is {n}").into())),
            (Self::Msp430, 4) => ("ISA", Choice("None|MSP430|MSP430X")),
            (Self::Msp430, 6) => ("Code_Model", Choice("None|Small|Large")),
            (Self::Msp430, 8) => ("Data_Model", Choice("None|Small|Large|Restricted")),
            (Self::Msp430, 10) => ("Enum_Size", Choice("None|Small|Integer|Don't Care")),
            (Self::Hexagon, 4) => ("arch", Number),
            (Self::Hexagon, 5) => ("hvx_arch", Number),
            (Self::Hexagon, 6) => ("hvx_ieeefp", Number),
            (Self::Hexagon, 7) => ("hvx_qfloat", Number),
            (Self::Hexagon, 8) => ("zreg", Number),
            (Self::Hexagon, 9) => ("audio", Number),
            (Self::Hexagon, 10) => ("cabac", Number),
            _ => return None,
        })
    }
}
