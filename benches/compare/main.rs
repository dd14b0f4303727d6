//! Times every tool beside its peers, and prints a Markdown table.
//!
//! `cargo bench --bench compare -- [FILTER] [--scale N]` needs Debian's LLVM 22, clang 22, GNU
//! binutils and GNU time. `docs/performance.md` explains the columns.

mod measure;
mod report;
mod workloads;

use clap::Parser;

use workloads::Scratch;

/// Time every tool beside its peers
#[derive(Parser)]
struct Flags {
    /// Only the workloads whose tool or name contains this
    #[arg(default_value = "")]
    filter: String,
    /// Make the generated large inputs this many times larger, and skip the others
    #[arg(long, default_value_t = 1)]
    scale: usize,
    /// Vary the generated inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let flags = Flags::parse();
    report::print_header();
    for workload in workloads::all() {
        let title = format!("{}: {}", workload.tool, workload.name);
        if !title.contains(&flags.filter) || (flags.scale > 1 && !workload.scales) {
            continue;
        }
        let mut scratch = Scratch::new(flags.scale, flags.seed);
        let command = (workload.prepare)(&mut scratch);
        let measured = measure::side_by_side(workload.tool, &command, &scratch);
        report::print_row(&title, workload.target, &measured);
    }
}
