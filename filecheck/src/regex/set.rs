//! Sets of bytes.

/// A set of bytes, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByteSet([u64; 4]);

impl ByteSet {
    /// What `.` matches.
    pub const NOT_NEWLINE: Self = Self([!(1 << b'\n'), !0, !0, !0]);

    pub fn of(byte: u8) -> Self {
        Self::from_iter([byte])
    }

    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    /// Adds the other case of each ASCII letter.
    pub fn with_both_cases(mut self) -> Self {
        const UPPER: u64 = ((1 << 26) - 1) << 1;
        let letters = (self.0[1] | self.0[1] >> 32) & UPPER;
        self.0[1] |= letters | letters << 32;
        self
    }

    /// The other bytes. A negated bracket never matches a newline.
    pub fn negated(self) -> Self {
        Self(std::array::from_fn(|word| !self.0[word] & Self::NOT_NEWLINE.0[word]))
    }

    /// How many bytes at the start of `text` are in the set.
    pub fn run_length(&self, text: &[u8]) -> usize {
        let end = if *self == Self::NOT_NEWLINE {
            memchr::memchr(b'\n', text)
        } else {
            text.iter().position(|&byte| !self.contains(byte))
        };
        end.unwrap_or(text.len())
    }
}

impl Extend<u8> for ByteSet {
    fn extend<Bytes: IntoIterator<Item = u8>>(&mut self, bytes: Bytes) {
        for byte in bytes {
            self.0[usize::from(byte >> 6)] |= 1 << (byte & 63);
        }
    }
}

impl FromIterator<u8> for ByteSet {
    fn from_iter<Bytes: IntoIterator<Item = u8>>(bytes: Bytes) -> Self {
        let mut set = Self::default();
        set.extend(bytes);
        set
    }
}
