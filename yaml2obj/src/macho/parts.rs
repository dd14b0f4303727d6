//! Parts of a file that go at offsets of their own.

use crate::Result;
use crate::output::Output;

/// The parts share a buffer, so that together they keep to the size limit even if they overlap.
pub(super) struct Parts {
    bytes: Output,
    /// Each part's offset in the file, and its start in `bytes`.
    starts: Vec<(u64, usize)>,
}

impl Parts {
    /// No parts yet, with the limit and byte order of `file`.
    pub(super) fn new(file: &Output) -> Self {
        Self { bytes: file.scratch(), starts: Vec::new() }
    }

    /// Starts a part.
    pub(super) fn at(&mut self, offset: u64) -> Result<&mut Output> {
        self.bytes.check()?;
        self.starts.push((offset, self.bytes.position() as usize));
        Ok(&mut self.bytes)
    }

    /// Gives the offset and bytes of each part that has any to `visit`.
    pub(super) fn visit(self, mut visit: impl FnMut(u64, &[u8])) -> Result<()> {
        let bytes = self.bytes.finish()?;
        let ends = self.starts.iter().skip(1).map(|&(_, start)| start).chain([bytes.len()]);
        for (&(offset, start), end) in self.starts.iter().zip(ends) {
            if start < end {
                visit(offset, &bytes[start..end]);
            }
        }
        Ok(())
    }
}
