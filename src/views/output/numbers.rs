//! Numbers as text, without the cost of `std::fmt`.

use super::Text;

const MAX_DIGITS: usize = 16;

impl Text {
    /// Appends a number in decimal.
    #[inline]
    pub fn decimal(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    /// Appends a number in decimal, after enough spaces to fill `width`.
    #[inline]
    pub fn decimal_right(&mut self, value: impl itoa::Integer, width: usize) -> &mut Self {
        self.right(itoa::Buffer::new().format(value), width)
    }

    /// Appends at least `width` hexadecimal digits, in lower case and with no prefix.
    #[inline]
    pub fn hex(&mut self, value: impl Into<u64>, width: usize) -> &mut Self {
        self.hex_digits(value.into(), width, b'a')
    }

    /// Appends hexadecimal digits in lower case, after enough spaces to fill `width`.
    pub fn hex_right(&mut self, value: u64, width: usize) -> &mut Self {
        self.spaces(width.saturating_sub(digit_count(value))).hex(value, 1)
    }

    /// Like [`Text::hex`], in upper case.
    #[inline]
    pub fn upper_hex(&mut self, value: impl Into<u64>, width: usize) -> &mut Self {
        self.hex_digits(value.into(), width, b'A')
    }

    /// Appends a number as LLVM's own style writes it, such as `0x1F`.
    #[inline]
    pub fn prefixed_hex(&mut self, value: impl Into<u64>) -> &mut Self {
        self.text("0x").upper_hex(value, 1)
    }

    /// Appends two digits for each byte, in lower case.
    #[inline]
    pub fn hex_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        bytes.iter().fold(self, |text, &byte| text.hex(byte, 2))
    }

    #[inline]
    fn hex_digits(&mut self, value: u64, width: usize, ten: u8) -> &mut Self {
        if width > MAX_DIGITS {
            self.repeat(b'0', width - MAX_DIGITS);
        }
        let count = digit_count(value).max(width.min(MAX_DIGITS));
        let value = value << (4 * (MAX_DIGITS - count));
        let end = self.bytes.len() + count;
        let digits = [eight_digits((value >> 32) as u32, ten), eight_digits(value as u32, ten)];
        self.bytes.extend_from_slice(digits.as_flattened());
        self.bytes.truncate(end);
        self
    }
}

#[inline]
fn digit_count(value: u64) -> usize {
    (value | 1).ilog2() as usize / 4 + 1
}

/// Spreads the eight nibbles over the bytes of a word, and makes digits of them all at once.
#[inline]
fn eight_digits(value: u32, ten: u8) -> [u8; 8] {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let mut nibbles = u64::from(value);
    nibbles = (nibbles | nibbles << 16) & 0x0000_ffff_0000_ffff;
    nibbles = (nibbles | nibbles << 8) & 0x00ff_00ff_00ff_00ff;
    nibbles = (nibbles | nibbles << 4) & (0xf * EACH);
    let letters = (nibbles + 6 * EACH) >> 4 & EACH;
    (nibbles + u64::from(b'0') * EACH + letters * u64::from(ten - b'0' - 10)).to_be_bytes()
}

#[cfg(test)]
mod tests {
    use super::Text;

    #[test]
    fn hexadecimal_equals_the_standard_librarys() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let value = random.u64(..) >> random.u32(..64) >> random.u32(..2);
            let width = random.usize(..20);
            let mut text = Text::default();
            text.hex(value, width).upper_hex(value, width);
            assert_eq!(text.as_bytes(), format!("{value:0width$x}{value:0width$X}").as_bytes());
        }
    }
}
