//! The bytes of a file that its structure does not give.

use crate::output::Output;
use crate::yaml::{Binary, Hex, record};

/// Runs of bytes that are closer than this become one.
const LEAST_GAP: usize = 16;

record! {
    /// What is written last. LLVM lacks these keys.
    pub struct Remainder {
        /// Bytes to put over or after what has been written.
        optional "Patches" patches: Vec<Patch>,
        /// A shorter file is padded with zeros to this size.
        optional "FileSize" file_size: u64,
    }

    /// Bytes at an offset.
    pub struct Patch {
        /// Where they go in the file.
        required "Offset" offset: u64 => Hex,
        /// The bytes.
        required "Content" content: Vec<u8> => Binary,
    }
}

/// Puts `bytes` at `offset`, which may be before or past the end.
pub(super) fn overwrite(offset: u64, bytes: &[u8], out: &mut Output) {
    out.pad_to(offset.saturating_add(bytes.len() as u64));
    out.patch(offset, bytes);
}

impl Remainder {
    pub(super) fn emit(&self, out: &mut Output) {
        self.patches.iter().for_each(|patch| overwrite(patch.offset, &patch.content, out));
        out.pad_to(self.file_size);
    }

    /// What turns `built` into `original`, which is no shorter.
    pub(super) fn between(mut built: Vec<u8>, original: &[u8]) -> Self {
        let mut end = built.len();
        built.resize(original.len(), 0);
        let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
        if built != original {
            for at in (0..original.len()).filter(|&at| built[at] != original[at]) {
                match runs.last_mut() {
                    Some(run) if at - run.end < LEAST_GAP => run.end = at + 1,
                    _ => runs.push(at..at + 1),
                }
                end = end.max(at + 1);
            }
        }
        let patch = |run: std::ops::Range<usize>| Patch {
            offset: run.start as u64,
            content: original[run].to_vec(),
        };
        let file_size = if end < original.len() { original.len() as u64 } else { 0 };
        Self { patches: runs.into_iter().map(patch).collect(), file_size }
    }
}
