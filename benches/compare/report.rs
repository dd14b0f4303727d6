//! The results as rows of a Markdown table.

use std::time::Duration;

use crate::measure::Measured;

pub fn print_header() {
    println!(
        "| Workload | objlit | In process | Peer | Its start-up | Ratio | Target | MiB, objlit / peer | Same output |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|---|");
}

pub fn print_row(title: &str, target: f64, measured: &Measured) {
    let Measured { ours, peer, in_process, same_output } = measured;
    let ratio = peer.median.div_duration_f64(ours.median);
    let over = if peer.timed_out { "over " } else { "" };
    println!(
        "| {title} | {} | {} | {} {over}{} | {} | {over}{ratio:.1}x | {target}x{} | {} / {} | {} |",
        readable(ours.median),
        in_process.map(readable).unwrap_or_default(),
        peer.label,
        readable(peer.median),
        readable(peer.start_up),
        if ratio < target { ", missed" } else { "" },
        ours.peak_kib.div_ceil(1024),
        peer.peak_kib.div_ceil(1024),
        if *same_output { "yes" } else { "no" },
    );
}

fn readable(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        milliseconds @ ..10.0 => format!("{milliseconds:.2} ms"),
        milliseconds @ ..1000.0 => format!("{milliseconds:.0} ms"),
        milliseconds => format!("{:.2} s", milliseconds / 1e3),
    }
}
