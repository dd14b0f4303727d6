//! `--histogram`: how many buckets of each hash table have each length.

use super::File;
use super::hash::{Budget, gnu_values, walk_chains};
use crate::views::output::{Output, Printer};

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    if let Some(lengths) = system_v_lengths(&mut p.out, file) {
        print_histogram(p, file, &lengths, ["", "HashHistogram", "Chains", "Chain"]);
    }
    if let Some(lengths) = gnu_lengths(&mut p.out, file) {
        print_histogram(
            p,
            file,
            &lengths,
            ["`.gnu.hash' ", "GnuHashHistogram", "Buckets", "Bucket"],
        );
    }
}

fn system_v_lengths(out: &mut Output<'_>, file: &File<'_>) -> Option<Vec<usize>> {
    let links =
        out.or_warn(file.elf.hash_table(file.linking.hash_offset?).and_then(|table| table.links))?;
    let mut lengths = vec![0; links.0.len()];
    walk_chains(out, links, |_, bucket, _| lengths[bucket] += 1)?;
    Some(lengths)
}

fn gnu_lengths(out: &mut Output<'_>, file: &File<'_>) -> Option<Vec<usize>> {
    let table = file.elf.gnu_hash_table(file.linking.gnu_hash_offset?);
    let (_, buckets) = out.or_warn(table.lookup.clone())?;
    let values = gnu_values(out, file, &table, "unable to print the GNU hash table histogram")?;
    let mut budget = Budget::new(values.len());
    let length = |first: u32| {
        let start = first.wrapping_sub(table.first_symbol) as usize;
        let mut length = usize::from(first != 0);
        while first != 0 && values.get(start + length - 1).is_some_and(|value| value & 1 == 0) {
            budget.spend(out)?;
            length += 1;
        }
        Some(length)
    };
    (!values.is_empty()).then(|| buckets.iter().map(length).collect())?
}

struct Row {
    length: usize,
    count: usize,
    /// Of the buckets.
    percentage: f64,
    /// Of the symbols, in buckets of up to this length.
    coverage: f64,
}

fn print_histogram(
    p: &mut Printer<'_>,
    file: &File<'_>,
    lengths: &[usize],
    [table, title, list, item]: [&str; 4],
) {
    let (symbols, mut covered) = (lengths.iter().sum::<usize>(), 0);
    if symbols == 0 {
        return;
    }
    let mut counts = vec![0; lengths.iter().max().map_or(0, |longest| longest + 1)];
    lengths.iter().for_each(|&length| counts[length] += 1);
    let rows = counts.into_iter().enumerate().map(|(length, count)| {
        covered += length * count;
        let percent = |part, whole| part as f64 * 100.0 / whole as f64;
        Row {
            length,
            count,
            percentage: percent(count, lengths.len()),
            coverage: percent(covered, symbols),
        }
    });
    if file.is_gnu() {
        writeln!(
            p.out,
            "Histogram for {table}bucket list length (total of {} buckets)",
            lengths.len()
        );
        p.out.text(" Length  Number     % of total  Coverage\n");
        for Row { length, count, percentage, coverage } in rows {
            writeln!(p.out, "{length:7}  {count:<10} ({percentage:5.1}%)     {coverage:5.1}%");
        }
        return;
    }
    let print_row = |p: &mut Printer<'_>, row: Row| {
        p.number("Length", row.length);
        p.number("Count", row.count);
        p.percentage("Percentage", row.percentage as f32);
        p.percentage("Coverage", row.coverage as f32);
    };
    p.object(title, |p| {
        p.number("TotalBuckets", lengths.len());
        p.list(list, |p| rows.for_each(|row| p.object(item, |p| print_row(p, row))));
    });
}
