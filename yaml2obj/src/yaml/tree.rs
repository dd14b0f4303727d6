//! One YAML document as a compact tree, in which every node knows its place.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use granit_parser::{Event, Marker, Parser, ScalarStyle, Span};

use super::{Fault, Read, quick};

/// A parsed document. Nodes lie in one vector, each followed by its descendants.
pub(crate) struct Tree<'a> {
    pub(super) source: &'a str,
    slots: Vec<Slot>,
    /// The text of the scalars that are not a slice of `source`.
    unescaped: String,
    /// Slot indices, ascending, and their tags.
    tags: Vec<(usize, Cow<'a, str>)>,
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

impl Slot {
    fn empty(kind: Kind, position: usize) -> Self {
        Self { kind, position: position as u32, extent: 0, len: 0 }
    }

    /// How far it is to the next sibling.
    fn stride(self) -> usize {
        1 + if matches!(self.kind, Kind::Sequence | Kind::Mapping) {
            self.extent as usize
        } else {
            0
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Absent,
    Scalar { plain: bool, unescaped: bool },
    Sequence,
    Mapping,
}

impl<'a> Tree<'a> {
    /// Parses the document at `range` of `source`, which is shorter than 4 GiB.
    pub(crate) fn parse(source: &'a str, range: Range<usize>) -> Read<Self> {
        let mut tree = Self::new(source);
        if quick::parse(&mut tree, range.clone()).is_none() {
            tree = Self::new(source);
            tree.parse_fully(range)?;
        }
        Ok(tree)
    }

    pub(super) fn new(source: &'a str) -> Self {
        Self { source, slots: Vec::new(), unescaped: String::new(), tags: Vec::new() }
    }

    /// Adds the node at `range`, which may be any YAML.
    pub(super) fn parse_fully(&mut self, range: Range<usize>) -> Read<()> {
        let offset = |marker: &Marker| range.start + marker.byte_offset().unwrap_or(0);
        let mut open: Vec<usize> = Vec::new();
        for item in Parser::new_from_str(&self.source[range.clone()]) {
            let (event, Span { start, .. }) = item.map_err(|error| {
                let at = offset(error.marker());
                self.noting_lost_value(Fault::new(at..at, error.info()), open.last())
            })?;
            let position = offset(&start);
            if let Event::Scalar { tag: Some(tag), .. }
            | Event::SequenceStart { tag: Some(tag), .. }
            | Event::MappingStart { tag: Some(tag), .. } = &event
            {
                self.tag_next(tag.original().into());
            }
            match event {
                Event::Scalar { value, style, .. } => self.push_scalar(position, &value, style),
                Event::SequenceStart { .. } => open.push(self.open(Kind::Sequence, position)),
                Event::MappingStart { .. } => open.push(self.open(Kind::Mapping, position)),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    self.close(open.pop().unwrap_or(0))
                }
                Event::Alias { .. } => {
                    return Err(Fault::new(position..position, "aliases are not supported".into()));
                }
                _ => {}
            }
        }
        if self.slots.is_empty() {
            self.push_absent(range.end);
        }
        Ok(())
    }

    /// Points at the key too, if `fault` is in place of a value of the collection at `index`.
    fn noting_lost_value(&mut self, fault: Box<Fault>, index: Option<&usize>) -> Box<Fault> {
        let Some(&index) = index else { return fault };
        self.close(index);
        match (Node { tree: self, index })
            .keys_and_values()
            .ok()
            .filter(|all| all.len() % 2 == 1)
            .and_then(Iterator::last)
        {
            Some(key) => fault.with_note(key.span(), "Map value must not be empty".into()),
            None => fault,
        }
    }

    /// Gives `tag` to the node that is added next.
    pub(super) fn tag_next(&mut self, tag: Cow<'a, str>) {
        self.tags.push((self.slots.len(), tag));
    }

    /// Adds a collection. The nodes that follow are in it, until its index is closed.
    pub(super) fn open(&mut self, kind: Kind, position: usize) -> usize {
        self.slots.push(Slot::empty(kind, position));
        self.slots.len() - 1
    }

    pub(super) fn close(&mut self, index: usize) {
        let (mut child, mut len) = (index + 1, 0);
        while let Some(slot) = self.slots.get(child) {
            (child, len) = (child + slot.stride(), len + 1);
        }
        self.slots[index] = Slot { extent: (child - index - 1) as u32, len, ..self.slots[index] };
    }

    pub(super) fn push_absent(&mut self, position: usize) {
        self.slots.push(Slot::empty(Kind::Absent, position));
    }

    /// Adds a scalar whose text is as it stands in the source.
    pub(super) fn push_slice(&mut self, position: usize, text: Range<usize>, plain: bool) {
        let slot = Slot::empty(Kind::Scalar { plain, unescaped: false }, position);
        self.slots.push(Slot { extent: text.start as u32, len: text.len() as u32, ..slot });
    }

    fn push_scalar(&mut self, position: usize, text: &str, style: ScalarStyle) {
        let plain = matches!(style, ScalarStyle::Plain { .. });
        let start = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        if matches!(style, ScalarStyle::Plain { implicit: true, .. }) {
            self.push_absent(position);
        } else if start < self.source.len() {
            self.push_slice(position, start..start + text.len(), plain);
        } else {
            let slot = Slot::empty(Kind::Scalar { plain, unescaped: true }, position);
            self.slots.push(Slot {
                extent: self.unescaped.len() as u32,
                len: text.len() as u32,
                ..slot
            });
            self.unescaped.push_str(text);
        }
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
        self.next.index += node.slot().stride();
        Some(node)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Children<'_> {}
