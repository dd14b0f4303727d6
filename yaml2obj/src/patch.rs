//! Bytes that overwrite a built file: the last resort of an exact description.

use std::ops::Range;

use crate::output::Output;
use crate::yaml::{Binary, Hex, record};
use crate::{Error, Result};

/// Two differences that are this close make one patch.
const REACH: usize = 16;

record! {
    /// Bytes that replace those at a place in the built file.
    pub struct Patch {
        /// Where they go.
        required "Offset" offset: u64 => Hex,
        /// The bytes.
        required "Content" content: Vec<u8> => Binary,
    }
}

impl Patch {
    /// The stretches of `original` that `built` has wrong.
    pub(crate) fn between(built: &[u8], original: &[u8]) -> Vec<Self> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for offset in (0..built.len().min(original.len())).filter(|&at| built[at] != original[at]) {
            match ranges.last_mut() {
                Some(last) if offset < last.end + REACH => last.end = offset + 1,
                _ => ranges.push(offset..offset + 1),
            }
        }
        let patch = |range: Range<usize>| Self {
            offset: range.start as u64,
            content: original[range].to_vec(),
        };
        ranges.into_iter().map(patch).collect()
    }

    /// Overwrites the file that starts at `start` of `out`.
    pub(crate) fn apply(&self, start: u64, out: &mut Output) -> Result<()> {
        let position = start.saturating_add(self.offset);
        if position.saturating_add(self.content.len() as u64) > out.position() {
            return Err(Error::invalid(format_args!(
                "the patch at {:#x} goes past the end of the file",
                self.offset
            )));
        }
        out.patch(position, &self.content);
        Ok(())
    }
}
