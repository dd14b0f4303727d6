//! What a test's commands were and what they printed. It becomes text only if it is shown.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fmt::Write as _;
use std::io::{self, PipeWriter, Write};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::quote;
use crate::lock;

/// How much of the start of a stream is kept, and how much of its end.
const KEPT_BYTES: usize = 256 << 10;

/// How long to wait for the output of a process that left its group and lives on.
const STRAGGLER_WAIT: Duration = Duration::from_millis(500);

/// One stream of one command.
#[derive(Clone, Default)]
pub(super) struct Capture(Arc<Mutex<Captured>>);

#[derive(Default)]
struct Captured {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    omitted: usize,
    readers: Vec<JoinHandle<()>>,
}

impl Capture {
    /// A pipe into this capture. Nothing waits for it to close, as a background process may hold it.
    pub fn pipe(&self) -> io::Result<PipeWriter> {
        let (mut reader, writer) = io::pipe()?;
        let mut capture = self.clone();
        let copy = move || drop(io::copy(&mut reader, &mut capture));
        let reader = thread::Builder::new().stack_size(128 << 10).spawn(copy)?;
        lock(&self.0).readers.push(reader);
        Ok(writer)
    }

    fn text(&self, deadline: Instant) -> String {
        while !lock(&self.0).readers.iter().all(JoinHandle::is_finished)
            && Instant::now() < deadline
        {
            thread::sleep(Duration::from_micros(200));
        }
        let captured = lock(&self.0);
        let mut bytes = captured.head.clone();
        if captured.omitted > 0 {
            bytes.extend(format!("\n[{} bytes are left out]\n", captured.omitted).bytes());
        }
        bytes.extend(&captured.tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let captured = &mut *lock(&self.0);
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - captured.head.len()));
        let (skipped, tail) = rest.split_at(rest.len().saturating_sub(KEPT_BYTES));
        let displaced = (captured.tail.len() + tail.len()).saturating_sub(KEPT_BYTES);
        captured.head.extend(head);
        captured.tail.drain(..displaced);
        captured.tail.extend(tail);
        captured.omitted += skipped.len() + displaced;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One command that was started.
#[derive(Default)]
pub(super) struct Executed {
    pub words: Vec<OsString>,
    pub stdout: Capture,
    pub stderr: Capture,
    pub status: OnceLock<i32>,
}

enum Entry {
    Line { number: usize, text: String },
    Executed(Arc<Executed>),
}

/// The log of one attempt at a test.
#[derive(Default)]
pub(crate) struct Log(Mutex<Vec<Entry>>);

impl Log {
    pub fn start_line(&self, number: usize, text: String) {
        lock(&self.0).push(Entry::Line { number, text });
    }

    pub(super) fn start_command(&self, words: Vec<OsString>) -> Arc<Executed> {
        let executed = Arc::new(Executed { words, ..Executed::default() });
        lock(&self.0).push(Entry::Executed(executed.clone()));
        executed
    }

    /// The number of the last RUN line that was started.
    pub fn last_line(&self) -> Option<usize> {
        lock(&self.0).iter().rev().find_map(|entry| match entry {
            Entry::Line { number, .. } => Some(*number),
            Entry::Executed(_) => None,
        })
    }

    /// The log in lit's layout. Call it once the test's processes have been ended.
    pub fn render(&self) -> String {
        let deadline = Instant::now() + STRAGGLER_WAIT;
        let mut log = String::new();
        for entry in lock(&self.0).iter() {
            match entry {
                Entry::Line { number, text } => {
                    let _ = writeln!(log, "# RUN: at line {number}\n{text}");
                }
                Entry::Executed(executed) => executed.render(&mut log, deadline),
            }
        }
        log
    }
}

impl Executed {
    fn render(&self, log: &mut String, deadline: Instant) {
        log.push_str("# executed command:");
        for word in &self.words {
            log.extend([" ", &quote(&word.to_string_lossy())]);
        }
        log.push('\n');
        for (name, capture) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            let text = capture.text(deadline);
            if !text.is_empty() {
                let _ = writeln!(log, "# .---command {name}------------");
                log.extend(text.lines().flat_map(|line| ["# | ", line, "\n"]));
                log.push_str("# `-----------------------------\n");
            }
        }
        if let Some(status) = self.status.get().filter(|&&status| status != 0) {
            let _ = writeln!(log, "# error: command failed with exit status: {status}");
        }
    }
}
