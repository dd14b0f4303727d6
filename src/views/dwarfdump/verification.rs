//! `--verify`.

use std::collections::BTreeSet;

use super::Subject;
use super::lines::{for_each_row, for_each_table};
use crate::inspect::dwarf::Units;
use crate::views::output::Output;

/// Reports what is wrong in the file `name`, and returns whether nothing is.
pub fn verify(out: &mut Output<'_>, subject: &Subject<'_>, name: &str) -> bool {
    let mut count = 0;
    let mut step = |what: &str, errors: Vec<String>| {
        writeln!(out, "Verifying {what}...");
        errors.iter().for_each(|error| writeln!(out, "error: {error}"));
        count += errors.len();
    };
    if let Some(ptx) = subject.ptx {
        let errors = ptx
            .problems
            .iter()
            .map(|problem| format!("{name}:{}: {}", problem.line, problem.message));
        step("directives", errors.collect());
    }
    step(".debug_info", unit_errors(subject, name));
    step(".debug_line", line_errors(subject));
    out.text(if count == 0 { "No errors." } else { "Errors detected." }).newline();
    count == 0
}

fn unit_errors(subject: &Subject<'_>, name: &str) -> Vec<String> {
    let mut errors = Vec::new();
    for (section, split) in [(".debug_info", false), (".debug_info.dwo", true)] {
        for bytes in subject.sections.all(section) {
            // The assembler makes PTX's line table, and a split unit's is in another file.
            for fault in
                Units::read(subject.sections, bytes, split).verify(subject.ptx.is_none() && !split)
            {
                let line = subject.ptx.and_then(|ptx| ptx.section(section)?.ptx_line(fault.offset));
                let place = line.map(|line| format!("{name}:{line}: ")).unwrap_or_default();
                errors.push(format!("{place}{section}[{:#010x}]: {}", fault.offset, fault.message));
            }
        }
    }
    errors
}

fn line_errors(subject: &Subject<'_>) -> Vec<String> {
    let mut errors = Vec::new();
    let result = for_each_table(subject, ".debug_line", |program| {
        let (offset, mut missing, mut is_ended) =
            (program.header().offset().0, BTreeSet::new(), true);
        for_each_row(program, |header, row| {
            is_ended = row.end_sequence();
            if row.file(header).is_none() {
                missing.insert(row.file_index());
            }
        })?;
        let faults =
            missing.iter().map(|file| format!("a row is in file {file}, which the table lacks"));
        let faults = faults.chain((!is_ended).then(|| "the last sequence has no end".to_owned()));
        errors.extend(faults.map(|fault| format!(".debug_line[{offset:#010x}]: {fault}")));
        Ok(())
    });
    errors.extend(
        result.err().map(|(offset, error)| format!(".debug_line[{offset:#010x}]: {error}")),
    );
    errors
}
