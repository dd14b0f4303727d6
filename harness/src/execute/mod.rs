//! Running one test, from its file to its verdict.

mod attempt;
mod external;

mod outcome;
mod scratch;

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

use attempt::{Attempt, End, Plan};

pub(crate) use outcome::{Code, Outcome};
pub(crate) use scratch::{Scratch, make_output_folder, remove_tree};

use crate::bless;
use crate::lock;
use crate::script::{Malformed, Script};
use crate::shell::{Fault, Job, panic_message};
use crate::suite::{Test, slashed};

/// How often blessing may rewrite a test, as one failing check can hide another.
const BLESS_ROUNDS: usize = 3;

/// What holds for all the tests of a run.
#[derive(Default)]
pub(crate) struct Runner {
    pub job: Arc<Job>,
    pub scratch: Scratch,
    /// In place of the suite's. Zero is no limit.
    pub timeout: Option<Duration>,
    /// For tests whose script and suite name no number.
    pub retries: u32,
    pub bless: bool,
    pub color: bool,
    pub no_execute: bool,
    pub exclude_xfail: bool,
    /// Runs tests whatever their `REQUIRES:` and `UNSUPPORTED:` say.
    pub run_unsupported: bool,
    /// Keeps the log of a test that passes too.
    pub log_all: bool,
    /// Names of tests that are expected to fail, and of tests that are not, whatever they say.
    pub xfail: HashSet<String>,
    pub xfail_not: HashSet<String>,
}

/// A test that is ready to run.
struct Loaded {
    text: String,
    plan: Plan,
    expects_failure: bool,
    attempts: u32,
}

/// The lint findings that fail `test`, as text.
pub(crate) fn lint_findings(test: &Test, text: &str) -> Option<String> {
    test.config.lint_allows.as_ref()?;
    crate::lint::report(test, text, &test.source())
}

/// Whether the environment asks for blessing.
pub(crate) fn asks_to_bless(env: &crate::tool::Environment) -> bool {
    let value = env.get(std::ffi::OsStr::new("OBJLIT_BLESS"));
    value.is_some_and(|value| ["1", "true", "yes"].iter().any(|yes| value == yes))
}

impl Runner {
    pub fn run(&self, test: &Test) -> Outcome {
        let slots = test.config.python.parallel_slots.as_ref();
        let _slot = slots.map(|slots| {
            slots.iter().find_map(|slot| slot.try_lock().ok()).unwrap_or_else(|| lock(&slots[0]))
        });
        let start = Instant::now();
        let mut outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let notes = if self.bless { self.bless(test) } else { String::new() };
            Outcome { notes, ..self.judge(test).unwrap_or_else(|early| early) }
        }))
        .unwrap_or_else(|panic| {
            Outcome::new(
                Code::Unresolved,
                format!("the runner crashed: {}\n", panic_message(&*panic)),
            )
        });
        outcome.elapsed = start.elapsed();
        outcome
    }

    /// The error is the outcome of a test that does not get to run.
    fn load(&self, test: &Test, lint: bool) -> Result<Loaded, Outcome> {
        let config = &*test.config;
        if config.unsupported && !self.run_unsupported {
            return Err(Outcome::new(Code::Unsupported, "Test is unsupported".into()));
        }
        let malformed =
            |error: Malformed| Outcome::at(Code::Unresolved, test, error.line, &error.message);
        let text = test.read().map_err(malformed)?;
        let findings = if lint { lint_findings(test, &text) } else { None };
        let script = test.script(&text).map_err(|error| {
            let mut outcome = malformed(error);
            outcome.output.extend(findings.as_deref());
            outcome
        })?;
        if let Some(findings) = findings {
            return Err(Outcome::new(Code::Fail, findings));
        }
        if let Some(reason) = test.unsupported_reason(&script).filter(|_| !self.run_unsupported) {
            return Err(Outcome::new(Code::Unsupported, reason));
        }
        let expects_failure = self.expects_failure(test, &script);
        if expects_failure && self.exclude_xfail {
            return Err(Outcome::new(Code::Excluded, "Test is expected to fail".into()));
        }
        let plan = Plan::new(test, &script).map_err(malformed)?;
        if self.no_execute {
            return Err(Outcome::new(Code::Pass, String::new()));
        }
        (self.scratch.prepare(test, &plan.paths))
            .map_err(|cause| Outcome::at(Code::Unresolved, test, None, &cause))?;
        let attempts = script.retries.or(config.retries).unwrap_or(self.retries).saturating_add(1);
        Ok(Loaded { text, plan, expects_failure, attempts })
    }

    fn expects_failure(&self, test: &Test, script: &Script) -> bool {
        let is_in = |names: &HashSet<String>| {
            !names.is_empty()
                && (names.contains(&test.name()) || names.contains(&slashed(&test.path)))
        };
        let says_so =
            || script.xfail.iter().any(|condition| condition.holds(&test.config.features));
        !is_in(&self.xfail_not) && (is_in(&self.xfail) || says_so())
    }

    fn judge(&self, test: &Test) -> Result<Outcome, Outcome> {
        let Loaded { plan, expects_failure, attempts, .. } = self.load(test, true)?;
        let plan = Arc::new(plan);
        let mut made = 1;
        let mut attempt = Attempt::run(self, &plan, false);
        while matches!(attempt.end, End::Status(status) if status != 0) && made < attempts {
            attempt = Attempt::run(self, &plan, false);
            made += 1;
        }
        let code = match attempt.end {
            End::Status(0) if expects_failure => Code::Xpass,
            End::Status(0) if made > 1 => Code::FlakyPass,
            End::Status(0) => Code::Pass,
            End::Status(_) if expects_failure => Code::Xfail,
            End::Status(_) | End::Fault(Fault::NotRun(_) | Fault::Crashed(_)) => Code::Fail,
            End::Fault(Fault::Malformed(_)) => Code::Unresolved,
            End::TimedOut(_) => Code::Timeout,
            End::Interrupted => Code::Skipped,
        };
        let mut outcome = match code {
            Code::Xpass => {
                Outcome::at(code, test, None, "the test passed, but is expected to fail")
            }
            _ if code.is_failure() => {
                Outcome::at(code, test, attempt.line, &attempt.end.describe())
            }
            _ => Outcome::new(code, String::new()),
        };
        if code.is_failure() || self.log_all {
            outcome.output += &attempt.log();
        }
        outcome.attempts = (made > 1).then_some((made, attempts));
        Ok(outcome)
    }

    /// Rewrites the failing checks of a test, and returns what is to be said about that.
    fn bless(&self, test: &Test) -> String {
        let mut notes = String::new();
        for _ in 0..BLESS_ROUNDS {
            let Ok(Loaded { text, plan, expects_failure: false, .. }) = self.load(test, false)
            else {
                break;
            };
            let plan = Arc::new(plan);
            let attempt = Attempt::run(self, &plan, true);
            let checks = attempt.checks();
            if test.config.shell.is_some() && matches!(attempt.end, End::Status(1..)) {
                let file = test.source();
                notes +=
                    &format!("{}: not blessed: it runs in an external shell\n", file.display());
            }
            if matches!(attempt.end, End::TimedOut(_) | End::Interrupted)
                || checks.iter().all(|check| check.status == 0 || check.negated)
            {
                break;
            }
            let finished = matches!(attempt.end, End::Status(0));
            let run = bless::Run { text: &text, paths: &plan.paths, calls: &checks, finished };
            if !bless::bless(&run, self.color, &mut notes) {
                break;
            }
        }
        notes
    }
}
