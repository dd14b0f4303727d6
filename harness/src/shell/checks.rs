//! The record of a test's FileCheck calls, which blessing works from.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::stage::Stage;
use crate::tool::Environment;

/// Asks the built-in FileCheck for a diff report: `1`, or `color`.
pub(crate) const DIFF_VARIABLE: &str = "OBJLIT_FILECHECK_DIFF";

/// One call of FileCheck in process.
#[derive(Clone, Debug)]
pub(crate) struct CheckCall {
    /// The number of its RUN line.
    pub line: usize,
    pub args: Vec<OsString>,
    pub cwd: PathBuf,
    pub env: Arc<Environment>,
    /// What it checked: standard input, or the `--input-file` as it was at the time.
    pub input: Vec<u8>,
    /// Its own status, before any `not`.
    pub status: i32,
    /// Whether it ran under `not` or `!`.
    pub negated: bool,
    /// Whether another command of its pipeline, or one before, failed or crashed, after that command's `not`.
    pub others_failed: bool,
}

impl CheckCall {
    pub(super) fn new(stage: &Stage, args: &[OsString], stdin: &[u8]) -> Self {
        let cwd = stage.shell.cwd.to_path_buf();
        let file = input_file(args).filter(|file| file != "-");
        Self {
            line: stage.shell.context.log.last_line().unwrap_or_default(),
            args: args.to_vec(),
            env: stage.shell.env.clone(),
            input: file.map_or_else(
                || stdin.to_vec(),
                |file| fs::read(cwd.join(file)).unwrap_or_default(),
            ),
            cwd,
            status: 0,
            negated: !stage.negations.is_empty(),
            others_failed: false,
        }
    }
}

/// FileCheck's own arguments, if this command is `FileCheck` or `objlit filecheck`.
pub(crate) fn filecheck_arguments<'a>(name: &str, args: &'a [OsString]) -> Option<&'a [OsString]> {
    match (name, args) {
        ("FileCheck", _) => Some(args),
        ("objlit", [subcommand, args @ ..]) if subcommand == "filecheck" => Some(args),
        _ => None,
    }
}

fn input_file(args: &[OsString]) -> Option<OsString> {
    args.iter().enumerate().rev().find_map(|(index, arg)| {
        let option = arg.to_str()?.strip_prefix('-')?.trim_start_matches('-');
        match option.strip_prefix("input-file")? {
            "" => args.get(index + 1).cloned(),
            value => value.strip_prefix('=').map(OsString::from),
        }
    })
}
