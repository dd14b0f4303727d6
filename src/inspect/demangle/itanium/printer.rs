//! Printing a parsed name.
//!
//! C++ writes a type around its declarator, as in `int (*)[3]`, so a node has a part before and a
//! part after.

use super::tree::{NOTHING, Node, Piece, Span, Tree};
use crate::inspect::demangle::WORK_PER_BYTE;

/// How deep printing may go. Substitutions can nest deeper than the name itself does.
const MAX_DEPTH: u32 = 400;

impl<'a> Tree<'a> {
    /// The text of `root`, unless it is too much for a name of this length.
    pub fn print(&self, root: Piece<'a>, mangled_length: usize) -> Option<String> {
        let mut printer = Printer {
            tree: self,
            out: String::with_capacity(4 * mangled_length),
            budget: WORK_PER_BYTE * mangled_length,
            depth: 0,
            bracket: Bracket::None,
            expansion: Expansion::default(),
        };
        printer.whole(root)?;
        Some(printer.out)
    }
}

#[derive(Clone, Copy, Default)]
struct Expansion {
    index: usize,
    /// The length of the first pack that came up.
    length: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

/// The innermost bracket, from the first angle bracket on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    None,
    Angle,
    RoundInAngle,
}

struct Printer<'t, 'a> {
    tree: &'t Tree<'a>,
    out: String,
    budget: usize,
    depth: u32,
    bracket: Bracket,
    expansion: Expansion,
}

impl<'t, 'a> Printer<'t, 'a> {
    #[inline]
    fn put(&mut self, text: &str) -> Option<()> {
        self.budget = self.budget.checked_sub(text.len() + 1)?;
        self.out.push_str(text);
        Some(())
    }

    fn put_if(&mut self, is_wanted: bool, text: &str) -> Option<()> {
        if is_wanted { self.put(text) } else { Some(()) }
    }

    #[inline(always)]
    fn whole(&mut self, piece: Piece<'a>) -> Option<()> {
        match piece {
            Piece::Text(text) => self.put(text),
            Piece::Node(index) => self.whole_node(index),
        }
    }

    fn whole_node(&mut self, index: usize) -> Option<()> {
        let (piece, node) = (Piece::Node(index), &self.tree.nodes[index]);
        // Most nodes are names, which have no part after.
        if let Node::Joined(_)
        | Node::Named { .. }
        | Node::List(_)
        | Node::Angled(_)
        | Node::Parenthesized(_) = node
        {
            return self.deeper(|printer| printer.before(node));
        }
        self.side(piece, Side::Before)?;
        self.side(piece, Side::After)
    }

