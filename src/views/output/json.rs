//! A JSON writer that gives valid JSON for any order of calls.

use super::Text;

/// The key of a value that has no label, where JSON needs one.
const DEFAULT_KEY: &str = "Value";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Object,
    List,
}

struct Open {
    scope: Scope,
    is_empty: bool,
    /// An object made only to hold one labelled value in a list. It ends with that value.
    is_wrapper: bool,
}

pub(super) struct Json {
    open: Vec<Open>,
    pretty: bool,
}

impl Json {
    pub fn new(pretty: bool) -> Self {
        Self { open: Vec::new(), pretty }
    }

    /// Writes one value that has no parts.
    pub fn scalar(&mut self, out: &mut Text, label: &str, value: &str) {
        self.start_value(out, label);
        out.text(value);
        self.end_value(out);
    }

    pub fn string(&mut self, out: &mut Text, label: &str, value: &[u8]) {
        self.start_value(out, label);
        quote(out, value);
        self.end_value(out);
    }

    pub fn open(&mut self, out: &mut Text, label: &str, scope: Scope) {
        self.start_value(out, label);
        self.push(out, scope, false);
    }

    pub fn close(&mut self, out: &mut Text) {
        let Some(closed) = self.open.pop() else { return };
        if !closed.is_empty {
            self.break_line(out);
        }
        out.byte(if closed.scope == Scope::Object { b'}' } else { b']' });
        self.end_value(out);
    }

    fn push(&mut self, out: &mut Text, scope: Scope, is_wrapper: bool) {
        out.byte(if scope == Scope::Object { b'{' } else { b'[' });
        self.open.push(Open { scope, is_empty: true, is_wrapper });
    }

    fn start_value(&mut self, out: &mut Text, label: &str) {
        self.separate(out);
        if self.open.last().is_none_or(|open| open.scope == Scope::List) {
            if label.is_empty() {
                return;
            }
            self.push(out, Scope::Object, true);
            self.separate(out);
        }
        quote(out, if label.is_empty() { DEFAULT_KEY } else { label }.as_bytes());
        out.byte(b':').spaces(usize::from(self.pretty));
    }

    #[inline]
    fn end_value(&mut self, out: &mut Text) {
        if self.open.last().is_some_and(|open| open.is_wrapper) {
            self.close(out);
        }
    }

    #[inline]
    fn separate(&mut self, out: &mut Text) {
        let Some(open) = self.open.last_mut() else { return };
        if !std::mem::take(&mut open.is_empty) {
            out.byte(b',');
        }
        self.break_line(out);
    }

    #[inline]
    fn break_line(&self, out: &mut Text) {
        if self.pretty {
            out.newline().spaces(2 * self.open.len());
        }
    }
}

#[inline]
fn quote(out: &mut Text, bytes: &[u8]) {
    out.byte(b'"');
    if is_plain(bytes) {
        out.text(bytes);
    } else {
        escape(out, bytes);
    }
    out.byte(b'"');
}

/// Whether the bytes need no escape. Most strings are short keys, so it tests a word at a time.
#[inline]
fn is_plain(bytes: &[u8]) -> bool {
    let is_plain_byte =
        |byte: &u8| matches!(byte, b' '..=0x7f) & (*byte != b'"') & (*byte != b'\\');
    let is_plain_word =
        |word: &[u8; 8]| word.iter().fold(true, |all, byte| all & is_plain_byte(byte));
    match bytes.last_chunk() {
        Some(last) => is_plain_word(last) && bytes.as_chunks().0.iter().all(is_plain_word),
        None => bytes.iter().all(is_plain_byte),
    }
}

/// LLVM's choice of escapes differs from `serde_json`'s in `\b` and `\f`.
#[cold]
fn escape(out: &mut Text, bytes: &[u8]) {
    for byte in String::from_utf8_lossy(bytes).bytes() {
        match byte {
            b'"' | b'\\' => out.byte(b'\\').byte(byte),
            b'\t' => out.text("\\t"),
            b'\n' => out.text("\\n"),
            b'\r' => out.text("\\r"),
            ..b' ' => out.text("\\u").hex(byte, 4),
            _ => out.byte(byte),
        };
    }
}
