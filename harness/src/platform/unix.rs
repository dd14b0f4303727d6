//! Processes, signals and permissions on Linux, macOS and the BSDs.

use std::fs;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::Limits;

pub(crate) use std::os::unix::fs::symlink as link_program;

/// The status of a process that wrote to a closed pipe.
pub(crate) const KILLED_BY_PIPE: i32 = -libc::SIGPIPE;

/// A process that leads a group of its own. Dropping it ends the group.
///
/// It is reaped only then, so until then its id cannot come to name another process.
pub(crate) struct Process(Child);

impl Process {
    pub fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Self> {
        if !limits.is_empty() {
            let limits = limits.clone();
            // SAFETY: `apply` makes only system calls, and does not allocate.
            unsafe { command.pre_exec(move || apply(&limits)) };
        }
        command.process_group(0).spawn().map(Self)
    }

    /// Waits for the exit status, or the negated number of the signal that ended the process.
    pub fn wait(&self) -> io::Result<i32> {
        loop {
            // SAFETY: zero is a valid `siginfo_t`, and `waitid` fills in the fields read here.
            unsafe {
                let mut info: libc::siginfo_t = std::mem::zeroed();
                let flags = libc::WEXITED | libc::WNOWAIT;
                if libc::waitid(libc::P_PID, self.0.id() as libc::id_t, &mut info, flags) == 0 {
                    let exited = info.si_code == libc::CLD_EXITED;
                    return Ok(if exited { info.si_status() } else { -info.si_status() });
                }
            }
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
    }

    pub fn kill(&self) {
        let id = self.0.id() as libc::pid_t;
        // SAFETY: the child is not reaped yet, so both ids are still its own.
        unsafe {
            libc::killpg(id, libc::SIGKILL);
            libc::kill(id, libc::SIGKILL);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.wait();
    }
}

fn apply(limits: &Limits) -> io::Result<()> {
    if let Some(mask) = limits.umask {
        // SAFETY: it only sets a number.
        unsafe { libc::umask(mask as libc::mode_t) };
    }
    for &(letter, limit) in &limits.resources {
        let resource = match letter {
            'c' => libc::RLIMIT_CORE,
            'f' => libc::RLIMIT_FSIZE,
            'n' => libc::RLIMIT_NOFILE,
            's' => libc::RLIMIT_STACK,
            't' => libc::RLIMIT_CPU,
            _ => libc::RLIMIT_AS,
        };
        let limit = limit.map_or(libc::RLIM_INFINITY, |limit| limit as libc::rlim_t);
        let limit = libc::rlimit { rlim_cur: limit, rlim_max: limit };
        // SAFETY: the pointer is to a live `rlimit`.
        if unsafe { libc::setrlimit(resource, &limit) } != 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

/// Calls `clean_up` on Ctrl-C or a request to terminate, and then lets the signal end the process.
pub(crate) fn on_interrupt(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // Under `nohup`, a hangup must stay without effect.
    let hangup = Some(SIGHUP).filter(|&signal| !is_ignored(signal));
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: zero is a valid `sigaction`, and a null action only asks for the current one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Whether every writer of a pipe has closed it.
pub(crate) fn has_no_writer(pipe: &io::PipeReader) -> bool {
    let mut request = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`.
    unsafe { libc::poll(&mut request, 1, 0) == 1 && request.revents & libc::POLLHUP != 0 }
}

/// `path`, if it is a program.
pub(crate) fn program_at(path: PathBuf) -> Option<PathBuf> {
    let metadata = fs::metadata(&path).ok()?;
    (metadata.is_file() && metadata.permissions().mode() & 0o111 != 0).then_some(path)
}

/// Gives a program the name that it sees as its own.
pub(crate) fn name_program(command: &mut Command, name: &std::ffi::OsStr) {
    command.arg0(name);
}

/// Lets the owner list and change the folder or file at `path`.
pub(crate) fn unlock(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}
