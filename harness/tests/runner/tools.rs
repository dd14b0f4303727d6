//! Tools in process that misbehave.

use objlit_harness::tool::{Call, Stop};

use crate::{builtin, folder_with, results};

pub fn panic_is_a_crash_of_one_test() {
    let scripts = [
        "RUN: explode",
        "RUN: not explode",
        "RUN: not --crash explode || :",
        "XFAIL: *\nRUN: echo a | (explode) | cat",
    ];
    let tests = scripts.iter().chain(&["RUN: :"]).enumerate();
    let folder = folder_with(tests.map(|(index, script)| (format!("{index}.test"), script)));
    let explode = |_: &mut Call<'_>| std::panic::resume_unwind(Box::new("out of cheese"));
    let mut results = results(&folder, builtin("explode", explode), &[]);
    assert_eq!(results.pop().unwrap().0, "PASS");
    assert_eq!(results.len(), scripts.len());
    for (code, output) in results {
        assert_eq!(code, "FAIL");
        assert!(output.contains("'explode' crashed: it panicked: out of cheese"), "{output}");
    }
}

pub fn stuck_tool_times_out() {
    let folder = folder_with([("a.test", "RUN: :\nRUN: hang")]);
    let hang = |_: &mut Call<'_>| loop {
        std::thread::park();
    };
    let results = results(&folder, builtin("hang", hang), &["--timeout", "0.2"]);
    assert_eq!(results[0].0, "TIMEOUT");
    assert!(results[0].1.contains("Reached timeout of 0.2 seconds"), "{}", results[0].1);
}

pub fn huge_output_is_cut_in_the_log() {
    let folder = folder_with([("a.test", "RUN: flood")]);
    let flood = |call: &mut Call<'_>| {
        write!(call.stdout, "first\n{}\nlast\n", "x".repeat(20 << 20))?;
        Err(Stop::Status(1))
    };
    let output = &results(&folder, builtin("flood", flood), &[])[0].1;
    assert!(output.len() < 1 << 20);
    assert!(["| first", "bytes are left out", "| last"].iter().all(|part| output.contains(part)));
}
