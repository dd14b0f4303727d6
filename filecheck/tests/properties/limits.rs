//! Oversized patterns end in an answer or a refusal, on an ordinary thread's stack.

use objlit_filecheck::{Checks, Detail, Options, Text, assert_matches, verify};

fn refusal(checks: &str, input: &str) -> String {
    verify(checks, input, &Options::default()).unwrap_err()
}

fn nested(depth: usize, inside: &str) -> String {
    ["(".repeat(depth), inside.into(), ")".repeat(depth)].concat()
}

#[test]
fn nesting_is_limited() {
    assert_matches(
        format!("CHECK: {{{{{}}}}} [[#{}]]", nested(200, "a|b"), nested(200, "7")),
        "b 7",
    );
    assert_matches(format!("CHECK: {{{{{}a{}}}}}", "(b|".repeat(200), ")*".repeat(200)), "a");
    assert!(refusal(&format!("CHECK: {{{{{}}}}}", nested(50_000, "a")), "a").contains("200 deep"));
    assert!(refusal(&format!("CHECK: [[#{}]]", nested(50_000, "7")), "7").contains("200 deep"));
}

#[test]
fn a_long_sum_needs_no_stack() {
    assert_matches(format!("CHECK: ={}0]]=", "[[#".to_owned() + &"1+".repeat(20_000)), "=20000=");
}

#[test]
fn repeats_are_limited() {
    assert!(refusal("CHECK: {{((((ab){255}){255}){255})}}", "ab").contains("expand to more than"));
    assert_matches("CHECK-COUNT-2147483647: {{x*}}", "y");
}

#[test]
fn nested_repeats_take_no_exponential_time() {
    let input = format!("b {}\n", "a".repeat(5000));
    assert_matches("CHECK-NOT: {{a(a*)*[bc]}}\nCHECK-NOT: {{(a|aa)+.*.*.*[bc]}}", input);
}

#[test]
fn equal_dags_take_linear_time() {
    assert_matches("CHECK-DAG: a\n".repeat(30_000), "a\n".repeat(30_000));
    assert!(refusal(&"CHECK-DAG: a\n".repeat(3), "a a").contains("1 mismatch "));
}

#[test]
fn numbers_are_limited() {
    assert!(refusal("CHECK: [[#N:]]", &"9".repeat(100_000)).contains("wider than 65536 bits"));
    let square = |n| format!("#N{}=mul(N{n},N{n})", n + 1).into_bytes();
    let defines = [b"#N0=10".to_vec()].into_iter().chain((0..40).map(square)).collect();
    let failure = verify("CHECK: a", "a", &Options { defines, ..Options::default() });
    assert!(failure.unwrap_err().contains("overflow error"));
}

fn gives_up(checks: &str, input: &str, detail: Detail) -> bool {
    let options = Options::default();
    let [source, input] = [checks, input].map(|text| Text::new("", text.as_bytes(), &options));
    Checks::parse(&source, &options).unwrap().run(&input, detail).has_given_up
}

#[test]
fn substituted_text_is_limited() {
    let checks = format!("CHECK: [[A:.*]]\nCHECK: {}", "[[A]]".repeat(5000));
    assert!(gives_up(&checks, &"a".repeat(20_000), Detail::Failures));
    assert!(!gives_up(&checks, &"a".repeat(20), Detail::Failures));
}

#[test]
fn overlaps_of_dags_are_limited() {
    let checks = |count| "CHECK-DAG: a\n".repeat(count);
    assert!(gives_up(&checks(1500), &"a".repeat(1500), Detail::Everything));
    assert!(!gives_up(&checks(100), &"a".repeat(100), Detail::Everything));
}
