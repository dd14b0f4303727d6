//! Qualified names, templates and operators.

use objlit_formats::names;

use super::{MAX_REMEMBERED, Parser};

/// Stands for a conversion's type until the signature tells it.
pub(super) const CONVERSION_TYPE: &str = "\0";
/// Stands for the name of a constructor's class until the scope tells it.
const CLASS: &str = "\u{1}";

names! {
    /// By the digit, in base 36, after `?`. One underscore before it adds 100, and two add 200.
    static OPERATORS = {
        " new" = 2, " delete" = 3, "=" = 4, ">>" = 5, "<<" = 6, "!" = 7, "==" = 8, "!=" = 9,
        "[]" = 10, "->" = 12, "*" = 13, "++" = 14, "--" = 15, "-" = 16, "+" = 17, "&" = 18,
        "->*" = 19, "/" = 20, "%" = 21, "<" = 22, "<=" = 23, ">" = 24, ">=" = 25, "," = 26,
        "()" = 27, "~" = 28, "^" = 29, "|" = 30, "&&" = 31, "||" = 32, "*=" = 33, "+=" = 34,
        "-=" = 35, "/=" = 100, "%=" = 101, ">>=" = 102, "<<=" = 103, "&=" = 104, "|=" = 105,
        "^=" = 106, " new[]" = 130, " delete[]" = 131, " co_await" = 221, "<=>" = 222,
    }
    /// The functions that a compiler makes, numbered alike.
    static HELPERS = {
        "vbase dtor" = 113, "vector deleting dtor" = 114, "default ctor closure" = 115,
        "scalar deleting dtor" = 116, "vector ctor iterator" = 117, "vector dtor iterator" = 118,
        "vector vbase ctor iterator" = 119, "virtual displacement map" = 120,
        "eh vector ctor iterator" = 121, "eh vector dtor iterator" = 122,
        "eh vector vbase ctor iterator" = 123, "copy ctor closure" = 124,
        "local vftable ctor closure" = 129, "managed vector ctor iterator" = 210,
        "managed vector dtor iterator" = 211, "EH vector copy ctor iterator" = 212,
        "EH vector vbase copy ctor iterator" = 213, "vector copy ctor iterator" = 216,
        "vector vbase copy constructor iterator" = 217,
        "managed vector vbase copy constructor iterator" = 218,
    }
}

impl Parser<'_> {
    /// The name of a variable or a function.
    pub fn symbol_name(&mut self) -> Option<String> {
        let name = if self.eat("?$") { self.template()? } else { self.leaf()? };
        self.scoped(name)
    }

    pub fn type_name(&mut self) -> Option<String> {
        self.class_name().and_then(|name| self.scoped(name))
    }

    /// Puts the scopes that come next, innermost first, before `name`.
    pub fn scoped(&mut self, name: String) -> Option<String> {
        let mut parts = vec![name];
        while !self.eat("@") {
            parts.push(self.scope()?);
        }
        if parts[0].contains(CLASS) {
            parts[0] = parts[0].replacen(CLASS, parts.get(1)?, 1);
        }
        parts.reverse();
        Some(parts.join("::"))
    }

    fn scope(&mut self) -> Option<String> {
        if self.eat("?A") {
            let key = self.word()?;
            self.remember(key);
            return Some("`anonymous namespace'".into());
        }
        if self.rest.starts_with("?$") || !self.eat("?") {
            return self.class_name();
        }
        let block = self.number().filter(|_| self.eat("?"))?;
        Some(format!("`{}'::`{block}'", self.symbol()?))
    }

    pub fn class_name(&mut self) -> Option<String> {
        let name = match self.peek() {
            [b'0'..=b'9', ..] => return self.recall(|remembered| &remembered.names),
            _ if self.eat("?$") => self.template()?,
            _ => self.word().filter(|word| !word.is_empty())?.into(),
        };
        self.remember(&name);
        Some(name)
    }

    fn remember(&mut self, name: &str) {
        let names = &mut self.remembered.names;
        if names.len() < MAX_REMEMBERED && !names.iter().any(|known| known == name) {
            names.push(name.into());
        }
    }

    /// An identifier or an operator.
    fn leaf(&mut self) -> Option<String> {
        if !self.eat("?") {
            return self.class_name();
        }
        let group = u64::from(self.eat("_")) + u64::from(self.eat("_"));
        Some(match 100 * group + u64::from(char::from(self.next()?).to_digit(36)?) {
            0 => CLASS.into(),
            1 => format!("~{CLASS}"),
            11 => format!("operator{CONVERSION_TYPE}"),
            220 => format!("operator \"\"{}", self.word()?),
            code => match OPERATORS.name(code) {
                Some(sign) => format!("operator{sign}"),
                None => format!("`{}'", HELPERS.name(code)?),
            },
        })
    }

    /// A template's name and arguments, in which digits refer to nothing from outside.
    fn template(&mut self) -> Option<String> {
        let outer = std::mem::take(&mut self.remembered);
        let (name, mut arguments) = (self.nested(Self::leaf)?, Vec::new());
        while !self.eat("@") {
            let is_empty_pack = ["$S", "$$V", "$$$V", "$$Z"].iter().any(|mark| self.eat(mark));
            if !is_empty_pack {
                arguments.push(self.nested(Self::argument)?);
            }
        }
        self.remembered = outer;
        let (name, end) =
            name.strip_suffix(CONVERSION_TYPE).map_or((&*name, ""), |name| (name, CONVERSION_TYPE));
        Some(format!("{name}<{}>{end}", arguments.join(", ")))
    }

    fn argument(&mut self) -> Option<String> {
        let kind = match self.peek() {
            _ if self.eat("$$Y") => return self.type_name(),
            _ if self.eat("$$C") => {
                self.qualifiers().and_then(|qualifiers| self.kind(qualifiers))?
            }
            _ if self.eat("$M") => return self.kind("").and_then(|_| self.value()),
            [b'$', b'0'..=b'Z', ..] => return self.next().and_then(|_| self.value()),
            _ => {
                self.eat("$$B");
                self.kind("")?
            }
        };
        Some(kind.alone())
    }

    fn value(&mut self) -> Option<String> {
        Some(match self.next()? {
            b'0' => self.number()?.to_string(),
            b'1' => format!("&{}", self.symbol()?),
            b'E' => self.symbol()?,
            code @ (b'F' | b'G') => format!("{{{}}}", self.offsets(usize::from(code - b'F') + 2)?),
            code @ b'H'..=b'J' => {
                format!("{{{}, {}}}", self.symbol()?, self.offsets(usize::from(code - b'H') + 1)?)
            }
            _ => return None,
        })
    }
}
