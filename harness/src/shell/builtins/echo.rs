//! `echo [-n] [-e] WORD...`.

use crate::tool::{Call, Stop};

pub(super) fn echo(call: &mut Call<'_>) -> Result<(), Stop> {
    let mut words = call.args.iter().map(|arg| arg.as_encoded_bytes()).peekable();
    let is_options = |word: &&[u8]| match word {
        [b'-', letters @ ..] => !letters.is_empty() && letters.iter().all(|c| b"neE".contains(c)),
        _ => false,
    };
    let (mut newline, mut escapes) = (true, false);
    while let Some(options) = words.next_if(is_options) {
        newline &= !options.contains(&b'n');
        escapes = options.iter().rfind(|c| b"eE".contains(c)).map_or(escapes, |&c| c == b'e');
    }
    let mut text = words.collect::<Vec<_>>().join(&b' ');
    text.extend(newline.then_some(b'\n'));
    Ok(call.stdout.write_all(&if escapes { unescape(&text) } else { text })?)
}

fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    while let Some((&first, rest)) = text.split_first() {
        let (byte, rest) = match (first, rest) {
            (b'\\', [b'c', ..]) => break,
            (b'\\', [b'x', digits @ ..]) if digits.first().is_some_and(u8::is_ascii_hexdigit) => {
                number(digits, 16, 2)
            }
            (b'\\', [b'0', digits @ ..]) => number(digits, 8, 3),
            (b'\\', [b'1'..=b'7', ..]) => number(rest, 8, 3),
            (b'\\', [letter, after @ ..]) => match b"\\abefnrtv".iter().position(|c| c == letter) {
                Some(index) => (b"\\\x07\x08\x1b\x0c\n\r\t\x0b"[index], after),
                None => (first, rest),
            },
            _ => (first, rest),
        };
        bytes.push(byte);
        text = rest;
    }
    bytes
}

/// The low byte of a number of at most `most` digits, and what follows it.
fn number(text: &[u8], radix: u32, most: usize) -> (u8, &[u8]) {
    let digits = text.iter().take(most).map_while(|&c| char::from(c).to_digit(radix));
    let (value, count) =
        digits.fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1));
    (value as u8, &text[count..])
}
