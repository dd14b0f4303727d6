//! From the text of a check file to [`Checks`].

mod defines;
mod expression;
mod names;
mod pattern;
mod scan;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cursor::Cursor;
use crate::directive::{Meaning, Part, Values};
use crate::regex::Regex;
use crate::{Checks, Directive, Kind, Mistake, Options, ParseError, Text};
use names::Names;
use scan::{Head, Scanner, is_prefix_byte};

/// How messages quote an implicit pattern, up to the pattern itself.
const IMPLICIT_FLAG: &[u8] = b"-implicit-check-not='";

/// The made-up file that messages about an implicit pattern point into.
pub(crate) fn implicit_source(pattern: &[u8]) -> Text<'static> {
    Text::verbatim("command line", [IMPLICIT_FLAG, pattern, b"'"].concat())
}

struct Parser<'a> {
    options: &'a Options,
    names: Names<'a>,
    directives: Vec<Directive<'a>>,
    parts: Vec<Part<'a>>,
    regexes: Vec<Regex>,
    regex_ids: FxHashMap<Vec<u8>, usize>,
    /// The line of the directive that is being parsed.
    line: Option<usize>,
}

impl<'a> Checks<'a> {
    /// Finds and parses the directives of `source`.
    pub fn parse(source: &'a Text<'a>, options: &'a Options) -> Result<Self, ParseError> {
        options.validate_prefixes()?;
        let mut parser = Parser {
            options,
            names: Names::default(),
            directives: Vec::new(),
            parts: Vec::new(),
            regexes: Vec::new(),
            regex_ids: FxHashMap::default(),
            line: None,
        };
        let mut initial_values = Values::default();
        parser.defines(&mut initial_values)?;
        let warnings = (options.implicit_check_not.iter())
            .filter_map(|text| Some(parser.implicit(text).err()?.locate(&implicit_source(text))))
            .collect();
        let is_used = parser.file(source.bytes()).map_err(|mistake| ParseError {
            exit_status: if mistake.message == pattern::STRAY_BRACKET { 1 } else { 2 },
            diagnostics: vec![mistake.locate(source)],
        })?;
        require_prefixes(options, &is_used)?;
        let Parser { directives, parts, regexes, names, .. } = parser;
        let (string_names, number_names) = names.into_lists();
        initial_values.strings.resize(string_names.len(), None);
        initial_values.numbers.resize(number_names.len(), None);
        Ok(Self {
            source,
            options,
            directives,
            parts,
            regexes,
            string_names,
            number_names,
            initial_values,
            warnings,
        })
    }
}

impl<'a> Parser<'a> {
    /// A pattern with a mistake is kept up to that mistake.
    fn implicit(&mut self, text: &'a [u8]) -> Result<(), Mistake> {
        let rest_of_line = Cursor::new(text, IMPLICIT_FLAG.len());
        let head = Head { prefix: 0, start: 0, kind: Kind::Not, is_literal: false, rest_of_line };
        self.directive(head, "IMPLICIT-CHECK")
    }

    /// Parses every directive, and tells for each prefix whether it has one.
    fn file(&mut self, text: &'a [u8]) -> Result<Vec<bool>, Mistake> {
        let prefixes = self.options.effective_check_prefixes();
        let mut scanner = Scanner::new(text, &prefixes, &self.options.effective_comment_prefixes());
        let mut is_used = vec![false; prefixes.len()];
        let (mut line, mut counted_to, mut has_match) = (1, 0, false);
        while let Some(mut head) = scanner.next_head()? {
            line += text[counted_to..head.start].iter().filter(|&&byte| byte == b'\n').count();
            counted_to = head.rest_of_line.offset + head.rest_of_line.rest.len();
            self.line = Some(line);
            is_used[head.prefix] = true;
            if !self.options.keeps_outer_blanks() {
                head.rest_of_line.skip_blanks();
            }
            let (prefix, kind, start) = (prefixes[head.prefix], head.kind, head.start);
            self.directive(head, prefix)?;
            if !has_match && kind.is_bound() {
                let suffix = kind.suffix();
                let message = format!("found '{prefix}{suffix}' without previous '{prefix}: line");
                return Err(Mistake::at(start, message));
            }
            has_match |= !kind.is_not_or_dag();
        }
        self.close(text, scanner.offset());
        Ok(is_used)
    }

