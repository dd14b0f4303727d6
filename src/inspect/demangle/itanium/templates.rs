//! Template arguments, and the parameters that refer to them.

use std::mem;

use super::parser::{Parser, join};
use super::tree::{NOTHING, Node, Piece};

/// What `T_` and its relatives mean at some point of a name.
#[derive(Default)]
pub(super) struct Parameters<'a> {
    /// The arguments of the encoding, and then the parameters of each lambda around this point.
    levels: Vec<Vec<Piece<'a>>>,
    /// The level at which an unknown parameter is a generic lambda's `auto`.
    lambda_level: Option<usize>,
    /// How many parameters of each kind have been given invented names.
    invented: [usize; 3],
    /// In a conversion's type, parameters come before their arguments: each node and its index.
    forward: Vec<(Piece<'a>, usize)>,
    allows_forward: bool,
    /// There, arguments after a parameter are those of the conversion.
    pub is_in_conversion: bool,
    /// A constraint may name the parameters of outer templates, which the name does not list.
    is_in_constraint: bool,
}

impl Parameters<'_> {
    /// Starts afresh, and returns what to restore afterwards.
    pub fn enter_encoding(&mut self) -> Self {
        let fresh = Self {
            is_in_constraint: self.is_in_constraint,
            lambda_level: self.lambda_level,
            ..Self::default()
        };
        mem::replace(self, fresh)
    }
}

impl<'a> Parser<'a> {
    /// Adds the arguments that come next to a name. `define` makes them what parameters mean.
    pub fn with_arguments(&mut self, name: Piece<'a>, define: bool) -> Option<Piece<'a>> {
        self.expect("I")?;
        if define {
            self.parameters.levels = vec![Vec::new()];
        }
        let arguments = self.list_until("E", |parser| {
            let argument = parser.template_argument()?;
            if define {
                let meaning = match parser.tree.node(argument) {
                    Some(&Node::List(items)) => parser.tree.add(Node::Pack(items)),
                    _ => argument,
                };
                parser.parameters.levels.first_mut()?.push(meaning);
            }
            parser.requires_clause("")?;
            Some(argument)
        })?;
        let text = join!(self; name, self.tree.add(Node::Angled(arguments)));
        Some(self.tree.add(Node::Named { text, base: self.base_name(name) }))
    }

    /// Like [`Parser::with_arguments`], if any come next.
    pub fn with_any_arguments(&mut self, name: Piece<'a>) -> Option<Piece<'a>> {
        if self.rest.starts_with('I') { self.with_arguments(name, false) } else { Some(name) }
    }

    pub fn template_argument(&mut self) -> Option<Piece<'a>> {
        self.nested(|parser| match parser.peek() {
            _ if parser.eat("X") => parser.expression().filter(|_| parser.eat("E")),
            _ if parser.eat("J") => parser.list_until("E", Self::template_argument),
            _ if parser.eat("LZ") => parser.encoding().filter(|_| parser.eat("E")),
            _ if parser.eat("L") => parser.literal(),
            _ if parser.is_at_declaration() => {
                parser.declaration(false, "")?;
                // LLVM does not expand a pack that comes with its declaration.
                Some(join!(parser; parser.template_argument()?))
            }
            _ => parser.kind(),
        })
    }

    pub fn template_parameter(&mut self) -> Option<Piece<'a>> {
        let start = self.rest;
        self.expect("T")?;
        let level = if self.eat("L") { self.index(10)? } else { 0 };
        let index = self.index(10)?;
        if self.parameters.is_in_constraint {
            return Some(start[..start.len() - self.rest.len() - 1].into());
        }
        if self.parameters.allows_forward && level == 0 {
            let alias = self.tree.add(Node::Alias(NOTHING));
            self.parameters.forward.push((alias, index));
            return Some(alias);
        }
        let known = self.parameters.levels.get(level).and_then(|level| level.get(index));
        known.copied().or((self.parameters.lambda_level == Some(level)).then_some("auto".into()))
    }

