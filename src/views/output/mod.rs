//! Buffered text, warnings and the structured printer.

mod json;
mod numbers;
mod printer;
mod text;

use std::fmt::Display;
use std::io::{self, Write};

use objlit_harness::tool::{Call, Stop};
use rustc_hash::FxHashSet;

pub use printer::{Printer, Syntax};
pub use text::Text;

/// Large enough to make system calls rare, and small enough to stay in the cache.
const FLUSH_THRESHOLD: usize = 60 << 10;

/// For one file. Each costs memory and a system call, and nobody reads this many.
const MAX_WARNINGS: usize = 10_000;

/// Standard output and the warnings of one run. It is a [`Text`] that empties itself.
///
/// Writing never fails: the first failure of a stream is kept for [`Output::flush`].
pub struct Output<'a> {
    text: Text,
    stdout: &'a mut (dyn Write + Send),
    stderr: &'a mut (dyn Write + Send),
    tool: &'a str,
    file: String,
    warned: FxHashSet<String>,
    failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    /// Borrows the streams of a call. What is still buffered is written when this is dropped.
    pub fn new(call: &'a mut Call<'_>) -> Self {
        Self {
            text: Text::default(),
            stdout: &mut *call.stdout,
            stderr: &mut *call.stderr,
            tool: call.name,
            file: String::new(),
            warned: FxHashSet::default(),
            failure: None,
        }
    }

    /// Names the file that the next warnings are about, and forgets which ones were given.
    pub fn set_file(&mut self, name: impl Display) {
        self.file = name.to_string();
        self.warned.clear();
    }

    /// The name given to [`Output::set_file`].
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Prints `TOOL: warning: 'FILE': MESSAGE`, once for each file and message.
    #[cold]
    pub fn warn(&mut self, message: impl Display) {
        let message = match self.warned.len() {
            MAX_WARNINGS => format!("more than {MAX_WARNINGS} warnings; the rest are not shown"),
            ..MAX_WARNINGS => message.to_string(),
            _ => return,
        };
        if !self.warned.contains(&message) {
            self.warn_again(&message);
            self.warned.insert(message);
        }
    }

    /// Like [`Output::warn`], even if the same warning was given before.
    #[cold]
    pub fn warn_again(&mut self, message: impl Display) {
        let line = format!("{}: warning: '{}': {message}\n", self.tool, self.file);
        self.write_stderr(&line);
    }

    /// Prints `TOOL: warning: MESSAGE`.
    #[cold]
    pub fn warn_without_file(&mut self, message: impl Display) {
        let line = format!("{}: warning: {message}\n", self.tool);
        self.write_stderr(&line);
    }

    /// The value of `result`, or nothing and a warning.
    pub fn or_warn<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.warn(error)).ok()
    }

    /// The error `'FILE': MESSAGE`, which ends the tool.
    pub fn error(&self, message: impl Display) -> Stop {
        Stop::Error(format!("'{}': {message}", self.file))
    }

    /// Writes to standard error, after everything that standard output has been given.
    pub fn write_stderr(&mut self, text: &str) {
        self.drain();
        let result = self.stdout.flush().and_then(|()| self.stderr.write_all(text.as_bytes()));
        self.failure = self.failure.take().or(result.err());
    }

    /// Writes what is buffered, and reports a stream that has failed since the last call.
    pub fn flush(&mut self) -> Result<(), Stop> {
        self.drain();
        self.check()
    }

    /// Reports a stream that has failed since the last call.
    pub fn check(&mut self) -> Result<(), Stop> {
        self.failure.take().map_or(Ok(()), |error| Err(Stop::Stream(error)))
    }

    #[inline(never)]
    fn drain(&mut self) {
        if self.failure.is_none() && !self.text.as_bytes().is_empty() {
            self.failure = self.stdout.write_all(self.text.as_bytes()).err();
        }
        self.text.clear();
    }
}

impl std::ops::Deref for Output<'_> {
    type Target = Text;

    fn deref(&self) -> &Text {
        &self.text
    }
}

/// Each chain of writes starts here, so this is where a full buffer is emptied.
impl std::ops::DerefMut for Output<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Text {
        if self.text.as_bytes().len() >= FLUSH_THRESHOLD {
            self.drain();
        }
        &mut self.text
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.drain();
    }
}
