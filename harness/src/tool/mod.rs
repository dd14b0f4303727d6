//! A command line that runs the same in the binary and inside the runner's shell.
//!
//! ```
//! use objlit_harness::tool::{Call, Stop};
//!
//! fn shout(call: &mut Call<'_>) -> Result<(), Stop> {
//!     let text = call.read_input("-")?;
//!     call.stdout.write_all(&text.to_ascii_uppercase())?;
//!     Ok(())
//! }
//! # fn is_tool(_: impl objlit_harness::tool::Tool) {}
//! # is_tool(shout);
//! ```

mod arguments;
mod files;
mod process;
mod refused;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;

pub use arguments::VERSION;
pub use files::{Contents, describe_io_error, replace_file};
pub use process::run_as_process;
pub use refused::Refused;

/// The environment variables of a call.
pub type Environment = BTreeMap<OsString, OsString>;

/// A command that needs no process of its own. Any `fn(&mut Call) -> Result<(), Stop>` is one.
///
/// A tool takes its folder, environment and streams from the [`Call`], never from the process.
pub trait Tool: Send + Sync {
    /// Runs the command. `Ok` is exit status 0.
    fn run(&self, call: &mut Call<'_>) -> Result<(), Stop>;
}

impl<F: Fn(&mut Call<'_>) -> Result<(), Stop> + Send + Sync> Tool for F {
    fn run(&self, call: &mut Call<'_>) -> Result<(), Stop> {
        self(call)
    }
}

/// Everything that one run of a [`Tool`] may use.
pub struct Call<'a> {
    /// The name that the tool was called by, for its messages.
    pub name: &'a str,
    /// The arguments after the name.
    pub args: &'a [OsString],
    /// The folder that relative paths start from.
    pub cwd: &'a Path,
    /// The environment variables.
    pub env: &'a Environment,
    /// Standard input.
    pub stdin: &'a mut (dyn Read + Send),
    /// Standard output. It is not buffered, so write in large pieces.
    pub stdout: &'a mut (dyn Write + Send),
    /// Standard error. It is not buffered either.
    pub stderr: &'a mut (dyn Write + Send),
    /// Whether standard output is a terminal.
    pub stdout_is_terminal: bool,
    /// Whether standard error is a terminal.
    pub stderr_is_terminal: bool,
}

/// Why a tool ended early.
#[derive(Debug)]
pub enum Stop {
    /// The tool has said all it had to say, and exits with this status.
    Status(i32),
    /// Prints `NAME: error: MESSAGE`, and exits with status 1.
    Error(String),
    /// Like [`Stop::Error`], for an option or format that is not implemented.
    ///
    /// The runner does not let it satisfy `not` or `XFAIL`: the test was not really run.
    Unsupported(String),
    /// A standard stream failed. A closed pipe ends the tool quietly.
    Stream(io::Error),
}

/// The status that a shell gives a process which `SIGPIPE` ended.
pub const BROKEN_PIPE_STATUS: i32 = 141;

impl Stop {
    /// A [`Stop::Error`] with this message.
    pub fn error(message: impl Display) -> Self {
        Self::Error(message.to_string())
    }

    /// Prints what is left to print, and returns the exit status.
    pub fn report(&self, call: &mut Call<'_>) -> i32 {
        let message = match self {
            Self::Status(status) => return *status,
            Self::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return BROKEN_PIPE_STATUS;
            }
            Self::Stream(error) => &describe_io_error(error),
            Self::Error(message) | Self::Unsupported(message) => message,
        };
        let line = format!("{}: error: {message}\n", call.name);
        // If standard error is gone too, the status is all that can be reported.
        let _ = call.stderr.write_all(line.as_bytes());
        1
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Stream(error)
    }
}
