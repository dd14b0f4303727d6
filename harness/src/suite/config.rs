//! The settings that hold in one folder of a suite, whatever they were written in.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::script::Substitution;
use crate::script::condition::Features;
use crate::shell::Toolbox;
use crate::tool::Environment;

/// What all the folders of a suite share.
pub(crate) struct Root {
    pub name: String,
    pub kind: Kind,
    /// The folder through which the suite and its tests are named on a command line.
    pub home: PathBuf,
    pub source: PathBuf,
    /// Where tests run and keep their files.
    pub output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A folder without settings. A `lit.yaml` below it starts a suite of its own.
    Bare,
    /// Set up by `lit.yaml` or the builder.
    Native,
    /// Set up by `lit.cfg.py`: verdicts and the layout of files are lit's.
    Python,
}

#[derive(Clone)]
pub(crate) struct Config {
    pub root: Arc<Root>,
    pub suffixes: Vec<String>,
    /// Names of files and folders that discovery passes over.
    pub excludes: Vec<String>,
    pub features: Features,
    /// Also those that the suite declares and this machine lacks.
    pub declared_features: Features,
    pub substitutions: Vec<Substitution>,
    pub recursion_limit: Option<u32>,
    pub tools: Arc<Toolbox>,
    pub environment: Environment,
    pub timeout: Option<Duration>,
    pub retries: Option<u32>,
    pub pipefail: bool,
    /// The POSIX shell that runs the scripts, in place of ours.
    pub shell: Option<PathBuf>,
    pub unsupported: bool,
    /// The lint rules whose findings are allowed, or `None` if tests are not linted.
    pub lint_allows: Option<Vec<String>>,
    pub python: PythonExtras,
}

/// The settings that only `lit.cfg.py` has.
#[derive(Clone, Default)]
pub(crate) struct PythonExtras {
    /// The number of this configuration in the Python process.
    pub id: usize,
    pub format: Format,
    /// Commands that run before each script.
    pub preamble: Vec<String>,
    /// If there are any, only tests that need one of them run.
    pub limit_to_features: Features,
    /// A test holds one of these while it runs.
    pub parallel_slots: Option<Arc<[Mutex<()>]>>,
}

#[derive(Clone, Default, PartialEq, serde::Deserialize)]
pub(crate) enum Format {
    #[default]
    ShTest,
    /// None is set: only subfolders with one of their own have tests.
    Unset,
    Other(String),
}

impl Config {
    /// The settings of a folder without any.
    pub fn new(root: Root, tools: Arc<Toolbox>, environment: Environment) -> Self {
        let features = Features::from(crate::platform::features());
        Self {
            root: Arc::new(root),
            suffixes: vec![".test".into()],
            excludes: Vec::new(),
            declared_features: features.clone(),
            features,
            substitutions: Vec::new(),
            recursion_limit: None,
            tools,
            environment,
            timeout: None,
            retries: None,
            pipefail: true,
            shell: None,
            unsupported: false,
            lint_allows: Some(Vec::new()),
            python: PythonExtras::default(),
        }
    }

    /// Whether discovery takes a file of this name as a test.
    pub fn is_test(&self, name: &str) -> bool {
        self.python.format == Format::ShTest
            && !name.starts_with('.')
            && self.suffixes.iter().any(|suffix| name.ends_with(suffix))
            && !self.excludes.iter().any(|excluded| excluded == name)
    }

    /// Whether discovery looks into a folder of this name.
    pub fn is_searched(&self, name: &str) -> bool {
        let is_own = match self.root.kind {
            Kind::Python => ["Output", ".git", ".svn", super::OUTPUT_FOLDER].contains(&name),
            _ => name.starts_with('.'),
        };
        !is_own && !self.excludes.iter().any(|excluded| excluded == name)
    }
}
