//! Everything that differs between operating systems.

#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub(crate) use portable::*;
#[cfg(unix)]
pub(crate) use unix::*;

/// What `umask` and `ulimit` have set for the programs that a shell starts.
#[derive(Clone, Default)]
pub(crate) struct Limits {
    pub umask: Option<u32>,
    /// The letter of a `ulimit` option, and the limit in the system's unit; `None` is unlimited.
    pub resources: Vec<(char, Option<u64>)>,
}

impl Limits {
    pub fn is_empty(&self) -> bool {
        self.umask.is_none() && self.resources.is_empty()
    }
}

/// The separator of the folders in `PATH`.
pub(crate) const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The features that name this machine, as lit spells them.
pub(crate) fn features() -> [String; 2] {
    let system = match std::env::consts::OS {
        "macos" => "darwin",
        other => other,
    };
    [format!("system-{system}"), format!("target-{}", std::env::consts::ARCH)]
}
