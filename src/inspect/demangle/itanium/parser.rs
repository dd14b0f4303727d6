//! The parser's state, and the outermost rules: whole symbols and special names.

use super::names::Traits;
use super::templates::Parameters;
use super::tree::{NOTHING, Node, Piece, Tree};

/// How deep rules may nest.
const MAX_DEPTH: u32 = 200;

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    pub tree: Tree<'a>,
    /// What `S_`, `S0_` and so on stand for.
    pub substitutions: Vec<Piece<'a>>,
    pub parameters: Parameters<'a>,
    depth: u32,
}

/// Concatenates strings and pieces.
macro_rules! join {
    ($parser:expr; $($piece:expr),+) => {{
        let pieces = [$($crate::inspect::demangle::itanium::tree::Piece::from($piece)),+];
        $parser.joined(&pieces)
    }};
}
pub(super) use join;

impl<'a> Parser<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self {
            rest,
            tree: Tree::new(),
            substitutions: Vec::with_capacity(16),
            parameters: Parameters::default(),
            depth: 0,
        }
    }

    pub fn peek(&self) -> &'a [u8] {
        self.rest.as_bytes()
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    pub fn take(&mut self, count: usize) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at_checked(count)?;
        self.rest = rest;
        Some(taken)
    }

    /// The ASCII bytes that `is_wanted` accepts, which may be none.
    pub fn take_while(&mut self, is_wanted: fn(&u8) -> bool) -> &'a str {
        self.take(self.rest.bytes().take_while(is_wanted).count()).unwrap_or_default()
    }

    pub fn digits(&mut self) -> &'a str {
        self.take_while(u8::is_ascii_digit)
    }

    /// `_` is 0, and `N_` is one more than `N`.
    pub fn index(&mut self, radix: u32) -> Option<usize> {
        let digits = self.take_while(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
        self.expect("_")?;
        if digits.is_empty() {
            Some(0)
        } else {
            usize::from_str_radix(digits, radix).ok()?.checked_add(1)
        }
    }

    /// Runs a rule that may lead back to itself.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// Repeats a rule up to and including `end`.
    pub fn until(
        &mut self,
        end: &str,
        mut rule: impl FnMut(&mut Self) -> Option<Piece<'a>>,
    ) -> Option<Vec<Piece<'a>>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(rule(self)?);
        }
        Some(items)
    }

    /// Like [`Parser::until`], with commas between the results.
    pub fn list_until(
        &mut self,
        end: &str,
        rule: impl FnMut(&mut Self) -> Option<Piece<'a>>,
    ) -> Option<Piece<'a>> {
        let items = self.until(end, rule)?;
        Some(self.list(&items))
    }

    pub fn list(&mut self, items: &[Piece<'a>]) -> Piece<'a> {
        let span = self.tree.span(items);
        self.tree.add(Node::List(span))
    }

    pub fn joined(&mut self, pieces: &[Piece<'a>]) -> Piece<'a> {
        let span = self.tree.span(pieces);
        self.tree.add(Node::Joined(span))
    }

    pub fn parenthesized(&mut self, inner: Piece<'a>) -> Piece<'a> {
        self.tree.add(Node::Parenthesized(inner))
    }

    /// A whole symbol, with any suffix that an optimizer gave it.
    pub fn symbol(&mut self) -> Option<Piece<'a>> {
        let encoding = self.encoding()?;
        match self.rest {
            "" => Some(encoding),
            suffix => suffix.starts_with('.').then(|| join!(self; encoding, " (", suffix, ")")),
        }
    }

    /// The function of one of Apple's blocks.
    pub fn block(&mut self) -> Option<Piece<'a>> {
        let encoding = self.encoding()?;
        self.expect("_block_invoke")?;
        let needs_number = self.eat("_");
        let is_valid =
            !(self.digits().is_empty() && needs_number) && matches!(self.peek(), [] | [b'.', ..]);
        is_valid.then(|| join!(self; "invocation function for block in ", encoding))
    }

    /// A function, a variable or a special name. It has template parameters of its own.
    pub fn encoding(&mut self) -> Option<Piece<'a>> {
        let outer = self.parameters.enter_encoding();
        let encoding = self.nested(|parser| match parser.peek() {
            [b'G' | b'T', ..] => parser.special_name(),
            _ => parser.function_or_data(),
        });
        self.parameters = outer;
        encoding
    }

    fn is_at_end(&self) -> bool {
        matches!(self.peek(), [] | [b'E' | b'.' | b'_', ..])
    }

    fn function_or_data(&mut self) -> Option<Piece<'a>> {
        let mut traits = Traits::of_encoding();
        let name = self.name(&mut traits)?;
        self.resolve_forward_parameters()?;
        if self.is_at_end() {
            return Some(name);
        }
        let mut attributes = NOTHING;
        if self.eat("Ua9enable_ifI") {
            attributes =
                join!(self; " [enable_if:", self.list_until("E", Self::template_argument)?, "]");
        }
        let result =
            if traits.is_template && !traits.has_no_result { self.kind()? } else { NOTHING };
        let mut parameters = Vec::new();
        if !self.eat("v") {
            while parameters.is_empty() || !(self.is_at_end() || self.rest.starts_with('Q')) {
                parameters.push(self.kind()?);
            }
            if traits.has_explicit_object {
                parameters[0] = join!(self; "this ", parameters[0]);
            }
        }
        let parameters = self.list(&parameters);
        let parameters = self.parenthesized(parameters);
        let rest = join!(self; traits.qualifiers, attributes, self.requires_clause(" requires ")?);
        Some(self.tree.add(Node::Function { result, name: Some(name), parameters, rest }))
    }

    fn special_name(&mut self) -> Option<Piece<'a>> {
        let (words, subject) = match self.take(2)? {
            "TV" => ("vtable for ", self.kind()?),
            "TT" => ("VTT for ", self.kind()?),
            "TI" => ("typeinfo for ", self.kind()?),
            "TS" => ("typeinfo name for ", self.kind()?),
            "TA" => ("template parameter object for ", self.template_argument()?),
            "TW" => ("thread-local wrapper routine for ", self.plain_name()?),
            "TH" => ("thread-local initialization routine for ", self.plain_name()?),
            "GV" => ("guard variable for ", self.plain_name()?),
            "GI" => ("initializer for module ", self.module(None)??),
            "Th" => ("non-virtual thunk to ", self.offsets(1).and_then(|()| self.encoding())?),
            "Tv" => ("virtual thunk to ", self.offsets(2).and_then(|()| self.encoding())?),
            "Tc" => {
                for _ in 0..2 {
                    let count = if self.eat("h") { 1 } else { self.expect("v").map(|()| 2)? };
                    self.offsets(count)?;
                }
                ("covariant return thunk to ", self.encoding()?)
            }
            "TC" => {
                let derived = self.kind()?;
                self.offsets(1)?;
                ("construction vtable for ", join!(self; self.kind()?, "-in-", derived))
            }
            "GR" => {
                let name = self.plain_name()?;
                if !matches!(self.peek(), [] | [b'.', ..]) {
                    self.index(36)?;
                }
                ("reference temporary for ", name)
            }
            _ => return None,
        };
        Some(join!(self; words, subject))
    }

    /// Skips numbers that each end in an underscore.
    fn offsets(&mut self, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| {
            self.eat("n");
            (!self.digits().is_empty() && self.eat("_")).then_some(())
        })
    }
}
