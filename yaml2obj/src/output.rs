//! The one buffer that all output goes through.

use object::{Endian, Endianness};

use crate::{Error, Result};

/// Bytes that are being written, up to a limit.
///
/// A write past the limit takes no memory: it only counts, and [`Output::finish`] fails. A loop
/// whose length a description dictates calls [`Output::check`], so that it takes no time either.
pub(crate) struct Output {
    /// The byte order of the integer methods.
    pub(crate) endian: Endianness,
    /// Where the description was taken in a way that its author may not have meant.
    pub(crate) warnings: Vec<String>,
    bytes: Vec<u8>,
    /// More than `bytes.len()` once the limit is passed.
    position: u64,
    limit: u64,
}

macro_rules! integer_writers {
    ($($type:ident),*) => {$(
        pub(crate) fn $type(&mut self, value: $type) {
            self.bytes(&if self.endian.is_big_endian() { value.to_be_bytes() } else { value.to_le_bytes() });
        }
    )*};
}

impl Output {
    /// An empty, little-endian buffer.
    pub(crate) fn new(limit: u64) -> Self {
        Self {
            endian: Endianness::Little,
            warnings: Vec::new(),
            bytes: Vec::new(),
            position: 0,
            limit,
        }
    }

    /// An empty buffer with the same limit and byte order, for a part that is built on its own.
    pub(crate) fn scratch(&self) -> Self {
        Self { endian: self.endian, ..Self::new(self.limit) }
    }

    /// How many bytes have been written.
    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    /// Fails if the limit has been passed.
    pub(crate) fn check(&self) -> Result<()> {
        if self.position == self.bytes.len() as u64 { Ok(()) } else { Err(Error::TooLarge) }
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        self.check().map(|()| self.bytes)
    }

    /// Counts `len` more bytes, and tells whether to store them.
    fn admit(&mut self, len: u64) -> bool {
        let was_whole = self.check().is_ok();
        self.position = self.position.saturating_add(len);
        was_whole
            && self.position <= self.limit
            && usize::try_from(len).is_ok_and(|len| self.bytes.try_reserve(len).is_ok())
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        if self.admit(bytes.len() as u64) {
            self.bytes.extend_from_slice(bytes);
        }
    }

    /// Writes `len` copies of `byte`.
    pub(crate) fn fill(&mut self, byte: u8, len: u64) {
        if self.admit(len) {
            self.bytes.resize(self.position as usize, byte);
        }
    }

    /// Writes `len` bytes of `pattern` over and over, or of zeros if it is empty.
    pub(crate) fn repeat(&mut self, pattern: &[u8], len: u64) {
        if pattern.len() <= 1 {
            return self.fill(pattern.first().copied().unwrap_or(0), len);
        }
        if self.admit(len) {
            let end = self.position as usize;
            while self.bytes.len() < end {
                self.bytes.extend_from_slice(&pattern[..pattern.len().min(end - self.bytes.len())]);
            }
        }
    }

    #[cold]
    pub(crate) fn warn(&mut self, message: impl std::fmt::Display) {
        self.warnings.push(message.to_string());
    }

    /// Writes zeros up to `position`, unless that is already passed.
    pub(crate) fn pad_to(&mut self, position: u64) {
        self.fill(0, position.saturating_sub(self.position));
    }

    /// Writes zeros up to a multiple of `alignment`. An alignment of 0 counts as 1.
    pub(crate) fn align(&mut self, alignment: u64) {
        self.pad_to(self.position.checked_next_multiple_of(alignment.max(1)).unwrap_or(u64::MAX));
    }

    /// Replaces bytes that were written before.
    pub(crate) fn patch(&mut self, position: u64, bytes: &[u8]) {
        let rest = usize::try_from(position).ok().and_then(|start| self.bytes.get_mut(start..));
        // The place is missing only past the limit, which `finish` reports.
        if let Some(place) = rest.and_then(|rest| rest.get_mut(..bytes.len())) {
            place.copy_from_slice(bytes);
        }
    }

    /// Writes text and a terminating zero.
    pub(crate) fn c_string(&mut self, text: &str) {
        self.bytes(text.as_bytes());
        self.u8(0);
    }

    integer_writers!(u8, u16, u32, u64);

    pub(crate) fn uleb128(&mut self, value: u64) {
        self.bytes(gimli::leb128::write::Leb128::unsigned(value).bytes());
    }

    pub(crate) fn sleb128(&mut self, value: i64) {
        self.bytes(gimli::leb128::write::Leb128::signed(value).bytes());
    }
}
