//! A position in a piece of text, for the parsers.

/// The text that is left to parse, and its offset in the source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a [u8],
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [u8], offset: usize) -> Self {
        Self { rest, offset }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn peek(&self) -> Option<u8> {
        self.rest.first().copied()
    }

    /// The texts are a few bytes long, too few for a call of `memcmp` to pay.
    #[inline]
    pub fn at(&self, text: &str) -> bool {
        self.rest.len() >= text.len() && text.bytes().zip(self.rest).all(|(a, &b)| a == b)
    }

    pub fn position(&self, byte: u8) -> Option<usize> {
        self.rest.iter().position(|&other| other == byte)
    }

    pub fn next_byte(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.skip(1))
    }

    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
        self.offset += count;
    }

    /// Steps over `text` if it comes next.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.skip(text.len());
        }
        found
    }

    /// Splits off the next `count` bytes.
    #[inline]
    pub fn take(&mut self, count: usize) -> Self {
        let taken = Self::new(&self.rest[..count], self.offset);
        self.skip(count);
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let count = self.rest.iter().position(|&byte| !wanted(byte));
        self.take(count.unwrap_or(self.rest.len())).rest
    }

    pub fn skip_blanks(&mut self) {
        self.take_while(is_blank);
    }

    pub fn trim_end(&mut self) {
        let kept = self.rest.iter().rposition(|&byte| !is_blank(byte));
        self.rest = &self.rest[..kept.map_or(0, |last| last + 1)];
    }

    /// Reads decimal digits. `None` if there are none, or too many.
    pub fn decimal(&mut self) -> Option<u32> {
        str::from_utf8(self.take_while(|byte| byte.is_ascii_digit())).ok()?.parse().ok()
    }

    /// The text from here up to `later`.
    pub fn up_to(&self, later: &Self) -> &'a [u8] {
        &self.rest[..later.offset - self.offset]
    }
}

pub(crate) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
