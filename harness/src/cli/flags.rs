//! lit's command line.

use std::path::PathBuf;

use clap::{ArgAction, ValueEnum};

use crate::tool::Refused;

/// Run the tests in the given files and folders
#[derive(clap::Parser)]
#[command(infer_long_args = true)]
#[command(
    after_help = "Options are also read from LIT_OPTS. LIT_FILTER, LIT_FILTER_OUT, LIT_XFAIL, \
LIT_XFAIL_NOT, LIT_NUM_SHARDS, LIT_RUN_SHARD and OBJLIT_BLESS stand for the options of those names."
)]
pub(super) struct Flags {
    /// Test files, and folders to search
    #[arg(required = true, value_name = "PATH")]
    pub inputs: Vec<PathBuf>,
    /// How many tests run at once [default: the number of processors]
    #[arg(short = 'j', long, alias = "threads", value_name = "N")]
    pub workers: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    pub suites: SuiteFlags,
    #[command(flatten)]
    pub selection: SelectionFlags,
    #[command(flatten)]
    pub execution: ExecutionFlags,
    #[command(flatten)]
    pub display: DisplayFlags,
    #[command(flatten)]
    pub reports: ReportFlags,
}

/// lit's options that objlit lacks.
pub(super) const REFUSED: Refused =
    Refused("vg vg-leak vg-arg resultdb-output time-trace-output per-test-coverage update-tests");

