//! `--extract-offloading`.

use std::path::Path;
use std::{fs, io};

use objlit_harness::tool::{Stop, describe_io_error, replace_file};

use crate::inspect::binary::{Format, Part};
use crate::inspect::offload;
use crate::views::objdump::NO_OFFLOADING;
use crate::views::output::Output;

/// Numbers the images of all inputs, so that no two get the same name.
pub struct Extractor<'a> {
    cwd: &'a Path,
    folder: &'a Path,
    count: usize,
}

impl<'a> Extractor<'a> {
    pub fn new(cwd: &'a Path, folder: &'a Path) -> Self {
        Self { cwd, folder, count: 0 }
    }

    /// Writes the images of one object, and prints their paths.
    pub fn extract(&mut self, out: &mut Output<'_>, part: &Part<'_>) -> Result<(), Stop> {
        if part.format == Some(Format::MachO) {
            out.warn(NO_OFFLOADING);
        }
        for image in offload::images(part.data).map_err(|error| out.error(error))? {
            let path = self.folder.join(offload::file_name(&image, self.count));
            self.write(&path, image.bytes).map_err(|error| {
                Stop::Error(format!("'{}': {}", path.display(), describe_io_error(&error)))
            })?;
            writeln!(out, "Extracted {}", path.display());
            self.count += 1;
        }
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.cwd.join(self.folder))?;
        let path = self.cwd.join(path);
        // Writing through a link could change a file outside the folder.
        if path.is_symlink() {
            return Err(io::Error::other("a symbolic link is in the way"));
        }
        replace_file(&path, bytes)
    }
}
