//! Running the selected tests on several threads.

use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use super::Record;
use super::console::Console;
use super::flags::Flags;
use crate::execute::{Code, Outcome, Runner};
use crate::lock;
use crate::shell::STACK_BYTES;
use crate::suite::Test;

struct Progress<'a, 'b> {
    waiting: std::vec::IntoIter<Test>,
    records: Vec<Record>,
    failures: usize,
    console: &'a mut Console<'b>,
}

/// Runs `tests` in order, until a limit is reached. Those that were not started are skipped.
pub(super) fn run_all(
    tests: Vec<Test>,
    excluded: usize,
    runner: &Runner,
    flags: &Flags,
    console: &mut Console<'_>,
) -> Vec<Record> {
    let wanted = flags.workers.or_else(|| thread::available_parallelism().ok());
    let workers = wanted.map_or(1, usize::from).min(tests.len());
    console.begin(tests.len(), excluded, workers);
    let records = Vec::with_capacity(tests.len());
    let progress =
        Mutex::new(Progress { waiting: tests.into_iter(), records, failures: 0, console });
    let start = Instant::now();
    let next = || {
        let mut progress = lock(&progress);
        let is_over = runner.job.is_cancelled()
            || progress.console.is_closed()
            || flags.execution.max_failures.is_some_and(|most| progress.failures >= most.get())
            || flags.execution.max_time.is_some_and(|most| start.elapsed() >= most);
        if is_over { None } else { progress.waiting.next() }
    };
    let work = || {
        while let Some(test) = next() {
            let outcome = runner.run(&test);
            let mut progress = lock(&progress);
            progress.console.report(&test, &outcome);
            progress.failures += usize::from(outcome.code.is_failure());
            progress.records.push((test, outcome));
        }
    };
    thread::scope(|scope| {
        // This thread works too, so the run goes on if the system has no more threads to give.
        for _ in 1..workers {
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
    let Progress { waiting, records, .. } = &mut *lock(&progress);
    records.extend(waiting.map(|test| (test, Outcome::new(Code::Skipped, String::new()))));
    std::mem::take(records)
}
