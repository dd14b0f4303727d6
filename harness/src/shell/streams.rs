//! The ends that a command reads and writes, for a tool in process or for a program.

use std::fs::File;
use std::io::{self, Cursor, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use super::capture::Capture;
use super::job::Job;
use super::pipeline::Handover;
use super::syntax::{Redirect, Word};
use super::{Fault, words};
use crate::lock;
use crate::tool::describe_io_error;

#[derive(Clone)]
pub(super) enum Source {
    Empty,
    /// All the output of the stage before, which has ended.
    Bytes(Cursor<Vec<u8>>),
    File(Arc<File>),
    Pipe(Arc<PipeReader>),
}

#[derive(Clone)]
pub(super) enum Sink {
    Discard,
    Log(Capture),
    File(Arc<File>),
    Pipe(Arc<PipeWriter>),
    Handover(Arc<Mutex<Handover>>),
}

#[derive(Clone)]
pub(super) struct Streams {
    pub stdin: Source,
    pub stdout: Sink,
    pub stderr: Sink,
}

impl Source {
    pub fn for_process(&self) -> io::Result<Stdio> {
        match self {
            Self::Empty => Ok(Stdio::null()),
            Self::File(file) => file.try_clone().map(Stdio::from),
            Self::Pipe(pipe) => pipe.try_clone().map(Stdio::from),
            Self::Bytes(_) => unreachable!("only tools in process get their input from memory"),
        }
    }
}

impl Sink {
    pub fn for_process(&self) -> io::Result<Stdio> {
        match self {
            Self::Discard => Ok(Stdio::null()),
            Self::Log(capture) => capture.pipe().map(Stdio::from),
            Self::File(file) => file.try_clone().map(Stdio::from),
            Self::Pipe(pipe) => pipe.try_clone().map(Stdio::from),
            Self::Handover(_) => unreachable!("only tools in process write to memory"),
        }
    }
}

impl Streams {
    /// Applies the redirections, from left to right.
    pub fn redirected(mut self, redirects: &[Redirect], cwd: &Path) -> Result<Self, Fault> {
        for redirect in redirects {
            let (stream, sink) = match redirect {
                Redirect::Read(file) => {
                    match file.text.as_str() {
                        "/dev/stdin" => {}
                        "/dev/null" => self.stdin = Source::Empty,
                        _ => {
                            self.stdin = Source::File(open(file, cwd, File::options().read(true))?)
                        }
                    }
                    continue;
                }
                Redirect::Unsupported(text) => {
                    return Err(Fault::NotRun(format!("unsupported redirect '{text}'")));
                }
                Redirect::Merge { stream: 1 } => (1, self.stderr.clone()),
                Redirect::Merge { stream } => (*stream, self.stdout.clone()),
                Redirect::Write { stream, file, append } => {
                    (*stream, self.sink(file, *append, cwd)?)
                }
            };
            *(if stream == 1 { &mut self.stdout } else { &mut self.stderr }) = sink;
        }
        Ok(self)
    }

    fn sink(&self, file: &Word, append: bool, cwd: &Path) -> Result<Sink, Fault> {
        let mut options = File::options();
        options.write(true).create(true).append(append).truncate(!append);
        Ok(match file.text.as_str() {
            "/dev/null" => Sink::Discard,
            "/dev/stdout" => self.stdout.clone(),
            "/dev/stderr" => self.stderr.clone(),
            _ => Sink::File(open(file, cwd, &options)?),
        })
    }
}

fn open(file: &Word, cwd: &Path, options: &std::fs::OpenOptions) -> Result<Arc<File>, Fault> {
    let failure = |cause: &str| Fault::Malformed(format!("cannot open '{}': {cause}", file.text));
    let [path] = &words::expand(std::slice::from_ref(file), cwd)?[..] else {
        return Err(failure("the pattern matches more than one file"));
    };
    options.open(cwd.join(path)).map(Arc::new).map_err(|error| failure(&describe_io_error(&error)))
}

/// A stream of a tool in process. It fails once the test is stopped, which ends the tool.
pub(super) struct Guarded<'a, T>(pub &'a Job, pub T);

impl Read for Guarded<'_, Source> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.check()?;
        match &mut self.1 {
            Source::Empty => Ok(0),
            Source::Bytes(bytes) => bytes.read(buffer),
            Source::File(file) => file.read(buffer),
            Source::Pipe(pipe) => (&**pipe).read(buffer),
        }
    }

    fn read_to_end(&mut self, buffer: &mut Vec<u8>) -> io::Result<usize> {
        match &mut self.1 {
            Source::Bytes(bytes) => bytes.read_to_end(buffer),
            _ => self.take(u64::MAX).read_to_end(buffer),
        }
    }
}

impl Write for Guarded<'_, Sink> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check()?;
        match &mut self.1 {
            Sink::Discard => Ok(bytes.len()),
            Sink::Log(capture) => capture.write(bytes),
            Sink::File(file) => file.write(bytes),
            Sink::Pipe(pipe) => (&**pipe).write(bytes),
            Sink::Handover(handover) => lock(handover).write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
