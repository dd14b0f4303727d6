//! String literals, whose names hold their first bytes.

use super::Parser;

/// Of a longer literal, only this many bytes are kept.
const KEPT_BYTES: usize = 32;

impl Parser<'_> {
    pub fn string(&mut self) -> Option<String> {
        let (is_wide, size) = (self.next()? == b'1', usize::try_from(self.number()?).ok()?);
        let mut bytes = Vec::new();
        self.word()?;
        while !self.eat("@") {
            bytes.push(self.string_byte()?);
        }
        let (prefix, width) = if is_wide { ("L", 2) } else { guess_encoding(&bytes, size) };
        let is_cut = size > bytes.len();
        let mut text = format!("{prefix}\"");
        // A whole literal ends in a zero, which is not shown.
        for unit in
            bytes.chunks_exact(width).take((bytes.len() / width).saturating_sub((!is_cut).into()))
        {
            let add = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
            push_escaped(
                &mut text,
                if is_wide { unit.iter().fold(0, add) } else { unit.iter().rfold(0, add) },
            );
        }
        Some(text + if is_cut { "\"..." } else { "\"" })
    }

    fn string_byte(&mut self) -> Option<u8> {
        if !self.eat("?") {
            return self.next();
        }
        let nibble = |letter: u8| letter.checked_sub(b'A').filter(|&value| value < 16);
        match self.next()? {
            b'$' => Some(nibble(self.next()?)? << 4 | nibble(self.next()?)?),
            digit @ b'0'..=b'9' => Some(b",/\\:. \n\t'-"[usize::from(digit - b'0')]),
            letter if letter.is_ascii_alphabetic() => Some(letter + 0x80),
            _ => None,
        }
    }
}

/// The name does not tell `char16_t` and `char32_t` from `char`, but the zeroes do.
fn guess_encoding(bytes: &[u8], size: usize) -> (&'static str, usize) {
    let is_zero = |byte: &&u8| **byte == 0;
    let (zeroes, [for_16, for_32]) = match size {
        ..KEPT_BYTES => (bytes.iter().rev().take_while(is_zero).count(), [2, 4]),
        _ => (bytes.iter().filter(is_zero).count(), [bytes.len() / 3, 2 * bytes.len() / 3]),
    };
    match size % 4 {
        0 if zeroes >= for_32 => ("U", 4),
        0 | 2 if zeroes >= for_16 => ("u", 2),
        _ => ("", 1),
    }
}

fn push_escaped(text: &mut String, unit: u32) {
    match unit {
        0 => text.push_str("\\0"),
        7..=13 => text.extend(['\\', char::from(b"abtnvfr"[unit as usize - 7])]),
        0x22 | 0x27 | 0x5c => text.extend(['\\', char::from(unit as u8)]),
        0x20..0x7f => text.push(char::from(unit as u8)),
        _ => text
            .push_str(&format!("\\x{unit:0width$X}", width = 2 * (unit.ilog2() as usize / 8 + 1))),
    }
}
