//! The same services from the standard library alone, for Windows.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io, thread};

use super::Limits;
use crate::lock;

/// No signal tells of a closed pipe here; this is the status that ports of POSIX tools use.
pub(crate) const KILLED_BY_PIPE: i32 = crate::tool::BROKEN_PIPE_STATUS;

/// A process. Dropping it ends it and its descendants.
pub(crate) struct Process(Mutex<Child>);

impl Process {
    pub fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Self> {
        if !limits.is_empty() {
            return Err(io::Error::other("'umask' and 'ulimit' are not supported on this system"));
        }
        command.spawn().map(|child| Self(Mutex::new(child)))
    }

    /// Waits for the exit status, which is negative after an exception.
    pub fn wait(&self) -> io::Result<i32> {
        loop {
            if let Some(status) = lock(&self.0).try_wait()? {
                return Ok(status.code().unwrap_or(-1));
            }
            // A blocking wait would hold the lock that `kill` needs.
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn kill(&self) {
        let mut child = lock(&self.0);
        if let Ok(None) = child.try_wait() {
            let mut tree = Command::new("taskkill");
            tree.args(["/T", "/F", "/PID", &child.id().to_string()]);
            let _ = tree.stdout(Stdio::null()).stderr(Stdio::null()).status();
            let _ = child.kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The console itself sends Ctrl-C to every process that is attached to it.
pub(crate) fn on_interrupt(_clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// There is no telling here, so a pipe is taken to be in use.
pub(crate) fn has_no_writer(_pipe: &io::PipeReader) -> bool {
    false
}

/// `path`, with the system's extension if it lacks it, if that is a program.
pub(crate) fn program_at(path: PathBuf) -> Option<PathBuf> {
    let extended = path.with_added_extension(std::env::consts::EXE_EXTENSION);
    [extended, path].into_iter().find(|path| path.is_file())
}

/// A program always sees its own path here.
pub(crate) fn name_program(_command: &mut Command, _name: &std::ffi::OsStr) {}

/// Symbolic links need a privilege, and hard links one volume.
pub(crate) fn link_program(program: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    let link = link.as_ref().with_added_extension(std::env::consts::EXE_EXTENSION);
    fs::hard_link(&program, &link).or_else(|_| fs::copy(&program, &link).map(drop))
}

/// Lets the owner change the folder or file at `path`.
#[allow(clippy::permissions_set_readonly_false)]
pub(crate) fn unlock(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}
