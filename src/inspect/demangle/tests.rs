use super::demangle;

/// Each line is a name, a space, and what LLVM makes of it.
const CASES: &str = include_str!("cases.txt");

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    CASES.lines().map(|line| line.split_once(' ').unwrap())
}

fn text(name: &str) -> String {
    String::from_utf8_lossy(&demangle(name.as_bytes())).into()
}

#[test]
fn names_are_spelled_as_llvm_spells_them() {
    cases().for_each(|(name, expected)| assert_eq!(text(name), expected));
}

#[test]
fn a_damaged_name_stays_as_it_is_or_gives_a_bounded_text() {
    let mut random = fastrand::Rng::with_seed(1);
    let names: Vec<_> = cases().map(|(name, _)| name.as_bytes()).collect();
    for _ in 0..20_000 {
        let [mut name, donor] = [(); 2].map(|()| random.choice(&names).unwrap().to_vec());
        let (at, from) = (random.usize(1..name.len()), random.usize(..donor.len()));
        let removed = at..name.len().min(at + random.usize(..3));
        name.splice(removed, donor[from..].iter().take(random.usize(..6)).copied());
        assert!(demangle(&name).len() <= 2 * super::WORK_PER_BYTE * name.len());
    }
}

#[test]
fn deep_and_exponential_names_are_left_alone() {
    let doubling: String = (0..30)
        .map(|index| {
            format!("S_IS{0}_S{0}_E", char::from_digit(index, 36).unwrap().to_ascii_uppercase())
        })
        .collect();
    for name in [
        format!("_Z1f{}i", "P".repeat(20_000)),
        format!("_Z1f{}", "1aI".repeat(20_000)),
        format!("_Z1fDT{}", "ng".repeat(20_000)),
        format!("_Z{}", "Z".repeat(20_000)),
        format!("_Z1f{}", "N1aUl".repeat(20_000)),
        format!("_ZN{}E", "1a".repeat(20_000)),
        format!("_Z1f1aIiE{doubling}"),
        "_ZN1AcvT_IS0_EEv".into(),
        format!("?f@@YAX{}H@Z", "PA".repeat(20_000)),
        format!("?f@{}", "?$a@V".repeat(20_000)),
        format!("?f@{}", "?1??f@".repeat(20_000)),
    ] {
        assert!(text(&name) == name, "{name:.40}");
    }
}
