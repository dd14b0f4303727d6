//! Running a tool as the whole process.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::{Call, Stop, Tool};

/// Runs `tool` on the process's own folder, environment and streams, and returns its exit status.
pub fn run_as_process(tool: &dyn Tool, name: &str, args: &[OsString]) -> i32 {
    let (mut stdout, mut stderr) = (io::stdout(), io::stderr());
    let mut call = Call {
        name,
        args,
        cwd: Path::new(""),
        env: &std::env::vars_os().collect(),
        stdin: &mut io::stdin(),
        stdout_is_terminal: stdout.is_terminal(),
        stderr_is_terminal: stderr.is_terminal(),
        stdout: &mut stdout,
        stderr: &mut stderr,
    };
    let result = tool.run(&mut call);
    let flushed = Write::flush(&mut call.stdout).map_err(Stop::Stream);
    result.and(flushed).map_or_else(|stop| stop.report(&mut call), |()| 0)
}