    #[inline]
    fn deeper(&mut self, print: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        self.depth = Some(self.depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        print(self)?;
        self.depth -= 1;
        Some(())
    }

    /// What a template parameter stands for at this point.
    #[inline(always)]
    fn resolve(&mut self, mut piece: Piece<'a>) -> Option<Piece<'a>> {
        loop {
            self.budget = self.budget.checked_sub(1)?;
            piece = match self.tree.node(piece) {
                Some(&Node::Alias(target)) => target,
                Some(&Node::Pack(span)) => {
                    let items = self.tree.items(span);
                    self.expansion.length.get_or_insert(items.len());
                    items.get(self.expansion.index).copied().unwrap_or(NOTHING)
                }
                _ => return Some(piece),
            };
        }
    }

    /// A type without its qualifiers, and if asked without its pointers and references.
    fn core(
        &mut self,
        mut piece: Piece<'a>,
        through_pointers: bool,
    ) -> Option<Option<&'t Node<'a>>> {
        loop {
            piece = match self.tree.node(self.resolve(piece)?) {
                Some(&Node::Qualified(inner, _)) => inner,
                Some(&(Node::Pointer { to, .. } | Node::Reference { to, .. }))
                    if through_pointers =>
                {
                    to
                }
                node => return Some(node),
            };
        }
    }

    fn side(&mut self, piece: Piece<'a>, side: Side) -> Option<()> {
        let node = match self.resolve(piece)? {
            Piece::Text(text) => return self.put_if(side == Side::Before, text),
            Piece::Node(index) => &self.tree.nodes[index],
        };
        self.deeper(|printer| match (node, side) {
            (&Node::Pointer { to, class }, _) => printer.pointer(to, class, "*", side),
            (&Node::Reference { to, is_rvalue }, _) => printer.reference(to, is_rvalue, side),
            (_, Side::Before) => printer.before(node),
            (_, Side::After) => printer.after(node),
        })
    }

    fn before(&mut self, node: &Node<'a>) -> Option<()> {
        match *node {
            Node::Owned(ref text) => self.put(text),
            Node::Joined(span) => {
                self.tree.items(span).iter().try_for_each(|&item| self.whole(item))
            }
            Node::List(span) => self.list(span),
            Node::Named { text, .. } | Node::Module(text) | Node::Expression(text, _) => {
                self.whole(text)
            }
            Node::Angled(inner) => self.enclosed(["<", ">"], inner),
            Node::Parenthesized(inner) => self.enclosed(["(", ")"], inner),
            Node::Greater(inner) if self.bracket != Bracket::RoundInAngle => {
                self.enclosed(["(", ")"], inner)
            }
            Node::Greater(inner) => self.whole(inner),
            Node::Expansion(pattern) => self.expand(pattern),
            Node::Qualified(inner, qualifiers) => {
                self.side(inner, Side::Before)?;
                self.whole(qualifiers)
            }
            Node::Array { of, .. } => self.side(of, Side::Before),
            Node::Function { result, name, .. } => {
                self.side(result, Side::Before)?;
                let core = self.core(result, true)?;
                let is_open = matches!(core, Some(Node::Array { .. } | Node::Function { .. }));
                self.put_if(name.is_none() || !(is_open || result == NOTHING), " ")?;
                self.whole(name.unwrap_or(NOTHING))
            }
            Node::Alias(_) | Node::Pack(_) | Node::Pointer { .. } | Node::Reference { .. } => {
                Some(())
            }
        }
    }

    fn after(&mut self, node: &Node<'a>) -> Option<()> {
        match *node {
            Node::Qualified(inner, _) => self.side(inner, Side::After),
            Node::Array { of, size } => {
                self.put(if self.out.ends_with(']') { "[" } else { " [" })?;
                self.whole(size)?;
                self.put("]")?;
                self.side(of, Side::After)
            }
            Node::Function { result, parameters, rest, .. } => {
                self.whole(parameters)?;
                self.side(result, Side::After)?;
                self.whole(rest)
            }
            _ => Some(()),
        }
    }

    fn enclosed(&mut self, [open, close]: [&str; 2], inner: Piece<'a>) -> Option<()> {
        let outer = self.bracket;
        self.bracket = match (open, outer) {
            ("<", _) => Bracket::Angle,
            (_, Bracket::None) => Bracket::None,
            _ => Bracket::RoundInAngle,
        };
        self.put(open)?;
        self.whole(inner)?;
        self.bracket = outer;
        self.put(close)
    }

    fn list(&mut self, span: Span) -> Option<()> {
        let start = self.out.len();
        for &item in self.tree.items(span) {
            let end = self.out.len();
            self.put_if(end > start, ", ")?;
            let item_start = self.out.len();
            self.whole(item)?;
            if self.out.len() == item_start {
                self.out.truncate(end);
            }
        }
        Some(())
    }

    fn expand(&mut self, pattern: Piece<'a>) -> Option<()> {
        let (outer, start) = (std::mem::take(&mut self.expansion), self.out.len());
        self.whole(pattern)?;
        match self.expansion.length {
            None => self.put("...")?,
            Some(0) => self.out.truncate(start),
            Some(length) => (1..length).try_for_each(|index| {
                self.expansion.index = index;
                self.put(", ")?;
                self.whole(pattern)
            })?,
        }
        self.expansion = outer;
        Some(())
    }

    /// A reference to a reference collapses, to an rvalue only if both are.
    fn reference(&mut self, mut to: Piece<'a>, mut is_rvalue: bool, side: Side) -> Option<()> {
        while let Some(&Node::Reference { to: inner, is_rvalue: is_also }) =
            self.tree.node(self.resolve(to)?)
        {
            (to, is_rvalue) = (inner, is_rvalue && is_also);
        }
        self.pointer(to, None, if is_rvalue { "&&" } else { "&" }, side)
    }

    fn pointer(
        &mut self,
        to: Piece<'a>,
        class: Option<Piece<'a>>,
        sign: &str,
        side: Side,
    ) -> Option<()> {
        let core = self.core(to, false)?;
        let is_array = matches!(core, Some(Node::Array { .. }));
        let needs_parentheses = is_array || matches!(core, Some(Node::Function { .. }));
        if side == Side::After {
            self.put_if(needs_parentheses, ")")?;
            return self.side(to, side);
        }
        self.side(to, side)?;
        self.put_if(if class.is_some() { !needs_parentheses } else { is_array }, " ")?;
        self.put_if(needs_parentheses, "(")?;
        self.whole(class.unwrap_or(NOTHING))?;
        self.put_if(class.is_some(), "::")?;
        self.put(sign)
    }
}
