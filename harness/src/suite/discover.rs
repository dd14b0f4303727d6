//! From paths to tests: finding a path's suite, the settings of its folder, and the files below it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::python::Python;
use super::settings::{self, Settings};
use super::{Builtins, Config, Kind, OUTPUT_FOLDER, Root, Test, normalize};
use crate::platform::PATH_SEPARATOR;
use crate::shell::{Preference, Toolbox};
use crate::tool::{Environment, describe_io_error};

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

/// What a run brings to every suite.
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

/// Finds tests. Keep it while they run, as what `lit.cfg.py` has set up lasts only as long.
pub(crate) struct Discovery {
    options: Options,
    python: Python,
    /// For each folder that was asked about: its settings, and its path in its suite.
    folders: HashMap<PathBuf, Option<Place>>,
    /// `lit.cfg.py` suites, by the folder of that file.
    python_suites: HashMap<PathBuf, Arc<Config>>,
    /// The settings of subfolders, by the home of their suite and their path in it.
    subfolders: HashMap<(PathBuf, PathBuf), Place>,
}

type Place = (Arc<Config>, PathBuf);

impl Discovery {
    pub fn new(options: Options) -> Self {
        let (python, folders, python_suites, subfolders) = Default::default();
        Self { options, python, folders, python_suites, subfolders }
    }

    /// What the Python configurations have printed so far.
    pub fn take_messages(&mut self) -> Vec<u8> {
        self.python.take_messages()
    }

    /// The test at `input`, whatever its suffix, or all the tests below it in the order of their names.
    pub fn tests(&mut self, input: &Path) -> Result<Vec<Test>, String> {
        let path = normalize(&self.options.cwd.join(input));
        let (config, relative) = self.locate(&path)?;
        let source = config.root.source.join(&relative);
        match source.metadata() {
            Ok(metadata) if metadata.is_dir() => self.walk((config, relative)),
            Ok(_) => Ok(vec![Test { config, path: relative }]),
            Err(error) => Err(format!("'{}': {}", input.display(), describe_io_error(&error))),
        }
    }

    /// The test that a search of `folder` would find at `name`, found without that search.
    pub fn named_test(&mut self, folder: &Path, name: &Path) -> Result<Option<Test>, String> {
        let mut place = self.locate(folder)?;
        let Some(file) = name.file_name() else { return Ok(None) };
        for subfolder in name.parent().into_iter().flatten() {
            if name.has_root() || !place.0.is_searched(&subfolder.to_string_lossy()) {
                return Ok(None);
            }
            place = self.enter(&place, subfolder.as_ref())?;
        }
        let test = Test { path: place.1.join(file), config: place.0 };
        if test.source().is_dir() {
            // A folder in another test format stands as one test, which fails.
            let (config, path) = self.enter(&(test.config, place.1), file.as_ref())?;
            return Ok(config.python.foreign_format.is_some().then_some(Test { config, path }));
        }
        Ok((test.config.is_test(&file.to_string_lossy()) && test.source().exists()).then_some(test))
    }

    fn locate(&mut self, path: &Path) -> Result<Place, String> {
        if let Some(place) = self.configured(path)? {
            return Ok(place);
        }
        if let Ok(real) = path.canonicalize()
            && real != path
            && let Some(place) = self.configured(&real)?
        {
            return Ok(place);
        }
        let (folder, file) = match (path.parent(), path.file_name()) {
            (Some(folder), Some(file)) if !path.is_dir() => (folder, file.into()),
            _ => (path, PathBuf::new()),
        };
        let bare = (folder.to_owned(), PathBuf::new());
        if !self.subfolders.contains_key(&bare) {
            let config = self.native_suite(folder, Kind::Bare, &Settings::default());
            self.subfolders.insert(bare.clone(), (config, PathBuf::new()));
        }
        Ok((self.subfolders[&bare].0.clone(), file))
    }

