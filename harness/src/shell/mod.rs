//! lit's shell, in process.

mod builtins;
mod capture;
pub(crate) mod checks;
mod in_process;
mod job;
mod log;
mod pipeline;
mod quoting;
mod stage;
mod streams;
pub(crate) mod syntax;
mod toolbox;
mod words;

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub(crate) use in_process::panic_message;
pub(crate) use job::Job;
pub(crate) use log::Log;
pub(crate) use quoting::{Quoting, quote};
pub(crate) use toolbox::{Executable, Preference, Toolbox, find_program, put_first_on_path};

use crate::lock;
use crate::platform::Limits;
use crate::tool::{Environment, describe_io_error};
use checks::CheckCall;
use pipeline::{Ends, Finished};
use stage::{Action, Ending, Stage};
use streams::Source;
use syntax::{Command, Operator, Sequence};

/// The stack of a thread that runs tools: what a process's main thread has.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// A failure that ends the script at once, and that neither `not`, `||` nor `XFAIL` may expect.
#[derive(Debug)]
pub(crate) enum Fault {
    /// A command is missing, was misused, or refused its task.
    NotRun(String),
    /// A tool in process panicked.
    Crashed(String),
    /// The script is at fault, as with a redirection that cannot be opened.
    Malformed(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::NotRun(describe_io_error(&error))
    }
}

/// What all the commands of one attempt at a test share.
pub(crate) struct Context {
    pub tools: Arc<Toolbox>,
    pub pipefail: bool,
    /// Whether the log will be shown in colour.
    pub color: bool,
    pub job: Arc<Job>,
    pub log: Log,
    /// While blessing, FileCheck's calls are kept here, and its failures do not end the script.
    pub checks: Option<Mutex<Vec<CheckCall>>>,
    /// While blessing: whether any command other than FileCheck has failed so far.
    pub has_failed: AtomicBool,
}

/// The state that commands see and change. A clone is cheap, and is a subshell.
#[derive(Clone)]
pub(crate) struct Shell {
    context: Arc<Context>,
    cwd: Arc<Path>,
    env: Arc<Environment>,
    /// The stack of `pushd`.
    folders: Arc<Vec<Arc<Path>>>,
    limits: Limits,
}

impl Shell {
    pub fn new(context: Arc<Context>, cwd: PathBuf, env: Environment) -> Self {
        let (folders, limits) = Default::default();
        Self { context, cwd: cwd.into(), env: Arc::new(env), folders, limits }
    }

    /// Runs one RUN line, and returns its status.
    pub fn run(&mut self, sequence: &Sequence) -> Result<i32, Fault> {
        self.run_sequence(sequence, &Ends { stdin: Source::Empty, stdout: None, stderr: None })
    }

    fn env_mut(&mut self) -> &mut Environment {
        Arc::make_mut(&mut self.env)
    }

    fn run_sequence(&mut self, sequence: &Sequence, ends: &Ends) -> Result<i32, Fault> {
        let mut status = 0;
        for (operator, commands) in sequence {
            let runs = match operator {
                Operator::Then => true,
                Operator::And => status == 0,
                Operator::Or => status != 0,
            };
            if runs {
                self.context.job.check()?;
                status = self.run_pipeline(commands, ends)?;
            }
        }
        Ok(status)
    }

    fn run_pipeline(&mut self, commands: &[Command], ends: &Ends) -> Result<i32, Fault> {
        let stages =
            commands.iter().map(|command| Stage::prepare(self, command, commands.len() > 1));
        let stages = stages.collect::<Result<VecDeque<_>, _>>()?;
        if let (1, Some(stage)) = (stages.len(), stages.front())
            && let Action::Change(change) = stage.action
        {
            let misuse = |cause| Fault::NotRun(format!("'{}': {cause}", stage.name.display()));
            change(self, &stage.args).map_err(misuse)?;
            return stage.conclude(Ending::Status(0));
        }
        let mut results = pipeline::run(stages, ends.clone())?;
        self.record_checks(results.make_contiguous());
        let mut statuses = results.iter().rev().map(|finished| finished.status);
        Ok(statuses.find(|&status| status != 0 || !self.context.pipefail).unwrap_or(0))
    }

    fn record_checks(&self, results: &mut [Finished]) {
        let Some(checks) = &self.context.checks else { return };
        // An ignored failure counts too, as in `tool > %t; FileCheck %s < %t`.
        let is_other_failure = |it: &Finished| it.status != 0 && it.check.is_none();
        self.context.has_failed.fetch_or(results.iter().any(is_other_failure), Ordering::SeqCst);
        let failures = results.iter().filter(|finished| finished.status != 0).count();
        for finished in results {
            if let Some(mut check) = finished.check.take() {
                check.others_failed = self.context.has_failed.load(Ordering::SeqCst)
                    || failures > usize::from(finished.status != 0);
                if !check.negated {
                    finished.status = 0;
                }
                lock(checks).push(check);
            }
        }
    }
}
