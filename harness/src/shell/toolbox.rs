//! Deciding what the name of a command stands for.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::platform;
use crate::tool::{Environment, Tool};

#[derive(Clone)]
pub(crate) enum Executable {
    InProcess(Arc<dyn Tool>),
    /// A path, or a name to find on `PATH`.
    Program(PathBuf),
}

/// Which goes first when a built-in tool and a program on `PATH` have one name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Preference {
    #[default]
    Builtin,
    Path,
    /// The built-in tool, even for a whole path, which is what `lit.llvm` turns a name into.
    BuiltinOverPaths,
}

/// The commands of a suite.
#[derive(Clone, Default)]
pub(crate) struct Toolbox {
    /// Those that the suite names itself, which always win.
    pub named: BTreeMap<String, Executable>,
    pub builtins: BTreeMap<String, Arc<dyn Tool>>,
    pub preference: Preference,
    /// Makes an exception of FileCheck: the built-in one runs, even for a whole path.
    pub own_filecheck: bool,
}

impl Toolbox {
    pub fn find(&self, name: &OsStr, cwd: &Path, env: &Environment) -> Option<Executable> {
        let program = |name: &OsStr| find_program(name, cwd, env).map(Executable::Program);
        let builtin = |name: &OsStr| {
            self.builtins.get(name.to_str()?).map(|tool| Executable::InProcess(tool.clone()))
        };
        let is_exception = self.own_filecheck && Path::new(name).ends_with("FileCheck");
        let preference = if is_exception { Preference::BuiltinOverPaths } else { self.preference };
        match (name.to_str().and_then(|name| self.named.get(name)), preference) {
            (Some(Executable::Program(path)), _) => program(path.as_os_str()),
            (Some(in_process), _) => Some(in_process.clone()),
            (None, Preference::Path) => program(name).or_else(|| builtin(name)),
            (None, Preference::Builtin) => builtin(name).or_else(|| program(name)),
            (None, Preference::BuiltinOverPaths) => {
                Path::new(name).file_name().and_then(builtin).or_else(|| program(name))
            }
        }
    }
}

/// Makes `folder` the first place where programs are looked for.
pub(crate) fn put_first_on_path(env: &mut Environment, folder: &Path) {
    let mut path = folder.as_os_str().to_owned();
    if let Some(rest) = env.get(OsStr::new("PATH")).filter(|rest| !rest.is_empty()) {
        path.extend([platform::PATH_SEPARATOR.as_ref(), rest.as_os_str()]);
    }
    env.insert("PATH".into(), path);
}

/// Finds a program as a shell does.
pub(crate) fn find_program(name: &OsStr, cwd: &Path, env: &Environment) -> Option<PathBuf> {
    if Path::new(name).components().count() > 1 {
        return platform::program_at(cwd.join(name));
    }
    env::split_paths(env.get(OsStr::new("PATH"))?)
        .find_map(|folder| platform::program_at(cwd.join(folder).join(name)))
}