    /// The place of `path` in the suite that it or a folder above it starts, if there is one.
    fn configured(&mut self, path: &Path) -> Result<Option<Place>, String> {
        if let Some(known) = self.folders.get(path) {
            return Ok(known.clone());
        }
        let is_folder = path.is_dir();
        let place = match (path.parent(), path.file_name()) {
            _ if is_folder && let Some(config) = self.suite_at(path, false)? => {
                Some((config, PathBuf::new()))
            }
            (Some(parent), Some(name)) if name != OUTPUT_FOLDER => match self.configured(parent)? {
                Some(outer) => Some(self.enter(&outer, name.as_ref())?),
                None => self.suite_at(path, true)?.map(|config| (config, PathBuf::new())),
            },
            _ => None,
        };
        if is_folder {
            self.folders.insert(path.to_owned(), place.clone());
        }
        Ok(place)
    }

    /// The suite that starts in `folder`. With `any_yaml`, a `lit.yaml` needs no `root: true`.
    fn suite_at(&mut self, folder: &Path, any_yaml: bool) -> Result<Option<Arc<Config>>, String> {
        if let Some(known) = self.python_suites.get(folder) {
            return Ok(Some(known.clone()));
        }
        let built = self.options.built.as_ref().filter(|(home, _)| home == folder);
        let names = ["site.cfg.py", "site.cfg", "cfg.py", "cfg"];
        if let Some(file) = self.python_file(folder, &names) {
            let mut config = self.python.load_suite(&file, &self.options)?;
            built.inspect(|(_, settings)| settings.apply(&mut config, &self.options.cwd));
            let config = Arc::new(config);
            self.python_suites.insert(folder.to_owned(), config.clone());
            return Ok(Some(config));
        }
        let settings = match Settings::read(folder)? {
            settings if built.is_some() => Some(settings.unwrap_or_default()),
            settings => settings.filter(|settings| any_yaml || settings.root),
        };
        Ok(settings.map(|settings| self.native_suite(folder, Kind::Native, &settings)))
    }

    fn python_file(&self, folder: &Path, endings: &[&str]) -> Option<PathBuf> {
        let prefix = self.options.config_prefix.as_deref().unwrap_or("lit");
        endings
            .iter()
            .map(|ending| folder.join(format!("{prefix}.{ending}")))
            .find(|file| file.is_file())
    }

    fn native_suite(&self, folder: &Path, kind: Kind, settings: &Settings) -> Arc<Config> {
        let options = &self.options;
        let built =
            options.built.as_ref().filter(|(home, _)| home == folder).map(|(_, built)| built);
        let folder_name = || folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = settings.name.clone().unwrap_or_else(folder_name);
        let chosen =
            built.and_then(|built| built.output.as_ref()).map(|path| options.cwd.join(path));
        let shared =
            options.output.as_ref().map(|output| output.join(OUTPUT_FOLDER).join(self.key(folder)));
        let own = || folder.join(settings.output.as_deref().unwrap_or(OUTPUT_FOLDER.as_ref()));
        let output = normalize(&chosen.or(shared).unwrap_or_else(own));
        let root = Root { name, kind, home: folder.to_owned(), source: folder.to_owned(), output };
        let mut config =
            Config::new(root, options.toolbox(Preference::Builtin), options.test_environment());
        settings.apply(&mut config, folder);
        built.inspect(|built| built.apply(&mut config, &options.cwd));
        Arc::new(config)
    }

    /// Keeps suites apart in one output folder.
    fn key(&self, folder: &Path) -> PathBuf {
        let below = folder.strip_prefix(&self.options.cwd).unwrap_or(folder);
        below.components().filter(|part| matches!(part, std::path::Component::Normal(_))).collect()
    }

    /// The place of the file or folder `name` inside a folder of a suite.
    fn enter(&mut self, (outer, folder): &Place, name: &Path) -> Result<Place, String> {
        let relative = folder.join(name);
        let source = outer.root.source.join(&relative);
        if !source.is_dir() {
            return Ok((outer.clone(), relative));
        }
        let key = (outer.root.home.clone(), relative.clone());
        if let Some(known) = self.subfolders.get(&key) {
            return Ok(known.clone());
        }
        let place = match self.nested_suite(&outer.root, &relative)? {
            Some(config) => (config, PathBuf::new()),
            None => (self.local_config(outer, &source)?, relative),
        };
        self.subfolders.insert(key, place.clone());
        Ok(place)
    }

