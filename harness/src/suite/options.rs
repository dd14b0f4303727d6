//! What a run brings to every suite.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::settings::Settings;
use super::{Builtins, Config, Kind, OUTPUT_FOLDER, Root, normalize};

use crate::shell::{Preference, Toolbox, put_first_on_path};
use crate::tool::Environment;

/// The variables that steer this run, and that a run inside a test must not inherit.
const OWN_VARIABLES: [&str; 8] = [
    "OBJLIT_BLESS",
    "LIT_OPTS",
    "LIT_FILTER",
    "LIT_FILTER_OUT",
    "LIT_XFAIL",
    "LIT_XFAIL_NOT",
    "LIT_NUM_SHARDS",
    "LIT_RUN_SHARD",
];

#[derive(Default)]
pub(crate) struct Options {
    /// Absolute.
    pub cwd: PathBuf,
    pub env: Environment,
    pub builtins: Builtins,
    /// Whether built-in tools also win in `lit.cfg.py` suites.
    pub prefer_builtins: bool,
    /// Whether the built-in FileCheck does, as only that one tells what it was given.
    pub bless: bool,
    /// `-D`, for `lit.cfg.py`.
    pub params: Vec<(String, String)>,
    /// Folders to put first on `PATH`.
    pub path: Vec<PathBuf>,
    /// What stands for `lit` in `lit.cfg.py`.
    pub config_prefix: Option<String>,
    /// Which notes of `lit.cfg.py` to show: `error`, `warning`, `note` or `debug`.
    pub diagnostic_level: Option<String>,
    /// A folder for the output of all native suites, in place of their own.
    pub output: Option<PathBuf>,
    /// The builder's folder and settings. That folder is a root, whatever lies above it.
    pub built: Option<(PathBuf, Settings)>,
}

impl Options {
    /// The builder's settings, if `folder` is the root that they are for.
    pub(super) fn built_for(&self, folder: &Path) -> Option<&Settings> {
        self.built.as_ref().filter(|(home, _)| home == folder).map(|(_, settings)| settings)
    }

    /// Lays the builder's settings over `config`, if that belongs to the builder's suite.
    pub(super) fn finish(&self, mut config: Config) -> Arc<Config> {
        if let Some(built) = self.built_for(&config.root.home) {
            built.apply(&mut config, &self.cwd);
        }
        Arc::new(config)
    }

    /// The suite that starts in `folder` with these settings.
    pub(super) fn native_suite(
        &self,
        folder: &Path,
        kind: Kind,
        settings: &Settings,
    ) -> Arc<Config> {
        let folder_name = || folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = settings.name.clone().unwrap_or_else(folder_name);
        let output = normalize(&self.output_folder(folder, settings));
        let root = Root { name, kind, home: folder.to_owned(), source: folder.to_owned(), output };
        let mut config =
            Config::new(root, self.toolbox(Preference::Builtin), self.test_environment());
        settings.apply(&mut config, folder);
        self.finish(config)
    }

    fn output_folder(&self, folder: &Path, settings: &Settings) -> PathBuf {
        if let Some(chosen) = self.built_for(folder).and_then(|built| built.output.as_ref()) {
            return self.cwd.join(chosen);
        }
        match (&self.output, &settings.output) {
            (Some(shared), _) => {
                // The suite's own path keeps it apart from the others there.
                let own = folder.strip_prefix(&self.cwd).unwrap_or(folder).components();
                let own: PathBuf =
                    own.filter(|part| matches!(part, Component::Normal(_))).collect();
                shared.join(OUTPUT_FOLDER).join(own)
            }
            (None, Some(own)) => folder.join(own),
            (None, None) => folder.join(OUTPUT_FOLDER),
        }
    }

    pub(super) fn toolbox(&self, preference: Preference) -> Arc<Toolbox> {
        let builtins = self.builtins.clone();
        Arc::new(Toolbox { builtins, preference, own_filecheck: self.bless, ..Toolbox::default() })
    }

    fn test_environment(&self) -> Environment {
        let mut env = self.env.clone();
        env.retain(|name, _| OWN_VARIABLES.iter().all(|own| name != own));
        self.path.iter().rev().for_each(|folder| put_first_on_path(&mut env, folder));
        env
    }
}
