//! A DAG group that is large enough to be looked for in one pass.

use objlit_filecheck::{Checks, Detail, Options, Outcome, Text};

const LINES: usize = 5000;

/// The first line of each match, or `None` for a failure, in the order of the checks.
fn matched_lines(checks: &str, input: &str, options: &Options) -> Vec<Option<usize>> {
    let source = Text::new("checks", checks.as_bytes(), options);
    let input = Text::new("input", input.as_bytes(), options);
    let report = Checks::parse(&source, options).unwrap().run(&input, Detail::Matches);
    let events = report.events.iter();
    events.map(|it| (it.outcome == Outcome::Found).then(|| input.line_of(it.span.start))).collect()
}

#[test]
fn each_dag_of_a_large_group_finds_its_first_match() {
    let input: String = (1..=LINES).map(|line| format!("{line:08x} item {line};\n")).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut lines: Vec<_> = (1..LINES).step_by(2).collect();
    random.shuffle(&mut lines);
    let check = |&line: &usize| match random.u8(..100) {
        ..33 => format!("CHECK-DAG: item {line};\n"),
        33..66 => format!("CHECK-DAG: {{{{^[0-9a-f]+}}}} item {line};\n"),
        66..99 => format!("CHECK-DAG: [[V:[a-z]+]] {line};{{{{$}}}}\n"),
        _ => format!("CHECK-DAG: ;{{{{[[:space:]][0-9a-f]+}}}} item {};\n", line + 1),
    };
    let checks: String = lines.iter().map(check).collect();
    let mut expected: Vec<_> = lines.into_iter().map(Some).collect();
    assert_eq!(matched_lines(&checks, &input, &Options::default()), expected);

    let any_case = Options { ignore_case: true, ..Options::default() };
    expected.push(None);
    let checks = checks + "CHECK-DAG: {{.}} absent\n";
    assert_eq!(matched_lines(&checks, &input.to_uppercase(), &any_case), expected);
}
