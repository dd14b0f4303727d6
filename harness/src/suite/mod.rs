//! Suites: their settings, from Rust, `lit.yaml` or `lit.cfg.py`, and the tests in them.

mod builder;
mod config;
mod discover;
mod options;
mod python;
mod settings;
mod test;

use std::path::{Component, Path, PathBuf};

pub use builder::{Builtins, Suite};
pub(crate) use config::{Config, Kind, Root};
pub(crate) use discover::Discovery;
pub(crate) use options::Options;
pub(crate) use settings::Settings;
pub(crate) use test::Test;

/// The folder that holds the files of a run. The search for a suite's settings stops there.
pub(crate) const OUTPUT_FOLDER: &str = ".objlit";

/// Resolves `.` and `..` without looking at the disk, as a shell's `cd` does.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// A path with `/` between its names, as in the name of a test.
pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
