//! A suite as a test binary: each file is a test for `cargo test` and `cargo nextest`.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::Arc;
use std::time::Duration;

use libtest_mimic::{Arguments, ColorSetting, Completion, Conclusion, Failed, Trial};

use crate::execute::{Runner, asks_to_bless, lint_findings};

use crate::shell::{Job, quote};
use crate::suite::{Discovery, Options, Suite, Test, normalize, slashed};
use crate::tool::{Tool, run_as_process};

/// Exits in place of returning a failure, which a `main` could drop.
pub(crate) fn run(suite: Suite) {
    if let Some(status) = run_as_tool(&suite) {
        process::exit(status);
    }
    match run_tests(suite, &Arguments::from_args()) {
        Ok(conclusion) => conclusion.exit_if_failed(),
        Err(message) => {
            let _ = writeln!(io::stderr(), "error: {message}");
            process::exit(1);
        }
    }
}

/// An external shell reaches a tool in process by starting this program under the tool's name.
fn run_as_tool(suite: &Suite) -> Option<i32> {
    let args: Vec<_> = env::args_os().collect();
    let file_name = Path::new(args.first()?).file_name()?.to_str()?;
    let name = file_name.strip_suffix(env::consts::EXE_SUFFIX).unwrap_or(file_name);
    let functions = suite.settings.functions.iter().rev().map(|(name, tool)| (name, tool));
    let (_, tool): (_, &Arc<dyn Tool>) =
        functions.chain(&suite.builtins).find(|(other, _)| *other == name)?;
    Some(run_as_process(&**tool, name, &args[1..]))
}

fn run_tests(suite: Suite, args: &Arguments) -> Result<Conclusion, String> {
    let cwd = env::current_dir().map_err(|error| format!("the current folder: {error}"))?;
    let folder = normalize(&cwd.join(&suite.folder));
    if !folder.is_dir() {
        return Err(format!("'{}' is not a folder", folder.display()));
    }
    let env = env::vars_os().collect();
    let bless = asks_to_bless(&env);
    let runner = Arc::new(Runner {
        job: Job::for_run(Duration::ZERO),
        bless,
        color: wants_color(args),
        run_unsupported: args.ignored || args.include_ignored,
        log_all: args.show_output,
        ..Runner::default()
    });
    let mut discovery = Discovery::new(Options {
        cwd,
        env,
        builtins: suite.builtins,
        bless,
        output: output_folder(),
        built: Some((folder.clone(), suite.settings)),
        ..Options::default()
    });
    let tests = find_tests(&mut discovery, &folder, args);
    let _ = io::stderr().write_all(&discovery.take_messages());
    let by_name = Arguments { ignored: false, ..args.clone() };
    let trials = tests?.into_iter().map(|test| trial(test, &folder, &runner, &by_name));
    Ok(libtest_mimic::run(args, trials.collect()))
}

fn find_tests(
    discovery: &mut Discovery,
    folder: &Path,
    args: &Arguments,
) -> Result<Vec<Test>, String> {
    if let Some(name) = args.filter.as_ref().filter(|_| args.exact) {
        return discovery.named_test(folder, name.as_ref()).map(Vec::from_iter);
    }
    let tests = discovery.tests(folder)?;
    if tests.is_empty() {
        Err(format!("there are no tests in '{}'", folder.display()))
    } else {
        Ok(tests)
    }
}

/// Beside the test binary and named after it, so that test targets can share a folder of tests.
fn output_folder() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let stem = program.file_stem()?.to_string_lossy();
    let target = stem.rsplit_once('-').map_or(&*stem, |(target, _hash)| target);
    let package = env::var("CARGO_PKG_NAME").unwrap_or_default();
    let deps = program.parent().filter(|folder| folder.ends_with("deps"))?;
    Some(deps.with_file_name("lit-output").join(package).join(target))
}

fn wants_color(args: &Arguments) -> bool {
    match args.color.unwrap_or_default() {
        ColorSetting::Always => true,
        ColorSetting::Never => false,
        ColorSetting::Auto => io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none(),
    }
}

fn trial(test: Test, folder: &Path, runner: &Arc<Runner>, by_name: &Arguments) -> Trial {
    let address = test.address();
    let name = slashed(address.strip_prefix(folder).unwrap_or(&address));
    let (runner, own_name, own_test) = (runner.clone(), name.clone(), test.clone());
    let trial = Trial::ignorable_test(name, move || conclude(&runner, &own_test, &own_name));
    let is_ignored = !by_name.is_filtered_out(&trial) && is_unsupported(&test);
    trial.with_ignored_flag(is_ignored)
}

/// A test with lint findings is not ignored, since they may be the very reason that it would be.
fn is_unsupported(test: &Test) -> bool {
    let is_ruled_out = |text: String| {
        test.script(&text).is_ok_and(|script| test.unsupported_reason(&script).is_some())
            && lint_findings(test, &text).is_none()
    };
    test.config.unsupported || test.read().is_ok_and(is_ruled_out)
}

fn conclude(runner: &Runner, test: &Test, name: &str) -> Result<Completion, Failed> {
    let outcome = runner.run(test);
    let _ = io::stderr().write_all(outcome.notes.as_bytes());
    let code = outcome.code.names().0;
    if outcome.code.is_failure() {
        let package =
            env::var("CARGO_PKG_NAME").map(|name| format!(" -p {name}")).unwrap_or_default();
        let rerun = format!("cargo test{package} -- --exact {}", quote(name));
        Err(format!("{code}\n{}\nRerun with: {rerun}", outcome.output).into())
    } else if outcome.code.is_left_out() {
        Ok(Completion::ignored_with(code))
    } else {
        let _ = io::stdout().write_all(outcome.output.as_bytes());
        Ok(Completion::Completed)
    }
}
