//! Connecting the stages of a pipeline.
//!
//! Tools in process run one after the other on the test's thread, through memory, for as long as
//! their output is small. Everything else runs side by side, through the system's pipes.

use std::collections::VecDeque;
use std::io::{self, Cursor, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::checks::CheckCall;
use super::stage::{Action, Ending, Stage};
use super::streams::{Sink, Source, Streams};
use super::{Fault, STACK_BYTES};
use crate::lock;
use crate::platform::{self, Process};
use crate::tool::{BROKEN_PIPE_STATUS, describe_io_error};

/// How much output may wait in memory for the next stage, or go unread before its pipe is closed.
const SLACK_BYTES: usize = 1 << 20;

/// How long a command may go on writing after its reader has left.
const SLACK_TIME: Duration = Duration::from_secs(2);

/// The result of one stage.
pub(super) struct Finished {
    pub status: i32,
    pub check: Option<CheckCall>,
}

type Results = Result<VecDeque<Finished>, Fault>;

/// The streams around a pipeline. Output without a sink goes to the log.
#[derive(Clone)]
pub(super) struct Ends {
    pub stdin: Source,
    pub stdout: Option<Sink>,
    pub stderr: Option<Sink>,
}

pub(super) fn run(mut stages: VecDeque<Stage>, ends: Ends) -> Results {
    let Some(stage) = stages.pop_front() else { return Ok(VecDeque::new()) };
    let Ends { stdin, stdout, stderr } = ends;
    let rest = Rest { stages, stdout: stdout.clone(), stderr: stderr.clone() };
    let stderr = stderr.unwrap_or_else(|| Sink::Log(stage.executed.stderr.clone()));
    let is_live = matches!(stdin, Source::Pipe(_));
    let streams =
        |stdout| Streams { stdin, stdout, stderr }.redirected(&stage.redirects, &stage.shell.cwd);

    let (ran, downstream) = if rest.stages.is_empty() {
        let stdout = stdout.unwrap_or_else(|| Sink::Log(stage.executed.stdout.clone()));
        (stage.run(streams(stdout)?), Downstream::NONE)
    } else if let Action::Program(path) = &stage.action {
        let (reader, writer) = io::pipe()?;
        let process = stage.spawn(path, streams(Sink::Pipe(Arc::new(writer)))?)?;
        let downstream = rest.read_from(reader);
        (wait(&process), downstream)
    } else if stage.is_tool() && !is_live && rest.stages.iter().all(Stage::is_tool) {
        let handover = Arc::new(Mutex::new(Handover::Waiting(rest, Vec::new())));
        let ran = stage.run(streams(Sink::Handover(handover.clone()))?);
        (ran, mem::take(&mut *lock(&handover)).finish())
    } else {
        let (writer, downstream) = rest.start()?;
        let ran = streams(Sink::Pipe(Arc::new(writer))).and_then(|streams| stage.run(streams));
        (ran, join(downstream))
    };

    let (ending, check) = ran?;
    let ending = match ending {
        // The reader had seen enough, as in `yes | head -1`.
        Ending::Status(status)
            if [BROKEN_PIPE_STATUS, platform::KILLED_BY_PIPE].contains(&status)
                && downstream.closed_early.is_some_and(|flag| flag.load(Ordering::SeqCst)) =>
        {
            Ending::Status(0)
        }
        ending => ending,
    };
    let status = stage.conclude(ending)?;
    let mut results = downstream.results?;
    results.push_front(Finished { status, check });
    Ok(results)
}

type Ran = Result<(Ending, Option<CheckCall>), Fault>;

fn wait(process: &Process) -> Ran {
    Ok((Ending::Status(process.wait()?), None))
}

impl Stage {
    fn run(&self, streams: Streams) -> Ran {
        match &self.action {
            Action::Tool(tool) => self.run_tool(&**tool, streams),
            Action::Program(path) => wait(&*self.spawn(path, streams)?),
            Action::Group(group) => {
                let own = |sink| Some(sink).filter(|sink| !matches!(sink, Sink::Log(_)));
                let Streams { stdin, stdout, stderr } = streams;
                let ends = Ends { stdin, stdout: own(stdout), stderr: own(stderr) };
                Ok((Ending::Status(self.shell.clone().run_sequence(group, &ends)?), None))
            }
            Action::Change(_) => Err(Fault::NotRun(format!(
                "'{}' cannot be part of a pipeline",
                self.name.display()
            ))),
        }
    }

    fn spawn(&self, path: &std::path::Path, streams: Streams) -> Result<Arc<Process>, Fault> {
        let shell = &self.shell;
        let mut command = Command::new(path);
        // This program is also each of its tools, under that tool's name.
        if !shell.limits.is_empty() && std::env::current_exe()? == path {
            platform::name_program(&mut command, &self.name);
        }
        command.args(&self.args).current_dir(&*shell.cwd).env_clear().envs(shell.env.iter());
        command.stdin(streams.stdin.for_process()?);
        command.stdout(streams.stdout.for_process()?).stderr(streams.stderr.for_process()?);
        shell.context.job.spawn(command, &shell.limits).map_err(|error| {
            Fault::NotRun(format!("cannot run '{}': {}", path.display(), describe_io_error(&error)))
        })
    }
}

/// The stages after some stage.
pub(super) struct Rest {
    stages: VecDeque<Stage>,
    stdout: Option<Sink>,
    stderr: Option<Sink>,
}

pub(super) struct Downstream {
    results: Results,
    /// Whether the pipe into these stages was closed before its end.
    closed_early: Option<Arc<AtomicBool>>,
}

impl Downstream {
    const NONE: Self = Self { results: Ok(VecDeque::new()), closed_early: None };
}

impl Rest {
    fn run(self, stdin: Source) -> Results {
        run(self.stages, Ends { stdin, stdout: self.stdout, stderr: self.stderr })
    }

    fn read_from(self, reader: PipeReader) -> Downstream {
        let reader = Arc::new(reader);
        let results = self.run(Source::Pipe(reader.clone()));
        Downstream {
            results,
            closed_early: (!platform::has_no_writer(&reader)).then(|| linger(reader)),
        }
    }

    fn start(self) -> io::Result<(PipeWriter, thread::JoinHandle<Downstream>)> {
        let (reader, writer) = io::pipe()?;
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        Ok((writer, thread.spawn(move || self.read_from(reader))?))
    }
}

/// Reads on for a while after a pipe's reader has left, so that a writer that is nearly done can
/// finish, and its status does not hang on a race. The flag is set if the pipe is closed on it.
///
/// Nothing waits for this thread, as the writer may be a process in the background.
fn linger(reader: Arc<PipeReader>) -> Arc<AtomicBool> {
    let closed_early = Arc::new(AtomicBool::new(false));
    let flag = closed_early.clone();
    let _ = thread::Builder::new().spawn(move || {
        let (start, mut unread, mut buffer) = (Instant::now(), 0, [0; 16 << 10]);
        while let Ok(count @ 1..) = (&*reader).read(&mut buffer) {
            unread += count;
            if unread > SLACK_BYTES || start.elapsed() > SLACK_TIME {
                return flag.store(true, Ordering::SeqCst);
            }
        }
    });
    closed_early
}

fn join(downstream: thread::JoinHandle<Downstream>) -> Downstream {
    downstream.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A tool's output on its way to the next tool, which starts early only if there is much of it.
#[derive(Default)]
pub(super) enum Handover {
    Waiting(Rest, Vec<u8>),
    Streaming(PipeWriter, thread::JoinHandle<Downstream>),
    #[default]
    Failed,
}

impl Handover {
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Waiting(_, waiting) if waiting.len() + bytes.len() <= SLACK_BYTES => {
                waiting.write(bytes)
            }
            Self::Streaming(writer, _) => writer.write(bytes),
            _ => {
                let Self::Waiting(rest, waiting) = mem::take(self) else {
                    return Err(io::ErrorKind::BrokenPipe.into());
                };
                let (mut writer, downstream) = rest.start()?;
                let written = writer.write_all(&waiting).and_then(|()| writer.write(bytes));
                *self = Self::Streaming(writer, downstream);
                written
            }
        }
    }

    fn finish(self) -> Downstream {
        let results = match self {
            Self::Waiting(rest, waiting) => rest.run(Source::Bytes(Cursor::new(waiting))),
            Self::Streaming(writer, downstream) => {
                drop(writer);
                return join(downstream);
            }
            Self::Failed => Err(Fault::NotRun("cannot start the rest of the pipeline".into())),
        };
        Downstream { results, closed_early: None }
    }
}
