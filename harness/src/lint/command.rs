//! The `lint` command.

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};

use crate::suite::{Discovery, Options, Settings, Test, normalize};
use crate::tool::{Call, Stop};

/// Find mistakes that let a test pass silently
#[derive(clap::Parser)]
#[command(after_help = "The exit status is 1 if there is a finding. docs/lint.md lists the rules.")]
struct Flags {
    /// Test files, or folders of a suite
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A parameter for lit.cfg.py
    #[arg(short = 'D', long, value_name = "NAME=VALUE")]
    param: Vec<String>,
}

/// Runs `objlit lint`.
pub fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags()?;
    let cwd = normalize(&path::absolute(call.cwd.join("."))?);
    let params = flags.param.iter().map(|param| param.split_once('=').unwrap_or((param, "")));
    let params = params.map(|(name, value)| (name.into(), value.into())).collect();
    let mut discovery = Discovery::new(Options {
        cwd: cwd.clone(),
        env: call.env.clone(),
        params,
        ..Options::default()
    });
    let (mut is_clean, mut warned) = (true, HashSet::new());
    for path in &flags.paths {
        let tests = discovery.tests(path);
        // A traceback would bury the findings, and lit shows it to whoever needs it.
        discovery.take_messages();
        let tests = match tests {
            Err(cause) if cause.contains(".cfg") && cwd.join(path).exists() => {
                let warning = format!("{cause}; going on without its settings");
                if warned.insert(cause) {
                    writeln!(call.stderr, "{}: warning: {warning}", call.name)?;
                }
                without_suite(&normalize(&cwd.join(path)))
            }
            found => found,
        };
        let tests = tests.map_err(Stop::Error)?;
        if tests.is_empty() {
            return Err(Stop::Error(format!("'{}' holds no tests", path.display())));
        }
        for test in tests {
            let source = test.source();
            let shown = source.strip_prefix(&cwd).unwrap_or(&source);
            let report = match test.read() {
                Ok(text) => super::report(&test, &text, shown),
                Err(error) => Some(format!("{}: error: {}\n", shown.display(), error.message)),
            };
            is_clean &= report.is_none();
            call.stdout.write_all(report.unwrap_or_default().as_bytes())?;
        }
    }
    if is_clean { Ok(()) } else { Err(Stop::Status(1)) }
}

/// The files at `path` that have a RUN line. A `lit.cfg.py` often loads only from a build folder,
/// and lint has no need of one.
fn without_suite(path: &Path) -> Result<Vec<Test>, String> {
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let settings = Settings { suffixes: Some(vec![String::new()]), ..Settings::default() };
    // No file has the empty prefix, so none is loaded.
    let config_prefix = Some(String::new());
    let options =
        Options { built: Some((folder.into(), settings)), config_prefix, ..Options::default() };
    let mut tests = Discovery::new(options).tests(path)?;
    tests.retain(|test| path.is_file() || test.read().is_ok_and(|text| text.contains("RUN:")));
    Ok(tests)
}
