//! A parsed name. Nodes are shared wherever the name has a substitution.

/// Plain text, or the index of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    Node(usize),
}

pub(super) const NOTHING: Piece<'static> = Piece::Text("");

impl<'a> From<&'a str> for Piece<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

/// Pieces that follow one another in [`Tree::pieces`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Span(usize, usize);

#[derive(Clone, Debug)]
pub(super) enum Node<'a> {
    Owned(String),
    Joined(Span),
    /// The name of a C++ module.
    Module(Piece<'a>),
    /// Items with commas between those that print anything.
    List(Span),
    /// A name, and what its class's constructors are called.
    Named {
        text: Piece<'a>,
        base: Piece<'a>,
    },
    /// An expression, and how loosely it binds.
    Expression(Piece<'a>, u8),
    /// `<...>`.
    Angled(Piece<'a>),
    /// `(...)`.
    Parenthesized(Piece<'a>),
    /// An expression with a greater-than sign, which must not seem to close an angle bracket.
    Greater(Piece<'a>),
    /// A template parameter, which may come before its argument does.
    Alias(Piece<'a>),
    /// The arguments of a parameter pack, of which an expansion prints one at a time.
    Pack(Span),
    Expansion(Piece<'a>),
    /// A type and its qualifiers.
    Qualified(Piece<'a>, Piece<'a>),
    /// A pointer to a type, or to a member of the class.
    Pointer {
        to: Piece<'a>,
        class: Option<Piece<'a>>,
    },
    Reference {
        to: Piece<'a>,
        is_rvalue: bool,
    },
    Array {
        of: Piece<'a>,
        size: Piece<'a>,
    },
    /// A function, or without a name its type.
    Function {
        result: Piece<'a>,
        name: Option<Piece<'a>>,
        parameters: Piece<'a>,
        rest: Piece<'a>,
    },
}

pub(super) struct Tree<'a> {
    pub nodes: Vec<Node<'a>>,
    pieces: Vec<Piece<'a>>,
}

impl<'a> Tree<'a> {
    /// An empty tree, with room for a usual name.
    pub fn new() -> Self {
        Self { nodes: Vec::with_capacity(48), pieces: Vec::with_capacity(96) }
    }

    pub fn add(&mut self, node: Node<'a>) -> Piece<'a> {
        self.nodes.push(node);
        Piece::Node(self.nodes.len() - 1)
    }

    pub fn span(&mut self, pieces: &[Piece<'a>]) -> Span {
        self.pieces.extend_from_slice(pieces);
        Span(self.pieces.len() - pieces.len(), self.pieces.len())
    }

    pub fn node(&self, piece: Piece<'a>) -> Option<&Node<'a>> {
        match piece {
            Piece::Node(index) => Some(&self.nodes[index]),
            Piece::Text(_) => None,
        }
    }

    pub fn items(&self, span: Span) -> &[Piece<'a>] {
        &self.pieces[span.0..span.1]
    }
}
