//! `debug_str_offsets`.

use super::Format;
use crate::Result;
use crate::output::Output;
use crate::yaml::{Flow, Hex, record};

record! {
    /// One table of `debug_str_offsets`.
    pub struct StringOffsets {
        /// The width of the length and offsets.
        optional "Format" format: Format,
        /// Replaces the true length.
        optional "Length" length: Option<u64> => Hex,
        /// The DWARF version.
        optional "Version" version: u16 = 5 => Hex,
        /// The reserved field after the version.
        optional "Padding" padding: u16 => Hex,
        /// Offsets into `debug_str`.
        optional "Offsets" offsets: Vec<u64> => Flow(Hex),
    }
}

impl StringOffsets {
    pub(super) fn emit(&self, out: &mut Output) -> Result<()> {
        self.format.emit_table(self.length, out, |out| {
            out.u16(self.version);
            out.u16(self.padding);
            self.offsets.iter().for_each(|&offset| self.format.emit_offset(offset, out));
            Ok(())
        })
    }
}
