//! The runner.

use std::fs;
use std::path::Path;

use super::{CommandLine, Scratch, Workload, llvm_tool};

pub fn all() -> Vec<Workload> {
    let mut workloads = vec![
        Workload::fixed("lit", "1 test of `/bin/echo` and FileCheck", 2.0, |scratch| {
            echo_tests(scratch, 1)
        }),
        Workload::scaling("lit", "2,000 tests of `/bin/echo` and FileCheck", 5.0, |scratch| {
            echo_tests(scratch, 2000 * scratch.scale)
        }),
    ];
    if conformance().exists() {
        workloads.push(Workload::fixed("lit", "the `standalone` group", 20.0, standalone));
    }
    workloads
}

fn conformance() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/conformance"))
}

/// Both runners read the same `lit.cfg.py`.
fn quietly(tests: &str) -> CommandLine {
    let env = vec![("PYTHONPATH", llvm_tool("../utils/lit"))];
    CommandLine { env, ..CommandLine::of(&format!("-q {tests}")) }
}

fn echo_tests(scratch: &mut Scratch, count: usize) -> CommandLine {
    let config = "import lit.formats\nconfig.name = 'echo'\nconfig.suffixes = ['.test']\n\
                  config.test_format = lit.formats.ShTest()\n";
    scratch.write("suite/lit.cfg.py", config);
    for index in 0..count {
        let word = scratch.word();
        let test =
            format!("# RUN: /bin/echo {word} {index} | FileCheck %s\n# CHECK: {word} {index}\n");
        scratch.write(&format!("suite/{}/{index}.test", index / 100), test);
    }
    quietly("suite")
}

fn standalone(scratch: &mut Scratch) -> CommandLine {
    let read = |name| fs::read_to_string(conformance().join(name)).expect("the corpus is whole");
    scratch.write("suite/lit.cfg.py", read("lit.cfg.py"));
    let known = include_str!("../../../.ci/known-failures.txt");
    let list = read("groups/standalone.txt");
    let runs =
        |test: &&str| !test.starts_with('#') && !known.contains(&format!("standalone {test} "));
    let tests: Vec<_> = list.lines().filter(runs).map(|test| format!("suite/{test}")).collect();
    // /usr/bin may hold another LLVM's tools, which would win over the built-in ones.
    let mut line = CommandLine { ours_only: Some("--builtin-tools"), ..quietly(&tests.join(" ")) };
    line.env.extend([
        ("SCORE_SOURCE", conformance().join("llvm")),
        ("SCORE_OUTPUT", scratch.path("output")),
    ]);
    line
}
