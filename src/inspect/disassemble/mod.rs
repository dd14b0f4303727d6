//! Machine code as text. The only target is AMDGPU's GFX9 family.
//!
//! ```
//! use objlit::inspect::disassemble::{Disassembler, Gfx9};
//!
//! let gfx900 = Gfx9::new("gfx900")?;
//! let mut text = Vec::new();
//! let instruction = gfx900.instruction(&[0x02, 0x03, 0x02, 0x7e], 0, &mut |_| None, &mut text);
//! assert_eq!(instruction.map(|instruction| instruction.size), Some(4));
//! assert_eq!(text, b"v_mov_b32_e32 v1, v2");
//! # Ok::<(), objlit::inspect::Error>(())
//! ```

mod amdgpu;

pub use amdgpu::Gfx9;

use super::elf::Elf;
use super::elf::constants::EM_AMDGPU;
use super::{Error, Result};

/// Gives the name of the label at an address, for the operand of a branch.
pub type Labels<'f, 'a> = dyn FnMut(u64) -> Option<&'a [u8]> + 'f;

/// Turns one processor's code into text.
pub trait Disassembler {
    /// Appends the instruction at the start of `code` to `text`.
    ///
    /// If `code` does not start with a whole instruction, `text` is left as it was.
    fn instruction(
        &self,
        code: &[u8],
        address: u64,
        labels: &mut Labels<'_, '_>,
        text: &mut Vec<u8>,
    ) -> Option<Instruction>;

    /// Appends the start of `code` to `text` as a data directive, and returns how many bytes it took.
    fn data(&self, code: &[u8], text: &mut Vec<u8>) -> usize;

    /// Decodes what a symbol of this name and ELF type points to, if the target defines it.
    ///
    /// `bytes` run up to the next symbol.
    fn structure(&self, name: &[u8], kind: u8, bytes: &[u8], address: u64) -> Option<Structure>;
}

/// What is known of an instruction, apart from its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instruction {
    /// Its length in bytes.
    pub size: usize,
    /// Where it branches to, unless its text names a label there.
    pub target: Option<u64>,
    /// What is odd about it. Usually empty.
    pub comment: String,
}

/// Bytes that describe code, such as a kernel descriptor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Structure {
    /// How long it should be.
    pub size: usize,
    /// Its lines of directives, or why it has none.
    pub text: Result<Vec<u8>>,
}

/// The disassembler for an ELF file. `processor` overrides the one in its header.
///
/// The error names the machine or processor that is not implemented.
pub fn for_elf(elf: &Elf<'_>, processor: Option<&str>) -> Result<Box<dyn Disassembler>> {
    match elf.machine() {
        EM_AMDGPU => Ok(Box::new(Gfx9::for_header(elf.header(), processor)?)),
        _ => Err(not_implemented(elf.format_name())),
    }
}

/// The error for a target that has no disassembler.
pub fn not_implemented(target: &str) -> Error {
    Error::new(format_args!(
        "disassembly of {target} is not implemented: only AMDGPU gfx900 to gfx90c is"
    ))
}
