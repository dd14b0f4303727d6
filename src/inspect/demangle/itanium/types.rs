//! Types.

use super::names::Traits;
use super::parser::{Parser, join};
use super::tree::{NOTHING, Node, Piece};

/// The built-in type at the start of `code`, and the length of its code.
fn builtin(code: &[u8]) -> Option<(&'static str, usize)> {
    let name = match code {
        [b'v', ..] => "void",
        [b'w', ..] => "wchar_t",
        [b'b', ..] => "bool",
        [b'c', ..] => "char",
        [b'a', ..] => "signed char",
        [b'h', ..] => "unsigned char",
        [b's', ..] => "short",
        [b't', ..] => "unsigned short",
        [b'i', ..] => "int",
        [b'j', ..] => "unsigned int",
        [b'l', ..] => "long",
        [b'm', ..] => "unsigned long",
        [b'x', ..] => "long long",
        [b'y', ..] => "unsigned long long",
        [b'n', ..] => "__int128",
        [b'o', ..] => "unsigned __int128",
        [b'f', ..] => "float",
        [b'd', ..] => "double",
        [b'e', ..] => "long double",
        [b'g', ..] => "__float128",
        [b'z', ..] => "...",
        [b'D', b'd', ..] => "decimal64",
        [b'D', b'e', ..] => "decimal128",
        [b'D', b'f', ..] => "decimal32",
        [b'D', b'h', ..] => "half",
        [b'D', b'i', ..] => "char32_t",
        [b'D', b's', ..] => "char16_t",
        [b'D', b'u', ..] => "char8_t",
        [b'D', b'a', ..] => "auto",
        [b'D', b'c', ..] => "decltype(auto)",
        [b'D', b'n', ..] => "std::nullptr_t",
        [b'D', b'F', b'1', b'6', b'b', ..] => return Some(("std::bfloat16_t", 5)),
        _ => return None,
    };
    Some((name, if code[0] == b'D' { 2 } else { 1 }))
}

