//! Running a tool on the shell's own thread.

use std::any::Any;
use std::io::{Cursor, Read};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use super::Fault;
use super::checks::{self, CheckCall};
use super::stage::{Ending, Stage};
use super::streams::{Guarded, Sink, Source, Streams};
use crate::tool::{Call, Stop, Tool};

impl Stage {
    pub fn run_tool(
        &self,
        tool: &dyn Tool,
        streams: Streams,
    ) -> Result<(Ending, Option<CheckCall>), Fault> {
        let mut shell = self.shell.clone();
        let context = &*self.shell.context;
        let name = Path::new(&self.name).file_name().unwrap_or(&self.name).to_string_lossy();
        let mut stdin = Guarded(&context.job, streams.stdin);
        let mut check = None;
        if let Some(args) = checks::filecheck_arguments(&name, &self.args) {
            if context.checks.is_some() {
                let mut piped = Vec::new();
                stdin.read_to_end(&mut piped)?;
                check = Some(CheckCall::new(self, args, &piped));
                stdin.1 = Source::Bytes(Cursor::new(piped));
            }
            // Tests match LLVM's messages, so only what a person will read changes.
            if matches!(streams.stderr, Sink::Log(_)) {
                let style = if context.color { "color" } else { "1" };
                shell.env_mut().entry(checks::DIFF_VARIABLE.into()).or_insert(style.into());
            }
        }
        let mut call = Call {
            name: &name,
            args: &self.args,
            cwd: &shell.cwd,
            env: &shell.env,
            stdin: &mut stdin,
            stdout: &mut Guarded(&context.job, streams.stdout),
            stderr: &mut Guarded(&context.job, streams.stderr),
            stdout_is_terminal: false,
            stderr_is_terminal: false,
        };
        let result =
            context.job.enclose(|| panic::catch_unwind(AssertUnwindSafe(|| tool.run(&mut call))));
        let result = result.map_err(|panic| {
            Fault::Crashed(format!("'{name}' crashed: it panicked: {}", panic_message(&*panic)))
        })?;
        let status = result.as_ref().map_or_else(|stop| stop.report(&mut call), |()| 0);
        if let Some(check) = &mut check {
            check.status = status;
        }
        match result {
            Err(Stop::Unsupported(message)) => Ok((Ending::Refused(message), check)),
            _ => Ok((Ending::Status(status), check)),
        }
    }
}

pub(crate) fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
