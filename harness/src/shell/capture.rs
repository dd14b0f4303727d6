//! Keeping a command's output for the log, in bounded memory.
//!
//! Nothing waits for a program's pipe to close, as a process in the background may hold it. Most
//! programs are done before their pipe is full, so only one that runs on gets a thread to read it.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::{lock, platform};

/// How much of the start of a stream is kept, and how much of its end.
const KEPT_BYTES: usize = 256 << 10;

/// How long a program runs before its pipes get a thread.
const QUICK_PROGRAM: Duration = Duration::from_millis(10);

/// One stream of one command.
#[derive(Clone, Default)]
pub(super) struct Capture(Arc<Mutex<Captured>>);

#[derive(Default)]
struct Captured {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    omitted: usize,
    unread: Vec<PipeReader>,
    readers: Vec<JoinHandle<()>>,
}

/// Has the pipes of each capture that it is sent read after [`QUICK_PROGRAM`].
static REMINDER: LazyLock<Sender<Weak<Mutex<Captured>>>> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        while let Ok(first) = receiver.recv() {
            let due: Vec<Weak<_>> = receiver.try_iter().chain([first]).collect();
            thread::sleep(QUICK_PROGRAM);
            due.iter()
                .filter_map(Weak::upgrade)
                .for_each(|captured| Capture(captured).read_pipes());
        }
    });
    sender
});

impl Capture {
    /// A pipe into this capture.
    pub fn pipe(&self) -> io::Result<PipeWriter> {
        let (reader, writer) = io::pipe()?;
        lock(&self.0).unread.push(reader);
        REMINDER
            .send(Arc::downgrade(&self.0))
            .map_err(|_| io::Error::other("cannot start a thread"))?;
        Ok(writer)
    }

    /// Reads the pipes whose writers are done, and starts a thread for each other one.
    pub fn read_pipes(&self) {
        let captured = &mut *lock(&self.0);
        while let Some(mut pipe) = captured.unread.pop() {
            if platform::has_no_writer(&pipe) {
                let _ = io::copy(&mut pipe, captured);
            } else {
                let mut capture = self.clone();
                let copy = move || drop(io::copy(&mut pipe, &mut capture));
                captured.readers.extend(thread::Builder::new().spawn(copy));
            }
        }
    }

    /// All that was written, if the writers are done by `deadline`.
    pub fn text(&self, deadline: Instant) -> String {
        self.read_pipes();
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
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.head.len()));
        let (skipped, tail) = rest.split_at(rest.len().saturating_sub(KEPT_BYTES));
        let displaced = (self.tail.len() + tail.len()).saturating_sub(KEPT_BYTES);
        self.head.extend(head);
        self.tail.drain(..displaced);
        self.tail.extend(tail);
        self.omitted += skipped.len() + displaced;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
