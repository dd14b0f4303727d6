//! A parsed check file.

use std::ops::Range;

use num_bigint::BigInt;

use crate::numeric::{Expression, Format};
use crate::regex::Regex;
use crate::{Diagnostic, Options, Text};

/// What a directive asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `CHECK:`, anywhere after the last match.
    Plain,
    /// `CHECK-COUNT-n:`, this many times.
    Count(u32),
    /// `CHECK-NEXT:`, on the line after the last match.
    Next,
    /// `CHECK-SAME:`, on the line of the last match.
    Same,
    /// `CHECK-EMPTY:`, an empty line after the last match.
    Empty,
    /// `CHECK-NOT:`, nowhere between the matches around it.
    Not,
    /// `CHECK-DAG:`, in any order with its neighbours.
    Dag,
    /// `CHECK-LABEL:`, which parts the input into blocks.
    Label,
    /// The end of the input, which closes the last `CHECK-NOT` or `CHECK-DAG`.
    End,
}

impl Kind {
    /// What stands between the prefix and the colon, without a count.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Plain | Self::Count(1) | Self::End => "",
            Self::Count(_) => "-COUNT",
            Self::Next => "-NEXT",
            Self::Same => "-SAME",
            Self::Empty => "-EMPTY",
            Self::Not => "-NOT",
            Self::Dag => "-DAG",
            Self::Label => "-LABEL",
        }
    }

    /// How many matches it takes.
    pub(crate) fn count(self) -> u32 {
        if let Self::Count(count) = self { count } else { 1 }
    }

    /// Whether it is matched together with the next directive of another kind.
    pub(crate) fn is_not_or_dag(self) -> bool {
        matches!(self, Self::Not | Self::Dag)
    }

    /// Whether the line of its match follows from that of the last one.
    pub fn is_bound(self) -> bool {
        self.needs_next_line() || self == Self::Same
    }

    /// Whether its match must be on the line after the last one.
    pub fn needs_next_line(self) -> bool {
        matches!(self, Self::Next | Self::Empty)
    }
}

/// One check line, or one pattern of `--implicit-check-not`.
#[derive(Clone, Debug)]
pub struct Directive<'a> {
    /// What it asks for.
    pub kind: Kind,
    /// Whether it has `{LITERAL}`.
    pub is_literal: bool,
    /// The prefix that it is written with.
    pub prefix: &'a str,
    /// The line of the check file, counted from 1. An implicit pattern has none.
    pub line: Option<usize>,
    /// The offset of the prefix in the check file.
    pub start: usize,
    /// The pattern, as it is written.
    pub pattern: &'a [u8],
    /// The offset of the pattern in the check file.
    pub pattern_start: usize,
    /// A range of [`Checks::parts`]. With none, the pattern is fixed text.
    pub(crate) parts: Range<usize>,
}

impl Directive<'_> {
    /// Its name in messages, such as `CHECK-NEXT`.
    pub fn name(&self) -> String {
        match self.kind {
            Kind::End => "implicit EOF".into(),
            kind => [self.prefix, kind.suffix(), if self.is_literal { "{LITERAL}" } else { "" }]
                .concat(),
        }
    }
}

/// A piece of a pattern: fixed text, a `{{regex}}` or a `[[block]]`.
#[derive(Debug)]
pub(crate) struct Part<'a> {
    /// The piece as it is written, with its brackets.
    pub source: &'a [u8],
    pub offset: usize,
    pub meaning: Meaning<'a>,
}

impl Part<'_> {
    /// Whether it stands for the value of a variable or an expression.
    pub fn uses_variables(&self) -> bool {
        match &self.meaning {
            Meaning::Number(block) => matches!(block.wanted, Wanted::ValueOf(_)),
            meaning => matches!(meaning, Meaning::Use(_)),
        }
    }
}

/// Regexes are indices into [`Checks::regexes`], and variables into the tables of names.
#[derive(Debug)]
pub(crate) enum Meaning<'a> {
    Text,
    Regex(usize),
    Define {
        variable: usize,
        regex: Option<usize>,
    },
    Use(usize),
    /// A use of a variable that the same pattern defines further left.
    UseAgain(usize),
    Number(Box<NumberBlock<'a>>),
}

#[derive(Debug)]
pub(crate) struct NumberBlock<'a> {
    /// The block without `[[#` and `]]`, and where that starts.
    pub text: &'a [u8],
    pub offset: usize,
    pub format: Format,
    pub defines: Option<usize>,
    pub wanted: Wanted<'a>,
}

#[derive(Debug)]
pub(crate) enum Wanted<'a> {
    /// Any number that this regex matches.
    Any(usize),
    ValueOf(Expression<'a>),
}

/// The values of all variables, by their index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values<'a> {
    pub strings: Vec<Option<&'a [u8]>>,
    pub numbers: Vec<Option<BigInt>>,
}

/// The directives of a check file, ready to be run on any number of inputs.
#[derive(Debug)]
pub struct Checks<'a> {
    pub(crate) source: &'a Text<'a>,
    pub(crate) options: &'a Options,
    /// The implicit patterns, then the directives of the file.
    pub(crate) directives: Vec<Directive<'a>>,
    pub(crate) parts: Vec<Part<'a>>,
    pub(crate) regexes: Vec<Regex>,
    pub(crate) string_names: Vec<&'a [u8]>,
    pub(crate) number_names: Vec<&'a [u8]>,
    /// What the options define.
    pub(crate) initial_values: Values<'a>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl<'a> Checks<'a> {
    /// The implicit patterns, then the directives of the file. Results refer to these by index.
    pub fn directives(&self) -> &[Directive<'a>] {
        &self.directives
    }

    /// The mistakes in implicit patterns. As in LLVM, they do not stop the run.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn parts_of(&self, directive: &Directive<'a>) -> &[Part<'a>] {
        &self.parts[directive.parts.clone()]
    }

    /// The indices of the implicit patterns.
    pub(crate) fn implicit(&self) -> Range<usize> {
        0..self.options.implicit_check_not.len()
    }
}
