//! Seeded property tests of scripts and the shell.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use objlit_harness::Builtins;
use objlit_harness::tool::Call;

use crate::{builtin, folder_with, results};

fn numbered(scripts: impl IntoIterator<Item = String>) -> impl Iterator<Item = (String, String)> {
    scripts.into_iter().enumerate().map(|(index, script)| (format!("{index:05}.test"), script))
}

/// No piece can name a file outside the test's folder.
#[rustfmt::skip]
const PIECES: [&str; 48] = [
    "\nRUN: ", "\nRUN: ", "\nDEFINE: %{a} = ", "\nREDEFINE: %{a}=", "\nREQUIRES: ", "\nXFAIL: ",
    "\nALLOW_RETRIES: 1", "\nEND.", "\\", "'", "\"", "(", ")", " | ", " && ", "||", ";", "&", ">",
    "<", "2>&1", " ! ", " not ", " env ", " echo -e ", " cat ", " diff ", " popd ", " : ", "%", "%t",
    "%{a}", "%if true %{", "%}", "%else %{", "%(line-", "%{readfile:", "{{", "}}", "*", "[", "A=",
    "é", "\\x", "9", " ", ",", "\r",
];

pub fn damaged_scripts_get_a_verdict() {
    let mut rng = Rng::with_seed(1);
    let mut script = || {
        let pieces = (0..rng.usize(1..9)).map(|_| PIECES[rng.usize(..PIECES.len())]);
        format!("RUN: echo {}", pieces.collect::<String>())
    };
    let scripts: Vec<_> = (0..1500).map(|_| script()).collect();
    let results = results(&folder_with(numbered(scripts.clone())), Builtins::new(), &[]);
    assert_eq!(results.len(), scripts.len());
    for (script, (_, output)) in scripts.iter().zip(&results) {
        assert!(!output.contains("crashed"), "{script:?}: {output}");
    }
    assert!(
        ["PASS", "FAIL", "UNRESOLVED"].iter().all(|code| results.iter().any(|(it, _)| it == code))
    );
}

pub fn quoted_words_arrive_unchanged() {
    let mut rng = Rng::with_seed(2);
    let alphabet: Vec<char> = "a é\t'\"\\|&;<>()*?$%#=".chars().collect();
    let mut word = || (0..rng.usize(1..8)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
    let words: Vec<String> = (0..500).map(|_| word()).collect();
    let mut script = String::new();
    for word in &words {
        let single = word.replace('\'', r"'\''");
        let double = word.replace('\\', r"\\").replace('"', "\\\"");
        let escaped: String = word.chars().flat_map(|c| ['\\', c]).collect();
        script += &format!("RUN: keep {escaped} '{single}' \"{double}\"\n").replace('%', "%%");
    }
    let kept = Arc::new(Mutex::new(Vec::new()));
    let shared = kept.clone();
    let keep = move |call: &mut Call<'_>| {
        shared.lock().unwrap().push(call.args.to_vec());
        Ok(())
    };
    assert_eq!(
        results(&folder_with([("a.test", script)]), builtin("keep", keep), &[])[0].0,
        "PASS"
    );
    let expected: Vec<_> = words.iter().map(|word| [word.as_str(); 3]).collect();
    assert_eq!(*kept.lock().unwrap(), expected);
}

/// A random expression, and its value.
fn expression(rng: &mut Rng, depth: u32) -> (String, bool) {
    let operand = |rng: &mut Rng| match rng.u8(..if depth == 0 { 4 } else { 6 }) {
        0 => ("on".to_owned(), true),
        1 => ("off".to_owned(), false),
        2 => ("!o{{n|ff}}".to_owned(), false),
        3 => ("!{{f+}}".to_owned(), true),
        choice => {
            let (text, value) = expression(rng, depth - 1);
            if choice == 4 { (format!("({text})"), value) } else { (format!("!({text})"), !value) }
        }
    };
    let [(a, x), (b, y), (c, z)] = [(); 3].map(|()| operand(rng));
    if rng.bool() {
        (format!("{a} || {b}&&{c}"), x || y && z)
    } else {
        (format!("{a} && {b}||{c}"), x && y || z)
    }
}

pub fn conditions_follow_boolean_logic() {
    let mut rng = Rng::with_seed(3);
    let cases: Vec<_> = (0..200).map(|_| expression(&mut rng, 2)).collect();
    let scripts = numbered(cases.iter().map(|(text, _)| format!("REQUIRES: {text}\nRUN: :")));
    let settings = ("lit.yaml".into(), "features: {'on': true, 'off': false}".into());
    let results = results(&folder_with(scripts.chain([settings])), Builtins::new(), &[]);
    assert_eq!(results.len(), cases.len());
    for ((text, value), (code, _)) in cases.iter().zip(results) {
        assert_eq!(code, if *value { "PASS" } else { "UNSUPPORTED" }, "{text}");
    }
}

pub fn oversized_scripts_are_refused() {
    let scripts = [
        format!("RUN: {}", "(".repeat(10_000)),
        format!("RUN: {}:", ": | ".repeat(10_000)),
        format!("RUN: {}", "%if true %{".repeat(10_000)),
        format!("RUN: :\nREQUIRES: {}", "!(".repeat(10_000)),
        format!("RUN: :\nREQUIRES: {{{{{}{}}}}}", "(".repeat(2000), ")".repeat(2000)),
        format!("RUN: echo {}", "a".repeat(2 << 20)),
    ];
    let results = results(&folder_with(numbered(scripts)), Builtins::new(), &[]);
    assert_eq!(results.iter().map(|(code, _)| code).collect::<Vec<_>>(), ["UNRESOLVED"; 6]);
}
