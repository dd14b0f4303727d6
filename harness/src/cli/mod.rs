//! The `lit` command: discover, select, run, report.

mod console;
mod flags;
mod history;
mod listing;
mod reports;
mod schedule;
mod select;

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::time::{Duration, Instant};

use console::Console;
use flags::{Flags, Level};
use history::History;

use crate::execute::{Code, Outcome, Runner, asks_to_bless};
use crate::shell::{Job, quote};
use crate::suite::{Builtins, Discovery, Options, Test, normalize};
use crate::tool::{Call, Environment, Stop, Tool};

/// lit's status for a fault of the run, rather than of a test.
const USAGE_STATUS: i32 = 2;
const INTERRUPTED_STATUS: i32 = 130;

/// How long the summary may take after Ctrl-C.
const INTERRUPT_GRACE: Duration = Duration::from_secs(1);

/// lit's command line, as a [`Tool`].
///
/// An external shell, `umask` and `ulimit` need a built-in tool as a process. For that the runner
/// starts the current program under the tool's name, and that program must then act as the tool.
pub struct Lit {
    /// The tools that every suite has.
    pub builtins: Builtins,
}

/// A test and how it went.
type Record = (Test, Outcome);

impl Tool for Lit {
    fn run(&self, call: &mut Call<'_>) -> Result<(), Stop> {
        match parse_flags(call).and_then(|flags| self.run_with(call, &flags)) {
            Err(error @ Stop::Error(_)) => {
                error.report(call);
                Err(Stop::Status(USAGE_STATUS))
            }
            result => result,
        }
    }
}

impl Lit {
    fn run_with(&self, call: &mut Call<'_>, flags: &Flags) -> Result<(), Stop> {
        let cwd = normalize(&path::absolute(call.cwd.join("."))?);
        let bless = flags.execution.bless || asks_to_bless(call.env);
        let mut discovery = Discovery::new(self.discovery_options(call.env, &cwd, flags, bless));
        let tests = discover(call, &mut discovery, flags);
        call.stderr.write_all(&discovery.take_messages())?;
        let tests = tests?;
        if let Some(listing) = listing::requested(&flags.suites, &tests) {
            return Ok(call.stdout.write_all(listing.as_bytes())?);
        }
        let mut history = History::read(&tests);
        let (selected, excluded) =
            select::select(tests, &flags.selection, &history).map_err(Stop::Error)?;

        let mut console = Console::new(call, flags, &cwd);
        let runner = runner(flags, bless, &console);
        let start = Instant::now();
        let mut records = schedule::run_all(selected, excluded.len(), &runner, flags, &mut console);
        let elapsed = start.elapsed();
        if !flags.execution.skip_test_time_recording && !flags.execution.no_execute {
            history.write(&records);
        }
        records.extend(
            excluded.into_iter().map(|test| (test, Outcome::new(Code::Excluded, String::new()))),
        );
        records.sort_by_cached_key(|(test, _)| test.name());
        let printed = console.summarize(&records, elapsed);
        reports::write(call, &flags.reports, &records, elapsed)?;
        printed?;

        let has_failed = records.iter().any(|(_, outcome)| outcome.code.is_failure());
        if runner.job.is_cancelled() {
            Err(Stop::Status(INTERRUPTED_STATUS))
        } else if has_failed && !flags.execution.ignore_fail {
            Err(Stop::Status(1))
        } else {
            Ok(())
        }
    }

    fn discovery_options(
        &self,
        env: &Environment,
        cwd: &Path,
        flags: &Flags,
        bless: bool,
    ) -> Options {
        let suites = &flags.suites;
        let split = |param: &String| {
            let (name, value) = param.split_once('=').unwrap_or((param, ""));
            (name.to_owned(), value.to_owned())
        };
        Options {
            cwd: cwd.to_owned(),
            env: env.clone(),
            builtins: self.builtins.clone(),
            prefer_builtins: suites.builtin_tools,
            bless,
            params: suites.param.iter().map(split).collect(),
            path: suites.path.iter().map(|folder| cwd.join(folder)).collect(),
            config_prefix: suites.config_prefix.clone(),
            diagnostic_level: flags.display.diagnostic_level.clone(),
            output: suites.work_dir.as_ref().map(|folder| cwd.join(folder)),
            built: None,
        }
    }
}

