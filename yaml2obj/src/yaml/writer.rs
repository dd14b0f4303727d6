//! YAML text in the layout of LLVM's obj2yaml.

use super::codec::KeyCodec;
use super::{Context, quoting};

/// A scalar starts in this column after its key's, unless the key is longer.
const VALUE_COLUMN: usize = 16;
/// A bracketed sequence goes on in a new line once it is past this column.
const WRAP_COLUMN: usize = 70;

/// A document that is being written.
#[derive(Default)]
pub(crate) struct Writer {
    pub(crate) context: Context,
    text: Vec<u8>,
    line_start: usize,
    /// How many block collections are open.
    depth: usize,
    after: After,
}

/// What was written last, which decides what goes before the next thing.
#[derive(Clone, Copy, Default)]
enum After {
    #[default]
    Value,
    Key {
        len: usize,
    },
    Dash,
}

impl Writer {
    /// Writes a whole document, whose keys `write` supplies.
    pub(crate) fn document(tag: &str, write: impl FnOnce(&mut Self)) -> String {
        let mut out = Self::default();
        out.push("--- ");
        out.mapping(Some(tag), write);
        out.push("\n...\n");
        String::from_utf8(out.text).expect("only text is written")
    }

    /// Writes a mapping, whose keys `write` supplies.
    pub(crate) fn mapping(&mut self, tag: Option<&str>, write: impl FnOnce(&mut Self)) {
        if let Some(tag) = tag {
            self.plain(tag);
        }
        self.block(if tag.is_some() { " {}" } else { "{}" }, write);
    }

    /// Writes a sequence with one item a line.
    pub(crate) fn sequence<I: IntoIterator>(
        &mut self,
        items: I,
        mut write: impl FnMut(&mut Self, I::Item),
    ) {
        self.block("[]", |out| {
            for item in items {
                out.start_entry();
                out.push("- ");
                out.after = After::Dash;
                write(out, item);
            }
        });
    }

    fn block(&mut self, when_empty: &str, write: impl FnOnce(&mut Self)) {
        let start = self.text.len();
        self.depth += 1;
        write(self);
        self.depth -= 1;
        if self.text.len() == start {
            self.plain(when_empty);
        }
    }

    /// Writes scalars in brackets, over several lines if they are many.
    pub(crate) fn flow_sequence<I: IntoIterator>(
        &mut self,
        items: I,
        mut write: impl FnMut(&mut Self, I::Item),
    ) {
        self.plain("[ ");
        let indent = self.text.len() - self.line_start;
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            if self.text.len() - self.line_start > WRAP_COLUMN {
                self.new_line(indent);
            }
            write(self, item);
        }
        self.push(" ]");
    }

    /// Writes words that need no quotes in brackets, on one line.
    pub(crate) fn word_list<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        self.plain("[ ");
        for (index, word) in words.enumerate() {
            if index > 0 {
                self.push(", ");
            }
            self.push(word);
        }
        self.push(" ]");
    }

    /// Writes a key of the open mapping, and its value.
    pub(crate) fn field<T, const OPTIONAL: bool>(
        &mut self,
        key: &str,
        value: &T,
        codec: &impl KeyCodec<T, OPTIONAL>,
    ) {
        self.key(key);
        codec.write_key(value, self);
    }

    /// Like [`Writer::field`], but writes nothing for the default value.
    pub(crate) fn field_unless<T: PartialEq, const OPTIONAL: bool>(
        &mut self,
        key: &str,
        value: &T,
        default: &T,
        codec: &impl KeyCodec<T, OPTIONAL>,
    ) {
        if value != default {
            self.field(key, value, codec);
        }
    }

    /// Writes a key of the open mapping. One value must follow.
    pub(crate) fn key(&mut self, key: &str) {
        self.start_entry();
        self.push(key);
        self.push(":");
        self.after = After::Key { len: key.len() };
    }

    /// Writes a scalar that is known to need no quotes.
    pub(crate) fn plain(&mut self, text: &str) {
        self.start_value();
        self.push(text);
    }

    /// Writes any text as a scalar.
    pub(crate) fn string(&mut self, text: &str) {
        self.start_value();
        quoting::push_scalar(text, &mut self.text);
    }

    /// Writes `0x` and upper-case digits.
    pub(crate) fn hex(&mut self, value: u64) {
        let mut buffer = const_hex::Buffer::<8>::new();
        let digits = buffer.format_upper(&value.to_be_bytes());
        self.plain("0x");
        self.push(&digits[(value | 1).leading_zeros() as usize / 4..]);
    }

    /// Writes bytes as one string of hex digits.
    pub(crate) fn binary(&mut self, bytes: &[u8]) {
        self.start_value();
        let start = self.text.len();
        self.text.resize(start + bytes.len() * 2, 0);
        const_hex::encode_to_slice_upper(bytes, &mut self.text[start..]).expect("the length fits");
        if bytes.is_empty() || quoting::is_number(&self.text[start..]) {
            self.text.insert(start, b'\'');
            self.push("'");
        }
    }

    fn start_entry(&mut self) {
        if !matches!(self.after, After::Dash) {
            self.new_line(2 * (self.depth - 1));
        }
    }

    fn start_value(&mut self) {
        if let After::Key { len } = std::mem::take(&mut self.after) {
            self.spaces(VALUE_COLUMN.saturating_sub(len).max(1));
        }
    }

    fn new_line(&mut self, indent: usize) {
        self.push("\n");
        self.line_start = self.text.len();
        self.spaces(indent);
    }

    fn spaces(&mut self, count: usize) {
        self.text.resize(self.text.len() + count, b' ');
    }

    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }
}
