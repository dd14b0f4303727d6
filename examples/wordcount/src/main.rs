//! Counts how often each word occurs in a file.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let Some(path) = env::args_os().nth(1) else {
        eprintln!("usage: wordcount FILE");
        return ExitCode::FAILURE;
    };
    match fs::read_to_string(&path) {
        Ok(text) => print_counts(&text),
        Err(error) => {
            eprintln!("wordcount: {}: {error}", path.display());
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn print_counts(text: &str) {
    let mut counts = BTreeMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word).or_insert(0) += 1;
    }
    for (word, count) in counts {
        println!("{count} {word}");
    }
}
