//! Regexes find the leftmost, longest match, as the definition of a regex says.

use std::collections::BTreeSet;

use fastrand::Rng;
use objlit_filecheck::{Checks, Detail, Options, Text};

enum Regex {
    OneOf(&'static str),
    Then(Box<Regex>, Box<Regex>),
    Or(Box<Regex>, Box<Regex>),
    Repeat(Box<Regex>, usize, Option<usize>),
}

impl Regex {
    fn random(rng: &mut Rng, depth: u8) -> Self {
        let choice = if depth == 0 { 0 } else { rng.u8(..6) };
        let (min, more) = (rng.usize(..3), rng.usize(..4));
        let letters = ["a", "b", "c", "ab", "abc"][rng.usize(..5)];
        let mut inner = || Box::new(Self::random(rng, depth - 1));
        match choice {
            0 => Self::OneOf(letters),
            1 | 2 => Self::Then(inner(), inner()),
            3 => Self::Or(inner(), inner()),
            _ => Self::Repeat(inner(), min, (more < 2).then_some(min + more)),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::OneOf(letter) if letter.len() == 1 => (*letter).into(),
            Self::OneOf(letters) => format!("[{letters}]"),
            Self::Then(first, second) => format!("({}{})", first.text(), second.text()),
            Self::Or(first, second) => format!("({}|{})", first.text(), second.text()),
            Self::Repeat(inner, min, max) => {
                let max = max.map(|max| max.to_string()).unwrap_or_default();
                format!("({}{{{min},{max}}})", inner.text())
            }
        }
    }

    /// Every position where a match from one of `starts` can end.
    fn ends(&self, text: &[u8], starts: &BTreeSet<usize>) -> BTreeSet<usize> {
        match self {
            Self::OneOf(letters) => {
                let fits =
                    |&&at: &&usize| text.get(at).is_some_and(|b| letters.as_bytes().contains(b));
                starts.iter().filter(fits).map(|at| at + 1).collect()
            }
            Self::Then(first, second) => second.ends(text, &first.ends(text, starts)),
            Self::Or(first, second) => &first.ends(text, starts) | &second.ends(text, starts),
            Self::Repeat(inner, min, max) => {
                let mut newest = (0..*min).fold(starts.clone(), |at, _| inner.ends(text, &at));
                let mut all = newest.clone();
                for _ in *min..max.unwrap_or(usize::MAX) {
                    newest = &inner.ends(text, &newest) - &all;
                    if newest.is_empty() {
                        break;
                    }
                    all.extend(&newest);
                }
                all
            }
        }
    }
}

#[test]
fn the_match_is_leftmost_then_longest() {
    let options = Options::default();
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let regex = Regex::random(rng, 4);
        // The long inputs make a search remember where it has been.
        let length = rng.usize(..if seed % 10 == 0 { 150 } else { 20 });
        let text: Vec<_> = (0..length).map(|_| b"aaaaaabbbbcc\n"[rng.usize(..13)]).collect();
        let longest = |start| Some(start..*regex.ends(&text, &[start].into()).last()?);

        let line = format!("CHECK: {{{{{}}}}}", regex.text());
        let source = Text::new("checks", line.as_bytes(), &options);
        let checks = Checks::parse(&source, &options).unwrap();
        let report = checks.run(&Text::new("input", &text, &options), Detail::Matches);
        let found = report.passed().then(|| report.events[0].span.clone());
        assert_eq!(found, (0..=length).find_map(longest), "{line} on {}", text.escape_ascii());
    }
}
