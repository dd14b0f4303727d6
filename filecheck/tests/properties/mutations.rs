//! Damaged checks and inputs get an answer, and the different views of it agree.

use fastrand::Rng;
use objlit_filecheck::render::{self, DumpFilter, DumpOptions, Explanation};
use objlit_filecheck::{Checks, Detail, Options, Text};

const CHECKS: &str = "\
CHECK-LABEL: first:
CHECK-NEXT: load [[A:r[0-9]+]], [[#%#x,AT:]]
CHECK-SAME: {{(near|far)$}}
CHECK-NOT: trap
CHECK-DAG: add [[B:r.]], [[B]]
CHECK-DAG: store [[A]], [[#AT + mul(2, 4)]]
CHECK-EMPTY:
CHECK-LABEL: second:
CHECK-COUNT-2: {{^}}nop
CHECK{LITERAL}: [[end]]
CHECK-NEXT: {{.*}}line [[@LINE-1]]{{[[:space:]]}}
CHECK-NOT: {{.}}
";
const INPUT: &str = "first:\nload r1, 0x10 near\nstore r1, 0x18\nadd r2, r2\n\n\
    second:\nnop\nnop\n[[end]]\nline 10\n";
const SPLINTERS: &[u8] = b"[[]]{{}}()#%,:.*+-|\\^$@ \t\r\n\n019aAr\xff\0";

fn mutated(text: &str, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(..4) {
        let start = rng.usize(..bytes.len());
        let span = start..bytes.len().min(start + rng.usize(..12));
        match rng.u8(..3) {
            0 => bytes.insert(start, SPLINTERS[rng.usize(..SPLINTERS.len())]),
            1 => drop(bytes.drain(span)),
            _ => {
                let (copy, at) = (bytes[span].to_vec(), rng.usize(..bytes.len()));
                bytes.splice(at..at, copy);
            }
        }
    }
    bytes
}

#[test]
fn the_unchanged_pair_matches() {
    objlit_filecheck::assert_matches(CHECKS, INPUT);
}

#[test]
fn every_failure_is_explained() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let mut rarely = || rng.u8(..8) == 0;
        let options = Options {
            strict_whitespace: rarely(),
            match_full_lines: rarely(),
            ignore_case: rarely(),
            enable_var_scope: rarely(),
            allow_dag_overlap: rarely(),
            implicit_check_not: Vec::from_iter(rarely().then(|| b"{{r[0-9]}}".to_vec())),
            ..Options::default()
        };
        let (checks, input) = (mutated(CHECKS, rng), mutated(INPUT, rng));
        let (source, input) = (Text::new("c", &checks, &options), Text::new("i", &input, &options));
        let checks = match Checks::parse(&source, &options) {
            Ok(checks) => checks,
            Err(error) => {
                assert!(error.to_string().contains("error: "), "seed {seed}");
                continue;
            }
        };
        let report = checks.run(&input, Detail::Everything);
        assert_eq!(report.passed(), checks.run(&input, Detail::Failures).passed(), "seed {seed}");
        let explanation = Explanation::new(&checks, &input, &report);
        let dump = DumpOptions { filter: DumpFilter::Error, context: 1, color: rng.bool() };
        let messages = render::diagnostics(&explanation.diagnostics(true), false);
        for text in [messages, explanation.input_dump(dump), explanation.diff(false)] {
            let text = String::from_utf8_lossy(&text);
            assert!(report.passed() || text.contains("error: "), "seed {seed}: {text}");
        }
    }
}

#[test]
fn blanks_merge_and_line_ends_lose_their_carriage_return() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let text: String = (0..rng.usize(..80))
            .filter_map(|_| rng.choice(['a', 'b', ' ', ' ', '\t', '\r', '\n']))
            .collect();
        let mut expected = text.replace("\r\n", "\n").replace('\t', " ").into_bytes();
        expected.dedup_by(|next, last| (*last, *next) == (b' ', b' '));
        assert_eq!(
            Text::new("", text.as_bytes(), &Options::default()).bytes(),
            expected,
            "{text:?}"
        );
    }
}
