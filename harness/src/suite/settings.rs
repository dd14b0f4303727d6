//! The settings of `lit.yaml`, which the builder fills in too.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use super::{Config, normalize};
use crate::script::Substitution;
use crate::shell::Executable;
use crate::tool::{Tool, describe_io_error};

pub(super) const FILE_NAME: &str = "lit.yaml";

/// The YAML parser's time grows with size times nesting, before it checks the nesting.
const MAX_FILE_BYTES: usize = 64 << 10;
const MAX_BRACKETS: usize = 2000;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub name: Option<String>,
    /// Starts a suite of its own, which inherits nothing.
    pub root: bool,
    pub output: Option<PathBuf>,
    pub suffixes: Option<Vec<String>>,
    pub excludes: Vec<String>,
    pub features: FeatureList,
    pub substitutions: Pairs<String>,
    pub tools: Pairs<PathBuf>,
    #[serde(skip)]
    pub functions: Vec<(String, Arc<dyn Tool>)>,
    /// `None` removes a variable.
    pub environment: Pairs<Option<String>>,
    pub timeout: Option<Seconds>,
    pub pipefail: Option<bool>,
    pub shell: Option<PathBuf>,
    pub lint: Option<Lint>,
}

#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    expecting = "features: expected a list of names, or a map from names to true or false"
)]
pub(crate) enum FeatureList {
    Available(Vec<String>),
    Declared(BTreeMap<String, bool>),
}

impl Default for FeatureList {
    fn default() -> Self {
        Self::Declared(BTreeMap::new())
    }
}

#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "lint: expected true, false or {allow: [RULE, ...]}"
)]
pub(crate) enum Lint {
    Enabled(bool),
    Except { allow: Vec<String> },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let duration = Duration::try_from_secs_f64(seconds);
        duration.map(Self).map_err(|_| format!("{seconds} is not a number of seconds"))
    }
}

/// A map that keeps its order.
#[derive(Clone, Default)]
pub(crate) struct Pairs<T>(pub Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pairs<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Pairs<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, T>()? {
            if key.is_empty() || self.0.iter().any(|(earlier, _)| *earlier == key) {
                return Err(serde::de::Error::custom(format!(
                    "the key '{key}' is empty or repeated"
                )));
            }
            self.0.push((key, value));
        }
        Ok(self)
    }
}

impl Settings {
    /// Reads the `lit.yaml` of a folder, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>, String> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(None);
        }
        let settings = std::fs::read(&path).map_err(|error| describe_io_error(&error));
        let settings = settings.and_then(|bytes| Self::parse(&bytes));
        settings.map(Some).map_err(|cause| format!("{}: {cause}", path.display()))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("the file is larger than {} KiB", MAX_FILE_BYTES >> 10));
        }
        if memchr::memchr2_iter(b'[', b'{', bytes).count() > MAX_BRACKETS {
            return Err(format!("the file has more than {MAX_BRACKETS} opening brackets"));
        }
        let settings = serde_yaml::from_str::<Option<Self>>(&encoding_rs::UTF_8.decode(bytes).0);
        settings.map(Option::unwrap_or_default).map_err(|error| error.to_string())
    }

    /// Lays these settings over inherited ones. Relative paths start at `folder`.
    pub fn apply(&self, config: &mut Config, folder: &Path) {
        let program = |path: &PathBuf| match path.components().count() {
            1 => path.clone(),
            _ => normalize(&folder.join(path)),
        };
        if let Some(suffixes) = &self.suffixes {
            config.suffixes.clone_from(suffixes);
        }
        config.excludes.extend_from_slice(&self.excludes);
        self.apply_features(config);
        self.apply_substitutions(config);
        let programs =
            self.tools.0.iter().map(|(name, path)| (name, Executable::Program(program(path))));
        let functions =
            self.functions.iter().map(|(name, tool)| (name, Executable::InProcess(tool.clone())));
        for (name, executable) in programs.chain(functions) {
            Arc::make_mut(&mut config.tools).named.insert(name.clone(), executable);
        }
        for (name, value) in &self.environment.0 {
            match value {
                Some(value) => config.environment.insert(name.into(), value.into()),
                None => config.environment.remove(std::ffi::OsStr::new(name)),
            };
        }
        config.timeout = self.timeout.map(|seconds| seconds.0).or(config.timeout);
        config.pipefail = self.pipefail.unwrap_or(config.pipefail);
        if let Some(shell) = &self.shell {
            config.shell = (shell != "internal").then(|| program(shell));
        }
        match (&self.lint, &mut config.lint_allows) {
            (Some(Lint::Enabled(enabled)), allows) => *allows = enabled.then(Vec::new),
            (Some(Lint::Except { allow }), allows) => {
                allows.get_or_insert_default().extend_from_slice(allow);
            }
            (None, _) => {}
        }
    }

    fn apply_features(&self, config: &mut Config) {
        let mut declare = |name: &String, available| {
            config.declared_features.insert(name.clone());
            if available {
                config.features.insert(name.clone())
            } else {
                config.features.remove(name)
            };
        };
        match &self.features {
            FeatureList::Available(names) => names.iter().for_each(|name| declare(name, true)),
            FeatureList::Declared(names) => names.iter().for_each(|(name, on)| declare(name, *on)),
        }
    }

    /// As with `DEFINE:`, a value can use the substitutions that were defined before it.
    fn apply_substitutions(&self, config: &mut Config) {
        let list = &mut config.substitutions;
        for (pattern, value) in &self.substitutions.0 {
            let substitution = Substitution::literal(pattern, value);
            match list.iter().rposition(|other| other.pattern.contains(pattern)) {
                Some(same) if list[same].pattern == *pattern => list[same] = substitution,
                // `%cc` waits for `%cc1`, which it would otherwise cut in two.
                Some(longer) => list.insert(longer + 1, substitution),
                None => list.insert(0, substitution),
            }
        }
    }
}