impl<'a> Parser<'a> {
    /// A type.
    pub fn kind(&mut self) -> Option<Piece<'a>> {
        if let Some((name, length)) = builtin(self.peek()) {
            self.take(length);
            return Some(name.into());
        }
        if self.eat("DF") {
            return Some(join!(self; "_Float", self.digits())).filter(|_| self.eat("_"));
        }
        let (kind, is_new) = self.nested(|parser| match parser.peek() {
            [b'S', b't', ..] => Some((parser.plain_name()?, true)),
            [b'S', ..] => parser.substituted_type(),
            _ => Some((parser.compound_type()?, true)),
        })?;
        if is_new {
            self.substitutions.push(kind);
        }
        Some(kind)
    }

    /// A type that starts with a substitution, and whether it is more than that.
    fn substituted_type(&mut self) -> Option<(Piece<'a>, bool)> {
        let (name, is_substitution) = self.unscoped_name(&mut { Traits::NONE })?;
        if !self.rest.starts_with('I') || (is_substitution && self.parameters.is_in_conversion) {
            return Some((name, !is_substitution));
        }
        if !is_substitution {
            self.substitutions.push(name);
        }
        Some((self.with_arguments(name, false)?, true))
    }

    fn compound_type(&mut self) -> Option<Piece<'a>> {
        let unqualified = self.rest.trim_start_matches(['r', 'V', 'K']).as_bytes();
        let node = match self.peek() {
            _ if matches!(unqualified, [b'F', ..] | [b'D', b'o' | b'O' | b'w' | b'x', ..]) => {
                self.function_type()?
            }
            [b'r' | b'V' | b'K' | b'U', ..]
                if !matches!(self.peek(), [b'U', b't' | b'l' | b'b', ..]) =>
            {
                return self.qualified_type();
            }
            _ if self.eat("P") => Node::Pointer { to: self.kind()?, class: None },
            _ if self.eat("R") => Node::Reference { to: self.kind()?, is_rvalue: false },
            _ if self.eat("O") => Node::Reference { to: self.kind()?, is_rvalue: true },
            _ if self.eat("M") => Node::Pointer { class: Some(self.kind()?), to: self.kind()? },
            _ if self.eat("A") => Node::Array { size: self.size()?, of: self.kind()? },
            _ if self.eat("Dp") => Node::Expansion(self.kind()?),
            _ => return self.worded_type(),
        };
        Some(self.tree.add(node))
    }

    /// A type that prints as plain text.
    fn worded_type(&mut self) -> Option<Piece<'a>> {
        Some(match self.peek() {
            _ if self.eat("C") => join!(self; self.kind()?, " complex"),
            _ if self.eat("G") => join!(self; self.kind()?, " imaginary"),
            _ if self.eat("Ts") => join!(self; "struct ", self.plain_name()?),
            _ if self.eat("Tu") => join!(self; "union ", self.plain_name()?),
            _ if self.eat("Te") => join!(self; "enum ", self.plain_name()?),
            _ if self.eat("Dk") => join!(self; self.plain_name()?, " auto"),
            _ if self.eat("DK") => join!(self; self.plain_name()?, " decltype(auto)"),
            _ if self.eat("DB") => join!(self; "_BitInt(", self.size()?, ")"),
            _ if self.eat("DU") => join!(self; "unsigned _BitInt(", self.size()?, ")"),
            _ if self.eat("Dv") => {
                let size = self.size()?;
                let element = if self.eat("p") { "pixel".into() } else { self.kind()? };
                join!(self; element, " vector[", size, "]")
            }
            _ if self.eat("u") => match (self.source_name()?, self.eat("I")) {
                (name, true) => join!(self; name, "(", self.list_until("E", Self::kind)?, ")"),
                (name, false) => name,
            },
            [b'D', b't' | b'T', ..] => self.decltype()?,
            [b'T', ..] => {
                let parameter = self.template_parameter()?;
                if self.parameters.is_in_conversion || !self.rest.starts_with('I') {
                    return Some(parameter);
                }
                self.substitutions.push(parameter);
                self.with_arguments(parameter, false)?
            }
            _ => self.plain_name()?,
        })
    }

    /// A number, an expression or nothing, and then an underscore.
    fn size(&mut self) -> Option<Piece<'a>> {
        let size = match self.peek() {
            [b'0'..=b'9' | b'_', ..] => self.digits().into(),
            _ => self.expression()?,
        };
        self.expect("_").map(|()| size)
    }

    pub fn decltype(&mut self) -> Option<Piece<'a>> {
        self.take(2);
        let expression = self.expression().filter(|_| self.eat("E"))?;
        Some(join!(self; "decltype", self.parenthesized(expression)))
    }

    /// All the qualifiers of one type make a single substitution.
    fn qualified_type(&mut self) -> Option<Piece<'a>> {
        if self.eat("U") {
            let qualifier = self.source_name()?;
            let qualifier = self.with_any_arguments(qualifier)?;
            return Some(join!(self; self.nested(Self::qualified_type)?, " ", qualifier));
        }
        match (self.qualifiers(), self.kind()?) {
            ("", kind) => Some(kind),
            (qualifiers, kind) => Some(self.tree.add(Node::Qualified(kind, qualifiers.into()))),
        }
    }

    pub fn qualifiers(&mut self) -> &'static str {
        match (self.eat("r"), self.eat("V"), self.eat("K")) {
            (false, false, false) => "",
            (false, false, true) => " const",
            (false, true, false) => " volatile",
            (false, true, true) => " const volatile",
            (true, false, false) => " restrict",
            (true, false, true) => " const restrict",
            (true, true, false) => " volatile restrict",
            (true, true, true) => " const volatile restrict",
        }
    }

    pub fn reference_qualifier(&mut self) -> &'static str {
        match () {
            () if self.eat("R") => " &",
            () if self.eat("O") => " &&",
            () => "",
        }
    }

    fn function_type(&mut self) -> Option<Node<'a>> {
        let qualifiers = self.qualifiers();
        let exceptions = match () {
            () if self.eat("Do") => " noexcept".into(),
            () if self.eat("DO") => {
                join!(self; " noexcept(", self.expression().filter(|_| self.eat("E"))?, ")")
            }
            () if self.eat("Dw") => join!(self; " throw(", self.list_until("E", Self::kind)?, ")"),
            () => NOTHING,
        };
        self.eat("Dx");
        self.expect("F")?;
        self.eat("Y");
        let (result, mut parameters) = (self.kind()?, Vec::new());
        while !matches!(self.peek(), [b'E', ..] | [b'R' | b'O', b'E', ..]) {
            if !self.eat("v") {
                parameters.push(self.kind()?);
            }
        }
        let rest = join!(self; qualifiers, self.reference_qualifier(), exceptions);
        self.expect("E")?;
        let parameters = self.list(&parameters);
        Some(Node::Function {
            result,
            name: None,
            parameters: self.parenthesized(parameters),
            rest,
        })
    }
}
