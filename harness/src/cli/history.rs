//! How long each test took last time and whether it failed, in lit's `.lit_test_times.txt`.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use super::Record;
use crate::suite::{Test, slashed};
use crate::tool::replace_file;

const FILE_NAME: &str = ".lit_test_times.txt";

/// By a suite's output folder and a test's path: its seconds, which are negative if it failed.
pub(super) struct History(HashMap<PathBuf, BTreeMap<String, f64>>);

impl History {
    pub fn read(tests: &[Test]) -> Self {
        let mut suites = HashMap::new();
        for root in tests.iter().map(|test| &test.config.root) {
            if !suites.contains_key(&root.output) {
                let read = |folder: &PathBuf| fs::read_to_string(folder.join(FILE_NAME));
                let text = read(&root.output).or_else(|_| read(&root.source)).unwrap_or_default();
                let entries = text.lines().filter_map(|line| {
                    let (seconds, path) = line.split_once(' ')?;
                    Some((path.to_owned(), seconds.parse().ok()?))
                });
                suites.insert(root.output.clone(), entries.collect());
            }
        }
        Self(suites)
    }

    pub fn seconds(&self, test: &Test) -> Option<f64> {
        self.0.get(&test.config.root.output)?.get(&slashed(&test.path)).copied()
    }

    pub fn has_failed(&self, test: &Test) -> bool {
        self.seconds(test).is_some_and(f64::is_sign_negative)
    }

    /// The file only orders the next run, so a suite in a read-only folder goes without.
    pub fn write(&mut self, records: &[Record]) {
        for (test, outcome) in records.iter().filter(|(_, outcome)| !outcome.elapsed.is_zero()) {
            let sign = if outcome.code.is_failure() { -1.0 } else { 1.0 };
            if let Some(times) = self.0.get_mut(&test.config.root.output) {
                times.insert(slashed(&test.path), sign * outcome.elapsed.as_secs_f64());
            }
        }
        for (folder, times) in self.0.iter().filter(|(_, times)| !times.is_empty()) {
            let mut text = String::new();
            // LLVM's lit reads this file too, and fails on a line without a path.
            let fits = |path: &str| !path.trim().is_empty() && !path.contains(['\n', '\r']);
            for (path, seconds) in times.iter().filter(|(path, _)| fits(path)) {
                let _ = writeln!(text, "{seconds:e} {path}");
            }
            let _ = crate::execute::make_output_folder(folder)
                .and_then(|()| replace_file(&folder.join(FILE_NAME), text.as_bytes()));
        }
    }
}
