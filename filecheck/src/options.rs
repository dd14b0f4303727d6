//! The settings that decide what check lines mean.

/// What FileCheck's flags of the same names set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The prefixes of the directives to use. None means `CHECK`.
    pub check_prefixes: Vec<String>,
    /// The prefixes that hide the rest of their line. None means `COM` and `RUN`.
    pub comment_prefixes: Vec<String>,
    /// Variables, each as `NAME=text` or `#%format,NAME=expression`.
    pub defines: Vec<Vec<u8>>,
    /// Patterns that must not occur between any two matches.
    pub implicit_check_not: Vec<Vec<u8>>,
    /// Spaces and tabs must match exactly.
    pub strict_whitespace: bool,
    /// A positive match must cover a whole line.
    pub match_full_lines: bool,
    /// ASCII letters match in either case.
    pub ignore_case: bool,
    /// Each `CHECK-LABEL` forgets the variables whose names do not start with `$`.
    pub enable_var_scope: bool,
    /// A prefix may be missing from the check file, as long as another is there.
    pub allow_unused_prefixes: bool,
    /// The matches of a `CHECK-DAG` group may overlap.
    pub allow_dag_overlap: bool,
}

impl Options {
    /// The check prefixes, with the default filled in.
    pub fn effective_check_prefixes(&self) -> Vec<&str> {
        or_default(&self.check_prefixes, &["CHECK"])
    }

    /// The comment prefixes, with the default filled in.
    pub fn effective_comment_prefixes(&self) -> Vec<&str> {
        or_default(&self.comment_prefixes, &["COM", "RUN"])
    }

    /// Whether the blanks around a pattern are a part of it.
    pub fn keeps_outer_blanks(&self) -> bool {
        self.strict_whitespace && self.match_full_lines
    }
}

fn or_default<'a>(given: &'a [String], default: &[&'a str]) -> Vec<&'a str> {
    if given.is_empty() { default.to_vec() } else { given.iter().map(String::as_str).collect() }
}
