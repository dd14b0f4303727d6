//! The runner from outside: tools that misbehave, generated scripts, and the libtest protocol.
//!
//! Started with `SUITE_FOLDER` set, this binary is itself a suite, as a user's test target is.

mod generated;
mod protocol;
mod tools;

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Trial};
use objlit_harness::tool::{Call, Tool};
use objlit_harness::{Builtins, Lit};
use tempfile::TempDir;

macro_rules! trials {
    ($($test:path),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
    };
}

fn main() {
    if let Some(folder) = std::env::var_os(protocol::SUITE_FOLDER) {
        return protocol::suite(folder.as_ref()).run();
    }
    let trials = trials![
        generated::damaged_scripts_get_a_verdict,
        generated::quoted_words_arrive_unchanged,
        generated::conditions_follow_boolean_logic,
        generated::oversized_scripts_are_refused,
        protocol::lists_and_filters,
        protocol::one_named_test_needs_no_discovery,
        protocol::failure_tells_how_to_rerun,
        protocol::empty_suite_fails,
        protocol::external_shell_reaches_functions,
        tools::panic_is_a_crash_of_one_test,
        tools::stuck_tool_times_out,
        tools::huge_output_is_cut_in_the_log,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_if_failed();
}

fn folder_with<Name: AsRef<Path>, Text: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (Name, Text)>,
) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Runs a folder with no program on `PATH`, and returns each test's code and output, by name.
fn results(folder: &TempDir, builtins: Builtins, options: &[&str]) -> Vec<(String, String)> {
    let args: Vec<_> =
        [".", "-q", "-o", "report.json"].iter().chain(options).map(Into::into).collect();
    let _ = Lit { builtins }.run(&mut Call {
        name: "lit",
        args: &args,
        cwd: folder.path(),
        env: &Default::default(),
        stdin: &mut std::io::empty(),
        stdout: &mut std::io::sink(),
        stderr: &mut std::io::stderr(),
        stdout_is_terminal: false,
        stderr_is_terminal: false,
    });
    let report = fs::read(folder.path().join("report.json")).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    let field = |test: &serde_json::Value, name| test[name].as_str().unwrap().to_owned();
    report["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| (field(test, "code"), field(test, "output")))
        .collect()
}

fn builtin(name: &str, tool: impl Tool + 'static) -> Builtins {
    Builtins::from([(name.to_owned(), std::sync::Arc::new(tool) as _)])
}
