//! Words that go into PTX as they are, and so must not be able to mean anything else there.

use crate::yaml::{Codec, Context, Node, Read, Writer};

macro_rules! checked_text {
    ($($codec:ident: $is_valid:ident, $what:literal;)*) => {$(
        pub(super) struct $codec;

        impl $codec {
            /// `text`, or why it cannot be written.
            pub(super) fn check(text: &str) -> Result<&str, String> {
                if $is_valid(text) { Ok(text) } else { Err(format!("{text:?} is not {}", $what)) }
            }
        }

        impl Codec<String> for $codec {
            fn read(&self, node: Node<'_>, _: &mut Context) -> Read<String> {
                Self::check(node.text()?).map(String::from).map_err(|message| node.fault(message))
            }

            fn write(&self, text: &String, out: &mut Writer) {
                out.string(text);
            }
        }
    )*};
}

checked_text! {
    Identifier: is_identifier, "a PTX identifier";
    Version: is_version, "a version such as 7.0";
    Expression: is_expression, "a label, label+n or label-other";
}

fn is_identifier(text: &str) -> bool {
    let continues = |byte: u8| byte.is_ascii_alphanumeric() || b"_$".contains(&byte);
    text.bytes().all(continues) && text.starts_with(|c: char| !c.is_ascii_digit())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_version(text: &str) -> bool {
    text.split_once('.').is_some_and(|(major, minor)| is_digits(major) && is_digits(minor))
}

fn is_expression(text: &str) -> bool {
    let is_label = |text: &str| is_identifier(text.strip_prefix(".debug_").unwrap_or(text));
    match (text.split_once('+'), text.split_once('-')) {
        (Some((label, addend)), _) => is_label(label) && is_digits(addend),
        (_, Some((label, other))) => is_label(label) && is_label(other),
        _ => is_label(text),
    }
}

/// `text` in quotes. What is not printable ASCII is written in octal, as compilers do.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
