//! Which tests run, and in what order.

use std::cmp::Reverse;

use super::flags::{Order, SelectionFlags};
use super::history::History;
use crate::pattern;
use crate::suite::Test;

/// Splits tests, sorted by name, into those to run, in order, and those that are left out.
pub(super) fn select(
    tests: Vec<Test>,
    flags: &SelectionFlags,
    history: &History,
) -> Result<(Vec<Test>, Vec<Test>), String> {
    let compile =
        |regex: &Option<String>| regex.as_deref().map(pattern::compile_ignoring_case).transpose();
    let (wanted, unwanted) = (compile(&flags.filter)?, compile(&flags.filter_out)?);
    let discovered = tests.len();
    let (selected, mut excluded): (Vec<_>, Vec<_>) = tests.into_iter().partition(|test| {
        let matches = |regex: &regress::Regex| regex.find(&test.name()).is_some();
        wanted.as_ref().is_none_or(matches)
            && !unwanted.as_ref().is_some_and(matches)
            && (!flags.filter_failed || history.has_failed(test))
    });
    if selected.is_empty() && !flags.allow_empty_runs {
        return Err(format!(
            "filter did not match any tests (of {discovered} discovered); \
             '--allow-empty-runs' allows that"
        ));
    }
    // Shards are cut before ordering, so machines with different histories still cover every test.
    let mut selected = shard(selected, &mut excluded, flags)?;
    match flags.order {
        Order::Lexical => {}
        Order::Random => fastrand::shuffle(&mut selected),
        Order::Smart => selected.sort_by_cached_key(|test| {
            let seconds = history.seconds(test).unwrap_or_default();
            Reverse((seconds.is_sign_negative(), seconds.abs().to_bits()))
        }),
    }
    let most = flags.max_tests.map_or(usize::MAX, usize::from);
    excluded.extend(selected.drain(most.min(selected.len())..));
    Ok((selected, excluded))
}

fn shard(
    tests: Vec<Test>,
    excluded: &mut Vec<Test>,
    flags: &SelectionFlags,
) -> Result<Vec<Test>, String> {
    let (count, chosen) = match (flags.num_shards, flags.run_shard) {
        (None, None) => return Ok(tests),
        (Some(count), Some(chosen)) if (1..=count).contains(&chosen) => (count, chosen),
        (Some(_), Some(_)) => return Err("--run-shard must be between 1 and --num-shards".into()),
        _ => return Err("--num-shards and --run-shard must be used together".into()),
    };
    let mut selected = Vec::new();
    for (index, test) in tests.into_iter().enumerate() {
        if index % count + 1 == chosen { selected.push(test) } else { excluded.push(test) }
    }
    Ok(selected)
}
