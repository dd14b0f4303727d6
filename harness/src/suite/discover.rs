//! From paths to tests: finding a path's suite, the settings of its folder, and the files below it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::config::Format;
use super::python::Python;
use super::settings::{self, Settings};
use super::{Config, Kind, OUTPUT_FOLDER, Options, Root, Test, normalize};
use crate::tool::describe_io_error;

/// Finds tests. Keep it while they run, as what `lit.cfg.py` has set up lasts only as long.
pub(crate) struct Discovery {
    options: Options,
    python: Python,
    /// For each folder that was asked about: its settings, and its path in its suite.
    folders: HashMap<PathBuf, Option<Place>>,
    /// `lit.cfg.py` suites, by the folder of that file. One that fails is not tried again.
    python_suites: HashMap<PathBuf, Result<Arc<Config>, String>>,
    /// The settings of subfolders, by the home of their suite and their path in it.
    subfolders: HashMap<(PathBuf, PathBuf), Place>,
    /// The homes of the suites that the current search has been in.
    searching: HashSet<PathBuf>,
}

type Place = (Arc<Config>, PathBuf);

impl Discovery {
    pub fn new(options: Options) -> Self {
        let (python, folders, python_suites, subfolders, searching) = Default::default();
        Self { options, python, folders, python_suites, subfolders, searching }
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
        self.searching.clear();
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
            return Ok(refusal(&self.enter(&(test.config, place.1), file.as_ref())?));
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
            let config = self.options.native_suite(folder, Kind::Bare, &Settings::default());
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
            return known.clone().map(Some);
        }
        let names = ["site.cfg.py", "site.cfg", "cfg.py", "cfg"];
        if let Some(file) = self.python_file(folder, &names) {
            let config =
                self.python.load_suite(&file, &self.options).map(|it| self.options.finish(it));
            self.python_suites.insert(folder.to_owned(), config.clone());
            return config.map(Some);
        }
        let settings = match Settings::read(folder)? {
            settings if self.options.built_for(folder).is_some() => {
                Some(settings.unwrap_or_default())
            }
            settings => settings.filter(|settings| any_yaml || settings.root),
        };
        Ok(settings.map(|settings| self.options.native_suite(folder, Kind::Native, &settings)))
    }

    fn python_file(&self, folder: &Path, endings: &[&str]) -> Option<PathBuf> {
        let prefix = self.options.config_prefix.as_deref().unwrap_or("lit");
        endings
            .iter()
            .map(|ending| folder.join(format!("{prefix}.{ending}")))
            .find(|file| file.is_file())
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
            return Ok(self.options.finish(self.python.load_local(&file, outer, &self.options)?));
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
        self.searching.insert(start.0.root.home.clone());
        let entries = WalkDir::new(start.0.root.source.join(&start.1)).min_depth(1);
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let mut entries = entries.follow_links(true).sort_by(by_name).into_iter();
        let mut tests = Vec::from_iter(refusal(&start));
        let mut places = vec![start];
        while let Some(entry) = entries.next() {
            let Some((path, depth, is_folder)) = describe(&entry)? else { continue };
            places.truncate(depth.max(1));
            let outer @ (config, folder) = &places[places.len() - 1];
            let name = path.file_name().unwrap_or_default();
            if !is_folder {
                if config.is_test(&name.to_string_lossy()) {
                    tests.push(Test { config: config.clone(), path: folder.join(name) });
                }
                continue;
            }
            if config.is_searched(&name.to_string_lossy()) && path != config.root.output {
                let inner = self.enter(outer, name.as_ref())?;
                if inner.1 != Path::new("") {
                    tests.extend(
                        refusal(&inner).filter(|_| inner.0.python.format != config.python.format),
                    );
                    places.push(inner);
                    continue;
                }
                // A suite's configuration may lie below its own sources, so it can turn up again.
                if !self.searching.contains(&inner.0.root.home) {
                    tests.extend(self.walk(inner)?);
                }
            }
            entries.skip_current_dir();
        }
        Ok(tests)
    }
}

/// A folder in another test format stands as one test, which fails and names the format.
fn refusal((config, path): &Place) -> Option<Test> {
    matches!(config.python.format, Format::Other(_))
        .then(|| Test { config: config.clone(), path: path.clone() })
}

/// An entry's path and depth, and whether it is a folder. A link that leads in a circle is `None`.
fn describe(
    entry: &Result<DirEntry, walkdir::Error>,
) -> Result<Option<(&Path, usize, bool)>, String> {
    match entry {
        Ok(entry) => Ok(Some((entry.path(), entry.depth(), entry.file_type().is_dir()))),
        Err(error) if error.loop_ancestor().is_some() => Ok(None),
        // A link to nothing counts as a file: if its name is a test's, that test fails.
        Err(error) => match error.path().filter(|path| !path.is_dir()) {
            Some(path) => Ok(Some((path, error.depth(), false))),
            None => Err(error.to_string()),
        },
    }
}
