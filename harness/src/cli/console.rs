//! What a run prints: result lines, logs, the progress bar and the summary.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Record;
use super::flags::{DisplayFlags, Flags, Level};
use crate::execute::{Code, Outcome};
use crate::shell::quote;
use crate::suite::{Test, slashed};
use crate::tool::Call;

const RULE: &str = "********************";
const SLOWEST_SHOWN: usize = 20;

pub(super) struct Console<'a> {
    pub color: bool,
    /// The tests whose log is printed.
    pub logs: Level,
    /// The tests that get a result line.
    results: Level,
    flags: &'a DisplayFlags,
    cwd: &'a Path,
    rerun: String,
    out: &'a mut (dyn Write + Send),
    /// The first failure to print, which ends the run.
    error: Option<io::Error>,
    bar: Option<ProgressBar>,
    done: usize,
    total: usize,
}

impl<'a> Console<'a> {
    pub fn new(call: &'a mut Call<'_>, all_flags: &'a Flags, cwd: &'a Path) -> Self {
        let flags = &all_flags.display;
        let logs = flags.test_output.unwrap_or(match flags {
            DisplayFlags { show_all: true, .. } => Level::All,
            DisplayFlags { quiet: true, verbose: 0, .. } => Level::Off,
            _ => Level::Failed,
        });
        let usual = if flags.succinct || flags.quiet { Level::Failed } else { Level::All };
        let results = flags.print_result_after.unwrap_or(usual.max(logs));
        let has_bar = call.stdout_is_terminal && !flags.no_progress_bar && !flags.quiet;
        Self {
            color: call.stdout_is_terminal && !call.env.contains_key(OsStr::new("NO_COLOR")),
            logs: logs.min(results),
            results,
            flags,
            cwd,
            rerun: super::rerun_prefix(all_flags),
            out: &mut *call.stdout,
            error: None,
            bar: has_bar.then(progress_bar),
            done: 0,
            total: 0,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.error.is_some()
    }

    fn print(&mut self, text: &str) {
        let mut write = || self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush());
        let written = match &self.bar {
            _ if text.is_empty() => Ok(()),
            Some(bar) => bar.suspend(write),
            None => write(),
        };
        self.error = self.error.take().or(written.err());
    }

    pub fn begin(&mut self, selected: usize, excluded: usize, workers: usize) {
        self.total = selected;
        self.bar.iter().for_each(|bar| bar.set_length(selected as u64));
        if !self.flags.quiet {
            let of =
                if excluded > 0 { format!(" of {}", selected + excluded) } else { String::new() };
            self.print(&format!("-- Testing: {selected}{of} tests, {workers} workers --\n"));
        }
    }

    pub fn report(&mut self, test: &Test, outcome: &Outcome) {
        self.done += 1;
        self.bar.iter().for_each(|bar| bar.inc(1));
        let code = outcome.code;
        let level = if code.is_failure() { Level::Failed } else { Level::All };
        let mut text = outcome.notes.clone();
        if self.results >= level {
            let (style, label) = (self.style(code), code.names().0);
            let attempts =
                outcome.attempts.map(|(made, most)| format!(", {made} of {most} attempts"));
            let progress =
                format!("{} of {}{}", self.done, self.total, attempts.unwrap_or_default());
            let _ = writeln!(text, "{style}{label}{style:#}: {} ({progress})", self.name(test));
        }
        if self.logs >= level && code.is_failure() {
            let (name, log) = (self.name(test), outcome.output.trim_end());
            let address = self.relative(&test.address());
            let address = if address.starts_with('-') { format!("./{address}") } else { address };
            let rerun = format!("Rerun with: {} {}", self.rerun, quote(&address));
            let _ = writeln!(text, "{RULE} TEST '{name}' FAILED {RULE}\n{log}\n{rerun}\n{RULE}");
        } else if self.logs >= level {
            let _ = writeln!(text, "{}\n{RULE}", outcome.output);
        }
        self.print(&text);
    }

    /// Prints the summary, and returns the first failure to print.
    pub fn summarize(mut self, records: &[Record], elapsed: Duration) -> io::Result<()> {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
        let mut groups: BTreeMap<Code, Vec<&Test>> = BTreeMap::new();
        for (test, outcome) in records {
            groups.entry(outcome.code).or_default().push(test);
        }
        let mut text = if self.flags.time_tests { self.slowest(records) } else { String::new() };
        for (code, tests) in groups.iter().filter(|(code, _)| self.is_listed(**code)) {
            let _ = writeln!(text, "{RULE}\n{} Tests ({}):", code.names().1, tests.len());
            text.extend(tests.iter().map(|test| format!("  {}\n", self.name(test))));
            text.push('\n');
        }
        if (self.flags.terse_summary || self.flags.quiet) && !self.flags.no_terse_summary {
            groups.retain(|code, _| code.is_failure());
        } else {
            let _ = writeln!(text, "\nTesting Time: {:.2}s", elapsed.as_secs_f64());
        }
        let _ = writeln!(text, "\nTotal Discovered Tests: {}", records.len());
        let width = groups.keys().map(|code| code.names().1.len()).max().unwrap_or(0);
        let digits = groups.values().map(|tests| tests.len().to_string().len()).max().unwrap_or(0);
        for (code, tests) in &groups {
            let (label, count) = (code.names().1, tests.len());
            let share = 100.0 * count as f64 / records.len() as f64;
            let _ = writeln!(text, "  {label:width$}: {count:digits$} ({share:.2}%)");
        }
        self.print(&text);
        self.error.map_or(Ok(()), Err)
    }

    fn slowest(&self, records: &[Record]) -> String {
        let mut timed: Vec<_> =
            records.iter().filter(|(_, outcome)| !outcome.elapsed.is_zero()).collect();
        timed.sort_by_key(|(_, outcome)| Reverse(outcome.elapsed));
        let lines = timed.iter().take(SLOWEST_SHOWN).map(|(test, outcome)| {
            format!("{:.2}s: {}\n", outcome.elapsed.as_secs_f64(), self.name(test))
        });
        format!("Slowest Tests:\n{}\n{}\n", "-".repeat(74), lines.collect::<String>())
    }

    fn is_listed(&self, code: Code) -> bool {
        match code {
            Code::Excluded => self.flags.show_excluded,
            Code::Skipped => self.flags.show_skipped,
            Code::Unsupported => self.flags.show_unsupported,
            Code::Pass => self.flags.show_pass,
            Code::FlakyPass => self.flags.show_flakypass,
            Code::Xfail => self.flags.show_xfail,
            _ => true,
        }
    }

    fn name(&self, test: &Test) -> String {
        if self.flags.relative_paths { self.relative(&test.source()) } else { test.name() }
    }

    fn relative(&self, path: &Path) -> String {
        slashed(path.strip_prefix(self.cwd).unwrap_or(path))
    }

    fn style(&self, code: Code) -> Style {
        match code {
            _ if !self.color => Style::new(),
            _ if code.is_failure() => AnsiColor::Red.on_default().bold(),
            _ if code.is_left_out() => AnsiColor::Yellow.on_default(),
            _ => AnsiColor::Green.on_default(),
        }
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len}, {eta} left");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout()).with_style(style)
}
