//! Changes outputs at random, blesses, and finds that the test then passes and is stable.

use std::fs;
use std::sync::Arc;

use fastrand::Rng;
use objlit_filecheck::{Options, verify};

use super::{Run, bless};
use crate::script::{TestPaths, keyword_lines};
use crate::shell::checks::CheckCall;

const WORDS: &str = "mov add r1 r2 r3 , 4 16 0x10 { } [ ] [[a]] {{b}} Name: Size: foo bar RUN: \
    CHECK: OTHER-NEXT: END. =/usr/lib/x.so \\ é \u{1} (%rsp) .* CHECK-NOT:";
const FLAGS: [&[&str]; 5] = [
    &[],
    &[],
    &["--match-full-lines"],
    &["--strict-whitespace"],
    &["--match-full-lines", "--strict-whitespace"],
];

/// A test file whose one FileCheck call gets whatever output a test chooses.
struct Subject {
    _folder: tempfile::TempDir,
    paths: TestPaths,
    flags: &'static [&'static str],
}

impl Subject {
    fn new(flags: &'static [&'static str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (source, cwd) = (folder.path().join("a.test"), folder.path().join("work"));
        let paths = TestPaths { source, temporary: cwd.join("a.tmp"), cwd, suite: None };
        Self { _folder: folder, paths, flags }
    }

    fn verify(&self, text: &str, output: &str) -> Result<(), String> {
        let options = Options {
            match_full_lines: self.flags.contains(&"--match-full-lines"),
            strict_whitespace: self.flags.contains(&"--strict-whitespace"),
            ..Options::default()
        };
        verify(text, output, &options)
    }

    /// The text after blessing, and the notes.
    fn bless(&self, text: &str, output: &str) -> (String, String) {
        fs::write(&self.paths.source, text).unwrap();
        let call = CheckCall {
            line: 1,
            args: self
                .flags
                .iter()
                .map(Into::into)
                .chain([self.paths.source.clone().into()])
                .collect(),
            cwd: self.paths.cwd.clone(),
            env: Arc::default(),
            input: output.into(),
            // Even for a test that passes, so that stability does not rest on being skipped.
            status: 1,
            negated: false,
            others_failed: false,
        };
        let mut notes = String::new();
        bless(&Run { text, paths: &self.paths, calls: &[call], finished: true }, false, &mut notes);
        (fs::read_to_string(&self.paths.source).unwrap(), notes)
    }
}

fn random_line(rng: &mut Rng) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    let word = |rng: &mut Rng| {
        [words[rng.usize(..words.len())], ["", " ", " ", "  ", "\t"][rng.usize(..5)]].concat()
    };
    " ".repeat(rng.usize(..3)) + &(0..rng.usize(..5)).map(|_| word(rng)).collect::<String>()
}

fn change(lines: &mut Vec<String>, rng: &mut Rng) {
    let at = rng.usize(..lines.len());
    match rng.u8(..5) {
        0 if lines.len() > 1 => drop(lines.remove(at)),
        1 => lines.insert(at, random_line(rng)),
        2 => lines[at] = random_line(rng),
        3 => lines.insert(rng.usize(..lines.len()), lines[at].clone()),
        _ => lines[at] = lines[at].replace(['1', '4', 'o'], "7"),
    }
}

/// Makes generated checks look hand-written: with gaps, other directives, regexes and variables.
fn loosen(text: &str, rng: &mut Rng) -> String {
    let mut loosened = String::new();
    for line in text.split_inclusive('\n') {
        let (from, to) = [
            ("-NEXT:", ":"),
            ("-NEXT:", "-DAG:"),
            ("-NEXT:", "-LABEL:"),
            ("-NEXT:", "-COUNT-1:"),
            ("r1", "[[R:r[0-9]]]"),
            ("16", "[[#N:]]"),
            ("foo", "{{.*}}"),
            (" bar", "\n# CHECK-SAME: bar"),
        ][rng.usize(..8)];
        loosened += &if rng.bool() { line.replacen(from, to, 1) } else { line.into() };
    }
    loosened
}

#[test]
fn a_blessed_test_passes_and_is_stable() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let subject = Subject::new(FLAGS[rng.usize(..FLAGS.len())]);
        let mut lines: Vec<_> = (0..rng.usize(2..14)).map(|_| random_line(rng)).collect();
        let mut text = String::from("# RUN: tool | FileCheck %s\n\n## A comment.\n--- !ELF\n");
        for round in 0..3 {
            let output = format!("start\n{}\n", lines.join("\n"));
            let (blessed, notes) = subject.bless(&text, &output);
            let context =
                format!("seed {seed} {:?}\n{text}\n{output}\n{blessed}\n{notes}", subject.flags);
            assert_eq!(subject.verify(&blessed, &output), Ok(()), "{context}");
            assert_eq!(
                subject.bless(&blessed, &output),
                (blessed.clone(), String::new()),
                "{context}"
            );
            assert_eq!(keyword_lines(&blessed).count(), 1, "{context}");
            assert!(
                blessed.ends_with("\n\n## A comment.\n--- !ELF\n") && !blessed.contains("/usr/lib"),
                "{context}"
            );
            let loosened = loosen(&blessed, rng);
            text = if round == 0 && subject.verify(&loosened, &output).is_ok() {
                loosened
            } else {
                blessed
            };
            (0..rng.usize(1..4)).for_each(|_| change(&mut lines, rng));
        }
    }
}

#[test]
fn one_changed_line_changes_one_check() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let subject = Subject::new(&[]);
        let mut lines: Vec<_> =
            (0..12).map(|n| format!("field{n}: {} units", rng.u16(100..999))).collect();
        let (text, _) = subject.bless("# RUN: tool | FileCheck %s\n", &lines.join("\n"));
        let at = rng.usize(1..11);
        let (removed, added) = [(1, 0), (0, 1), (1, 1)][rng.usize(..3)];
        lines.splice(at..at + removed, vec![format!("field{at}: 7 new units"); added]);
        let (blessed, _) = subject.bless(&text, &lines.join("\n"));
        let only_in = |a: &str, b: &str| {
            a.lines().filter(|line| !b.lines().any(|other| other == *line)).count()
        };
        assert_eq!(
            (only_in(&text, &blessed), only_in(&blessed, &text)),
            (removed, added),
            "{text}\n{blessed}"
        );
    }
}