    fn nested_suite(
        &mut self,
        root: &Root,
        relative: &Path,
    ) -> Result<Option<Arc<Config>>, String> {
        // A build folder holds the `lit.site.cfg.py` that goes with a nested `lit.cfg.py`.
        if root.kind == Kind::Python
            && root.output != root.source
            && let Some(config) = self.suite_at(&root.output.join(relative), false)?
        {
            return Ok(Some(config));
        }
        self.suite_at(&root.source.join(relative), root.kind != Kind::Native)
    }

    fn local_config(&mut self, outer: &Arc<Config>, folder: &Path) -> Result<Arc<Config>, String> {
        if outer.root.kind == Kind::Python {
            let Some(file) = self.python_file(folder, &["local.cfg.py", "local.cfg"]) else {
                return Ok(outer.clone());
            };
            let mut config = self.python.load_local(&file, outer, &self.options)?;
            if let Some((_, built)) =
                self.options.built.as_ref().filter(|(home, _)| *home == outer.root.home)
            {
                built.apply(&mut config, &self.options.cwd);
            }
            return Ok(Arc::new(config));
        }
        let Some(settings) = Settings::read(folder)? else { return Ok(outer.clone()) };
        if settings.name.is_some() || settings.output.is_some() {
            let file = folder.join(settings::FILE_NAME);
            return Err(format!(
                "{}: in a subfolder, 'name' and 'output' need 'root: true'",
                file.display()
            ));
        }
        let mut config = Config::clone(outer);
        settings.apply(&mut config, folder);
        Ok(Arc::new(config))
    }

    fn walk(&mut self, start: Place) -> Result<Vec<Test>, String> {
        if start.0.python.foreign_format.is_some() {
            return Ok(vec![Test { config: start.0, path: start.1 }]);
        }
        let top = start.0.root.source.join(&start.1);
        let mut entries =
            WalkDir::new(top).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut places = vec![start];
        let mut tests = Vec::new();
        while let Some(entry) = entries.next() {
            let (path, depth, is_folder) = match &entry {
                Ok(entry) => (entry.path(), entry.depth(), entry.file_type().is_dir()),
                Err(error) if error.loop_ancestor().is_some() => continue,
                // A link to nothing counts as a file: if its name is a test's, that test fails.
                Err(error) => match error.path().filter(|path| !path.is_dir()) {
                    Some(path) => (path, error.depth(), false),
                    None => return Err(error.to_string()),
                },
            };
            places.truncate(depth.max(1));
            let outer = &places[places.len() - 1];
            let name = path.file_name().unwrap_or_default();
            if !is_folder {
                if outer.0.is_test(&name.to_string_lossy()) {
                    tests.push(Test { config: outer.0.clone(), path: outer.1.join(name) });
                }
            } else if !outer.0.is_searched(&name.to_string_lossy()) || path == outer.0.root.output {
                entries.skip_current_dir();
            } else {
                let inner = self.enter(outer, name.as_ref())?;
                let is_same_suite = Arc::ptr_eq(&inner.0.root, &outer.0.root);
                if is_same_suite
                    && inner.0.python.foreign_format.is_none()
                    && inner.1 != Path::new("")
                {
                    places.push(inner);
                    continue;
                }
                entries.skip_current_dir();
                // A suite's own configuration may lie in a subfolder of its sources.
                if !top_is_inside(&inner, &outer.0.root.source) {
                    tests.extend(self.walk(inner)?);
                }
            }
        }
        Ok(tests)
    }
}

/// Whether searching `inner` would come back to the sources that are being searched.
fn top_is_inside(inner: &Place, searched: &Path) -> bool {
    inner.0.python.foreign_format.is_none()
        && searched.starts_with(inner.0.root.source.join(&inner.1))
}

impl Options {
    pub(super) fn toolbox(&self, preference: Preference) -> Arc<Toolbox> {
        let builtins = self.builtins.clone();
        Arc::new(Toolbox { builtins, preference, own_filecheck: self.bless, ..Toolbox::default() })
    }

    fn test_environment(&self) -> Environment {
        let mut env = self.env.clone();
        env.retain(|name, _| OWN_VARIABLES.iter().all(|own| name != own));
        for folder in self.path.iter().rev() {
            let path = env.entry("PATH".into()).or_default();
            *path = [folder.as_os_str(), path].join(std::ffi::OsStr::new(PATH_SEPARATOR));
        }
        env
    }
}
