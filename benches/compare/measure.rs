//! Running one command line with objlit and with its peers, in turn.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use objlit::harness::tool::Call;
use objlit::tools::BUILTINS;

use crate::workloads::{CommandLine, Scratch, llvm_tool};

/// Rounds go on for this long, so that short commands get many.
const BUDGET: Duration = Duration::from_secs(3);
const MIN_ROUNDS: usize = 3;
/// A peer that takes longer is stopped, and its time is a lower bound.
const PEER_TIMEOUT_SECONDS: &str = "60";
const TIMED_OUT: i32 = 124;

/// One program's results.
pub struct Timing {
    pub label: &'static str,
    pub median: Duration,
    pub peak_kib: u64,
    /// Its time for `--version`.
    pub start_up: Duration,
    pub timed_out: bool,
}

pub struct Measured {
    pub ours: Timing,
    /// The fastest one.
    pub peer: Timing,
    /// The same call as a RUN line makes it, with no process. There `not` is part of the shell.
    pub in_process: Option<Duration>,
    /// Whether our standard output is LLVM's.
    pub same_output: bool,
}

struct Contender<'a> {
    label: &'static str,
    program: PathBuf,
    args: Vec<&'a str>,
    path: OsString,
}

pub fn side_by_side(tool: &str, line: &CommandLine, scratch: &Scratch) -> Measured {
    let contenders = contenders(tool, line, scratch);
    let mut timings: Vec<_> =
        contenders.iter().map(|contender| first_run(contender, line, scratch)).collect();
    let output = |label: &str| fs::read(scratch.path(label)).expect("the first run wrote it");
    let same_output = output("objlit") == output("LLVM");

    let mut samples = vec![Vec::new(); contenders.len()];
    let started = Instant::now();
    while samples[0].len() < MIN_ROUNDS || started.elapsed() < BUDGET {
        for ((contender, timing), samples) in contenders.iter().zip(&timings).zip(&mut samples) {
            // Another run would add little to one that takes this long.
            let is_slow = timing.median > 3 * BUDGET;
            let mut command = command(&contender.program, contender, line, scratch);
            samples.push(if is_slow { timing.median } else { time(command.args(&contender.args)) });
        }
    }
    for (timing, samples) in timings.iter_mut().zip(samples) {
        timing.median = median(samples);
    }
    let ours = timings.remove(0);
    let rounds = (BUDGET.as_micros() / 3 / ours.median.as_micros().max(1)).clamp(1, 500);
    let times = (0..rounds).map(|_| time_in_process(tool, &contenders[0], line, scratch));
    let in_process = (tool != "not").then(|| median(times.collect()));
    let peer = timings.into_iter().min_by_key(|timing| timing.median).expect("LLVM is a peer");
    Measured { ours, peer, in_process, same_output }
}

fn contenders<'a>(tool: &str, line: &'a CommandLine, scratch: &Scratch) -> Vec<Contender<'a>> {
    let link = scratch.path(tool.trim_start_matches("llvm-"));
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_objlit"), &link).expect("the folder is ours");
    let args: Vec<&str> = line.args.iter().map(String::as_str).collect();
    let system_path = OsString::from("/usr/bin:/bin");
    let mut llvm_path = llvm_tool("").into_os_string();
    llvm_path.push(":/usr/bin:/bin");
    let our_args = line.ours_only.into_iter().chain(args.clone()).collect();
    let mut contenders = vec![
        Contender { label: "objlit", program: link, args: our_args, path: system_path.clone() },
        Contender { label: "LLVM", program: llvm_tool(tool), args: args.clone(), path: llvm_path },
    ];
    contenders.extend(line.gnu_peer.map(|name| Contender {
        label: "GNU",
        program: Path::new("/usr/bin").join(name),
        args,
        path: system_path,
    }));
    contenders
}

fn command(
    program: &Path,
    contender: &Contender<'_>,
    line: &CommandLine,
    scratch: &Scratch,
) -> Command {
    let open = |name| File::open(scratch.path(name)).expect("the workload wrote it");
    let mut command = Command::new(program);
    command.current_dir(scratch.path("")).env_clear().envs(environment(contender, line));
    command.stdin(line.stdin.map_or_else(Stdio::null, |name| open(name).into()));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn environment(contender: &Contender<'_>, line: &CommandLine) -> Vec<(OsString, OsString)> {
    let path = |name: &&str| (name.into(), contender.path.clone());
    // The conformance suite takes its tools' path from the second one.
    let paths = ["PATH", "SCORE_PATH"].iter().map(path);
    paths.chain(line.env.iter().map(|(name, value)| (name.into(), value.into()))).collect()
}

/// Warms the caches, keeps the output and finds the peak memory.
fn first_run(contender: &Contender<'_>, line: &CommandLine, scratch: &Scratch) -> Timing {
    let report = scratch.path("peak");
    let mut run = command(Path::new("/usr/bin/time"), contender, line, scratch);
    run.args(["-q", "-f", "%M", "-o"]).arg(&report).args(["timeout", PEER_TIMEOUT_SECONDS]);
    run.arg(&contender.program).args(&contender.args);
    run.stdout(File::create(scratch.path(contender.label)).expect("the folder is ours"));
    let started = Instant::now();
    let status = run.status().expect("GNU time is installed");
    let elapsed = started.elapsed();
    let timed_out = status.code() == Some(TIMED_OUT);
    assert!(status.success() || timed_out, "{} failed: {status}", contender.program.display());
    let mut version = command(&contender.program, contender, line, scratch);
    version.arg("--version");
    Timing {
        label: contender.label,
        median: elapsed,
        peak_kib: fs::read_to_string(report)
            .ok()
            .and_then(|text| text.trim().parse().ok())
            .unwrap_or(0),
        start_up: median((0..9).map(|_| time(&mut version)).collect()),
        timed_out,
    }
}

fn time(command: &mut Command) -> Duration {
    let started = Instant::now();
    command.status().expect("the program is installed");
    started.elapsed()
}

fn time_in_process(
    tool: &str,
    ours: &Contender<'_>,
    line: &CommandLine,
    scratch: &Scratch,
) -> Duration {
    let subcommand = tool.trim_start_matches("llvm-").to_lowercase();
    let builtin =
        BUILTINS.iter().find(|builtin| builtin.subcommand == subcommand).expect("it is ours");
    let mut stdin: Box<dyn Read + Send> = match line.stdin {
        Some(name) => Box::new(File::open(scratch.path(name)).expect("the workload wrote it")),
        None => Box::new(io::empty()),
    };
    let mut call = Call {
        name: tool,
        args: &ours.args.iter().map(OsString::from).collect::<Vec<_>>(),
        cwd: &scratch.path(""),
        env: &environment(ours, line).into_iter().collect(),
        stdin: &mut stdin,
        stdout: &mut io::sink(),
        stderr: &mut io::sink(),
        stdout_is_terminal: false,
        stderr_is_terminal: false,
    };
    let started = Instant::now();
    let status = (builtin.run)(&mut call).map_or_else(|stop| stop.report(&mut call), |()| 0);
    assert_eq!(status, 0, "{tool} failed in process");
    started.elapsed()
}

fn median(mut samples: Vec<Duration>) -> Duration {
    samples.sort();
    samples[samples.len() / 2]
}
