//! `objlit not`, for shells other than the runner's own, which has it built in.
//!
//! Its command is a process, so unlike other tools it hands on the process's own streams.

use std::ffi::OsString;
use std::process::{Command, ExitStatus};

use objlit_harness::tool::{Call, Stop, VERSION, describe_io_error};

const HELP: &str = "\
Run a command, and succeed if it fails

Usage: not [--crash] COMMAND [ARGUMENTS]

Options:
      --crash    Succeed only if a signal ends the command
  -h, --help     Print help
  -V, --version  Print version

Without --crash, a crash is not the failure that is wanted. Nor is a command that cannot be run.
";

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let wants_crash = call.args.first().is_some_and(|first| first == "--crash");
    let Some((program, args)) = call.args[usize::from(wants_crash)..].split_first() else {
        return Err(Stop::error("no command is given; see 'not --help'"));
    };
    match program.to_str() {
        Some("--help" | "-h") => return Ok(call.stdout.write_all(HELP.as_bytes())?),
        Some("--version" | "-V") => return Ok(writeln!(call.stdout, "not {VERSION}")?),
        _ => {}
    }
    // Only a tool that is the whole process has no folder of its own.
    if !call.cwd.as_os_str().is_empty() {
        return Err(Stop::Unsupported("in a RUN line, write 'not' instead of 'objlit not'".into()));
    }
    let status = spawn(call, program, args, wants_crash)?;
    match (status.code(), wants_crash) {
        // These are how a shell or a wrapper such as `env` says that it could not run a command.
        (Some(126 | 127), _) => Err(Stop::Error(format!(
            "'{}' could not run its command ({status})",
            program.display()
        ))),
        (None, false) => Err(Stop::Error(format!("'{}' crashed ({status})", program.display()))),
        (Some(0), false) | (Some(_), true) => Err(Stop::Status(1)),
        (Some(_), false) | (None, true) => Ok(()),
    }
}

fn spawn(
    call: &Call<'_>,
    program: &OsString,
    args: &[OsString],
    wants_crash: bool,
) -> Result<ExitStatus, Stop> {
    let mut command = Command::new(program);
    command.args(args).env_clear().envs(call.env);
    if wants_crash {
        // An LLVM tool would otherwise take seconds to describe the crash that is wanted.
        command.env("LLVM_DISABLE_CRASH_REPORT", "1").env("LLVM_DISABLE_SYMBOLIZATION", "1");
    }
    command.status().map_err(|error| {
        let (program, cause) = (program.display(), describe_io_error(&error));
        Stop::Unsupported(match error.kind() {
            std::io::ErrorKind::NotFound => format!("unable to find `{program}' in PATH: {cause}"),
            _ => format!("unable to run `{program}': {cause}"),
        })
    })
}
