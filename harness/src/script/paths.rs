//! The substitutions that every test has: `%s`, `%t` and their variants.

use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use crate::platform::PATH_SEPARATOR;

/// The places that belong to one test.
#[derive(Clone, Debug)]
pub(crate) struct TestPaths {
    /// `%s`.
    pub source: PathBuf,
    /// `%t`.
    pub temporary: PathBuf,
    /// The folder that its commands start in.
    pub cwd: PathBuf,
    /// `%{suite}`, which only objlit's own suites have.
    pub suite: Option<PathBuf>,
}

/// No name of a substitution here is longer.
const MAX_NAME_BYTES: usize = 24;

impl TestPaths {
    /// The value of the substitution that `text` starts with, after its `%`, and the rest of `text`.
    pub(super) fn lookup<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        if let Some(braced) = text.strip_prefix('{') {
            let end = braced.bytes().take(MAX_NAME_BYTES).position(|byte| byte == b'}')?;
            return Some((self.braced(&braced[..end])?, &braced[end + 1..]));
        }
        if let Some(rest) = text.strip_prefix("basename_t") {
            return Some((self.braced("t:stem")?, rest));
        }
        let (name, rest) =
            text.split_at_checked(if text.starts_with(['/', ':']) { 2 } else { 1 })?;
        let value = match name.strip_prefix(':') {
            Some(letter) => without_root(&self.path(letter)?.to_string_lossy()),
            None => self.spelled(name, Path::to_owned)?,
        };
        Some((value, rest))
    }

    fn path(&self, letter: &str) -> Option<&Path> {
        match letter {
            "s" => Some(&self.source),
            "S" | "p" => self.source.parent(),
            "t" => Some(&self.temporary),
            _ => None,
        }
    }

    /// The path for a name such as `s` or `/s`.
    fn spelled(&self, name: &str, change: impl Fn(&Path) -> PathBuf) -> Option<String> {
        let letter = name.strip_prefix('/');
        let text = change(self.path(letter.unwrap_or(name))?).to_string_lossy().into_owned();
        Some(if letter.is_some() { text.replace('\\', "/") } else { text })
    }

    fn braced(&self, name: &str) -> Option<String> {
        let text = match name {
            "pathsep" => PATH_SEPARATOR.as_ref(),
            "fs-sep" => MAIN_SEPARATOR_STR.as_ref(),
            "fs-src-root" => self.source.ancestors().last()?.as_os_str(),
            "fs-tmp-root" => self.temporary.ancestors().last()?.as_os_str(),
            "suite" => self.suite.as_ref()?.as_os_str(),
            "s:basename" => self.source.file_name()?,
            "t:stem" => self.temporary.file_stem()?,
            _ => {
                return match name.split_once(':')? {
                    (name, "real") => self.spelled(name, real_path),
                    (name, "regex_replacement") if name.starts_with('/') => {
                        let path = self.spelled(name, Path::to_owned)?;
                        Some(path.replace('&', "\\&").replace('@', "\\@"))
                    }
                    _ => None,
                };
            }
        };
        Some(text.to_string_lossy().into_owned())
    }
}

/// Resolves the links in as much of `path` as exists.
fn real_path(path: &Path) -> PathBuf {
    let resolved = |base: &Path| {
        let (real, rest) = (fs::canonicalize(base).ok()?, path.strip_prefix(base).ok()?);
        Some(real.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}

fn without_root(path: &str) -> String {
    match path.strip_prefix('/') {
        Some(relative) => relative.to_owned(),
        None => path.replace('\\', "/").replacen(':', "", 1),
    }
}
