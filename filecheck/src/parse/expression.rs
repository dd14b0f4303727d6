//! The inside of `[[#%format,NAME: == expression]]`.

use super::Parser;
use super::names::{Names, is_pseudo, read_name};
use crate::Mistake;
use crate::cursor::Cursor;
use crate::numeric::{Conversion, Expression, Format, Operator, Term, parse_digits};

/// How deep parentheses and calls may nest.
const MAX_DEPTH: usize = 200;
/// The most digits that a format may ask for.
const MAX_PRECISION: u32 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NumberSyntax {
    Full,
    /// `[[@LINE+1]]`, with no `#`: one decimal offset at most.
    LineOffset,
    /// `-D#NAME=1`, where `=` stands for the colon.
    Option,
}

pub(super) struct ParsedBlock<'a> {
    pub format: Format,
    /// What stands before the colon, if there is one.
    pub name: Option<Cursor<'a>>,
    pub expression: Option<Expression<'a>>,
}

/// The format that an expression gets from its variables, or each conflict between them.
type Implied = Result<Option<Format>, Mistake>;

fn fail<T>(cursor: &Cursor<'_>, message: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake::at(cursor.offset, message))
}

impl<'a> Parser<'a> {
    pub(super) fn number_block(
        &mut self,
        mut cursor: Cursor<'a>,
        syntax: NumberSyntax,
    ) -> Result<ParsedBlock<'a>, Mistake> {
        let (mut written, mut has_conversion) = (Format::default(), false);
        if let Some(comma) = cursor.position(b',')
            && cursor.position(b'(').is_none_or(|parenthesis| comma < parenthesis)
        {
            (written, has_conversion) = format(cursor.take(comma))?;
            cursor.skip(1);
        }
        let separator = cursor.position(if syntax == NumberSyntax::Option { b'=' } else { b':' });
        let name = separator.map(|length| cursor.take(length));
        cursor.skip(usize::from(name.is_some()));
        cursor.skip_blanks();
        let has_constraint = cursor.eat("==");
        cursor.skip_blanks();
        cursor.trim_end();
        if cursor.is_empty() {
            if has_constraint {
                return fail(&cursor, "empty numeric expression should not have a constraint");
            }
            return Ok(ParsedBlock { format: written, name, expression: None });
        }
        let mut parser = ExpressionParser {
            names: &mut self.names,
            line: self.line,
            is_line_offset: syntax == NumberSyntax::LineOffset,
            constraint_offset: (!has_constraint).then_some(cursor.offset),
            cursor,
            terms: Vec::new(),
            depth: 0,
        };
        let implied = parser.whole()?;
        let format = if has_conversion { written } else { implied?.unwrap_or(written) };
        Ok(ParsedBlock { format, name, expression: Some(Expression(parser.terms)) })
    }
}

/// Parses `%#.8x`, and tells whether it has a letter.
fn format(mut cursor: Cursor<'_>) -> Result<(Format, bool), Mistake> {
    const INVALID: &str = "invalid matching format specification in expression";
    cursor.skip_blanks();
    cursor.trim_end();
    if !cursor.eat("%") {
        return fail(&cursor, INVALID);
    }
    let flag_offset = cursor.offset;
    let mut format = Format { has_prefix: cursor.eat("#"), ..Format::default() };
    if cursor.eat(".") {
        match cursor.decimal() {
            Some(digits) if digits <= MAX_PRECISION => format.precision = digits as usize,
            _ => return fail(&cursor, "invalid precision in format specifier"),
        }
    }
    let letter = cursor.next_byte();
    format.conversion = match letter {
        None | Some(b'u') => Conversion::Unsigned,
        Some(b'd') => Conversion::Signed,
        Some(b'x') => Conversion::LowerHex,
        Some(b'X') => Conversion::UpperHex,
        _ => return Err(Mistake::at(cursor.offset - 1, "invalid format specifier in expression")),
    };
    if format.has_prefix && !format.is_hex() {
        return Err(Mistake::at(flag_offset, "alternate form only supported for hex values"));
    }
    cursor.skip_blanks();
    if cursor.is_empty() { Ok((format, letter.is_some())) } else { fail(&cursor, INVALID) }
}