/// The variables such as `LIT_FILTER` yield to the command line, and that to `LIT_OPTS`.
fn parse_flags(call: &mut Call<'_>) -> Result<Flags, Stop> {
    let variable = |name: &str| call.env.get(OsStr::new(name)).map(|value| value.to_string_lossy());
    let mut args: Vec<OsString> = Vec::new();
    for option in ["filter", "filter-out", "xfail", "xfail-not", "num-shards", "run-shard"] {
        let value = variable(&format!("LIT_{}", option.to_uppercase().replace('-', "_")));
        args.extend(
            value
                .filter(|value| !value.is_empty())
                .map(|value| format!("--{option}={value}").into()),
        );
    }
    let extra = shlex::split(&variable("LIT_OPTS").unwrap_or_default());
    let extra = extra.ok_or_else(|| Stop::error("LIT_OPTS: a quote is not closed"))?;
    let (options, paths) =
        call.args.split_at(call.args.iter().take_while(|arg| *arg != "--").count());
    args.extend(options.iter().cloned().chain(extra.into_iter().map(OsString::from)));
    args.extend_from_slice(paths);
    call.parse_flags_from(args, flags::REFUSED)
}

fn discover(
    call: &mut Call<'_>,
    discovery: &mut Discovery,
    flags: &Flags,
) -> Result<Vec<Test>, Stop> {
    let mut tests = Vec::new();
    for input in &flags.inputs {
        let found = discovery.tests(input).map_err(Stop::Error)?;
        if found.is_empty() {
            writeln!(
                call.stderr,
                "{}: warning: input '{}' contained no tests",
                call.name,
                input.display()
            )?;
        }
        tests.extend(found);
    }
    if tests.is_empty() {
        return Err(Stop::error("did not discover any tests for provided path(s)"));
    }
    // A test that is named twice would run against itself, in one folder.
    tests.sort_by_cached_key(|test| (test.name(), test.address()));
    tests.dedup_by(|a, b| a.path == b.path && a.config.root.home == b.config.root.home);
    Ok(tests)
}

fn runner(flags: &Flags, bless: bool, console: &Console<'_>) -> Runner {
    let execution = &flags.execution;
    let names = |list: &Option<String>| {
        list.iter().flat_map(|list| list.split(';')).map(String::from).collect()
    };
    Runner {
        job: Job::for_run(INTERRUPT_GRACE),
        timeout: execution.timeout,
        retries: execution.max_retries_per_test,
        bless,
        // Logs also go into the reports, which are plain.
        color: console.color
            && flags.reports.output.is_none()
            && flags.reports.xunit_xml_output.is_none(),
        no_execute: execution.no_execute,
        exclude_xfail: execution.exclude_xfail,
        log_all: console.logs == Level::All,
        xfail: names(&execution.xfail),
        xfail_not: names(&execution.xfail_not),
        ..Runner::default()
    }
}

/// The start of a command that reruns a test: the options that shape its suite.
fn rerun_prefix(flags: &Flags) -> String {
    let suites = &flags.suites;
    let mut words = vec!["objlit".to_owned(), "lit".to_owned()];
    words.extend(suites.param.iter().map(|param| format!("-D{param}")));
    words.extend(suites.path.iter().map(|folder| format!("--path={}", folder.display())));
    words.extend(suites.config_prefix.iter().map(|prefix| format!("--config-prefix={prefix}")));
    words.extend(suites.work_dir.iter().map(|folder| format!("--work-dir={}", folder.display())));
    words.extend(suites.builtin_tools.then(|| "--builtin-tools".to_owned()));
    words.extend(flags.execution.timeout.map(|limit| format!("--timeout={}", limit.as_secs_f64())));
    words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
}
