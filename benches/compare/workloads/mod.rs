//! What is timed. Each workload writes its inputs, and gives a command line.

mod checks;
mod descriptions;
mod objects;
mod samples;
mod suites;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workload {
    /// The tool's name in LLVM.
    pub tool: &'static str,
    pub name: &'static str,
    /// How many times faster than the fastest peer it must be.
    pub target: f64,
    /// Whether its input grows with `--scale`.
    pub scales: bool,
    pub prepare: fn(&mut Scratch) -> CommandLine,
}

impl Workload {
    fn fixed(
        tool: &'static str,
        name: &'static str,
        target: f64,
        prepare: fn(&mut Scratch) -> CommandLine,
    ) -> Self {
        Self { tool, name, target, scales: false, prepare }
    }

    fn scaling(
        tool: &'static str,
        name: &'static str,
        target: f64,
        prepare: fn(&mut Scratch) -> CommandLine,
    ) -> Self {
        Self { scales: true, ..Self::fixed(tool, name, target, prepare) }
    }
}

pub fn all() -> Vec<Workload> {
    [checks::all, descriptions::all, objects::all, suites::all]
        .iter()
        .flat_map(|all| all())
        .collect()
}

#[derive(Default)]
pub struct CommandLine {
    pub args: Vec<String>,
    /// An option that the peers lack.
    pub ours_only: Option<&'static str>,
    /// The file for standard input.
    pub stdin: Option<&'static str>,
    pub env: Vec<(&'static str, PathBuf)>,
    /// The tool of GNU binutils that takes the same arguments.
    pub gnu_peer: Option<&'static str>,
}

impl CommandLine {
    fn of(words: &str) -> Self {
        Self { args: words.split_whitespace().map(String::from).collect(), ..Self::default() }
    }

    fn reading(self, stdin: &'static str) -> Self {
        Self { stdin: Some(stdin), ..self }
    }

    fn also_gnu(self, tool: &'static str) -> Self {
        Self { gnu_peer: Some(tool), ..self }
    }
}

/// The folder in which a workload runs.
pub struct Scratch {
    folder: tempfile::TempDir,
    scale: usize,
    random: fastrand::Rng,
}

impl Scratch {
    pub fn new(scale: usize, seed: u64) -> Self {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        Self { folder, scale, random: fastrand::Rng::with_seed(seed) }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("it is in the folder"))
            .and_then(|()| fs::write(path, contents))
            .expect("the folder is ours");
    }

    /// Runs one of LLVM's tools here, and returns its output.
    fn llvm(&self, command_line: &str) -> Vec<u8> {
        let mut words = command_line.split_whitespace();
        let mut command = Command::new(llvm_tool(words.next().expect("a tool is named")));
        let output =
            command.args(words).current_dir(&self.folder).output().expect("LLVM 22 is installed");
        assert!(
            output.status.success(),
            "{command_line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    fn word(&mut self) -> String {
        (0..self.random.usize(4..14)).map(|_| self.random.lowercase()).collect()
    }
}

pub fn llvm_tool(name: &str) -> PathBuf {
    Path::new("/usr/lib/llvm-22/bin").join(name)
}
