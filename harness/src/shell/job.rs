//! The processes of one test, so that exactly those can be ended.

use std::cell::RefCell;
use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, Weak};
use std::thread;
use std::time::Duration;

use crate::lock;
use crate::platform::{self, Limits, Process};

/// A run or a test. Cancelling it ends its processes, and the jobs inside it.
#[derive(Default)]
pub(crate) struct Job {
    cancelled: AtomicBool,
    processes: Mutex<Vec<Arc<Process>>>,
    inner: Mutex<Vec<Weak<Job>>>,
}

static WHOLE_PROCESS: LazyLock<Arc<Job>> = LazyLock::new(Arc::default);

thread_local! {
    /// The job of the tool that this thread runs, in case that tool is the runner itself.
    static ENCLOSING: RefCell<Option<Arc<Job>>> = const { RefCell::new(None) };
}

impl Job {
    /// The job for a run of tests. After Ctrl-C, the process lives on for `grace` to report.
    pub fn for_run(grace: Duration) -> Arc<Self> {
        static WATCH: Once = Once::new();
        if let Some(enclosing) = ENCLOSING.with_borrow(Clone::clone) {
            return enclosing.child();
        }
        WATCH.call_once(|| {
            // Without the handler, tests still run; Ctrl-C then ends only the runner.
            let _ = platform::on_interrupt(move || {
                WHOLE_PROCESS.cancel();
                thread::sleep(grace);
            });
        });
        WHOLE_PROCESS.child()
    }

    pub fn child(&self) -> Arc<Self> {
        let mut inner = lock(&self.inner);
        let child = Arc::new(Self { cancelled: self.is_cancelled().into(), ..Self::default() });
        inner.retain(|job| job.strong_count() > 0);
        inner.push(Arc::downgrade(&child));
        child
    }

    /// Runs `work` so that any run of tests that it starts is part of this job.
    pub(super) fn enclose<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> T {
        let outer = ENCLOSING.replace(Some(self.clone()));
        let result = work();
        ENCLOSING.set(outer);
        result
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::SeqCst)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::SeqCst);
        lock(&self.processes).iter().for_each(|process| process.kill());
        lock(&self.inner).iter().filter_map(Weak::upgrade).for_each(|job| job.cancel());
    }

    /// An error once the job is cancelled.
    pub(super) fn check(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::Error::other("the test was stopped")) } else { Ok(()) }
    }

    pub(super) fn spawn(&self, mut command: Command, limits: &Limits) -> io::Result<Arc<Process>> {
        // Under this lock, `cancel` cannot miss a process that is just starting.
        let mut processes = lock(&self.processes);
        self.check()?;
        let mut attempts = 0..100;
        let process = loop {
            match Process::spawn(&mut command, limits) {
                // Another test's child may hold a just-written program open until its own exec.
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && attempts.next().is_some() =>
                {
                    thread::sleep(Duration::from_millis(5));
                }
                result => break Arc::new(result?),
            }
        };
        processes.push(process.clone());
        Ok(process)
    }
}
