//! A suite's settings in Rust.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::settings::{FeatureList, Lint, Seconds, Settings};
use crate::tool::Tool;

/// The tools that every suite has without naming them, by name.
pub type Builtins = BTreeMap<String, Arc<dyn Tool>>;

/// A folder of tests for `cargo test` and `cargo nextest run`.
///
/// Its settings lie over those of the folder's own `lit.yaml`, and under those of its subfolders.
#[must_use = "a suite does nothing until it is run"]
pub struct Suite {
    pub(crate) folder: PathBuf,
    pub(crate) builtins: Builtins,
    pub(crate) settings: Settings,
}

impl Suite {
    /// The tests below `folder`. Cargo starts a test in the folder of its package.
    ///
    /// They have the shell's own commands and `FileCheck`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let filecheck = ("FileCheck".into(), Arc::new(crate::filecheck::run) as _);
        Self {
            folder: folder.into(),
            builtins: Builtins::from([filecheck]),
            settings: Settings::default(),
        }
    }

    /// Adds built-in tools. Unlike a [`Suite::function`], they yield to a tool of `lit.yaml`.
    pub fn builtins(mut self, builtins: Builtins) -> Self {
        self.builtins.extend(builtins);
        self
    }

    /// Lets RUN lines call the program at `path`, such as `env!("CARGO_BIN_EXE_x")`, by `name`.
    pub fn tool(mut self, name: &str, path: impl AsRef<Path>) -> Self {
        self.settings.functions.retain(|(other, _)| other != name);
        self.settings.tools.0.push((name.into(), relocated(path.as_ref())));
        self
    }

    /// Lets RUN lines call `tool` by `name`, in process. It replaces a built-in tool of that name.
    pub fn function(mut self, name: &str, tool: impl Tool + 'static) -> Self {
        self.settings.functions.push((name.into(), Arc::new(tool)));
        self
    }

    /// Sets the endings of test files, in place of `.test`.
    pub fn suffixes(mut self, suffixes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.suffixes = Some(suffixes.into_iter().map(Into::into).collect());
        self
    }

    /// Passes over the files and folders of this name.
    pub fn exclude(mut self, name: &str) -> Self {
        self.settings.excludes.push(name.into());
        self
    }

    /// Declares a feature for `REQUIRES:` and its kin, and says whether this machine has it.
    pub fn feature(mut self, name: &str, available: bool) -> Self {
        if let FeatureList::Declared(features) = &mut self.settings.features {
            features.insert(name.into(), available);
        }
        self
    }

    /// Replaces the text `pattern` in RUN lines by `value`, which can use earlier substitutions.
    pub fn substitution(mut self, pattern: &str, value: &str) -> Self {
        self.settings.substitutions.0.push((pattern.into(), value.into()));
        self
    }

    /// Sets an environment variable for the tests.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.settings.environment.0.push((name.into(), Some(value.into())));
        self
    }

    /// Hides an environment variable from the tests.
    pub fn env_remove(mut self, name: &str) -> Self {
        self.settings.environment.0.push((name.into(), None));
        self
    }

    /// Ends a test, and every process of it, after this time. Zero is no limit.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(Seconds(timeout));
        self
    }

    /// With `false`, only the last command of a pipeline decides its status.
    pub fn pipefail(mut self, pipefail: bool) -> Self {
        self.settings.pipefail = Some(pipefail);
        self
    }

    /// Runs the scripts in this shell, such as `bash`, in place of the one in process.
    pub fn shell(mut self, shell: impl Into<PathBuf>) -> Self {
        self.settings.shell = Some(shell.into());
        self
    }

    /// Sets the folder where tests run and keep their files. By default it is in Cargo's `target`.
    pub fn output(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.output = Some(folder.into());
        self
    }

    /// With `false`, lint findings do not fail a test.
    pub fn lint(mut self, enabled: bool) -> Self {
        self.settings.lint = Some(Lint::Enabled(enabled));
        self
    }

    /// Allows the findings of one lint rule.
    pub fn allow(mut self, rule: &str) -> Self {
        match &mut self.settings.lint {
            Some(Lint::Except { allow }) => allow.push(rule.into()),
            lint => *lint = Some(Lint::Except { allow: vec![rule.into()] }),
        }
        self
    }

    /// Runs the tests that the process's arguments select, as Rust's own test harness does.
    ///
    /// If one fails, or there is none, the process exits with a failure.
    pub fn run(self) {
        crate::libtest::run(self);
    }
}

/// A nextest archive is unpacked elsewhere than Cargo built it, and says where its programs are.
fn relocated(path: &Path) -> PathBuf {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let variable = |name: &str| std::env::var_os(format!("NEXTEST_BIN_EXE_{name}"));
    let moved = variable(&name).or_else(|| variable(&name.replace('-', "_"))).map(PathBuf::from);
    // The profile's folder tells Cargo's program from another one of the same name.
    let is_same = |moved: &PathBuf| moved.iter().rev().take(2).eq(path.iter().rev().take(2));
    moved.filter(is_same).unwrap_or_else(|| path.to_owned())
}
