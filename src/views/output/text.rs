//! A buffer of text that knows its column.

use std::fmt;

const TAB_WIDTH: usize = 8;

/// Text being built. The methods chain, and `write!` works without a result to check.
///
/// It holds bytes, as the names in an object file need not be UTF-8.
#[derive(Default)]
pub struct Text {
    pub(super) bytes: Vec<u8>,
    /// The length that `bytes` would have in column 0. It wraps once a line is partly cleared.
    line_start: usize,
}

impl Text {
    /// What has been written.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Drops the text, and stays in the same column.
    pub fn clear(&mut self) {
        self.line_start = self.line_start.wrapping_sub(self.bytes.len());
        self.bytes.clear();
    }

    /// The column of the next character, from 0.
    #[inline]
    pub fn column(&self) -> usize {
        self.bytes.len().wrapping_sub(self.line_start)
    }

    /// Appends text. Each byte counts as a column, and only a final newline starts a line.
    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        let text = text.as_ref();
        self.bytes.extend_from_slice(text);
        if text.last() == Some(&b'\n') {
            self.line_start = self.bytes.len();
        }
        self
    }

    /// Appends text from a file, ahead of a [`Text::pad_to`]: it measures UTF-8 and controls.
    pub fn measured(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        let text = text.as_ref();
        let column = text.iter().fold(self.column(), |column, byte| match byte {
            b'\n' | b'\r' => 0,
            b'\t' => column.next_multiple_of(TAB_WIDTH),
            ..b' ' | 0x7f..0xc0 => column,
            _ => column + 1,
        });
        self.bytes.extend_from_slice(text);
        self.line_start = self.bytes.len().wrapping_sub(column);
        self
    }

    /// Appends one character of ASCII, other than a newline.
    #[inline]
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes.push(byte);
        self
    }

    /// Ends the line.
    #[inline]
    pub fn newline(&mut self) -> &mut Self {
        self.text("\n")
    }

    /// Appends `count` spaces.
    #[inline]
    pub fn spaces(&mut self, count: usize) -> &mut Self {
        self.repeat(b' ', count)
    }

    /// Appends spaces up to `column`, and at least one.
    #[inline]
    pub fn pad_to(&mut self, column: usize) -> &mut Self {
        self.spaces(column.saturating_sub(self.column()).max(1))
    }

    /// Appends text and then spaces, to fill `width` bytes.
    #[inline]
    pub fn left(&mut self, text: impl AsRef<[u8]>, width: usize) -> &mut Self {
        let text = text.as_ref();
        self.text(text).spaces(width.saturating_sub(text.len()))
    }

    /// Appends spaces and then text, to fill `width` bytes.
    #[inline]
    pub fn right(&mut self, text: impl AsRef<[u8]>, width: usize) -> &mut Self {
        let text = text.as_ref();
        self.spaces(width.saturating_sub(text.len())).text(text)
    }

    /// Appends bytes with a dot for each that is not printable ASCII.
    pub fn printable(&mut self, bytes: &[u8]) -> &mut Self {
        let shown = |&byte| if matches!(byte, b' '..=b'~') { byte } else { b'.' };
        self.bytes.extend(bytes.iter().map(shown));
        self
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        // Appending to memory cannot fail.
        let _ = fmt::write(&mut Formatted(self), arguments);
    }

    #[inline]
    pub(super) fn repeat(&mut self, byte: u8, count: usize) -> &mut Self {
        // A copy of fixed size needs no call.
        const SHORT: usize = 32;
        let end = self.bytes.len() + count;
        if count <= SHORT {
            self.bytes.extend_from_slice(&[byte; SHORT]);
            self.bytes.truncate(end);
        } else {
            self.bytes.resize(end, byte);
        }
        self
    }
}

struct Formatted<'a>(&'a mut Text);

impl fmt::Write for Formatted<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.text(text);
        Ok(())
    }
}
