//! Reading a tool's inputs and writing its outputs.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Deref;
use std::path::Path;

use super::Call;

/// From this size on, mapping a file is cheaper than copying it.
const MAP_THRESHOLD: u64 = 256 << 10;

/// The bytes of an input. Of a large file, only the pages that are used get read.
pub struct Contents(Storage);

enum Storage {
    Read(Vec<u8>),
    Mapped(memmap2::Mmap),
}

impl Contents {
    /// Opens the file at `path`.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.len() >= MAP_THRESHOLD {
            // SAFETY: as for any tool that maps its input, the file must not shrink meanwhile.
            // `replace_file` renames over a file, so our own outputs never shrink one.
            return Ok(Self(Storage::Mapped(unsafe { memmap2::Mmap::map(&file)? })));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(MAP_THRESHOLD) as usize + 1);
        // `take` hides the size hint of `File`, which would cost two more system calls.
        Read::take(&mut file, u64::MAX).read_to_end(&mut bytes)?;
        Ok(Self(Storage::Read(bytes)))
    }
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0 {
            Storage::Read(bytes) => bytes,
            Storage::Mapped(map) => map,
        }
    }
}

impl Call<'_> {
    /// Reads a file, or standard input for `-`. The caller adds the file's name to an error.
    pub fn read_input(&mut self, path: impl AsRef<Path>) -> io::Result<Contents> {
        let path = path.as_ref();
        if path.as_os_str() != "-" && path.as_os_str() != "/dev/stdin" {
            return Contents::open(&self.cwd.join(path));
        }
        let mut bytes = Vec::with_capacity(64 << 10);
        self.stdin.read_to_end(&mut bytes)?;
        Ok(Contents(Storage::Read(bytes)))
    }

    /// Writes a file as [`replace_file`] does, or standard output for `-`.
    pub fn write_output(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        self.stream_output(path, |out| out.write_all(bytes))
    }

    /// Like [`Call::write_output`], for contents that `write` makes piece by piece.
    pub fn stream_output(
        &mut self,
        path: impl AsRef<Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match path.as_ref().to_str() {
            Some("-" | "/dev/stdout") => write(self.stdout),
            Some("/dev/stderr") => write(self.stderr),
            _ => replace_file_with(&self.cwd.join(path), write),
        }
    }
}

/// Gives the file at `path` these contents, or leaves it as it was.
///
/// An existing file keeps its permissions, and a symbolic link stays a link.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file_with(path, |out| out.write_all(bytes))
}

fn replace_file_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    match File::create_new(path) {
        Ok(mut file) => {
            return write(&mut file).inspect_err(|_| {
                let _ = fs::remove_file(path);
            });
        }
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
        Err(_) => {}
    }
    // Opening it first refuses a read-only file, which a rename would replace.
    let mut existing = (File::options().write(true).create(true).truncate(false)).open(path)?;
    let metadata = existing.metadata()?;
    if !metadata.is_file() {
        return write(&mut existing);
    }
    drop(existing);
    let target = fs::canonicalize(path)?;
    let mut replacement = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    write(replacement.as_file_mut())?;
    replacement.as_file().set_permissions(metadata.permissions())?;
    replacement.persist(&target)?;
    Ok(())
}

/// The system's own words for an error, such as `No such file or directory`, which tests match.
pub fn describe_io_error(error: &io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(" (os error ").unwrap_or(text.len()));
    text
}
