//! How the value of each form is stored.

// The patterns are gimli's constants, in DWARF's spelling.
#![allow(non_upper_case_globals)]

use gimli::Reader;
use gimli::constants::*;

use super::AttributeSpec;
use super::encoding::{Decoded, Format, Input, Unfit, emit_sized, read_sized, read_text};
use super::rare::Rare;
use crate::Result;
use crate::output::Output;
use crate::yaml::{Flow, Hex, record};

record! {
    /// The value of one attribute. Its form decides which of these is written.
    pub struct FormValue {
        /// A number, an address or an offset.
        shown "Value" value: u64 => Hex,
        /// A value that is not a number.
        flatten bytes: Option<Box<FormBytes>>,
    }

    /// A value that is not a number.
    pub struct FormBytes {
        /// The text of a `DW_FORM_string`.
        optional "CStr" text: String,
        /// The bytes of a block or an expression.
        optional "BlockData" block: Vec<u8> => Flow(Hex),
    }
}

impl Rare for FormBytes {
    fn is_empty(&self) -> bool {
        self.text.is_empty() && self.block.is_empty()
    }
}

/// What LLVM shows as the number of a value that has none.
const NO_NUMBER: u64 = 0xDEAD_BEEF_DEAD_BEEF;

/// What a unit's header says about the width of values.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub(super) format: Format,
    pub(super) version: u16,
    pub(super) address_size: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Number(Number),
    Signed,
    Text,
    /// Bytes after their length.
    Block(Number),
    /// The real form, and then its value.
    Indirect,
    /// Nothing: the abbreviation says it all.
    Implied,
    /// A form for which LLVM writes nothing, though it takes room.
    Unwritten,
}

#[derive(Clone, Copy)]
pub(super) enum Number {
    Fixed(u8),
    Leb128,
}

impl Encoding {
    pub(super) fn storage(self, form: u16) -> Storage {
        let fixed = |size| Storage::Number(Number::Fixed(size));
        match DwForm(form) {
            DW_FORM_addr => fixed(self.address_size),
            DW_FORM_ref_addr if self.version == 2 => fixed(self.address_size),
            DW_FORM_data1 | DW_FORM_ref1 | DW_FORM_flag | DW_FORM_strx1 | DW_FORM_addrx1 => {
                fixed(1)
            }
            DW_FORM_data2 | DW_FORM_ref2 | DW_FORM_strx2 | DW_FORM_addrx2 => fixed(2),
            DW_FORM_data4 | DW_FORM_ref4 | DW_FORM_ref_sup4 | DW_FORM_strx4 | DW_FORM_addrx4 => {
                fixed(4)
            }
            DW_FORM_data8 | DW_FORM_ref8 | DW_FORM_ref_sup8 | DW_FORM_ref_sig8 => fixed(8),
            DW_FORM_ref_addr | DW_FORM_strp | DW_FORM_sec_offset | DW_FORM_line_strp
            | DW_FORM_strp_sup | DW_FORM_GNU_ref_alt | DW_FORM_GNU_strp_alt => {
                fixed(self.format.offset_size())
            }
            DW_FORM_udata
            | DW_FORM_ref_udata
            | DW_FORM_strx
            | DW_FORM_addrx
            | DW_FORM_rnglistx
            | DW_FORM_loclistx
            | DW_FORM_GNU_addr_index
            | DW_FORM_GNU_str_index => Storage::Number(Number::Leb128),
            DW_FORM_sdata => Storage::Signed,
            DW_FORM_string => Storage::Text,
            DW_FORM_block | DW_FORM_exprloc => Storage::Block(Number::Leb128),
            DW_FORM_block1 => Storage::Block(Number::Fixed(1)),
            DW_FORM_block2 => Storage::Block(Number::Fixed(2)),
            DW_FORM_block4 => Storage::Block(Number::Fixed(4)),
            DW_FORM_indirect => Storage::Indirect,
            DW_FORM_flag_present | DW_FORM_implicit_const => Storage::Implied,
            _ => Storage::Unwritten,
        }
    }

    /// Writes one attribute. It takes one of `values`, and one more for each indirection.
    pub(super) fn emit_attribute<'a>(
        self,
        mut form: u16,
        values: &mut impl Iterator<Item = &'a FormValue>,
        out: &mut Output,
    ) -> Result<()> {
        for FormValue { value, bytes } in values {
            match self.storage(form) {
                Storage::Number(number) => number.emit(*value, out)?,
                Storage::Signed => out.sleb128(*value as i64),
                Storage::Text => out.c_string(bytes.as_ref().map_or("", |it| &it.text)),
                Storage::Block(length) => {
                    let block = bytes.as_ref().map_or(&[][..], |it| &it.block);
                    length.emit(block.len() as u64, out)?;
                    out.bytes(block);
                }
                Storage::Indirect => {
                    out.uleb128(*value);
                    form = *value as u16;
                    continue;
                }
                Storage::Implied | Storage::Unwritten => {}
            }
            break;
        }
        Ok(())
    }

    /// Reads one attribute, as the values that [`Encoding::emit_attribute`] takes.
    pub(super) fn read_attribute(
        self,
        spec: &AttributeSpec,
        input: &mut Input<'_>,
        values: &mut Vec<FormValue>,
    ) -> Decoded<()> {
        let number = |value| FormValue { value, bytes: None };
        let with =
            |value, text, block| FormValue { value, bytes: FormBytes { text, block }.boxed() };
        let mut form = spec.form;
        let value = loop {
            break match self.storage(form) {
                Storage::Number(kind) => number(kind.read(input)?),
                Storage::Signed => number(input.read_sleb128()? as u64),
                Storage::Text => with(NO_NUMBER, read_text(input)?, Vec::new()),
                Storage::Block(length) => {
                    let length = length.read(input)?;
                    with(length, String::new(), input.split(length as usize)?.to_vec())
                }
                Storage::Indirect => {
                    form = input.read_uleb128_u16()?;
                    values.push(number(form.into()));
                    continue;
                }
                Storage::Implied => number(spec.value.unwrap_or(1)),
                Storage::Unwritten => return Err(Unfit),
            };
        };
        values.push(value);
        Ok(())
    }
}

impl Number {
    fn emit(self, value: u64, out: &mut Output) -> Result<()> {
        match self {
            Self::Fixed(size) => emit_sized(value, size, out)?,
            Self::Leb128 => out.uleb128(value),
        }
        Ok(())
    }

    fn read(self, input: &mut Input<'_>) -> Decoded<u64> {
        match self {
            Self::Fixed(size) => read_sized(input, size),
            Self::Leb128 => Ok(input.read_uleb128()?),
        }
    }
}
