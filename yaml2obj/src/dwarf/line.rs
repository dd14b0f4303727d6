//! The tables of `debug_line`, with the header of DWARF 2 to 4.

use gimli::Reader;

use super::encoding::{
    Decoded, Format, Input, built, key_applies, read_all, read_terminated, read_text, require,
};
use super::{File, LineOpcode};
use crate::Result;
use crate::output::Output;
use crate::yaml::{Context, Flow, Plain, record};

/// How many operands each standard opcode has. Version 2 knows the first nine.
const STANDARD_OPERAND_COUNTS: [u8; 12] = [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];

record! {
    /// One table of `debug_line`.
    pub struct LineTable, validate = check_table {
        /// The width of the lengths.
        optional "Format" format: Format,
        /// Replaces the true length.
        optional "Length" length: Option<u64>,
        /// The DWARF version.
        required "Version" version: u16,
        /// Replaces the true length of the header.
        optional "PrologueLength" header_length: Option<u64>,
        /// The size of the smallest instruction.
        required "MinInstLength" minimum_instruction_length: u8,
        /// The most operations in an instruction, from version 4.
        optional "MaxOpsPerInst" maximum_operations: Option<u8>,
        /// Whether rows start as statements.
        required "DefaultIsStmt" default_is_statement: u8,
        /// The least step of a special opcode, in two's complement.
        required "LineBase" line_base: u8,
        /// How many steps the special opcodes cover.
        required "LineRange" line_range: u8,
        /// The first special opcode. The default is one more than the number of standard ones.
        optional "OpcodeBase" opcode_base: Option<u8>,
        /// The operand count of each standard opcode. The default is the version's.
        optional "StandardOpcodeLengths" operand_counts: Option<Vec<u8>> => Flow(Plain),
        /// The directories.
        optional "IncludeDirs" directories: Vec<String>,
        /// The files.
        optional "Files" files: Vec<File>,
        /// The program.
        optional "Opcodes" opcodes: Vec<LineOpcode>,
    }
}

fn check_table(table: &LineTable, _: &Context) -> Result<(), String> {
    key_applies("MaxOpsPerInst", &table.maximum_operations, table.version >= 4, "from version 4")
}

impl LineTable {
    pub(super) fn emit(&self, address_size: u8, out: &mut Output) -> Result<()> {
        let counts = self.operand_counts.clone().unwrap_or_else(|| self.default_operand_counts());
        let opcode_base = self.opcode_base.unwrap_or((counts.len() + 1) as u8);
        let header = built(out, |out| {
            out.u8(self.minimum_instruction_length);
            out.bytes(self.maximum_operations.as_slice());
            out.bytes(&[self.default_is_statement, self.line_base, self.line_range, opcode_base]);
            out.bytes(&counts);
            self.directories.iter().for_each(|directory| out.c_string(directory));
            out.u8(0);
            self.files.iter().for_each(|file| file.emit(out));
            out.u8(0);
            Ok(())
        })?;
        self.format.emit_table(self.length, out, |out| {
            out.u16(self.version);
            self.format.emit_offset(self.header_length.unwrap_or(header.len() as u64), out);
            out.bytes(&header);
            self.opcodes.iter().try_for_each(|opcode| opcode.emit(opcode_base, address_size, out))
        })
    }

    fn default_operand_counts(&self) -> Vec<u8> {
        let mut counts = STANDARD_OPERAND_COUNTS.to_vec();
        match self.opcode_base {
            _ if self.version == 2 => counts.truncate(9),
            Some(base) => counts.resize(base.saturating_sub(1).into(), 0),
            None => {}
        }
        counts
    }

    pub(super) fn read(input: &mut Input<'_>, address_size: u8) -> Decoded<Self> {
        let (format, length, mut body) = Format::read_table(input)?;
        let version = body.read_u16()?;
        require(version < 5)?;
        let mut table = Self {
            format,
            length,
            version,
            header_length: Some(format.read_offset(&mut body)?),
            minimum_instruction_length: body.read_u8()?,
            maximum_operations: (version >= 4).then(|| body.read_u8()).transpose()?,
            default_is_statement: body.read_u8()?,
            line_base: body.read_u8()?,
            line_range: body.read_u8()?,
            ..Self::default()
        };
        let opcode_base = body.read_u8()?;
        let counts = body.split(opcode_base.saturating_sub(1).into())?.slice();
        (table.opcode_base, table.operand_counts) = (Some(opcode_base), Some(counts.to_vec()));
        table.directories = read_terminated(&mut body, 1, read_text)?;
        table.files = read_terminated(&mut body, 1, File::read)?;
        table.opcodes = read_all(body, |input| LineOpcode::read(input, counts, address_size))?;
        Ok(table)
    }
}
