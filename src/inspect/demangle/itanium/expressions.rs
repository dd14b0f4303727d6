//! Expressions, with no more parentheses than their operators need.

use super::names::Traits;
use super::operators::*;
use super::parser::{Parser, join};
use super::tree::{NOTHING, Node, Piece};

impl<'a> Parser<'a> {
    pub fn expression(&mut self) -> Option<Piece<'a>> {
        self.nested(|parser| {
            let scope = if parser.eat("gs") { "::" } else { "" };
            let Some(operator) = parser.peek().get(..2).and_then(find) else {
                return parser.other_expression(scope);
            };
            let is_unusual_call = parser.take(2)? == "cp";
            let (text, looseness) = parser.operation(operator, scope, is_unusual_call)?;
            Some(parser.tree.add(Node::Expression(text, looseness)))
        })
    }

    /// The next expression, in parentheses if it binds more loosely than `loosest`.
    fn operand(&mut self, loosest: u8) -> Option<Piece<'a>> {
        let operand = self.expression()?;
        Some(self.tightened(operand, loosest))
    }

    fn tightened(&mut self, expression: Piece<'a>, loosest: u8) -> Piece<'a> {
        match self.tree.node(expression) {
            Some(&Node::Expression(_, looseness)) if looseness > loosest => {
                self.parenthesized(expression)
            }
            _ => expression,
        }
    }

    /// Expressions up to `end`, in parentheses.
    fn arguments(&mut self, end: &str) -> Option<Piece<'a>> {
        let list = self.list_until(end, |parser| parser.operand(ASSIGNMENT))?;
        Some(self.parenthesized(list))
    }

    fn operation(
        &mut self,
        Operator { sign, form }: Operator,
        scope: &'a str,
        hides_callee: bool,
    ) -> Option<(Piece<'a>, u8)> {
        Some(match form {
            Form::Prefix => (join!(self; sign, self.operand(POSTFIX)?), UNARY),
            Form::Step if self.eat("_") => (join!(self; sign, self.operand(PRIMARY)?), POSTFIX),
            Form::Step => (join!(self; self.operand(POSTFIX)?, sign), POSTFIX),
            Form::Infix(looseness) => (self.infix(sign, looseness)?, looseness),
            Form::Member(looseness) => (
                join!(self; self.operand(looseness)?, sign, self.operand(looseness - 1)?),
                looseness,
            ),
            Form::Index => {
                (join!(self; self.operand(PRIMARY)?, "[", self.expression()?, "]"), POSTFIX)
            }
            Form::Call => {
                let callee = self.expression()?;
                let callee = if hides_callee { self.parenthesized(callee) } else { callee };
                (join!(self; callee, self.arguments("E")?), POSTFIX)
            }
            Form::Conditional => {
                let condition = self.operand(LOGICAL_OR)?;
                (
                    join!(self; condition, " ? ", self.expression()?, " : ", self.operand(ASSIGNMENT)?),
                    CONDITIONAL,
                )
            }
            Form::New => {
                let place = if self.eat("_") { NOTHING } else { self.arguments("_")? };
                let kind = self.kind()?;
                let initial = if self.eat("E") || self.eat("piE") {
                    NOTHING
                } else {
                    self.expect("pi").and_then(|()| self.arguments("E"))?
                };
                (join!(self; scope, sign, place, " ", kind, initial), UNARY)
            }
            Form::Delete => (join!(self; scope, sign, " ", self.expression()?), UNARY),
            Form::Cast => {
                let (kind, value) = (self.kind()?, self.expression()?);
                (
                    join!(self; sign, self.tree.add(Node::Angled(kind)), self.parenthesized(value)),
                    POSTFIX,
                )
            }
            Form::OfType | Form::OfValue => {
                let subject = if form == Form::OfType { self.kind()? } else { self.expression()? };
                (
                    join!(self; sign, self.parenthesized(subject)),
                    if sign == "typeid " { POSTFIX } else { UNARY },
                )
            }
        })
    }

    fn infix(&mut self, sign: &'a str, looseness: u8) -> Option<Piece<'a>> {
        let [left, right] = if looseness == ASSIGNMENT {
            [LOGICAL_OR - 1, ASSIGNMENT]
        } else {
            [looseness, looseness - 1]
        };
        let gap = if sign == "," { "" } else { " " };
        let text = join!(self; self.operand(left)?, gap, sign, " ", self.operand(right)?);
        Some(if matches!(sign, ">" | ">>") { self.tree.add(Node::Greater(text)) } else { text })
    }

    fn other_expression(&mut self, scope: &'a str) -> Option<Piece<'a>> {
        Some(match self.peek() {
            [b'T', ..] => self.template_parameter()?,
            [b'f', b'p', ..] | [b'f', b'L', b'0'..=b'9', ..] => self.function_parameter()?,
            _ if self.eat("f") => self.fold()?,
            _ if self.eat("L") => self.literal()?,
            _ if self.eat("cv") => self.conversion()?,
            _ if self.eat("il") => join!(self; "{", self.list_until("E", Self::initializer)?, "}"),
            [b't', b'l', b'A', ..] if let Some(text) = self.string_literal() => text,
            _ if self.eat("tl") => {
                join!(self; self.kind()?, "{", self.list_until("E", Self::initializer)?, "}")
            }
            _ if self.eat("sp") => {
                self.expression().map(|pattern| self.tree.add(Node::Expansion(pattern)))?
            }
            _ if self.eat("sP") => {
                join!(self; "sizeof... (", self.list_until("E", Self::template_argument)?, ")")
            }
            [b's', b'Z', b'T', ..] => {
                self.take(2);
                let pack = self.template_parameter()?;
                join!(self; "sizeof...(", self.tree.add(Node::Expansion(pack)), ")")
            }
            _ if self.eat("sZ") => join!(self; "sizeof... (", self.function_parameter()?, ")"),
            _ if self.eat("so") => self.subobject()?,
            _ if self.eat("tr") => "throw".into(),
            _ if self.eat("tw") => join!(self; "throw ", self.expression()?),
            _ if self.eat("rq") => join!(self; "requires {", self.requirements()?),
            _ if self.eat("rQ") => {
                join!(self; "requires (", self.list_until("_", Self::kind)?, ") {", self.requirements()?)
            }
            _ if self.eat("u8__uuidoft") => join!(self; "__uuidof(", self.kind()?, ")"),
            _ if self.eat("u8__uuidofz") => join!(self; "__uuidof(", self.expression()?, ")"),
            _ if self.eat("u") => {
                join!(self; self.source_name()?, "(", self.list_until("E", Self::template_argument)?, ")")
            }
            _ => join!(self; scope, self.unresolved_name()?),
        })
    }

    fn conversion(&mut self) -> Option<Piece<'a>> {
        let kind = self.conversion_type(false)?;
        let values = match self.eat("_") {
            true => self.arguments("E")?,
            false => self.operand(ASSIGNMENT).map(|value| self.parenthesized(value))?,
        };
        let text = join!(self; self.parenthesized(kind), values);
        Some(self.tree.add(Node::Expression(text, CAST)))
    }

    fn function_parameter(&mut self) -> Option<Piece<'a>> {
        if self.eat("fpT") {
            return Some("this".into());
        }
        self.expect("f")?;
        if self.eat("L") {
            self.digits();
        }
        self.expect("p")?;
        self.qualifiers();
        Some(join!(self; "fp", self.digits())).filter(|_| self.eat("_"))
    }

    fn fold(&mut self) -> Option<Piece<'a>> {
        let (direction, sign) = (self.take(1)?, find(self.take(2)?.as_bytes())?.sign);
        let pack = |parser: &mut Self| {
            let pattern = parser.expression()?;
            let expansion = parser.tree.add(Node::Expansion(pattern));
            Some(parser.parenthesized(expansion))
        };
        let text = match direction {
            "l" => join!(self; "... ", sign, " ", pack(self)?),
            "r" => join!(self; pack(self)?, " ", sign, " ..."),
            "L" => join!(self; self.operand(CAST)?, " ", sign, " ... ", sign, " ", pack(self)?),
            "R" => join!(self; pack(self)?, " ", sign, " ... ", sign, " ", self.operand(CAST)?),
            _ => return None,
        };
        Some(self.parenthesized(text))
    }

    /// An item between braces, with any designators.
    fn initializer(&mut self) -> Option<Piece<'a>> {
        let mut pieces = Vec::new();
        loop {
            pieces.push(match () {
                () if self.eat("di") => join!(self; ".", self.source_name()?),
                () if self.eat("dx") => join!(self; "[", self.expression()?, "]"),
                () if self.eat("dX") => {
                    join!(self; "[", self.expression()?, " ... ", self.expression()?, "]")
                }
                () => break,
            });
        }
        pieces.push(if pieces.is_empty() { "" } else { " = " }.into());
        pieces.push(self.operand(ASSIGNMENT)?);
        Some(self.joined(&pieces))
    }

    fn subobject(&mut self) -> Option<Piece<'a>> {
        let (kind, whole, sign) =
            (self.kind()?, self.expression()?, if self.eat("n") { "-" } else { "" });
        let offset = Some(self.digits()).filter(|digits| !digits.is_empty()).unwrap_or("0");
        self.take_while(|byte| matches!(byte, b'_' | b'p' | b'0'..=b'9'));
        self.expect("E")?;
        Some(join!(self; whole, ".<", kind, " at offset ", sign, offset, ">"))
    }

    /// The body of a `requires` expression, after its opening brace.
    fn requirements(&mut self) -> Option<Piece<'a>> {
        let requirements = self.until("E", |parser| match parser.take(1)? {
            "T" => Some(join!(parser; " typename ", parser.kind()?, ";")),
            "Q" => Some(join!(parser; " requires ", parser.expression()?, ";")),
            "X" => {
                let (value, never_throws) = (parser.expression()?, parser.eat("N"));
                let result = if parser.eat("R") { join!(parser; " -> ", parser.plain_name()?) } else { NOTHING };
                let [open, close] = if never_throws || result != NOTHING { [" {", "}"] } else { [" ", ""] };
                Some(join!(parser; open, value, close, if never_throws { " noexcept" } else { "" }, result, ";"))
            }
            _ => None,
        })?;
        Some(join!(self; self.joined(&requirements), " }"))
    }

    /// A name that depends on a template's parameters.
    fn unresolved_name(&mut self) -> Option<Piece<'a>> {
        let mut pieces = Vec::new();
        if self.eat("sr") {
            let has_levels = self.eat("N");
            let starts_with_type = has_levels || !self.peek().first()?.is_ascii_digit();
            if starts_with_type {
                let kind = self.unresolved_type()?;
                pieces.push(join!(self; self.with_any_arguments(kind)?, "::"));
            }
            if has_levels || !starts_with_type {
                pieces.extend(
                    self.until("E", |parser| Some(join!(parser; parser.simple_name()?, "::")))?,
                );
            }
        }
        pieces.push(match self.peek() {
            [b'0'..=b'9', ..] => self.simple_name()?,
            [b'd', b'n', b'0'..=b'9', ..] => {
                join!(self; self.take(2).map(|_| "~")?, self.simple_name()?)
            }
            _ if self.eat("dn") => join!(self; "~", self.unresolved_type()?),
            _ => {
                self.eat("on");
                let name = self.operator_name(&mut { Traits::NONE })?;
                self.with_any_arguments(name)?
            }
        });
        Some(self.joined(&pieces))
    }

    fn simple_name(&mut self) -> Option<Piece<'a>> {
        let name = self.source_name()?;
        self.with_any_arguments(name)
    }

    fn unresolved_type(&mut self) -> Option<Piece<'a>> {
        let kind = match self.peek() {
            [b'T', ..] => self.template_parameter()?,
            [b'D', b't' | b'T', ..] => self.decltype()?,
            _ => return self.substitution(),
        };
        self.substitutions.push(kind);
        Some(kind)
    }
}
