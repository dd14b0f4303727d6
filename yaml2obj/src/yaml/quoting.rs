//! Writing any text as a scalar that reads back the same, with LLVM's choice of quotes.

use std::io::Write;

/// Appends `text` to `out`, in quotes if it needs them.
pub(super) fn push_scalar(text: &str, out: &mut Vec<u8>) {
    let is_safe = |byte: u8| {
        byte.is_ascii_alphanumeric()
            | matches!(byte, b'_' | b'-' | b'^' | b'.' | b',' | b' ' | b'\t')
    };
    // With no early exit, this is vector code.
    if text.bytes().fold(true, |all, byte| all & is_safe(byte)) && !has_other_meaning(text) {
        out.extend_from_slice(text.as_bytes());
    } else if text.bytes().all(|byte| matches!(byte, b'\t' | b' '..=b'~')) && !may_expand(text) {
        out.push(b'\'');
        out.extend_from_slice(text.replace('\'', "''").as_bytes());
        out.push(b'\'');
    } else {
        out.push(b'"');
        let hides_brackets = may_expand(text);
        for c in text.chars() {
            match c {
                '[' if hides_brackets => out.extend_from_slice(b"\\x5B"),
                _ => push_escaped(c, out),
            }
        }
        out.push(b'"');
    }
}

/// Whether `text` holds a macro with a default, or the start of one that later text could end.
fn may_expand(text: &str) -> bool {
    let mut openings = text.match_indices('[').filter_map(|(at, _)| text[at..].strip_prefix("[["));
    openings.any(|rest| {
        rest.find(['[', ']'])
            .is_none_or(|end| rest[..end].contains('=') && rest[end..].starts_with("]]"))
    })
}

fn has_other_meaning(text: &str) -> bool {
    text.is_empty()
        || text.starts_with([' ', '\t', '-', ','])
        || text.ends_with([' ', '\t'])
        || matches!(
            text,
            "null" | "Null" | "NULL" | "true" | "True" | "TRUE" | "false" | "False" | "FALSE"
        )
        || is_number(text.as_bytes())
}

/// Whether YAML's core schema reads unsigned `text` as a number.
pub(super) fn is_number(text: &[u8]) -> bool {
    let all = |digits: &[u8], test: fn(&u8) -> bool| !digits.is_empty() && digits.iter().all(test);
    match text {
        b".nan" | b".NaN" | b".NAN" | b".inf" | b".Inf" | b".INF" => return true,
        [b'0', b'x', digits @ ..] => return all(digits, u8::is_ascii_hexdigit),
        [b'0', b'o', digits @ ..] => return all(digits, |digit| matches!(digit, b'0'..=b'7')),
        _ => {}
    }
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let whole = digits(text);
    let (fraction, rest) = match &text[whole..] {
        [b'.', rest @ ..] => (digits(rest), &rest[digits(rest)..]),
        rest => (0, rest),
    };
    whole + fraction > 0
        && match rest {
            [] => true,
            [b'e' | b'E', b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..] => {
                all(exponent, u8::is_ascii_digit)
            }
            _ => false,
        }
}

fn push_escaped(c: char, out: &mut Vec<u8>) {
    let letter = match c {
        '\\' | '"' => c,
        '\0' => '0',
        '\x07' => 'a',
        '\x08' => 'b',
        '\t' => 't',
        '\n' => 'n',
        '\x0b' => 'v',
        '\x0c' => 'f',
        '\r' => 'r',
        '\x1b' => 'e',
        '\u{85}' => 'N',
        '\u{a0}' => '_',
        '\u{2028}' => 'L',
        '\u{2029}' => 'P',
        _ => {
            // Writing to a vector cannot fail.
            let _ = match u32::from(c) {
                _ if is_printable(c) => write!(out, "{c}"),
                code @ ..=0xff => write!(out, "\\x{code:02X}"),
                code @ ..=0xffff => write!(out, "\\u{code:04X}"),
                code => write!(out, "\\U{code:08X}"),
            };
            return;
        }
    };
    out.extend_from_slice(&[b'\\', letter as u8]);
}

fn is_printable(c: char) -> bool {
    // After a letter, `escape_debug` keeps exactly the printable characters, combining marks too.
    matches!(c, ' '..='~') || format!("a{c}").escape_debug().count() == 2
}
