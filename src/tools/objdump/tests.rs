//! Damaged objects end in an answer or a message, in every view of every format.

use std::ffi::OsString;
use std::path::Path;

use objlit_harness::tool::{Call, Environment, Stop};

use crate::tools::{nm, readobj, yaml2obj};

mod against_llvm;

const ROUNDS: usize = 150;

type Run = fn(&mut Call<'_>) -> Result<(), Stop>;

const READOBJ: &str = "--all --sr --st --sd --needed-libs --string-table --cg-profile --addrsig -x 1 \
    --coff-imports --coff-exports --coff-directives --coff-basereloc --coff-debug-directory \
    --coff-tls-directory --macho-data-in-code --macho-dysymtab --macho-indirect-symbols \
    --macho-linker-options --macho-segment --macho-version-min --elf-output-style=JSON";
const VIEWS: [(Run, &str); 6] = [
    (super::run, "-ahtrsTC --offloading"),
    (super::run, "-pR"),
    (nm::run, "-amnC --print-armap"),
    (nm::run, "-f sysv"),
    (nm::run, "-D"),
    (readobj::run_readobj, READOBJ),
];

/// The status, standard output and standard error of a tool that reads `input`.
fn run(tool: Run, flags: &str, mut input: &[u8]) -> (i32, Vec<u8>, Vec<u8>) {
    let args: Vec<_> = flags.split_whitespace().chain(["-"]).map(OsString::from).collect();
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let mut call = Call {
        name: "tool",
        args: &args,
        cwd: Path::new(""),
        env: &Environment::new(),
        stdin: &mut input,
        stdout: &mut stdout,
        stderr: &mut stderr,
        stdout_is_terminal: false,
        stderr_is_terminal: false,
    };
    let status = tool(&mut call).map_or_else(|stop| stop.report(&mut call), |()| 0);
    (status, stdout, stderr)
}

fn damage(random: &mut fastrand::Rng, bytes: &mut Vec<u8>) {
    // Long runs of zeroes are padding, where damage would be wasted.
    let matters = |&at: &usize| bytes[at.saturating_sub(12)..=at].iter().any(|&byte| byte != 0);
    let places: Vec<_> = (0..bytes.len()).filter(matters).collect();
    for _ in 0..random.usize(1..4) {
        let at = places[random.usize(..places.len())];
        let end = bytes.len().min(at + (1 << random.u32(..4)));
        let byte = [0, 1, 0x7f, 0x80, 0xff, random.u8(..)][random.usize(..6)];
        bytes[at..end].fill(byte);
    }
    if random.u8(..8) == 0 {
        bytes.truncate(random.usize(..bytes.len()));
    }
}

fn survives_damage(name: &str) {
    survives_damage_in(name, &VIEWS);
}

fn survives_damage_in(name: &str, views: &[(Run, &str)]) {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("lit-tests/objdump/Inputs");
    let (_, original, _) = run(yaml2obj::run, "", &std::fs::read(inputs.join(name)).unwrap());
    assert_eq!(run(super::run, "-h", &original).0, 0);
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..ROUNDS {
        let mut bytes = original.clone();
        damage(&mut random, &mut bytes);
        let (tool, flags) = views[round % views.len()];
        let (status, stdout, stderr) = run(tool, flags, &bytes);
        assert_eq!(status, i32::from(String::from_utf8_lossy(&stderr).contains("tool: error: ")));
        if flags == READOBJ {
            serde_json::from_slice::<serde_json::Value>(&stdout).unwrap();
        }
    }
}

#[test]
fn damaged_elf() {
    survives_damage("elf.yaml");
}

#[test]
fn damaged_amdgpu() {
    let views: [(Run, &str); 2] = [(super::run, "-dr"), (super::run, "-Dr --symbolize-operands")];
    survives_damage_in("../../amdgpu/Inputs/listing.yaml", &views);
}

#[test]
fn damaged_coff() {
    ["coff.yaml", "image.yaml", "imports.yaml"].into_iter().for_each(survives_damage);
}

#[test]
fn damaged_macho() {
    ["macho.yaml", "universal.yaml"].into_iter().for_each(survives_damage);
}
