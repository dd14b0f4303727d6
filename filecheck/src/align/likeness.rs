//! A quick measure of how alike a pattern and a line are.

use crate::cursor::is_blank;
use crate::directive::Meaning;
use crate::{Checks, Directive};

/// The pairs of adjacent characters in a text, hashed into 512 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Fingerprint {
    bits: [u64; 8],
    count: u32,
}

impl Fingerprint {
    pub fn of_line(text: &[u8]) -> Self {
        let mut fingerprint = Self::default();
        fingerprint.add(text);
        fingerprint
    }

    /// Only the fixed text of a pattern counts.
    pub fn of_pattern(checks: &Checks<'_>, directive: &Directive<'_>) -> Self {
        let parts = checks.parts_of(directive);
        let mut fingerprint = Self::of_line(if parts.is_empty() { directive.pattern } else { &[] });
        let texts = parts.iter().filter(|part| matches!(part.meaning, Meaning::Text));
        texts.for_each(|part| fingerprint.add(part.source));
        fingerprint
    }

    fn add(&mut self, text: &[u8]) {
        let mut previous = 0;
        for &byte in text {
            let byte = if is_blank(byte) { 0 } else { byte.to_ascii_lowercase() };
            if byte != 0 {
                let bit =
                    u32::from_le_bytes([previous, byte, 0, 0]).wrapping_mul(0x9E37_79B1) >> 23;
                let (word, mask) = (&mut self.bits[bit as usize / 64], 1 << (bit % 64));
                self.count += u32::from(*word & mask == 0);
                *word |= mask;
            }
            previous = byte;
        }
    }

    pub fn is_blank(&self) -> bool {
        self.count == 0
    }

    /// From 0 to 100. A pattern need not cover its line, so what the line lacks weighs more.
    pub fn difference_from(&self, line: &Self) -> u32 {
        let shared: u32 = self.bits.iter().zip(line.bits).map(|(a, b)| (a & b).count_ones()).sum();
        let (lacking, added) = (self.count - shared, line.count - shared);
        100 * (4 * lacking + added) / (4 * (shared + lacking) + added).max(1)
    }
}