    /// The type of a conversion operator.
    pub fn conversion_type(&mut self, is_encoding: bool) -> Option<Piece<'a>> {
        let outer = (self.parameters.allows_forward, self.parameters.is_in_conversion);
        (self.parameters.allows_forward, self.parameters.is_in_conversion) =
            (outer.0 || is_encoding, true);
        let kind = self.kind();
        (self.parameters.allows_forward, self.parameters.is_in_conversion) = outer;
        kind
    }

    pub fn resolve_forward_parameters(&mut self) -> Option<()> {
        for (alias, index) in mem::take(&mut self.parameters.forward) {
            let Piece::Node(alias) = alias else { return None };
            self.tree.nodes[alias] = Node::Alias(*self.parameters.levels.first()?.get(index)?);
        }
        Some(())
    }

    /// A constraint after `words`, or nothing if none comes next.
    pub fn requires_clause(&mut self, words: &'a str) -> Option<Piece<'a>> {
        if !self.eat("Q") {
            return Some(NOTHING);
        }
        let outer = mem::replace(&mut self.parameters.is_in_constraint, true);
        let constraint = self.expression()?;
        self.parameters.is_in_constraint = outer;
        Some(join!(self; words, constraint))
    }

    /// What follows `Ul`: a lambda's template parameters and its parameters.
    pub fn lambda_signature(&mut self) -> Option<Piece<'a>> {
        let level = self.parameters.levels.len();
        let outer = self.parameters.lambda_level.replace(level);
        self.parameters.levels.push(Vec::new());
        let mut declarations = Vec::new();
        while self.is_at_declaration() {
            declarations.push(self.declaration(true, "")?);
        }
        let mut template = NOTHING;
        if declarations.is_empty() {
            self.parameters.levels.truncate(level);
        } else {
            let declarations = self.list(&declarations);
            template = self.tree.add(Node::Angled(declarations));
        }
        let early = self.requires_clause(" requires ")?;
        let mut parameters = Vec::new();
        while !matches!(self.peek(), [b'E' | b'Q', ..]) && !self.eat("v") {
            parameters.push(self.kind()?);
        }
        let late = self.requires_clause(" requires ")?;
        self.expect("E")?;
        self.parameters.levels.truncate(level);
        self.parameters.lambda_level = outer;
        let parameters = self.list(&parameters);
        let gap = if early == NOTHING { "" } else { " " };
        Some(join!(self; template, early, gap, self.parenthesized(parameters), late))
    }

    fn is_at_declaration(&self) -> bool {
        matches!(self.peek(), [b'T', b'y' | b'k' | b'n' | b't' | b'p', ..])
    }

    /// A template parameter's declaration, with `dots` before its name.
    fn declaration(&mut self, is_visible: bool, dots: &'a str) -> Option<Piece<'a>> {
        self.nested(|parser| match parser.take(2)? {
            "Ty" => Some(join!(parser; "typename ", dots, parser.invent_name(0, is_visible))),
            "Tk" => {
                let outer = mem::replace(&mut parser.parameters.is_in_constraint, true);
                let concept = parser.plain_name()?;
                parser.parameters.is_in_constraint = outer;
                Some(join!(parser; concept, " ", dots, parser.invent_name(0, is_visible)))
            }
            "Tn" => {
                let name = join!(parser; dots, parser.invent_name(1, is_visible));
                let result = parser.kind()?;
                let (name, parameters, rest) = (Some(name), NOTHING, NOTHING);
                Some(parser.tree.add(Node::Function { result, name, parameters, rest }))
            }
            "Tt" => {
                let (name, level) = (parser.invent_name(2, is_visible), parser.parameters.levels.len());
                parser.parameters.levels.push(Vec::new());
                let inner = parser.list_until("E", |parser| {
                    parser.declaration(true, "").filter(|_| parser.requires_clause("").is_some())
                })?;
                parser.parameters.levels.truncate(level);
                Some(join!(parser; "template", parser.tree.add(Node::Angled(inner)), " typename ", dots, name))
            }
            "Tp" => parser.declaration(is_visible, "..."),
            _ => None,
        })
    }

    /// `$T`, `$T0` and so on. A visible one is a parameter of the innermost level.
    fn invent_name(&mut self, kind: usize, is_visible: bool) -> Piece<'a> {
        let (stem, count) = (["$T", "$N", "$TT"][kind], self.parameters.invented[kind]);
        self.parameters.invented[kind] += 1;
        let name = match count {
            0 => stem.into(),
            _ => self.tree.add(Node::Owned(format!("{stem}{}", count - 1))),
        };
        if let Some(level) = self.parameters.levels.last_mut().filter(|_| is_visible) {
            level.push(name);
        }
        name
    }
}
