//! FileCheck's command line.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Parser, ValueEnum};
use objlit_filecheck::render::{DumpFilter, DumpOptions};
use objlit_filecheck::{Detail, Options};

use super::stop_with;
use crate::tool::{Call, Refused, Stop};

const DEFAULT_DUMP_CONTEXT: usize = 5;

/// The options that take the next argument as their value, whatever it looks like.
const WITH_VALUE: &str = "check-prefix check-prefixes comment-prefixes implicit-check-not \
    input-file dump-input dump-input-filter dump-input-context";

/// Match an input against the CHECK lines of a file
#[derive(Parser)]
#[group(skip)]
#[command(mut_args = with_optional_truth_value)]
#[command(after_help = "Options may have one dash or two. FILECHECK_OPTS holds more of them.\n\
    The exit status is 0 for a match, 1 for a mismatch, and 2 if the checks cannot be used.")]
pub(crate) struct Flags {
    /// The file with the CHECK lines
    pub check_file: Option<PathBuf>,
    /// Read the input from this file
    #[arg(long, value_name = "FILE", default_value = "-")]
    pub input_file: PathBuf,
    /// Use the directives with this prefix instead of CHECK; may be repeated
    #[arg(long, value_name = "PREFIX")]
    check_prefix: Vec<String>,
    /// The same, for several prefixes
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    check_prefixes: Vec<String>,
    /// The prefixes that hide the rest of their line, instead of COM and RUN
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    comment_prefixes: Vec<String>,
    /// Define a string as -DNAME=text, or a number as -D#NAME=expression
    #[arg(short = 'D', long, value_name = "NAME=VALUE")]
    define: Vec<OsString>,
    /// Forbid this pattern everywhere outside the matches
    #[arg(long, value_name = "PATTERN")]
    implicit_check_not: Vec<OsString>,
    /// Make each match cover a whole line
    #[arg(long)]
    match_full_lines: bool,
    /// Tell spaces and tabs apart, and count them
    #[arg(long)]
    strict_whitespace: bool,
    /// Let letters match in either case
    #[arg(long)]
    ignore_case: bool,
    /// Forget variables at each CHECK-LABEL, unless their name starts with $
    #[arg(long)]
    enable_var_scope: bool,
    /// Accept an empty input
    #[arg(long)]
    pub allow_empty: bool,
    /// Accept a prefix that no directive has
    #[arg(long)]
    allow_unused_prefixes: bool,
    /// Let the matches of a CHECK-DAG group overlap
    #[arg(long)]
    allow_deprecated_dag_overlap: bool,
    /// On failure, show a diff of the checks against the input, with every mismatch
    #[arg(long)]
    pub diff: bool,
    /// When to show the annotated input [default: fail]
    #[arg(long, value_name = "WHEN")]
    dump_input: Vec<DumpWhen>,
    /// Which lines of it to show [default: error, or all with --dump-input=always]
    #[arg(long, value_name = "LINES")]
    dump_input_filter: Vec<FilterName>,
    /// How many lines to show around those [default: 5]
    #[arg(long, value_name = "N")]
    dump_input_context: Vec<usize>,
    /// Report matches too
    #[arg(short = 'v', long = "v")]
    verbose: bool,
    /// Report every search
    #[arg(long = "vv")]
    very_verbose: bool,
    /// Use colour, or with =false do not [default: on a terminal]
    #[arg(long, action = ArgAction::SetTrue)]
    pub color: Option<bool>,
}

/// Of several, the last in this list wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum DumpWhen {
    Never,
    Fail,
    Always,
    Help,
}

#[derive(Clone, Copy, ValueEnum)]
enum FilterName {
    Error,
    Annotation,
    AnnotationFull,
    All,
}

/// Lets a switch be written `--switch=false`, as in LLVM.
fn with_optional_truth_value(arg: Arg) -> Arg {
    if !matches!(arg.get_action(), ArgAction::SetTrue) {
        return arg;
    }
    let default = (arg.get_id() != "color").then_some("false");
    (arg.action(ArgAction::Set).value_parser(BoolishValueParser::new()).value_name("BOOL"))
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("true")
        .default_value(default)
        .hide_default_value(true)
        .hide_possible_values(true)
}

