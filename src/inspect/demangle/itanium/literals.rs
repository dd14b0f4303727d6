//! Literals: the numbers and other constants among template arguments.

use super::parser::{Parser, join};
use super::tree::{Node, Piece};

impl<'a> Parser<'a> {
    /// What follows an `L`.
    pub fn literal(&mut self) -> Option<Piece<'a>> {
        let literal = match self.peek() {
            _ if self.eat("_Z") => self.encoding()?,
            _ if self.eat("b0") => "false".into(),
            _ if self.eat("b1") => "true".into(),
            _ if self.eat("Dn0") || self.eat("Dn") => "nullptr".into(),
            _ if self.eat("f") => {
                let value = f32::from_bits(u32::from_str_radix(self.take(8)?, 16).ok()?);
                self.tree.add(Node::Owned(hexadecimal(value.into()) + "f"))
            }
            _ if self.eat("d") => {
                let value = f64::from_bits(u64::from_str_radix(self.take(16)?, 16).ok()?);
                self.tree.add(Node::Owned(hexadecimal(value)))
            }
            _ if self.eat("Ul") => {
                let signature = self.lambda_signature()?;
                self.index(10)?;
                join!(self; "[]", signature, "{...}")
            }
            [b'A', ..] => join!(self; "\"<", self.kind()?, ">\""),
            _ => self.integer()?,
        };
        self.expect("E").map(|()| literal)
    }

    /// An array of `char` that is initialized with constants, if that comes next.
    pub fn string_literal(&mut self) -> Option<Piece<'a>> {
        let after_size =
            self.rest.strip_prefix("tlA")?.trim_start_matches(|c: char| c.is_ascii_digit());
        let (mut rest, mut text) = (after_size.strip_prefix("_c")?, String::from('"'));
        let mut follows_number = false;
        while let Some(element) = rest.strip_prefix("Lc") {
            let (number, after) = element.split_once('E')?;
            let byte: u8 = number.parse().ok()?;
            // A digit would become part of a numeric escape before it.
            text += if follows_number && byte.is_ascii_hexdigit() { "\"\"" } else { "" };
            follows_number = matches!(byte, ..7 | 14..32 | 127);
            match byte {
                7..=13 => text.extend(['\\', char::from(b"abtnvfr"[usize::from(byte) - 7])]),
                b'"' | b'\\' => text.extend(['\\', char::from(byte)]),
                ..7 => text += &format!("\\{byte}"),
                _ if follows_number => text += &format!("\\x{byte:X}"),
                _ => text.push(char::from(byte)),
            }
            rest = after;
        }
        let rest = rest.strip_prefix('E')?;
        // The array's type counts as a substitution.
        self.take(2).and_then(|_| self.kind())?;
        self.rest = rest;
        Some(self.tree.add(Node::Owned(text + "\"")))
    }

    fn integer(&mut self) -> Option<Piece<'a>> {
        let suffix = match self.peek().first()? {
            b'i' => Some(""),
            b'j' => Some("u"),
            b'l' => Some("l"),
            b'm' => Some("ul"),
            b'x' => Some("ll"),
            b'y' => Some("ull"),
            _ => None,
        };
        let (kind, sign) = (self.kind()?, if self.eat("n") { "-" } else { "" });
        let digits = Some(self.digits()).filter(|digits| !digits.is_empty())?;
        Some(match suffix {
            Some(suffix) => join!(self; sign, digits, suffix),
            None => join!(self; self.parenthesized(kind), sign, digits),
        })
    }
}

/// As C's `%a` writes a number.
fn hexadecimal(value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    let (exponent, fraction) =
        ((value.to_bits() >> 52 & 0x7ff) as i32, value.to_bits() & ((1 << 52) - 1));
    let (lead, power) = match (exponent, fraction) {
        (0x7ff, 0) => return format!("{sign}inf"),
        (0x7ff, _) => return format!("{sign}nan"),
        (0, 0) => (0, 0),
        (0, _) => (0, -1022),
        _ => (1, exponent - 1023),
    };
    let digits = format!(".{fraction:013x}");
    format!("{sign}0x{lead}{}p{power:+}", digits.trim_end_matches('0').trim_end_matches('.'))
}
