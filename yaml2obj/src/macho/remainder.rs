//! The bytes of a file that its structure does not give.

use crate::output::Output;
use crate::yaml::record;
use crate::{Patch, Result};

record! {
    /// What is written last. LLVM lacks these keys.
    pub struct Remainder {
        /// A shorter file is padded with zeros to this size.
        optional "FileSize" file_size: u64,
        /// Bytes to put over what has been written.
        optional "Patches" patches: Vec<Patch>,
    }
}

impl Remainder {
    pub(super) fn emit(&self, out: &mut Output) -> Result<()> {
        out.pad_to(self.file_size);
        self.patches.iter().try_for_each(|patch| patch.apply(0, out))
    }

    /// What turns `built` into `original`, which is no shorter.
    pub(super) fn between(mut built: Vec<u8>, original: &[u8]) -> Self {
        let file_size = if built.len() < original.len() { original.len() as u64 } else { 0 };
        built.resize(original.len(), 0);
        let patches = if built == original { Vec::new() } else { Patch::between(&built, original) };
        Self { file_size, patches }
    }
}
