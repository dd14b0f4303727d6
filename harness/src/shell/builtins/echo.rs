//! `echo [-n] [-e] WORD...`.
//!
//! Under lit, an `echo` that stands alone is lit's own, and any other is GNU's. Tests depend on
//! the differences, so both are here.

use crate::tool::{Call, Stop};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// Options are separate words, and an escape stands for a character, written in UTF-8.
    Lit,
    /// Options can be joined, and an escape stands for a byte.
    Gnu,
}

pub(super) fn echo(call: &mut Call<'_>, dialect: Dialect) -> Result<(), Stop> {
    let mut words = call.args.iter().map(|arg| arg.as_encoded_bytes()).peekable();
    let is_options = |word: &&[u8]| match (dialect, word) {
        (_, [b'-', b'n' | b'e']) => true,
        (Dialect::Gnu, [b'-', letters @ ..]) => {
            !letters.is_empty() && letters.iter().all(|c| b"neE".contains(c))
        }
        _ => false,
    };
    let (mut newline, mut escapes) = (true, false);
    while let Some(options) = words.next_if(is_options) {
        newline &= !options.contains(&b'n');
        escapes = options.iter().rfind(|c| b"eE".contains(c)).map_or(escapes, |&c| c == b'e');
    }
    let mut text = words.collect::<Vec<_>>().join(&b' ');
    text.extend(newline.then_some(b'\n'));
    Ok(call.stdout.write_all(&if escapes { unescape(&text, dialect) } else { text })?)
}

fn unescape(mut text: &[u8], dialect: Dialect) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    while let Some((&first, rest)) = text.split_first() {
        if dialect == Dialect::Gnu && text.starts_with(b"\\c") {
            break;
        }
        let escaped = (first == b'\\').then(|| escape(rest, dialect)).flatten();
        match (escaped, dialect) {
            (None, _) => bytes.push(first),
            (Some((code, _)), Dialect::Gnu) => bytes.push(code as u8),
            (Some((code, _)), Dialect::Lit) => {
                bytes.extend(
                    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER).to_string().bytes(),
                );
            }
        }
        text = escaped.map_or(rest, |(_, after)| after);
    }
    bytes
}

/// The code that `text` starts with, after a backslash, and what follows it.
fn escape(text: &[u8], dialect: Dialect) -> Option<(u32, &[u8])> {
    let (&letter, rest) = text.split_first()?;
    match (letter, dialect) {
        (b'x', _) => number(rest, 16, 2),
        (b'u', Dialect::Lit) => number(rest, 16, 4),
        (b'U', Dialect::Lit) => number(rest, 16, 8),
        (b'0', Dialect::Gnu) => number(text, 8, 4),
        (b'0'..=b'7', _) => number(text, 8, 3),
        (b'e', Dialect::Gnu) => Some((0x1b, rest)),
        (b'\\', _) | (b'"' | b'\'', Dialect::Lit) => Some((letter.into(), rest)),
        // These stand for the codes from 7 on.
        _ => {
            (7..).zip(b"abtnvfr").find(|(_, known)| **known == letter).map(|(code, _)| (code, rest))
        }
    }
}

/// A number of at most `most` digits, and what follows it.
fn number(text: &[u8], radix: u32, most: usize) -> Option<(u32, &[u8])> {
    let count = text.iter().take(most).take_while(|&&c| char::from(c).is_digit(radix)).count();
    let (digits, rest) = text.split_at(count);
    Some((u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?, rest))
}
