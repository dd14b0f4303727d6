//! Names: plain, nested and local, and the substitutions that stand for them.

use super::operators::{self, Form};
use super::parser::{Parser, join};
use super::tree::{NOTHING, Node, Piece};

/// What a function's name says about its signature.
#[derive(Clone, Copy)]
pub(super) struct Traits<'a> {
    /// Whether it is the name of an encoding, whose template arguments `T_` refers to.
    is_encoding: bool,
    pub is_template: bool,
    /// Whether it is a constructor, a destructor or a conversion.
    pub has_no_result: bool,
    pub has_explicit_object: bool,
    pub qualifiers: Piece<'a>,
}

impl Traits<'_> {
    pub const NONE: Self = Self {
        is_encoding: false,
        is_template: false,
        has_no_result: false,
        has_explicit_object: false,
        qualifiers: NOTHING,
    };

    pub fn of_encoding() -> Self {
        Self { is_encoding: true, ..Self::NONE }
    }
}

/// The short and long forms of the classes that have substitutions of their own.
fn standard_class(code: u8) -> Option<(&'static str, &'static str)> {
    Some(match code {
        b'a' => ("std::allocator", "std::allocator"),
        b'b' => ("std::basic_string", "std::basic_string"),
        b's' => {
            ("std::string", "std::basic_string<char, std::char_traits<char>, std::allocator<char>>")
        }
        b'i' => ("std::istream", "std::basic_istream<char, std::char_traits<char>>"),
        b'o' => ("std::ostream", "std::basic_ostream<char, std::char_traits<char>>"),
        b'd' => ("std::iostream", "std::basic_iostream<char, std::char_traits<char>>"),
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    /// The name of anything but an encoding.
    pub fn plain_name(&mut self) -> Option<Piece<'a>> {
        self.name(&mut { Traits::NONE })
    }

    pub fn name(&mut self, traits: &mut Traits<'a>) -> Option<Piece<'a>> {
        if self.eat("N") {
            return self.nested(|parser| parser.nested_name(traits));
        }
        if self.eat("Z") {
            return self.nested(|parser| parser.local_name(traits));
        }
        let (name, is_substitution) = self.unscoped_name(traits)?;
        if !self.rest.starts_with('I') {
            return (!is_substitution).then_some(name);
        }
        if !is_substitution {
            self.substitutions.push(name);
        }
        traits.is_template = true;
        self.with_arguments(name, traits.is_encoding)
    }

    /// A name in the global namespace or in `std`, and whether it is only a substitution.
    pub fn unscoped_name(&mut self, traits: &mut Traits<'a>) -> Option<(Piece<'a>, bool)> {
        let scope = self.eat("St").then_some("std".into());
        let mut module = None;
        if self.rest.starts_with('S') {
            let substitution = self.substitution()?;
            if !self.is_module(substitution) {
                return scope.is_none().then_some((substitution, true));
            }
            module = Some(substitution);
        }
        Some((self.unqualified_name(scope, module, traits)?, false))
    }

    fn nested_name(&mut self, traits: &mut Traits<'a>) -> Option<Piece<'a>> {
        traits.has_explicit_object = self.eat("H");
        traits.qualifiers = join!(self; self.qualifiers(), self.reference_qualifier());
        let mut prefix = self.eat("St").then_some("std".into());
        while !self.eat("E") {
            traits.is_template = self.rest.starts_with('I');
            let longer = match (self.peek(), prefix) {
                ([b'I', ..], _) => self.with_arguments(prefix?, traits.is_encoding)?,
                ([b'T', ..], None) => self.template_parameter()?,
                ([b'D', b't' | b'T', ..], None) => self.decltype()?,
                ([b'S', ..], _) => {
                    let substitution = self.substitution()?;
                    if !self.is_module(substitution) {
                        prefix = Some(prefix.is_none().then_some(substitution)?);
                        continue;
                    }
                    self.unqualified_name(prefix, Some(substitution), traits)?
                }
                _ => self.unqualified_name(prefix, None, traits)?,
            };
            prefix = Some(longer);
            self.eat("M");
            if !self.rest.starts_with('E') {
                self.substitutions.push(longer);
            }
        }
        prefix
    }

    fn local_name(&mut self, traits: &mut Traits<'a>) -> Option<Piece<'a>> {
        let function = self.encoding()?;
        self.expect("E")?;
        let entity = if self.eat("s") {
            "string literal".into()
        } else {
            if self.eat("d") {
                self.index(10)?;
            }
            // As in LLVM, the signature cannot refer to a local entity's template arguments.
            let outer = self.parameters.enter_encoding();
            let name = self.name(traits)?;
            self.parameters = outer;
            name
        };
        self.skip_discriminator();
        Some(join!(self; function, "::", entity))
    }

    /// The number that tells apart a function's local entities of one name is not shown.
    fn skip_discriminator(&mut self) {
        let digits =
            |from: usize| self.rest.bytes().skip(from).take_while(u8::is_ascii_digit).count();
        let length = match self.peek() {
            [b'_', b'0'..=b'9', ..] => 2,
            [b'_', b'_', ..] if self.peek().get(2 + digits(2)) == Some(&b'_') => 3 + digits(2),
            rest if digits(0) == rest.len() => rest.len(),
            _ => 0,
        };
        self.take(length);
    }

    fn unqualified_name(
        &mut self,
        mut scope: Option<Piece<'a>>,
        module: Option<Piece<'a>>,
        traits: &mut Traits<'a>,
    ) -> Option<Piece<'a>> {
        let module = self.module(module)?;
        let is_friend = scope.is_some() && self.eat("F");
        self.eat("L");
        let base = match self.peek() {
            [b'1'..=b'9', ..] => self.source_name()?,
            [b'U', ..] => self.unnamed_type()?,
            [b'D', b'C', ..] => {
                self.take(2);
                join!(self; "[", self.list_until("E", Self::source_name)?, "]")
            }
            [b'C' | b'D', ..] => self.constructor(scope.as_mut()?, traits)?,
            _ => self.operator_name(traits)?,
        };
        let name = module.map_or(base, |module| join!(self; base, "@", module));
        let name = self.with_abi_tags(name)?;
        let text = scope.map_or(
            name,
            |scope| join!(self; scope, if is_friend { "::friend " } else { "::" }, name),
        );
        Some(if text == base { base } else { self.tree.add(Node::Named { text, base }) })
    }

    /// What a class's constructors are called. One with no name of its own gives nothing.
    pub fn base_name(&self, class: Piece<'a>) -> Piece<'a> {
        match (class, self.tree.node(class)) {
            (Piece::Text(name), _) => name.trim_start_matches("std::").into(),
            (_, Some(&Node::Named { base: base @ Piece::Text(_), .. })) => base,
            _ => NOTHING,
        }
    }

    fn constructor(&mut self, class: &mut Piece<'a>, traits: &mut Traits<'a>) -> Option<Piece<'a>> {
        let mut standard = b"absiod".iter().filter_map(|&code| standard_class(code));
        let mut base = self.base_name(*class);
        if let Some((_, long)) = standard.find(|(short, _)| *class == Piece::Text(short)) {
            *class = long.into();
            base = long["std::".len()..].split('<').next()?.into();
        }
        traits.has_no_result = true;
        let is_inherited = self.eat("CI");
        match self.take(if is_inherited { 1 } else { 2 })?.as_bytes() {
            [b'1'..=b'5'] => self.plain_name().map(|_| base),
            [b'C', b'1'..=b'5'] => Some(base),
            [b'D', b'0'..=b'2' | b'4' | b'5'] => Some(join!(self; "~", base)),
            _ => None,
        }
    }

    pub fn source_name(&mut self) -> Option<Piece<'a>> {
        let length = self.digits().parse().ok().filter(|&length| length > 0)?;
        let name = self.take(length)?;
        Some(if name.starts_with("_GLOBAL__N") { "(anonymous namespace)" } else { name }.into())
    }

    fn with_abi_tags(&mut self, mut name: Piece<'a>) -> Option<Piece<'a>> {
        while self.eat("B") {
            name = join!(self; name, "[abi:", self.source_name()?, "]");
        }
        Some(name)
    }

    /// The module that a name is attached to, if any, as parts are added to `module`.
    pub fn module(&mut self, mut module: Option<Piece<'a>>) -> Option<Option<Piece<'a>>> {
        while self.eat("W") {
            let separator = if self.eat("P") { ":" } else { module.map_or("", |_| ".") };
            let longer = join!(self; module.unwrap_or(NOTHING), separator, self.source_name()?);
            let longer = self.tree.add(Node::Module(longer));
            self.substitutions.push(longer);
            module = Some(longer);
        }
        Some(module)
    }

    fn is_module(&self, piece: Piece<'a>) -> bool {
        matches!(self.tree.node(piece), Some(Node::Module(_)))
    }

    fn unnamed_type(&mut self) -> Option<Piece<'a>> {
        let (word, signature) = match self.take(2)? {
            "Ut" => ("'unnamed", NOTHING),
            "Ul" => ("'lambda", self.lambda_signature()?),
            "Ub" => return self.index(10).map(|_| "'block-literal'".into()),
            _ => return None,
        };
        let number = self.digits();
        self.expect("_")?;
        Some(join!(self; word, number, "'", signature))
    }

    pub fn operator_name(&mut self, traits: &mut Traits<'a>) -> Option<Piece<'a>> {
        match self.take(2)?.as_bytes() {
            b"cv" => {
                traits.has_no_result = true;
                Some(join!(self; "operator ", self.conversion_type(traits.is_encoding)?))
            }
            b"li" => Some(join!(self; "operator\"\" ", self.source_name()?)),
            [b'v', b'0'..=b'9'] => Some(join!(self; "operator ", self.source_name()?)),
            code => {
                let operator = operators::find(code).filter(|operator| {
                    !matches!(operator.form, Form::Cast | Form::OfType | Form::OfValue)
                })?;
                let is_word = operator.sign.starts_with(char::is_alphabetic);
                Some(join!(self; if is_word { "operator " } else { "operator" }, operator.sign))
            }
        }
    }

    pub fn substitution(&mut self) -> Option<Piece<'a>> {
        self.expect("S")?;
        let Some((short, _)) = standard_class(*self.peek().first()?) else {
            let index = self.index(36)?;
            return self.substitutions.get(index).copied();
        };
        self.take(1);
        let tagged = self.with_abi_tags(short.into())?;
        if tagged != short.into() {
            self.substitutions.push(tagged);
        }
        Some(tagged)
    }
}
