//! What a dumper says about a note. Each output style has its own layout for it.

use std::borrow::Cow;

use crate::inspect::Error;

type Label = Cow<'static, str>;

/// The meaning of a note. One with no items is shown as bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    /// The name of the note's type, if that is known.
    pub type_name: Option<Label>,
    /// The decoded contents.
    pub items: Vec<Item>,
    /// What is wrong with the contents.
    pub warning: Option<Error>,
}

/// A part of a [`Description`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A label and a short text.
    Text(Label, Vec<u8>),
    /// A label and a number, which stays one in JSON.
    Number(Label, u64),
    /// A label and a text that GNU's style puts on lines of its own.
    Block(Label, Vec<u8>),
    /// The system and its earliest version, from `NT_GNU_ABI_TAG`, unless that is cut short.
    AbiTag(Option<(&'static str, [u32; 3])>),
    /// The properties in `NT_GNU_PROPERTY_TYPE_0`.
    Properties(Vec<String>),
    /// The page size and the mappings in `NT_FILE`.
    MappedFiles(u64, Vec<MappedFile>),
}

/// A file that was mapped into a process when it dumped core.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MappedFile {
    /// The first address.
    pub start: u64,
    /// The address after the last.
    pub end: u64,
    /// Where the mapping starts in the file, in pages.
    pub page: u64,
    /// The file's path.
    pub path: Vec<u8>,
}

impl Description {
    /// Names the type of a note, such as `NT_ACME_LEVEL (optimization level)`.
    pub fn new(type_name: impl Into<Label>) -> Self {
        Self { type_name: Some(type_name.into()), ..Self::default() }
    }

    /// Adds an [`Item::Text`].
    #[must_use]
    pub fn text(self, label: impl Into<Label>, value: impl Into<Vec<u8>>) -> Self {
        self.item(Item::Text(label.into(), value.into()))
    }

    /// Adds an [`Item::Number`].
    #[must_use]
    pub fn number(self, label: impl Into<Label>, value: impl Into<u64>) -> Self {
        self.item(Item::Number(label.into(), value.into()))
    }

    /// Adds an [`Item::Block`].
    #[must_use]
    pub fn block(self, label: impl Into<Label>, value: impl Into<Vec<u8>>) -> Self {
        self.item(Item::Block(label.into(), value.into()))
    }

    /// Adds a warning about the note.
    #[must_use]
    pub fn warning(self, message: impl std::fmt::Display) -> Self {
        Self { warning: Some(Error::new(message)), ..self }
    }

    pub(super) fn item(mut self, item: Item) -> Self {
        self.items.push(item);
        self
    }
}
