//! The opcodes of a line table's program.

// The patterns are gimli's constants, in DWARF's spelling.
#![allow(non_upper_case_globals)]

use gimli::Reader;
use gimli::constants::*;
use objlit_formats::dwarf::{EXTENDED_LINE_OPCODES, LINE_OPCODES};

use super::encoding::{Decoded, Input, built, emit_sized, key_applies, read_sized, read_text};
use super::rare::Rare;
use crate::Result;
use crate::output::Output;
use crate::yaml::{Context, Flow, Hex, Named, record};

/// The byte that opens an extended opcode.
const EXTENDED: u8 = 0;

record! {
    /// One instruction of a line table.
    pub struct LineOpcode, validate = check_opcode {
        /// `DW_LNS_*`, or a special opcode.
        required "Opcode" opcode: u8 => Named(&LINE_OPCODES),
        /// Replaces the true length of an extended opcode.
        optional "ExtLen" length: Option<u64>,
        /// The `DW_LNE_*` of an extended opcode.
        optional "SubOpcode" extended: Option<u8> => Named(&EXTENDED_LINE_OPCODES),
        /// Operands that are not one number.
        flatten data: Option<Box<OpcodeData>>,
        /// The operand of `DW_LNS_advance_line`.
        optional "SData" signed: Option<i64>,
        /// The operand of any other known opcode.
        shown "Data" unsigned: u64,
    }

    /// Operands that are not one number.
    pub struct OpcodeData {
        /// The bytes of an unknown extended opcode.
        optional "UnknownOpcodeData" bytes: Vec<u8> => Flow(Hex),
        /// The operands of an unknown standard opcode.
        optional "StandardOpcodeData" operands: Vec<u64> => Flow(Hex),
        /// The file of `DW_LNE_define_file`.
        optional "FileEntry" file: Option<File>,
    }

    /// A source file of a line table.
    pub struct File {
        /// Its name.
        required "Name" name: String,
        /// Its directory, from 1.
        required "DirIdx" directory: u64,
        /// When it was changed.
        required "ModTime" time: u64,
        /// Its size.
        required "Length" length: u64,
    }
}

impl Rare for OpcodeData {
    fn is_empty(&self) -> bool {
        self.bytes.is_empty() && self.operands.is_empty() && self.file.is_none()
    }
}

fn check_opcode(opcode: &LineOpcode, _: &Context) -> Result<(), String> {
    let (is_extended, when) = (opcode.opcode == EXTENDED, "to DW_LNS_extended_op");
    key_applies("SubOpcode", &opcode.extended, is_extended, when)?;
    key_applies("ExtLen", &opcode.length, is_extended && opcode.length.is_some(), when)
}

/// What follows a standard opcode.
enum Operand {
    None,
    Unsigned,
    Signed,
    Half,
    Unknown,
}

fn operand_of(opcode: u8) -> Operand {
    match DwLns(opcode) {
        DW_LNS_copy
        | DW_LNS_negate_stmt
        | DW_LNS_set_basic_block
        | DW_LNS_const_add_pc
        | DW_LNS_set_prologue_end
        | DW_LNS_set_epilogue_begin => Operand::None,
        DW_LNS_advance_pc | DW_LNS_set_file | DW_LNS_set_column | DW_LNS_set_isa => {
            Operand::Unsigned
        }
        DW_LNS_advance_line => Operand::Signed,
        DW_LNS_fixed_advance_pc => Operand::Half,
        _ => Operand::Unknown,
    }
}

impl LineOpcode {
    fn data(&self) -> &OpcodeData {
        static NONE: OpcodeData =
            OpcodeData { bytes: Vec::new(), operands: Vec::new(), file: None };
        self.data.as_deref().unwrap_or(&NONE)
    }

    pub(super) fn emit(&self, opcode_base: u8, address_size: u8, out: &mut Output) -> Result<()> {
        out.u8(self.opcode);
        if let Some(extended) = self.extended {
            let body = built(out, |out| self.emit_extended(extended, address_size, out))?;
            out.uleb128(self.length.unwrap_or(body.len() as u64));
            out.bytes(&body);
        } else if self.opcode < opcode_base {
            match operand_of(self.opcode) {
                Operand::None => {}
                Operand::Unsigned => out.uleb128(self.unsigned),
                Operand::Signed => out.sleb128(self.signed.unwrap_or(0)),
                Operand::Half => out.u16(self.unsigned as u16),
                Operand::Unknown => {
                    self.data().operands.iter().for_each(|&value| out.uleb128(value))
                }
            }
        }
        Ok(())
    }

    fn emit_extended(&self, extended: u8, address_size: u8, out: &mut Output) -> Result<()> {
        out.u8(extended);
        match DwLne(extended) {
            DW_LNE_end_sequence => {}
            DW_LNE_set_address => emit_sized(self.unsigned, address_size, out)?,
            DW_LNE_define_file => self.data().file.as_ref().unwrap_or(&File::default()).emit(out),
            DW_LNE_set_discriminator => out.uleb128(self.unsigned),
            _ => out.bytes(&self.data().bytes),
        }
        Ok(())
    }

    /// `counts` are the header's operand counts, one for each standard opcode.
    pub(super) fn read(input: &mut Input<'_>, counts: &[u8], address_size: u8) -> Decoded<Self> {
        let mut this = Self { opcode: input.read_u8()?, ..Self::default() };
        if this.opcode == EXTENDED {
            this.read_extended(input, address_size)?;
        } else if let Some(&count) = counts.get(usize::from(this.opcode) - 1) {
            match operand_of(this.opcode) {
                Operand::None => {}
                Operand::Unsigned => this.unsigned = input.read_uleb128()?,
                Operand::Signed => this.signed = Some(input.read_sleb128()?),
                Operand::Half => this.unsigned = input.read_u16()?.into(),
                Operand::Unknown => {
                    let operands =
                        (0..count).map(|_| input.read_uleb128()).collect::<Result<_, _>>()?;
                    this.data = OpcodeData { operands, ..OpcodeData::default() }.boxed();
                }
            }
        }
        Ok(this)
    }

    fn read_extended(&mut self, input: &mut Input<'_>, address_size: u8) -> Decoded<()> {
        let (length, extended) = (input.read_uleb128()?, input.read_u8()?);
        (self.length, self.extended) = (Some(length), Some(extended));
        match DwLne(extended) {
            DW_LNE_end_sequence => {}
            DW_LNE_set_address => self.unsigned = read_sized(input, address_size)?,
            DW_LNE_define_file => self.data.get_or_insert_default().file = Some(File::read(input)?),
            DW_LNE_set_discriminator => self.unsigned = input.read_uleb128()?,
            _ => {
                let bytes = input.split(length.saturating_sub(1) as usize)?.to_vec();
                self.data = OpcodeData { bytes, ..OpcodeData::default() }.boxed();
            }
        }
        Ok(())
    }
}

impl File {
    pub(super) fn emit(&self, out: &mut Output) {
        out.c_string(&self.name);
        [self.directory, self.time, self.length].into_iter().for_each(|value| out.uleb128(value));
    }

    pub(super) fn read(input: &mut Input<'_>) -> Decoded<Self> {
        Ok(Self {
            name: read_text(input)?,
            directory: input.read_uleb128()?,
            time: input.read_uleb128()?,
            length: input.read_uleb128()?,
        })
    }
}
