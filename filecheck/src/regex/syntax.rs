//! From the text of a regex to its tree.

use super::{ByteSet, bracket};
use crate::cursor::Cursor;

/// The largest count in `{m,n}`, as in POSIX.
const MAX_REPEAT: u32 = 255;
/// How deep parentheses may nest.
const MAX_DEPTH: usize = 200;
/// How many instructions a pattern may take, with its repeats written out.
pub(crate) const MAX_SIZE: usize = 500_000;

/// Why a regex is refused. Tests match these words, so they are LLVM's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SyntaxError {
    #[error("repetition-operator operand invalid")]
    NothingToRepeat,
    #[error("empty (sub)expression")]
    Empty,
    #[error("invalid repetition count(s)")]
    Count,
    #[error("braces not balanced")]
    Braces,
    #[error("parentheses not balanced")]
    Parentheses,
    #[error("brackets ([ ]) not balanced")]
    Brackets,
    #[error("invalid character range")]
    Range,
    #[error("invalid character class")]
    Class,
    #[error("invalid collating element")]
    Element,
    #[error("invalid backreference number")]
    BackReference,
    #[error("trailing backslash (\\)")]
    Backslash,
    #[error("parentheses nest more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("its repeats expand to more than {MAX_SIZE} elements")]
    TooLarge,
}

/// A condition on a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
}

#[derive(Debug)]
pub(crate) enum Node {
    Byte(u8),
    Set(ByteSet),
    Look(Look),
    /// Groups count from 1 within their own regex.
    Group(usize, Box<Node>),
    BackReference(usize),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat {
        node: Box<Node>,
        min: usize,
        max: Option<usize>,
    },
}

impl Node {
    /// At least the number of instructions that the node compiles to.
    fn size(&self) -> usize {
        let size = match self {
            Self::Group(_, node) => node.size() + 2,
            Self::Sequence(nodes) => nodes.iter().map(Self::size).sum(),
            Self::Choice(nodes) => nodes.iter().map(|node| node.size() + 2).sum(),
            Self::Repeat { node, min, max } if !matches!(**node, Self::Byte(_) | Self::Set(_)) => {
                (node.size() + 2) * max.unwrap_or(min + 1)
            }
            _ => 1,
        };
        size.min(MAX_SIZE + 1)
    }
}

/// One `{{regex}}`, or the regex of one variable.
#[derive(Debug)]
pub(crate) struct Regex {
    pub text: Vec<u8>,
    pub root: Node,
    pub groups: usize,
    pub size: usize,
    pub has_back_references: bool,
}

impl Regex {
    pub fn parse(text: &[u8], ignore_case: bool) -> Result<Self, SyntaxError> {
        let mut parser = Parser {
            cursor: Cursor::new(text, 0),
            ignore_case,
            groups: 0,
            open_groups: Vec::new(),
            has_back_references: false,
        };
        let root = parser.choice()?;
        let Parser { groups, has_back_references, .. } = parser;
        Ok(Self { text: text.to_vec(), size: root.size(), root, groups, has_back_references })
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    ignore_case: bool,
    groups: usize,
    open_groups: Vec<usize>,
    has_back_references: bool,
}

impl Parser<'_> {
    fn choice(&mut self) -> Result<Node, SyntaxError> {
        let first = self.sequence()?;
        if !self.cursor.at("|") {
            return Ok(first);
        }
        let mut branches = vec![first];
        while self.cursor.eat("|") {
            branches.push(self.sequence()?);
        }
        Ok(Node::Choice(branches))
    }

    fn sequence(&mut self) -> Result<Node, SyntaxError> {
        let mut nodes = Vec::new();
        while let Some(byte) = self.cursor.peek() {
            if byte == b'|' || (byte == b')' && !self.open_groups.is_empty()) {
                break;
            }
            nodes.push(self.repeated_atom(byte)?);
        }
        if nodes.is_empty() { Err(SyntaxError::Empty) } else { Ok(Node::Sequence(nodes)) }
    }

    /// A `{` that no digit follows is an ordinary character.
    fn at_repeat(&self) -> bool {
        matches!(self.cursor.rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
    }

    fn repeated_atom(&mut self, first: u8) -> Result<Node, SyntaxError> {
        if self.at_repeat() {
            return Err(SyntaxError::NothingToRepeat);
        }
        self.cursor.skip(1);
        let atom = self.atom(first)?;
        if !self.at_repeat() {
            return Ok(atom);
        }
        if first == b'^' {
            return Err(SyntaxError::NothingToRepeat);
        }
        let (min, max) = match self.cursor.next_byte() {
            Some(b'*') => (0, None),
            Some(b'+') => (1, None),
            Some(b'?') => (0, Some(1)),
            _ => self.bounds()?,
        };
        Ok(Node::Repeat { node: Box::new(atom), min, max })
    }

    fn atom(&mut self, first: u8) -> Result<Node, SyntaxError> {
        Ok(match first {
            b'(' => self.group()?,
            b')' => return Err(SyntaxError::Parentheses),
            b'^' => Node::Look(Look::LineStart),
            b'$' => Node::Look(Look::LineEnd),
            b'.' => Node::Set(ByteSet::NOT_NEWLINE),
            b'[' => bracket::parse(&mut self.cursor, self.ignore_case)?,
            b'\\' => match self.cursor.next_byte().ok_or(SyntaxError::Backslash)? {
                digit @ b'1'..=b'9' => self.back_reference(usize::from(digit - b'0'))?,
                byte => Node::Byte(byte),
            },
            byte => Node::Byte(byte),
        })
    }

    fn group(&mut self) -> Result<Node, SyntaxError> {
        if self.cursor.is_empty() {
            return Err(SyntaxError::Parentheses);
        }
        if self.open_groups.len() == MAX_DEPTH {
            return Err(SyntaxError::TooDeep);
        }
        self.groups += 1;
        let number = self.groups;
        self.open_groups.push(number);
        let inner = if self.cursor.at(")") { Node::Sequence(Vec::new()) } else { self.choice()? };
        self.open_groups.pop();
        if !self.cursor.eat(")") {
            return Err(SyntaxError::Parentheses);
        }
        Ok(Node::Group(number, Box::new(inner)))
    }

    fn back_reference(&mut self, group: usize) -> Result<Node, SyntaxError> {
        if group > self.groups || self.open_groups.contains(&group) {
            return Err(SyntaxError::BackReference);
        }
        self.has_back_references = true;
        Ok(Node::BackReference(group))
    }

    /// What follows the `{` of `{m}`, `{m,}` or `{m,n}`.
    fn bounds(&mut self) -> Result<(usize, Option<usize>), SyntaxError> {
        let min = self.count()?;
        let mut max = Some(min);
        if self.cursor.eat(",") {
            let is_bounded = self.cursor.peek().is_some_and(|byte| byte.is_ascii_digit());
            max = is_bounded.then(|| self.count()).transpose()?;
        }
        if max.is_some_and(|max| max < min) {
            return Err(SyntaxError::Count);
        }
        match self.cursor.position(b'}') {
            Some(0) => self.cursor.skip(1),
            Some(_) => return Err(SyntaxError::Count),
            None => return Err(SyntaxError::Braces),
        }
        Ok((min, max))
    }

    fn count(&mut self) -> Result<usize, SyntaxError> {
        let count = self.cursor.decimal().filter(|&count| count <= MAX_REPEAT);
        count.map(|count| count as usize).ok_or(SyntaxError::Count)
    }
}
