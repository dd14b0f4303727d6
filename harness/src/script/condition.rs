//! Boolean expressions over features, as in `REQUIRES: a && !target={{.*}}-windows`.

use std::collections::BTreeSet;

use crate::pattern;

/// The features that are available to a test.
pub(crate) type Features = BTreeSet<String>;

const MAX_NESTING: usize = 100;
const MAX_PATTERN_BYTES: usize = 4096;

#[derive(Debug)]
pub(crate) struct Condition {
    pub text: String,
    /// The names in it, without those that hold a `{{regex}}`.
    pub names: Vec<String>,
    root: Expression,
}

#[derive(Debug)]
enum Expression {
    Name(String),
    Pattern(regex_lite::Regex),
    /// One with look-around or back-references, which only backtracking can match.
    BacktrackingPattern(Box<regress::Regex>),
    Not(Box<Expression>),
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text, names: Vec::new() };
        let root = parser.any(0).and_then(|root| match parser.rest.trim() {
            "" => Ok(root),
            _ => Err(parser.expected("'&&', '||' or the end")),
        });
        let root = root.map_err(|cause| format!("{cause} in expression '{}'", text.trim()))?;
        Ok(Self { text: text.to_owned(), names: parser.names, root })
    }

    pub fn holds(&self, features: &Features) -> bool {
        self.root.holds(features)
    }
}

impl Expression {
    fn holds(&self, features: &Features) -> bool {
        match self {
            Self::Name(name) => name == "true" || features.contains(name),
            Self::Pattern(regex) => features.iter().any(|feature| regex.is_match(feature)),
            Self::BacktrackingPattern(regex) => features.iter().any(|it| regex.find(it).is_some()),
            Self::Not(inner) => !inner.holds(features),
            Self::All(terms) => terms.iter().all(|term| term.holds(features)),
            Self::Any(terms) => terms.iter().any(|term| term.holds(features)),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    names: Vec<String>,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.split_whitespace().next() {
            Some(found) => format!("expected {what}, not '{found}',"),
            None => format!("expected {what}"),
        }
    }

    fn any(&mut self, depth: usize) -> Result<Expression, String> {
        let mut terms = vec![self.all(depth)?];
        while self.take("||") {
            terms.push(self.all(depth)?);
        }
        Ok(Expression::Any(terms))
    }

    fn all(&mut self, depth: usize) -> Result<Expression, String> {
        let mut terms = vec![self.operand(depth)?];
        while self.take("&&") {
            terms.push(self.operand(depth)?);
        }
        Ok(Expression::All(terms))
    }

    fn operand(&mut self, depth: usize) -> Result<Expression, String> {
        if depth > MAX_NESTING {
            Err(format!("more than {MAX_NESTING} levels of nesting"))
        } else if self.take("!") {
            Ok(Expression::Not(Box::new(self.operand(depth + 1)?)))
        } else if self.take("(") {
            let inner = self.any(depth + 1)?;
            if self.take(")") { Ok(inner) } else { Err(self.expected("')'")) }
        } else {
            self.feature()
        }
    }

    fn feature(&mut self) -> Result<Expression, String> {
        let mut regex = String::new();
        loop {
            let is_other = |c: char| !c.is_ascii_alphanumeric() && !"-+=._".contains(c);
            let (name, rest) =
                self.rest.split_at(self.rest.find(is_other).unwrap_or(self.rest.len()));
            self.rest = rest;
            if let Some((inner, rest)) = rest.strip_prefix("{{").and_then(|s| s.split_once("}}")) {
                regex += &format!("{}(?:{inner})", regress::escape(name));
                self.rest = rest;
            } else if regex.len() > MAX_PATTERN_BYTES {
                return Err(format!("a pattern of more than {MAX_PATTERN_BYTES} bytes"));
            } else if !regex.is_empty() {
                let whole = format!("^{regex}{}$", regress::escape(name));
                // No timeout covers a condition, so its time is linear wherever it can be.
                return Ok(match regex_lite::Regex::new(&whole) {
                    Ok(regex) => Expression::Pattern(regex),
                    Err(_) => Expression::BacktrackingPattern(pattern::compile(&whole)?.into()),
                });
            } else if name.is_empty() {
                return Err(self.expected("a feature, '!' or '('"));
            } else {
                self.names.extend((name != "true").then(|| name.to_owned()));
                return Ok(Expression::Name(name.to_owned()));
            }
        }
    }
}
