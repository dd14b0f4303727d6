//! YAML text in the layout of LLVM's obj2yaml.

use std::io;

use super::codec::KeyCodec;
use super::{Context, quoting};

/// A scalar starts in this column after its key's, unless the key is longer.
const VALUE_COLUMN: usize = 16;
/// A bracketed sequence goes on in a new line once it is past this column.
const WRAP_COLUMN: usize = 70;
/// Text is passed on in pieces of about this size, which stay in the processor's cache.
const PIECE_SIZE: usize = 64 << 10;

/// A document that is being written.
pub(crate) struct Writer<'s> {
    pub(crate) context: Context,
    sink: &'s mut dyn io::Write,
    /// The sink's first failure, after which it gets nothing more.
    result: io::Result<()>,
    /// How many bytes have left `text`.
    flushed: usize,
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

impl<'s> Writer<'s> {
    /// Writes a whole document, whose keys `write` supplies.
    pub(crate) fn document(
        tag: &str,
        sink: &'s mut dyn io::Write,
        write: impl FnOnce(&mut Self),
    ) -> io::Result<()> {
        let (context, text, after) = Default::default();
        let mut out = Self {
            context,
            sink,
            result: Ok(()),
            flushed: 0,
            text,
            line_start: 0,
            depth: 0,
            after,
        };
        out.push("--- ");
        out.mapping(Some(tag), write);
        out.push("\n...\n");
        out.flush_over(0);
        out.result
    }

    fn flush_over(&mut self, size: usize) {
        if self.text.len() > size {
            if self.result.is_ok() {
                self.result = self.sink.write_all(&self.text);
            }
            self.flushed += self.text.len();
            self.text.clear();
        }
    }

    fn position(&self) -> usize {
        self.flushed + self.text.len()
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
        let start = self.position();
        self.depth += 1;
        write(self);
        self.depth -= 1;
        if self.position() == start {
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
        let indent = self.position() - self.line_start;
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            if self.position() - self.line_start > WRAP_COLUMN {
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
        let mut may_be_number = true;
        for piece in bytes.chunks(PIECE_SIZE / 2) {
            let end = self.text.len();
            self.text.resize(end + piece.len() * 2, 0);
            let digits = &mut self.text[end..];
            const_hex::encode_to_slice_upper(piece, digits).expect("the length fits");
            may_be_number =
                may_be_number && digits.iter().all(|&digit| digit <= b'9' || digit == b'E');
            if !may_be_number {
                self.flush_over(PIECE_SIZE);
            }
        }
        if bytes.is_empty() || (may_be_number && quoting::is_number(&self.text[start..])) {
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
        self.flush_over(PIECE_SIZE);
        self.line_start = self.position();
        self.spaces(indent);
    }

    fn spaces(&mut self, count: usize) {
        // A copy of a fixed size needs no call.
        let end = self.text.len() + count;
        while self.text.len() < end {
            self.text.extend_from_slice(&[b' '; 16]);
        }
        self.text.truncate(end);
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }
}
