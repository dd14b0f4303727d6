//! `lit.cfg.py` and its kin: one `python3` evaluates them all, and tells us the result.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use super::config::{Format, PythonExtras};
use super::{Config, Kind, Options, Root, normalize};
use crate::script::Substitution;
use crate::script::condition::Features;
use crate::shell::{Preference, find_program};
use crate::tool::describe_io_error;

const MAX_PARALLEL_SLOTS: usize = 1024;

/// A configuration, as `evaluate.py` describes it.
#[derive(Deserialize)]
struct Reply {
    id: usize,
    name: String,
    source_root: Option<PathBuf>,
    exec_root: Option<PathBuf>,
    suffixes: Vec<String>,
    excludes: Vec<String>,
    features: Features,
    limit_to_features: Features,
    substitutions: Vec<(String, String, bool)>,
    recursion_limit: Option<u32>,
    environment: BTreeMap<String, String>,
    timeout: u64,
    retries: Option<u32>,
    pipefail: bool,
    unsupported: bool,
    shell: Option<PathBuf>,
    preamble: Vec<String>,
    format: Format,
    parallelism_group: Option<(String, Option<usize>)>,
}

/// The interpreter starts when the first file needs it.
#[derive(Default)]
pub(super) struct Python {
    interpreter: Option<Interpreter>,
    groups: HashMap<String, Arc<[Mutex<()>]>>,
}

struct Interpreter {
    child: Child,
    replies: BufReader<ChildStdout>,
    messages: File,
    /// `TMPDIR` for the tests, as under lit.
    temporary: TempDir,
}

impl Python {
    pub fn load_suite(&mut self, file: &Path, options: &Options) -> Result<Config, String> {
        let reply = self.evaluate(file, None, options)?;
        let home = file.parent().unwrap_or(file).to_owned();
        let place = |root: &Option<PathBuf>| match root {
            Some(root) if root != "" => normalize(&options.cwd.join(root)),
            _ => home.clone(),
        };
        let (source, output) = (place(&reply.source_root), place(&reply.exec_root));
        let root = Root { name: reply.name.clone(), kind: Kind::Python, home, source, output };
        Ok(self.config(reply, Arc::new(root), options))
    }

    pub fn load_local(
        &mut self,
        file: &Path,
        outer: &Config,
        options: &Options,
    ) -> Result<Config, String> {
        let reply = self.evaluate(file, Some(outer.python.id), options)?;
        Ok(self.config(reply, outer.root.clone(), options))
    }

    pub fn take_messages(&mut self) -> Vec<u8> {
        let mut messages = Vec::new();
        if let Some(interpreter) = &mut self.interpreter {
            let _ = interpreter.messages.read_to_end(&mut messages);
        }
        messages
    }

    fn evaluate(
        &mut self,
        file: &Path,
        parent: Option<usize>,
        options: &Options,
    ) -> Result<Reply, String> {
        let mut reply = || {
            let interpreter = match &mut self.interpreter {
                Some(interpreter) => interpreter,
                none => none.insert(Interpreter::start(options)?),
            };
            interpreter.send(&json!([file.to_string_lossy(), parent]));
            let mut line = String::new();
            if interpreter.replies.read_line(&mut line)? == 0 {
                let _ = interpreter.child.wait();
                return Err(io::Error::other("python3 failed on it"));
            }
            Ok(serde_json::from_str(&line)?)
        };
        reply().map_err(|error| {
            format!("cannot load '{}': {}", file.display(), describe_io_error(&error))
        })
    }

    fn config(&mut self, reply: Reply, root: Arc<Root>, options: &Options) -> Config {
        let parallel_slots = reply.parallelism_group.and_then(|(name, limit)| {
            let slots = (0..limit?.clamp(1, MAX_PARALLEL_SLOTS)).map(|_| Mutex::new(()));
            Some(self.groups.entry(name).or_insert_with(|| slots.collect()).clone())
        });
        let variables =
            reply.environment.into_iter().map(|(name, value)| (name.into(), value.into()));
        let temporary = self.interpreter.iter().flat_map(|interpreter| {
            ["TMPDIR", "TMP", "TEMP", "TEMPDIR"]
                .map(|name| (name.into(), interpreter.temporary.path().into()))
        });
        let substitutions = reply.substitutions.into_iter();
        let preference =
            if options.prefer_builtins { Preference::BuiltinOverPaths } else { Preference::Path };
        Config {
            root,
            suffixes: reply.suffixes,
            excludes: reply.excludes,
            declared_features: reply.features.clone(),
            features: reply.features,
            substitutions: substitutions
                .map(|(a, b, groups)| Substitution::regex(a, b, groups))
                .collect(),
            recursion_limit: reply.recursion_limit,
            tools: options.toolbox(preference),
            environment: variables.chain(temporary).collect(),
            timeout: Some(Duration::from_secs(reply.timeout)),
            retries: reply.retries,
            pipefail: reply.pipefail,
            shell: reply.shell,
            unsupported: reply.unsupported,
            lint_allows: None,
            python: PythonExtras {
                id: reply.id,
                format: reply.format,
                preamble: reply.preamble,
                limit_to_features: reply.limit_to_features,
                parallel_slots,
            },
        }
    }
}

impl Interpreter {
    fn start(options: &Options) -> io::Result<Self> {
        let chosen =
            options.env.get(OsStr::new("OBJLIT_PYTHON")).map_or("python3".as_ref(), |name| &**name);
        let program = find_program(chosen, &options.cwd, &options.env).ok_or_else(|| {
            io::Error::other(format!("'{}': command not found", chosen.display()))
        })?;
        let temporary = tempfile::Builder::new().prefix("lit-tmp-").tempdir()?;
        let messages = tempfile::NamedTempFile::new_in(&temporary)?;
        let mut child = Command::new(program)
            .args(["-c", include_str!("evaluate.py")])
            .current_dir(&options.cwd)
            .env_clear()
            .envs(&options.env)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(messages.reopen()?)
            .spawn()?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        let mut interpreter = Self { child, replies, messages: messages.into_file(), temporary };
        let texts = |paths: &[PathBuf]| {
            json!(paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>())
        };
        interpreter.send(&json!({
            "params": options.params,
            "path": texts(&options.path),
            "config_prefix": options.config_prefix,
            "diagnostic_level": options.diagnostic_level.as_deref().unwrap_or("note"),
            "builtins": options.builtins.keys().collect::<Vec<_>>(),
            "lit_folders": texts(&installed_lit_folders(options)),
        }));
        Ok(interpreter)
    }

    /// If Python has ended, the missing reply reports it.
    fn send(&mut self, request: &serde_json::Value) {
        let _ = self
            .child
            .stdin
            .as_mut()
            .map(|stdin| stdin.write_all(format!("{request}\n").as_bytes()));
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        // This closes its input, upon which it runs the configurations' exit handlers.
        let _ = self.child.wait();
    }
}

/// Where LLVM's packages keep the `lit` package, found from a `lit` or `lit-22` on `PATH`.
fn installed_lit_folders(options: &Options) -> Vec<PathBuf> {
    let names = ["lit", "lit-22", "llvm-lit"];
    let folders = options.env.get(OsStr::new("PATH")).into_iter().flat_map(env::split_paths);
    let programs = folders.flat_map(|folder| names.map(|name| folder.join(name)));
    let package =
        |program: PathBuf| Some(program.canonicalize().ok()?.parent()?.parent()?.join("utils/lit"));
    programs.filter(|program| program.exists()).filter_map(package).collect()
}
