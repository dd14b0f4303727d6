//! What a test's commands were and what they printed. It becomes text only if it is shown.

use std::ffi::OsString;
use std::fmt::Write as _;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::quote;
use crate::lock;

/// How long to wait for the output of a process that left its group and lives on.
const STRAGGLER_WAIT: Duration = Duration::from_millis(500);

/// One command that was started.
#[derive(Default)]
pub(super) struct Executed {
    pub words: Vec<OsString>,
    pub stdout: Capture,
    pub stderr: Capture,
    status: OnceLock<i32>,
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
    pub fn finish(&self, status: i32) {
        let _ = self.status.set(status);
        self.stdout.read_pipes();
        self.stderr.read_pipes();
    }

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