    fn directive(&mut self, head: Head<'a>, prefix: &'a str) -> Result<(), Mistake> {
        let Head { start, kind, is_literal, rest_of_line: mut pattern, .. } = head;
        if !self.options.keeps_outer_blanks() {
            pattern.trim_end();
        }
        let first_part = self.parts.len();
        let parsed = match (kind, pattern.is_empty()) {
            (Kind::Empty, true) => Ok(()),
            (Kind::Empty, false) => Err("non-empty check string for empty check"),
            (_, true) => Err("empty check string"),
            (_, false) => Ok(()),
        }
        .map_err(|what| {
            Mistake::at(pattern.offset, format!("found {what} with prefix '{prefix}:'"))
        })
        .and_then(|()| if is_literal { Ok(()) } else { self.pattern(pattern, kind) });
        self.directives.push(Directive {
            kind,
            is_literal,
            prefix,
            line: self.line,
            start,
            pattern: if parsed.is_ok() { pattern.rest } else { &[] },
            pattern_start: pattern.offset,
            parts: first_part..self.parts.len(),
        });
        parsed?;
        if kind == Kind::Label && self.parts[first_part..].iter().any(is_variable) {
            let message = format!("found '{prefix}-LABEL:' with variable definition or use");
            return Err(Mistake::at(start, message));
        }
        Ok(())
    }

    /// Adds the directive for the end of the input, if anything is waiting for one.
    fn close(&mut self, text: &[u8], offset: usize) {
        let is_open = self.directives.last().is_some_and(|last| last.kind.is_not_or_dag());
        if is_open || !self.options.implicit_check_not.is_empty() {
            self.directives.push(Directive {
                kind: Kind::End,
                is_literal: false,
                prefix: "",
                line: Some(memchr::memchr_iter(b'\n', &text[..offset]).count() + 1),
                start: offset,
                pattern: &[],
                pattern_start: offset,
                parts: 0..0,
            });
        }
    }
}

/// LLVM lets a label capture a number, though nothing else.
fn is_variable(part: &Part<'_>) -> bool {
    part.uses_variables() || matches!(part.meaning, Meaning::Define { .. })
}

impl Options {
    /// Whether `text` has a directive with one of the check prefixes, well formed or not.
    pub fn has_directives_in(&self, text: &[u8]) -> bool {
        let (checks, comments) =
            (self.effective_check_prefixes(), self.effective_comment_prefixes());
        self.validate_prefixes().is_err()
            || !matches!(Scanner::new(text, &checks, &comments).next_head(), Ok(None))
    }

    /// Checks that the prefixes are well formed and distinct. [`Checks::parse`] does this too.
    pub fn validate_prefixes(&self) -> Result<(), ParseError> {
        let mut seen = FxHashSet::default();
        if self.check_prefixes.is_empty() {
            seen.extend(self.effective_check_prefixes());
        }
        if self.comment_prefixes.is_empty() {
            seen.extend(self.effective_comment_prefixes());
        }
        let checks = self.check_prefixes.iter().map(|prefix| ("check", prefix));
        let comments = self.comment_prefixes.iter().map(|prefix| ("comment", prefix));
        for (sort, prefix) in checks.chain(comments) {
            let rule = if prefix.is_empty() {
                "not be the empty string".into()
            } else if !prefix.bytes().all(is_prefix_byte) {
                format!(
                    "start with a letter and contain only alphanumeric characters, hyphens, \
                     and underscores: '{prefix}'"
                )
            } else if !seen.insert(prefix) {
                format!("be unique among check and comment prefixes: '{prefix}'")
            } else {
                continue;
            };
            return Err(ParseError::without_place(format!("supplied {sort} prefix must {rule}")));
        }
        Ok(())
    }
}

fn require_prefixes(options: &Options, is_used: &[bool]) -> Result<(), ParseError> {
    let is_implicit_only =
        options.check_prefixes.is_empty() && !options.implicit_check_not.is_empty();
    let is_enough = options.allow_unused_prefixes && is_used.contains(&true);
    if is_implicit_only || is_enough || !is_used.contains(&false) {
        return Ok(());
    }
    let prefixes = options.effective_check_prefixes().into_iter().zip(is_used);
    let mut unused: Vec<_> = prefixes.filter(|(_, used)| !**used).map(|(name, _)| name).collect();
    unused.sort_unstable();
    let plural = if unused.len() > 1 { "es" } else { "" };
    let list = unused.join(":', '");
    Err(ParseError::without_place(format!("no check strings found with prefix{plural} '{list}:'")))
}
