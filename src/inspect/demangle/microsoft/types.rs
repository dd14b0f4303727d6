//! Types.

use super::{Parser, append_word};

/// A type as the text on either side of a declarator, such as `int (*` and `)[3]`.
#[derive(Default)]
pub(super) struct Type {
    pub before: String,
    pub after: String,
    pub is_array: bool,
}

impl Type {
    fn plain(name: &str, qualifiers: &str) -> Self {
        Self { before: [name, qualifiers].concat(), ..Self::default() }
    }

    pub fn alone(self) -> String {
        self.before + &self.after
    }

    pub fn around(mut self, name: &str) -> String {
        append_word(&mut self.before, name);
        self.alone()
    }
}

fn builtin(is_extended: bool, code: u8) -> Option<&'static str> {
    Some(match (is_extended, code) {
        (false, b'C') => "signed char",
        (false, b'D') => "char",
        (false, b'E') => "unsigned char",
        (false, b'F') => "short",
        (false, b'G') => "unsigned short",
        (false, b'H') => "int",
        (false, b'I') => "unsigned int",
        (false, b'J') => "long",
        (false, b'K') => "unsigned long",
        (false, b'M') => "float",
        (false, b'N') => "double",
        (false, b'O') => "long double",
        (false, b'X') => "void",
        (true, b'J') => "__int64",
        (true, b'K') => "unsigned __int64",
        (true, b'N') => "bool",
        (true, b'P') => "auto",
        (true, b'Q') => "char8_t",
        (true, b'S') => "char16_t",
        (true, b'T') => "decltype(auto)",
        (true, b'U') => "char32_t",
        (true, b'W') => "wchar_t",
        _ => return None,
    })
}

const QUALIFIERS: [&str; 4] = ["", " const", " volatile", " const volatile"];

impl Parser<'_> {
    /// The letters from `Q` on also say that a class's name follows.
    pub fn qualifiers(&mut self) -> Option<&'static str> {
        match self.next()? {
            code @ b'A'..=b'D' => Some(QUALIFIERS[usize::from(code - b'A')]),
            code @ b'Q'..=b'T' => Some(QUALIFIERS[usize::from(code - b'Q')]),
            _ => None,
        }
    }

    /// Whether a pointer is `__restrict`, and `__unaligned`. That it has 64 bits is not shown.
    pub fn pointer_marks(&mut self) -> [&'static str; 2] {
        self.eat("E");
        [("I", " __restrict"), ("F", " __unaligned")]
            .map(|(code, word)| if self.eat(code) { word } else { "" })
    }

    /// A type, with qualifiers that came before it.
    pub fn kind(&mut self, qualifiers: &str) -> Option<Type> {
        self.nested(|parser| {
            let name = match parser.peek() {
                _ if parser.eat("T") => format!("union {}", parser.type_name()?),
                _ if parser.eat("U") => format!("struct {}", parser.type_name()?),
                _ if parser.eat("V") => format!("class {}", parser.type_name()?),
                _ if parser.eat("W4") => format!("enum {}", parser.type_name()?),
                _ if parser.eat("$$T") => "std::nullptr_t".into(),
                _ if parser.eat("?") => {
                    return Some(Type::plain(
                        &parser.class_name().filter(|_| parser.eat("@"))?,
                        "",
                    ));
                }
                _ if parser.eat("Y") => return parser.array(qualifiers),
                _ if parser.eat("$$A6") => return Some(parser.signature(false)?.into_type()),
                _ if parser.eat("$$A8@@") => return Some(parser.signature(true)?.into_type()),
                _ if parser.eat("$$Q") => return parser.pointer("&&", qualifiers),
                _ if parser.eat("A") => return parser.pointer("&", qualifiers),
                &[code @ b'P'..=b'S', ..] => {
                    parser.next();
                    let own = QUALIFIERS[usize::from(code - b'P')];
                    return parser.pointer("*", if own.is_empty() { qualifiers } else { own });
                }
                _ => builtin(parser.eat("_"), parser.next()?)?.into(),
            };
            Some(Type::plain(&name, qualifiers))
        })
    }

    /// A type that has qualifiers only after a `?`.
    pub fn result_type(&mut self) -> Option<Type> {
        let qualifiers = if self.eat("?") { self.qualifiers()? } else { "" };
        self.kind(qualifiers)
    }

    /// A variable's type, which its qualifiers follow. Those of a pointer only repeat.
    pub fn variable_type(&mut self) -> Option<Type> {
        let is_pointer = matches!(self.peek(), [b'A' | b'P'..=b'S', ..] | [b'$', b'$', b'Q', ..]);
        let mut kind = self.kind("")?;
        if is_pointer {
            self.pointer_marks();
            self.pointee_qualifiers()?;
        } else {
            kind.before += self.qualifiers()?;
        }
        Some(kind)
    }

    /// The qualifiers of what a pointer leads to, and `CLASS::` if that is a member.
    fn pointee_qualifiers(&mut self) -> Option<(&'static str, String)> {
        let is_member = matches!(self.peek(), [b'Q'..=b'T', ..]);
        Some((self.qualifiers()?, if is_member { self.type_name()? + "::" } else { String::new() }))
    }

    fn array(&mut self, qualifiers: &str) -> Option<Type> {
        let mut sizes = String::new();
        for _ in 0..self.number()? {
            let size = self.number()?;
            sizes += &if size == 0 { "[]".into() } else { format!("[{size}]") };
        }
        let qualifiers = if self.eat("$$C") { self.qualifiers()? } else { qualifiers };
        let element = self.kind("")?;
        Some(Type {
            before: element.before + qualifiers,
            after: sizes + &element.after,
            is_array: true,
        })
    }

    fn pointer(&mut self, sign: &str, qualifiers: &str) -> Option<Type> {
        let (mut kind, opening, restrict) = if self.eat("6") || self.rest.starts_with('8') {
            let class = if self.eat("8") { self.type_name()? + "::" } else { String::new() };
            let function = self.signature(!class.is_empty())?;
            let opening = format!("({} {class}", function.convention);
            (function.without_convention(), opening, "")
        } else {
            let [restrict, unaligned] = self.pointer_marks();
            let (qualifiers, class) = self.pointee_qualifiers()?;
            let mut kind = self.kind(qualifiers)?;
            kind.before += unaligned;
            let opening = if kind.is_array { format!("({class}") } else { class };
            (kind, opening, restrict)
        };
        append_word(&mut kind.before, &opening);
        kind.before.extend([sign, [qualifiers, restrict].concat().trim_start()]);
        let closing = if opening.starts_with('(') { ")" } else { "" };
        Some(Type { before: kind.before, after: [closing, &kind.after].concat(), is_array: false })
    }
}
