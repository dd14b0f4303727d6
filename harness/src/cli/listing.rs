//! `--show-suites`, `--show-tests` and `--show-used-features`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::flags::SuiteFlags;
use crate::script::Script;
use crate::suite::Test;

/// The text to print in place of a run, if the flags ask for any.
pub(super) fn requested(flags: &SuiteFlags, tests: &[Test]) -> Option<String> {
    let mut text = String::new();
    if flags.show_suites {
        text += &suites(tests);
    }
    if flags.show_tests {
        text.push_str("-- Available Tests --\n");
        text.extend(tests.iter().map(|test| format!("  {}\n", test.name())));
    }
    if flags.show_used_features {
        text += &used_features(tests);
    }
    (!text.is_empty()).then_some(text)
}

fn suites(tests: &[Test]) -> String {
    let mut suites: BTreeMap<_, Vec<&Test>> = BTreeMap::new();
    for test in tests {
        suites.entry((&test.config.root.name, &test.config.root.home)).or_default().push(test);
    }
    let mut text = String::from("-- Test Suites --\n");
    for tests in suites.values() {
        let outermost = tests.iter().min_by_key(|test| test.path.components().count());
        let Some(Test { config, .. }) = outermost else { continue };
        let features: Vec<_> = config.features.iter().map(String::as_str).collect();
        let substitutions =
            config.substitutions.iter().map(|it| format!("{} => {}", it.pattern, it.value));
        let substitutions = Vec::from_iter(substitutions.collect::<BTreeSet<_>>());
        let _ = writeln!(text, "  {} - {} tests", config.root.name, tests.len());
        let _ = writeln!(text, "    Source Root: {}", config.root.source.display());
        let _ = writeln!(text, "    Exec Root  : {}", config.root.output.display());
        let _ = writeln!(text, "    Available Features: {}", features.join(" "));
        let _ = writeln!(
            text,
            "    Available Substitutions: {}",
            substitutions.join(&format!("\n{:29}", ""))
        );
    }
    text
}

fn used_features(tests: &[Test]) -> String {
    let scripts = tests.iter().filter_map(|test| Script::parse(&test.read().ok()?).ok());
    let conditions = scripts.flat_map(|script| [script.requires, script.unsupported, script.xfail]);
    let names: BTreeSet<_> = conditions.flatten().flat_map(|condition| condition.names).collect();
    Vec::from_iter(names).join(" ") + "\n"
}
