//! How a number is written: `%u`, `%d`, `%x`, `%#.8X`.

use num_bigint::{BigInt, Sign};

use super::parse_digits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Conversion {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Format {
    pub conversion: Conversion,
    /// The least number of digits.
    pub precision: usize,
    /// Whether `0x` comes first.
    pub has_prefix: bool,
}

impl Format {
    pub fn is_hex(self) -> bool {
        matches!(self.conversion, Conversion::LowerHex | Conversion::UpperHex)
    }

    pub fn name(self) -> &'static str {
        match self.conversion {
            Conversion::Unsigned => "%u",
            Conversion::Signed => "%d",
            Conversion::LowerHex => "%x",
            Conversion::UpperHex => "%X",
        }
    }

    fn radix(self) -> u32 {
        if self.is_hex() { 16 } else { 10 }
    }

    fn prefix(self) -> &'static str {
        if self.has_prefix { "0x" } else { "" }
    }

    /// A regex for any number in this format.
    pub fn regex(self) -> String {
        let (sign, letters) = match self.conversion {
            Conversion::Unsigned => ("", ""),
            Conversion::Signed => ("-?", ""),
            Conversion::LowerHex => ("", "a-f"),
            Conversion::UpperHex => ("", "A-F"),
        };
        let (prefix, digit) = (self.prefix(), format!("[0-9{letters}]"));
        match self.precision {
            0 => format!("{prefix}{sign}{digit}+"),
            count => format!("{prefix}{sign}([1-9{letters}]{digit}*)?{digit}{{{count}}}"),
        }
    }

    /// `None` for a negative value in a format with no sign.
    pub fn write(self, value: &BigInt) -> Option<String> {
        let is_negative = value.sign() == Sign::Minus;
        if is_negative && self.conversion != Conversion::Signed {
            return None;
        }
        let mut digits = value.magnitude().to_str_radix(self.radix());
        if self.conversion == Conversion::UpperHex {
            digits.make_ascii_uppercase();
        }
        let zeros = "0".repeat(self.precision.saturating_sub(digits.len()));
        Some([if is_negative { "-" } else { "" }, self.prefix(), &zeros, &digits].concat())
    }

    /// The value of text that [`Format::regex`] matched. `None` if it is too wide.
    pub fn read(self, text: &[u8]) -> Option<BigInt> {
        match text {
            [b'-', digits @ ..] => parse_digits(digits, self.radix()).map(|value| -value),
            _ => parse_digits(text.get(self.prefix().len()..)?, self.radix()),
        }
    }
}
