//! A suite as `cargo test` and `cargo nextest` drive it.

use std::path::Path;
use std::process::Command;

use objlit_harness::Suite;
use objlit_harness::tool::Call;
use tempfile::TempDir;

use crate::folder_with;

pub const SUITE_FOLDER: &str = "SUITE_FOLDER";

pub fn suite(folder: &Path) -> Suite {
    Suite::new(folder)
        .output(folder.join(".objlit"))
        .feature("gpu", false)
        .substitution("%name", "world")
        .function("greet", |call: &mut Call<'_>| {
            Ok(writeln!(call.stdout, "hello {:?}", call.args)?)
        })
}

/// Whether the suite passes with these arguments, and what it prints.
fn run(folder: &TempDir, args: &[&str]) -> (bool, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(SUITE_FOLDER, folder.path()).env_remove("OBJLIT_BLESS").args(args);
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

const GREETING: &str = "RUN: greet %name | FileCheck %s\nCHECK: hello [\"world\"]";

pub fn lists_and_filters() {
    let folder = folder_with([("a.test", GREETING), ("sub/gpu.test", "REQUIRES: gpu\nRUN: not :")]);
    let list = ["--list", "--format", "terse", "--ignored"];
    assert_eq!(run(&folder, &list[..3]).1, "a.test: test\nsub/gpu.test: test\n");
    assert_eq!(run(&folder, &list).1, "sub/gpu.test: test\n");
    assert!(run(&folder, &[]).1.contains("1 passed; 0 failed; 1 ignored"));
    assert!(run(&folder, &["gpu"]).1.contains("0 passed; 0 failed; 1 ignored"));
    assert!(run(&folder, &["--ignored"]).1.contains("0 passed; 1 failed"));
}

pub fn one_named_test_needs_no_discovery() {
    let folder =
        folder_with([("good/a.test", GREETING), ("good/b.txt", ""), ("bad/lit.yaml", "typo: 1")]);
    assert!(!run(&folder, &[]).0);
    assert!(run(&folder, &["--exact", "good/a.test"]).1.contains("1 passed"));
    for other in ["good/b.txt", "good", "a::unit::test"] {
        assert!(run(&folder, &["--exact", other]).1.contains("ok. 0 passed"), "{other}");
    }
}

pub fn failure_tells_how_to_rerun() {
    let (passed, output) = run(&folder_with([("a b.test", "\nRUN: not greet")]), &[]);
    assert!(!passed);
    assert!(
        output.contains("a b.test:2: error") && output.contains("-- --exact 'a b.test'"),
        "{output}"
    );
}

pub fn empty_suite_fails() {
    let (passed, output) = run(&folder_with([("a.txt", GREETING)]), &[]);
    assert!(!passed && output.contains("there are no tests"), "{output}");
}

pub fn external_shell_reaches_functions() {
    let folder = folder_with([("a.test", GREETING), ("lit.yaml", "{shell: sh, pipefail: false}")]);
    let (passed, output) = run(&folder, &[]);
    assert!(passed || cfg!(windows), "{output}");
}
