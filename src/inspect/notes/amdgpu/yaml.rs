//! MessagePack as YAML, in the layout that LLVM gives it.

use std::fmt::Write;

use rmpv::ValueRef;

/// The width that a key is padded to, before its colon and space.
const KEY_WIDTH: usize = 15;
/// Indentation can make the text sixty times as large as its source.
const MAX_TEXT: usize = 64 << 20;

/// The whole text, or none if it is too long or has a value that YAML has no form for.
pub(super) fn document(root: &ValueRef<'_>) -> Option<String> {
    let mut text = String::from("---\n");
    write_node(&mut text, root, 0)?;
    Some(text + "...\n")
}

/// Writes a value from the current column, which is `indent`, to the end of its last line.
fn write_node(text: &mut String, value: &ValueRef<'_>, indent: usize) -> Option<()> {
    let margin = |index| if index == 0 { 0 } else { indent };
    match value {
        _ if text.len() > MAX_TEXT => return None,
        ValueRef::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                write!(text, "{:1$}- ", "", margin(index)).ok()?;
                write_node(text, item, indent + 2)?;
            }
        }
        ValueRef::Map(entries) if !entries.is_empty() => {
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_key(|(key, _)| order(key));
            for (index, (key, value)) in entries.into_iter().enumerate() {
                let key = plain(key)?;
                write!(text, "{:1$}{2}:", "", margin(index), quoted(&key, true)).ok()?;
                match has_parts(value) {
                    true => write!(text, "\n{:1$}", "", indent + 2),
                    false => write!(text, "{:1$}", "", 1 + KEY_WIDTH.saturating_sub(key.len())),
                }
                .ok()?;
                write_node(text, value, indent + 2)?;
            }
        }
        ValueRef::Array(_) => text.push_str("[]\n"),
        ValueRef::Map(_) => text.push_str("{}\n"),
        ValueRef::Nil => text.push_str("!nil ''\n"),
        ValueRef::String(_) => {
            let string = plain(value)?;
            let tag = if reads_as_other_type(&string) { "!str " } else { "" };
            writeln!(text, "{tag}{}", quoted(&string, false)).ok()?;
        }
        _ => writeln!(text, "{}", plain(value)?).ok()?,
    }
    Some(())
}

fn has_parts(value: &ValueRef<'_>) -> bool {
    matches!(value, ValueRef::Array(items) if !items.is_empty())
        || matches!(value, ValueRef::Map(entries) if !entries.is_empty())
}

/// Numbers come before strings.
fn order<'v>(key: &'v ValueRef<'_>) -> (Option<&'v [u8]>, Option<u64>, Option<i64>) {
    match key {
        ValueRef::Integer(number) => (None, number.as_u64(), number.as_i64()),
        ValueRef::String(string) => (Some(string.as_bytes()), None, None),
        _ => (None, Some(u64::MAX), None),
    }
}

fn plain(value: &ValueRef<'_>) -> Option<String> {
    Some(match value {
        ValueRef::String(string) => String::from_utf8_lossy(string.as_bytes()).into_owned(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Boolean(flag) => flag.to_string(),
        ValueRef::F32(number) => scientific(f64::from(*number)),
        ValueRef::F64(number) => scientific(*number),
        _ => return None,
    })
}

/// As C's `%e` writes it.
fn scientific(number: f64) -> String {
    let text = format!("{number:.6e}");
    match text
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => text.to_lowercase(),
    }
}

fn has_digits_after(text: &str, prefix: &str, radix: u32) -> bool {
    text.strip_prefix(prefix).is_some_and(|digits| u64::from_str_radix(digits, radix).is_ok())
}

fn reads_as_other_type(text: &str) -> bool {
    matches!(text, "" | "true" | "false")
        || text.parse::<f64>().is_ok()
        || has_digits_after(text, "0x", 16)
        || has_digits_after(text, "0b", 2)
}

/// Whether YAML itself takes it for a number, a boolean or null.
fn is_reserved(text: &str) -> bool {
    let is_decimal = text.parse::<f64>().is_ok() && text.contains(|c: char| c.is_ascii_digit());
    is_decimal
        || has_digits_after(text, "0x", 16)
        || matches!(text, "null" | "Null" | "NULL" | ".inf" | ".nan")
        || matches!(text, "true" | "True" | "TRUE" | "false" | "False" | "FALSE")
}

fn quoted(text: &str, is_key: bool) -> String {
    if text.contains(|c: char| !c.is_ascii() || (c.is_control() && c != '\t')) {
        return double_quoted(text);
    }
    let is_bare = text.chars().all(|c| c.is_ascii_alphanumeric() || "_-^., \t".contains(c))
        && !text.is_empty()
        && !text.starts_with([' ', '\t', '-', ','])
        && !text.ends_with([' ', '\t'])
        && (is_key || !is_reserved(text));
    if is_bare { text.into() } else { format!("'{}'", text.replace('\'', "''")) }
}

fn double_quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | '\n' | '\r' | '\t' | '\0' => c.escape_debug().to_string(),
        _ if c.is_control() => format!("\\x{:02X}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
