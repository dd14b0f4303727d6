//! One YAML document as a compact tree, in which every node knows its place.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use granit_parser::{Event, Marker, Parser, ScalarStyle, Span, Tag};

use super::{Fault, Read};

/// A parsed document. Nodes lie in one vector, each followed by its descendants.
pub(crate) struct Tree<'a> {
    source: &'a str,
    slots: Vec<Slot>,
    /// The text of the scalars that are not a slice of `source`.
    unescaped: String,
    /// Slot indices, ascending, and their tags.
    tags: Vec<(usize, String)>,
}

#[derive(Clone, Copy)]
struct Slot {
    kind: Kind,
    /// Where the node starts in the source.
    position: u32,
    /// For a scalar, where its text starts. For a collection, how many descendants it has.
    extent: u32,
    /// For a scalar, the length of its text. For a collection, how many children it has.
    len: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Absent,
    Scalar { plain: bool, unescaped: bool },
    Sequence,
    Mapping,
}

impl<'a> Tree<'a> {
    /// Parses the document at `range` of `source`, which is shorter than 4 GiB.
    pub(crate) fn parse(source: &'a str, range: Range<usize>) -> Read<Self> {
        let offset = |marker: &Marker| range.start + marker.byte_offset().unwrap_or(0);
        let mut tree =
            Tree { source, slots: Vec::new(), unescaped: String::new(), tags: Vec::new() };
        let mut open: Vec<usize> = Vec::new();
        for item in Parser::new_from_str(&source[range.clone()]) {
            let (event, Span { start, .. }) = item.map_err(|error| {
                let at = offset(error.marker());
                Fault::new(at..at, error.info())
            })?;
            let position = offset(&start);
            let collection = |kind| Slot { kind, position: position as u32, extent: 0, len: 0 };
            let (slot, tag) = match event {
                Event::Scalar { value, style, tag, .. } => {
                    (tree.scalar(position, value, style), tag)
                }
                Event::SequenceStart { tag, .. } => (collection(Kind::Sequence), tag),
                Event::MappingStart { tag, .. } => (collection(Kind::Mapping), tag),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    let index = open.pop().unwrap_or(0);
                    tree.slots[index].extent = (tree.slots.len() - index - 1) as u32;
                    continue;
                }
                Event::Alias { .. } => {
                    return Err(Fault::new(position..position, "aliases are not supported".into()));
                }
                _ => continue,
            };
            tree.push(slot, tag, &mut open);
        }
        if tree.slots.is_empty() {
            tree.slots.push(Slot {
                kind: Kind::Absent,
                position: range.end as u32,
                extent: 0,
                len: 0,
            });
        }
        Ok(tree)
    }

    fn push(&mut self, slot: Slot, tag: Option<Cow<'_, Tag>>, open: &mut Vec<usize>) {
        if let Some(&parent) = open.last() {
            self.slots[parent].len += 1;
        }
        if let Some(tag) = tag {
            self.tags.push((self.slots.len(), tag.original()));
        }
        if matches!(slot.kind, Kind::Sequence | Kind::Mapping) {
            open.push(self.slots.len());
        }
        self.slots.push(slot);
    }

    fn scalar(&mut self, position: usize, value: Cow<'_, str>, style: ScalarStyle) -> Slot {
        let position = position as u32;
        if matches!(style, ScalarStyle::Plain { implicit: true, .. }) {
            return Slot { kind: Kind::Absent, position, extent: 0, len: 0 };
        }
        let borrowed_at = value.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        let unescaped = borrowed_at >= self.source.len();
        let extent = if unescaped { self.unescaped.len() } else { borrowed_at } as u32;
        if unescaped {
            self.unescaped.push_str(&value);
        }
        let plain = matches!(style, ScalarStyle::Plain { .. });
        Slot { kind: Kind::Scalar { plain, unescaped }, position, extent, len: value.len() as u32 }
    }

    /// The first scalar that holds `wanted`.
    pub(crate) fn find_char(&self, wanted: char) -> Option<Node<'_>> {
        let mut nodes = (0..self.slots.len()).map(|index| Node { tree: self, index });
        nodes.find(|node| node.as_text().is_some_and(|text| text.contains(wanted)))
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

/// A scalar, a sequence or a mapping of a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree<'a>,
    index: usize,
}

impl<'a> Node<'a> {
    fn slot(self) -> Slot {
        self.tree.slots[self.index]
    }

    /// The text of a scalar, or `None` for any other node.
    pub(crate) fn as_text(self) -> Option<&'a str> {
        let Slot { kind: Kind::Scalar { unescaped, .. }, extent, len, .. } = self.slot() else {
            return None;
        };
        let store = if unescaped { &self.tree.unescaped } else { self.tree.source };
        Some(&store[extent as usize..][..len as usize])
    }

    /// The text of a node that must be a scalar.
    pub(crate) fn text(self) -> Read<&'a str> {
        self.as_text().ok_or_else(|| self.fault("unexpected scalar"))
    }

    /// Whether this is `<none>` without quotes, which stands for leaving an optional key out.
    pub(crate) fn is_none(self) -> bool {
        matches!(self.slot().kind, Kind::Scalar { plain: true, .. })
            && self.as_text() == Some("<none>")
    }

    /// Whether nothing at all was written here, as after `Key:`.
    pub(crate) fn is_absent(self) -> bool {
        self.slot().kind == Kind::Absent
    }

    pub(crate) fn is_sequence(self) -> bool {
        self.slot().kind == Kind::Sequence
    }

    /// The items of a node that must be a sequence. A null is an empty one.
    pub(crate) fn items(self) -> Read<Children<'a>> {
        let is_null = matches!(self.as_text(), Some("~" | "null" | "Null" | "NULL"));
        self.children(Kind::Sequence, is_null).ok_or_else(|| self.fault("not a sequence"))
    }

    /// The keys and values, in turn, of a node that must be a mapping.
    pub(super) fn keys_and_values(self) -> Read<Children<'a>> {
        self.children(Kind::Mapping, false).ok_or_else(|| self.fault("not a mapping"))
    }

    fn children(self, kind: Kind, is_empty: bool) -> Option<Children<'a>> {
        let slot = self.slot();
        let left = if slot.kind == kind { slot.len as usize } else { 0 };
        (slot.kind == kind || slot.kind == Kind::Absent || is_empty)
            .then_some(Children { next: Node { index: self.index + 1, ..self }, left })
    }

    /// The tag with its mark, such as `!ELF`.
    pub(crate) fn tag(self) -> Option<&'a str> {
        let found = self.tree.tags.binary_search_by_key(&self.index, |(index, _)| *index).ok()?;
        Some(&self.tree.tags[found].1)
    }

    pub(super) fn span(self) -> Range<usize> {
        let start = self.slot().position as usize;
        start..start + self.as_text().map_or(0, str::len)
    }

    /// A mistake at this node.
    #[cold]
    pub(crate) fn fault(self, message: impl Display) -> Box<Fault> {
        Fault::new(self.span(), message.to_string())
    }
}

/// The nodes directly below a collection.
#[derive(Clone)]
pub(crate) struct Children<'a> {
    next: Node<'a>,
    left: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        self.left = self.left.checked_sub(1)?;
        let node = self.next;
        let slot = node.slot();
        let is_collection = matches!(slot.kind, Kind::Sequence | Kind::Mapping);
        self.next.index += 1 + if is_collection { slot.extent as usize } else { 0 };
        Some(node)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Children<'_> {}
