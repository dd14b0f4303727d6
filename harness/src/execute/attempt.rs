//! One pass through a test's commands, within its time limit.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, thread};

use super::{Runner, external};
use crate::lock;
use crate::script::{Directive, Malformed, Script, TestPaths};
use crate::shell::checks::CheckCall;
use crate::shell::syntax::{self, Sequence};
use crate::shell::{Context, Fault, Log, STACK_BYTES, Shell};
use crate::suite::Test;

/// How long a stopped test has to wind up, before a tool that is stuck in process is left behind.
const WIND_UP: Duration = Duration::from_millis(200);

/// A test's commands, after substitution.
pub(super) struct Plan {
    pub test: Test,
    pub paths: TestPaths,
    pub commands: Vec<Directive>,
    /// Each command as our shell reads it; none if the suite has another shell.
    parsed: Vec<Sequence>,
}

impl Plan {
    /// Every line is parsed before any runs, so that a failure cannot hide a malformed line.
    pub fn new(test: &Test, script: &Script) -> Result<Self, Malformed> {
        let paths = test.paths();
        let commands = test.commands(script, &paths)?;
        let parse = |command: &Directive| {
            syntax::parse(&command.text).map_err(|cause| {
                Malformed::at(
                    command.line,
                    format!("shell parser error: {cause}\n{}", command.text),
                )
            })
        };
        let ours = commands.iter().filter(|_| test.config.shell.is_none());
        let parsed = ours.map(parse).collect::<Result<_, _>>()?;
        Ok(Self { test: test.clone(), paths, commands, parsed })
    }

    fn execute(&self, context: &Arc<Context>) -> Result<i32, Fault> {
        let config = &self.test.config;
        let mut env = config.environment.clone();
        env.insert("LIT_CURRENT_TESTCASE".into(), self.test.name().into());
        if let Some(program) = &config.shell {
            return external::execute(self, program, context, env);
        }
        let mut shell = Shell::new(context.clone(), self.paths.cwd.clone(), env);
        for (command, sequence) in self.commands.iter().zip(&self.parsed) {
            context.log.start_line(command.line, command.text.clone());
            match shell.run(sequence)? {
                0 => {}
                status => return Ok(status),
            }
        }
        Ok(0)
    }
}

pub(super) enum End {
    Status(i32),
    Fault(Fault),
    TimedOut(Duration),
    Interrupted,
}

pub(super) struct Attempt {
    pub end: End,
    /// The RUN line that it ended in.
    pub line: Option<usize>,
    context: Arc<Context>,
}

impl Attempt {
    pub fn run(runner: &Runner, plan: &Arc<Plan>, record_checks: bool) -> Self {
        let config = &plan.test.config;
        let context = Arc::new(Context {
            tools: config.tools.clone(),
            pipefail: config.pipefail,
            color: runner.color,
            job: runner.job.child(),
            log: Log::default(),
            checks: record_checks.then(Mutex::default),
            has_failed: false.into(),
        });
        let end = match runner.timeout.or(config.timeout).filter(|limit| !limit.is_zero()) {
            Some(limit) => execute_within(limit, plan, &context),
            None => plan.execute(&context).map_or_else(End::Fault, End::Status),
        };
        // This ends what the test left running in the background.
        context.job.cancel();
        let end = if runner.job.is_cancelled() { End::Interrupted } else { end };
        let line = match config.shell {
            Some(_) => external::last_line(&plan.paths),
            None => context.log.last_line(),
        };
        Self { end, line, context }
    }

    pub fn checks(&self) -> Vec<CheckCall> {
        self.context.checks.as_ref().map(|checks| mem::take(&mut *lock(checks))).unwrap_or_default()
    }

    pub fn log(&self) -> String {
        let status = match self.end {
            End::Status(status) => format!("Exit Code: {status}\n"),
            _ => String::new(),
        };
        format!("{status}\nCommand Output (stdout):\n--\n{}\n--\n", self.context.log.render())
    }
}

/// A thread cannot be killed, so the test gets one that the run can do without.
fn execute_within(limit: Duration, plan: &Arc<Plan>, context: &Arc<Context>) -> End {
    let (sender, receiver) = mpsc::channel();
    let (plan, shared) = (plan.clone(), context.clone());
    let work = move || drop(sender.send(plan.execute(&shared)));
    if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
        return End::Fault(error.into());
    }
    match receiver.recv_timeout(limit) {
        Ok(result) => result.map_or_else(End::Fault, End::Status),
        Err(RecvTimeoutError::Disconnected) => {
            End::Fault(Fault::Crashed("the shell crashed".into()))
        }
        Err(RecvTimeoutError::Timeout) => {
            context.job.cancel();
            let _ = receiver.recv_timeout(WIND_UP);
            End::TimedOut(limit)
        }
    }
}

impl End {
    pub fn describe(&self) -> String {
        match self {
            Self::Status(signal @ ..0) => format!("a command crashed, with status {signal}"),
            Self::Status(status) => format!("the RUN line failed, with status {status}"),
            Self::Fault(Fault::NotRun(cause) | Fault::Crashed(cause) | Fault::Malformed(cause)) => {
                cause.clone()
            }
            Self::TimedOut(limit) => format!("Reached timeout of {} seconds", limit.as_secs_f64()),
            Self::Interrupted => "the run was interrupted".into(),
        }
    }
}