/// An operand or a partial result.
struct Operand<'a> {
    /// How messages quote it.
    text: &'a [u8],
    format: Implied,
}

struct ExpressionParser<'p, 'a> {
    names: &'p mut Names<'a>,
    line: Option<usize>,
    is_line_offset: bool,
    /// Where a constraint could have been meant instead of an operand.
    constraint_offset: Option<usize>,
    cursor: Cursor<'a>,
    terms: Vec<Term<'a>>,
    depth: usize,
}

impl<'a> ExpressionParser<'_, 'a> {
    fn whole(&mut self) -> Result<Implied, Mistake> {
        Ok(self.sum(b"")?.format)
    }

    /// Parses operands with `+` or `-` between them, up to one of `ends`.
    fn sum(&mut self, ends: &[u8]) -> Result<Operand<'a>, Mistake> {
        let start = self.cursor;
        let mut left = self.operand()?;
        loop {
            self.cursor.skip_blanks();
            let operator = match self.cursor.peek() {
                Some(b'+') => Operator::Add,
                Some(b'-') => Operator::Subtract,
                Some(other) if !ends.contains(&other) => {
                    let message = format!("unsupported operation '{}'", char::from(other));
                    return Err(Mistake::at(self.cursor.offset, message));
                }
                _ => return Ok(left),
            };
            self.cursor.skip(1);
            self.cursor.skip_blanks();
            self.require_operand()?;
            let right = if self.is_line_offset { self.line_offset()? } else { self.operand()? };
            left = self.apply(
                operator,
                Cursor::new(start.up_to(&self.cursor), start.offset),
                left,
                right,
            );
        }
    }

    fn require_operand(&self) -> Result<(), Mistake> {
        if self.cursor.is_empty() {
            fail(&self.cursor, "missing operand in expression")
        } else {
            Ok(())
        }
    }

    fn apply(
        &mut self,
        operator: Operator,
        whole: Cursor<'a>,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Operand<'a> {
        self.terms.push(Term::Apply(operator));
        let format = left.format.and_then(|first| match (first, right.format?) {
            (Some(first), Some(second)) if first != second => {
                let quote = |text: &[u8], format: Format| {
                    format!("'{}' ({})", String::from_utf8_lossy(text), format.name())
                };
                let (left, right) = (quote(left.text, first), quote(right.text, second));
                let advice = "need an explicit format specifier";
                fail(
                    &whole,
                    format!("implicit format conflict between {left} and {right}, {advice}"),
                )
            }
            (first, second) => Ok(first.or(second)),
        });
        Operand { text: whole.rest, format }
    }

    fn line_offset(&mut self) -> Result<Operand<'a>, Mistake> {
        if self.cursor.at("(") {
            return fail(&self.cursor, "parenthesized expression not permitted here");
        }
        let offset = self.literal()?;
        if self.cursor.is_empty() {
            return Ok(offset);
        }
        let rest = String::from_utf8_lossy(self.cursor.rest);
        fail(&self.cursor, format!("unexpected characters at end of expression '{rest}'"))
    }

    fn operand(&mut self) -> Result<Operand<'a>, Mistake> {
        if self.cursor.eat("(") {
            self.cursor.skip_blanks();
            self.require_operand()?;
            let inner = self.nested(b")")?;
            self.close("nested")?;
            return Ok(inner);
        }
        let start = self.cursor;
        let Ok(name) = read_name(&mut self.cursor) else { return self.literal() };
        let name = Cursor::new(name, start.offset);
        let mut after = self.cursor;
        after.skip_blanks();
        if !after.eat("(") {
            return self.variable(name);
        }
        if self.is_line_offset {
            return fail(&name, "unexpected function call");
        }
        self.cursor = after;
        self.call(name, start)
    }

    fn nested(&mut self, ends: &[u8]) -> Result<Operand<'a>, Mistake> {
        if self.depth == MAX_DEPTH {
            let message = format!("the expression nests more than {MAX_DEPTH} deep");
            return Err(Mistake::at(self.cursor.offset, message));
        }
        self.depth += 1;
        let inner = self.sum(ends);
        self.depth -= 1;
        inner
    }

    fn close(&mut self, sort: &str) -> Result<(), Mistake> {
        if self.cursor.eat(")") {
            return Ok(());
        }
        fail(&self.cursor, format!("missing ')' at end of {sort} expression"))
    }

    fn call(&mut self, name: Cursor<'a>, start: Cursor<'a>) -> Result<Operand<'a>, Mistake> {
        let function = name.rest.escape_ascii();
        let Some(operator) = Operator::named(name.rest) else {
            return fail(&name, format!("call to undefined function '{function}'"));
        };
        let mut arguments = Vec::new();
        self.cursor.skip_blanks();
        while !self.cursor.is_empty() && (!self.cursor.at(")") || !arguments.is_empty()) {
            if self.cursor.at(",") || self.cursor.at(")") {
                return fail(&self.cursor, "missing argument");
            }
            arguments.push(self.nested(b",)")?);
            if !self.cursor.eat(",") {
                break;
            }
            self.cursor.skip_blanks();
        }
        self.close("call")?;
        let whole = Cursor::new(start.up_to(&self.cursor), start.offset);
        match <[_; 2]>::try_from(arguments) {
            Ok([left, right]) => Ok(self.apply(operator, whole, left, right)),
            Err(given) => {
                let count = given.len();
                fail(&name, format!("function '{function}' takes 2 arguments but {count} given"))
            }
        }
    }

    fn variable(&mut self, written: Cursor<'a>) -> Result<Operand<'a>, Mistake> {
        let Cursor { rest: name, offset } = written;
        let quoted = name.escape_ascii();
        let (term, format) = if name == b"@LINE" {
            let undefined = Term::Variable { id: None, name, offset };
            (self.line.map_or(undefined, |line| Term::Number(line.into())), Format::default())
        } else if is_pseudo(name) {
            return fail(&written, format!("invalid pseudo numeric variable '{quoted}'"));
        } else {
            let known = self.names.number(name);
            if self.line.is_some() && known.defined_on == self.line {
                let place = "earlier in the same CHECK directive";
                return fail(&written, format!("numeric variable '{quoted}' defined {place}"));
            }
            (Term::Variable { id: Some(known.id), name, offset }, known.format)
        };
        self.terms.push(term);
        Ok(Operand { text: name, format: Ok(Some(format)) })
    }

    fn literal(&mut self) -> Result<Operand<'a>, Mistake> {
        let start = self.cursor;
        let is_negative = self.cursor.eat("-");
        let (radix, prefix) = match self.cursor.rest {
            _ if self.is_line_offset => (10, 0),
            [b'0', b'x' | b'X', ..] => (16, 2),
            [b'0', b'b' | b'B', ..] => (2, 2),
            [b'0', b'o', ..] => (8, 2),
            [b'0', ..] => (8, 0),
            _ => (10, 0),
        };
        self.cursor.skip(prefix);
        let digits = self.cursor.take_while(|byte| char::from(byte).is_digit(radix));
        let Some(value) = parse_digits(digits, radix) else {
            let is_first = self.constraint_offset == Some(start.offset);
            let constraint = if is_first { "matching constraint or " } else { "" };
            return fail(&start, format!("invalid {constraint}operand format"));
        };
        self.terms.push(Term::Number(if is_negative { -value } else { value }));
        Ok(Operand { text: start.up_to(&self.cursor), format: Ok(None) })
    }
}
