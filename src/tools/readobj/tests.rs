use std::fs;
use std::io::empty;
use std::path::Path;

use clap::Parser;
use objlit_harness::tool::{Call, Environment, Tool};
use objlit_yaml2obj::yaml2obj;

use super::{Flags, ObjectReader, print_file};
use crate::inspect::notes::{Description, Note, NoteRegistry};
use crate::views::output::{Output, Printer};

const EVERY_VIEW: &str = "--all -A -X -z -x1 -p2 --sd --sr --st --needed-libs --dyn-syms \
    --dyn-relocations --hash-symbols --hash-table --gnu-hash-table --dependent-libraries \
    --elf-linker-options --addrsig --cg-profile --memtag --stack-sizes -";
const MUTANTS_OF_EACH: usize = 25;

/// What `run` writes to standard output.
fn output_of(args: &str, mut input: &[u8], run: impl FnOnce(&mut Call<'_>)) -> Vec<u8> {
    let mut stdout = Vec::new();
    run(&mut Call {
        name: "readobj",
        args: &args.split(' ').map(Into::into).collect::<Vec<_>>(),
        cwd: Path::new(""),
        env: &Environment::new(),
        stdin: &mut input,
        stdout: &mut stdout,
        stderr: &mut empty(),
        stdout_is_terminal: false,
        stderr_is_terminal: false,
    });
    stdout
}

/// The first object of each of the ELF views' own tests.
fn samples() -> Vec<Vec<u8>> {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("lit-tests");
    let entries = ["readobj/elf", "notes"]
        .iter()
        .flat_map(|folder| fs::read_dir(suite.join(folder)).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| yaml2obj(fs::read(path).unwrap()).unwrap()).collect()
}

/// Changes a few bytes or whole fields after the magic, mostly to values at the edge of a range.
fn mutate(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..6) {
        let width = 1 << random.u32(..4);
        let start = random.usize(16..bytes.len() - width) / width * width;
        let value =
            [0, 1, 0x7f, 0x80, 0xff, 0xff, random.u8(..16), random.u8(..)][random.usize(..8)];
        bytes[start..start + width].fill(value);
    }
    bytes
}

#[test]
fn every_view_of_a_damaged_file_ends_and_its_json_is_valid() {
    let (samples, mut random) = (samples(), fastrand::Rng::with_seed(6));
    for style in ["LLVM", "GNU", "GNU -t", "JSON"] {
        let args = format!("readobj --elf-output-style {style} {EVERY_VIEW}");
        let flags = Flags::parse_from(args.split(' '));
        let Ok((options, _)) = ObjectReader::readobj(NoteRegistry::default()).resolve(flags) else {
            panic!("{args}");
        };
        for sample in samples.iter().flat_map(|sample| [sample; MUTANTS_OF_EACH]) {
            let mutant = mutate(sample, &mut random);
            let output = output_of("", &[], |call| {
                let p = &mut Printer::new(Output::new(call), options.syntax());
                let here = Path::new("");
                let _ =
                    p.json_list("", |p| print_file(p, &options, here, here, Some(&mutant), false));
            });
            let is_json = || serde_json::from_slice::<serde_json::Value>(&output).is_ok();
            assert!(style != "JSON" || is_json(), "{}", output.escape_ascii());
        }
    }
}

#[test]
fn an_added_dumper_shows_in_every_style_and_may_decline() {
    fn acme(note: &Note<'_>) -> Option<Description> {
        let level = note.fields().u16();
        (note.owner == b"Acme").then(|| Description::new("NT_ACME").number("Level", level))
    }
    let object = yaml2obj(
        "--- !ELF
FileHeader: {Class: ELFCLASS32, Data: ELFDATA2MSB, Type: ET_REL}
Sections:
  - Name: .note
    Type: SHT_NOTE
    Notes: [{Name: Acme, Type: 1, Desc: '0102'}, {Name: GNU, Type: 3, Desc: abcd}]",
    )
    .unwrap();
    let tool = ObjectReader::readelf(NoteRegistry::default().with(acme));
    for (style, expected) in [
        ("GNU", "0x00000002\tNT_ACME\n    Level: 258\n"),
        ("LLVM", "        Type: NT_ACME\n        Level: 258\n"),
        ("JSON", r#""Type":"NT_ACME","Level":258}"#),
    ] {
        let args = format!("--notes --elf-output-style={style} -");
        let output = output_of(&args, &object, |call| tool.run(call).unwrap());
        let output = String::from_utf8(output).unwrap();
        assert!(output.contains(expected) && output.contains("abcd"), "{output}");
    }
}