impl Flags {
    /// Parses `FILECHECK_OPTS` and the arguments.
    pub fn of(call: &mut Call<'_>) -> Result<Self, Stop> {
        let extra = call.env.get(OsStr::new("FILECHECK_OPTS")).map(|words| words.to_string_lossy());
        let extra = shlex::split(&extra.unwrap_or_default())
            .ok_or_else(|| Stop::error("FILECHECK_OPTS: a quote is not closed"))?;
        let mut words = extra.into_iter().map(OsString::from).chain(call.args.iter().cloned());
        let mut args = Vec::new();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            let name = text.strip_prefix("--").or(text.strip_prefix('-')).unwrap_or_default();
            if name == "D" {
                return Err(complain(call, "-D", "requires a value!"));
            }
            args.push(if name.starts_with('D') {
                // After a short option, `clap` drops one `=`.
                with_value("-D".as_ref(), &tail(&word, text.len() - name.len() + 1))
            } else if WITH_VALUE.split(' ').any(|option| option == name) {
                words.next().map_or_else(|| word.clone(), |value| with_value(&word, &value))
            } else if matches!(name, "help-hidden" | "help-list" | "help-list-hidden") {
                "--help".into()
            } else {
                word
            });
        }
        if let Some((option, complaint)) = args.iter().find_map(|arg| bad_value(arg.to_str()?)) {
            return Err(complain(call, &format!("--{option}"), &complaint));
        }
        call.parse_flags_from(args, Refused::default())
    }

    pub fn options(&self) -> Options {
        let bytes =
            |words: &[OsString]| words.iter().map(|w| w.as_encoded_bytes().into()).collect();
        Options {
            check_prefixes: [&self.check_prefix[..], &self.check_prefixes].concat(),
            comment_prefixes: self.comment_prefixes.clone(),
            defines: bytes(&self.define),
            implicit_check_not: bytes(&self.implicit_check_not),
            strict_whitespace: self.strict_whitespace,
            match_full_lines: self.match_full_lines,
            ignore_case: self.ignore_case,
            enable_var_scope: self.enable_var_scope,
            allow_unused_prefixes: self.allow_unused_prefixes,
            allow_dag_overlap: self.allow_deprecated_dag_overlap,
        }
    }

    pub fn detail(&self) -> Detail {
        match (self.very_verbose, self.verbose) {
            (true, _) => Detail::Everything,
            (false, true) => Detail::Matches,
            (false, false) => Detail::Failures,
        }
    }

    /// `None` if no flag says.
    pub fn dump_when(&self) -> Option<DumpWhen> {
        self.dump_input.iter().copied().max()
    }

    pub fn dump_options(&self, color: bool) -> DumpOptions {
        let filters = self.dump_input_filter.iter().map(|name| match name {
            FilterName::Error => DumpFilter::Error,
            FilterName::Annotation => DumpFilter::Annotation,
            FilterName::AnnotationFull => DumpFilter::AnnotationFull,
            FilterName::All => DumpFilter::All,
        });
        let is_always = self.dump_when() == Some(DumpWhen::Always);
        let default = if is_always { DumpFilter::All } else { DumpFilter::Error };
        let context = self.dump_input_context.iter().copied().max();
        DumpOptions {
            filter: filters.max().unwrap_or(default),
            context: context.unwrap_or(DEFAULT_DUMP_CONTEXT),
            color,
        }
    }
}

/// The name of an option with a bad value, and what LLVM says of it, which tests match.
fn bad_value(arg: &str) -> Option<(&str, String)> {
    let (option, value) = arg.strip_prefix('-')?.trim_start_matches('-').split_once('=')?;
    let unknown = || format!("Cannot find option named '{value}'!");
    let complaint = match option {
        "dump-input" if DumpWhen::from_str(value, false).is_err() => unknown(),
        "dump-input-filter" if FilterName::from_str(value, false).is_err() => unknown(),
        "dump-input-context" if value.parse::<u32>().is_err() => {
            format!("'{value}' value invalid for uint argument!")
        }
        _ => return None,
    };
    Some((option, complaint))
}

fn complain(call: &mut Call<'_>, option: &str, complaint: &str) -> Stop {
    let message = format!("{}: for the {option} option: {complaint}", call.name);
    stop_with(call, 1, message)
}

fn with_value(option: &OsStr, value: &OsStr) -> OsString {
    [option, value].join(OsStr::new("="))
}

/// `word` without its first `count` bytes, which are ASCII.
fn tail(word: &OsStr, count: usize) -> OsString {
    // SAFETY: the bytes come from an `OsStr`, and are split right after an ASCII character.
    unsafe { OsStr::from_encoded_bytes_unchecked(&word.as_encoded_bytes()[count..]) }.into()
}