#[derive(clap::Args)]
#[command(next_help_heading = "Suites")]
pub(super) struct SuiteFlags {
    /// Give lit.cfg.py a parameter
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    pub param: Vec<String>,
    /// Put a folder first on the tests' PATH
    #[arg(long, value_name = "FOLDER")]
    pub path: Vec<PathBuf>,
    /// Look for NAME.cfg.py in place of lit.cfg.py
    #[arg(long, value_name = "NAME")]
    pub config_prefix: Option<String>,
    /// In lit.cfg.py suites, use objlit's tools even where the suite has its own
    #[arg(long)]
    pub builtin_tools: bool,
    /// Keep the tests' files below this folder, except in lit.cfg.py suites
    #[arg(long, value_name = "FOLDER")]
    pub work_dir: Option<PathBuf>,
    /// List the suites, and run nothing
    #[arg(long)]
    pub show_suites: bool,
    /// List the tests, and run nothing
    #[arg(long)]
    pub show_tests: bool,
    /// List the features that the tests name, and run nothing
    #[arg(long)]
    pub show_used_features: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Order {
    /// By name
    Lexical,
    /// Shuffled
    Random,
    /// Those that failed last time, then the slowest
    Smart,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Selection")]
pub(super) struct SelectionFlags {
    /// Run only the tests whose name matches, in any case
    #[arg(long, value_name = "REGEX")]
    pub filter: Option<String>,
    /// Leave out the tests whose name matches
    #[arg(long, value_name = "REGEX")]
    pub filter_out: Option<String>,
    /// Run only the tests that failed last time
    #[arg(long)]
    pub filter_failed: bool,
    /// The order in which tests start
    #[arg(long, default_value = "smart", default_value_if("shuffle", "true", "random"))]
    pub order: Order,
    #[arg(long, hide = true)]
    shuffle: bool,
    /// The old name of the default order.
    #[arg(short, long, hide = true)]
    incremental: bool,
    /// Run at most N tests
    #[arg(long, value_name = "N")]
    pub max_tests: Option<std::num::NonZeroUsize>,
    /// Divide the tests into M parts
    #[arg(long, value_name = "M")]
    pub num_shards: Option<usize>,
    /// Run part N, from 1 to M
    #[arg(long, value_name = "N")]
    pub run_shard: Option<usize>,
    /// Succeed even if the filters leave no test
    #[arg(long)]
    pub allow_empty_runs: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Execution")]
pub(super) struct ExecutionFlags {
    /// Rewrite failing CHECK lines from the actual output
    #[arg(long)]
    pub bless: bool,
    /// End a test after this time; 0 is no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<std::time::Duration>,
    /// Start no more tests after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub max_time: Option<std::time::Duration>,
    /// Start no more tests after N have failed
    #[arg(long, value_name = "N")]
    pub max_failures: Option<std::num::NonZeroUsize>,
    /// Retry a failing test, unless it or its suite names a number
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub max_retries_per_test: u32,
    /// Expect these tests to fail
    #[arg(long, value_name = "NAME;...")]
    pub xfail: Option<String>,
    /// Expect these tests to pass, whatever else says
    #[arg(long, value_name = "NAME;...")]
    pub xfail_not: Option<String>,
    /// Leave out the tests that are expected to fail
    #[arg(long)]
    pub exclude_xfail: bool,
    /// Read the tests, but run no command
    #[arg(long)]
    pub no_execute: bool,
    /// Exit with status 0 even if tests fail
    #[arg(long)]
    pub ignore_fail: bool,
    /// Do not record times and failures for the next run
    #[arg(long)]
    pub skip_test_time_recording: bool,
    /// It concerns only GoogleTest suites, which are refused.
    #[arg(long, alias = "no-gtest-sharding", hide = true)]
    gtest_sharding: bool,
}

fn seconds(text: &str) -> Result<std::time::Duration, String> {
    let duration = text.parse().ok().and_then(|n| std::time::Duration::try_from_secs_f64(n).ok());
    duration.ok_or_else(|| "not a number of seconds".into())
}

/// For which tests something is printed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(super) enum Level {
    Off,
    Failed,
    All,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Display")]
pub(super) struct DisplayFlags {
    /// Print only the names of failing tests
    #[arg(short, long)]
    pub quiet: bool,
    /// Print no line for a test that passes
    #[arg(short, long)]
    pub succinct: bool,
    /// Print the log of each failing test, even with -q
    #[arg(short, long, alias = "echo-all-commands", action = ArgAction::Count)]
    pub verbose: u8,
    /// Print the log of every test
    #[arg(short = 'a', long)]
    pub show_all: bool,
    /// The tests whose log is printed [default: failed]
    #[arg(long, value_name = "WHICH")]
    pub test_output: Option<Level>,
    /// The tests that get a result line [default: all]
    #[arg(long, value_name = "WHICH")]
    pub print_result_after: Option<Level>,
    /// The notes of lit.cfg.py that are printed
    #[arg(long, value_name = "LEVEL", value_parser = ["error", "warning", "note", "debug"])]
    #[arg(default_value_if("debug", "true", "debug"), default_value_if("quiet", "true", "error"))]
    pub diagnostic_level: Option<String>,
    #[arg(long, hide = true)]
    debug: bool,
    /// Count only the failures in the summary
    #[arg(long, overrides_with = "no_terse_summary")]
    pub terse_summary: bool,
    #[arg(long, hide = true)]
    pub no_terse_summary: bool,
    /// Show no progress bar on a terminal
    #[arg(long, overrides_with = "progress_bar")]
    pub no_progress_bar: bool,
    #[arg(long, hide = true)]
    progress_bar: bool,
    /// Name tests by their path from the current folder
    #[arg(short, long)]
    pub relative_paths: bool,
    /// List the slowest tests
    #[arg(long)]
    pub time_tests: bool,
    /// List the tests that were filtered out
    #[arg(long)]
    pub show_excluded: bool,
    /// List the tests that were not reached
    #[arg(long)]
    pub show_skipped: bool,
    /// List the unsupported tests
    #[arg(long)]
    pub show_unsupported: bool,
    /// List the tests that passed
    #[arg(long)]
    pub show_pass: bool,
    /// List the tests that passed on a retry
    #[arg(long)]
    pub show_flakypass: bool,
    /// List the tests that failed as expected
    #[arg(long)]
    pub show_xfail: bool,
    /// Failures are always listed.
    #[arg(long, hide = true)]
    show_xpass: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct ReportFlags {
    /// Write the results as JSON
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub xunit_xml_output: Option<PathBuf>,
    /// Put only failures in those reports
    #[arg(long)]
    pub report_failures_only: bool,
}
