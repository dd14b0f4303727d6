//! Putting text into a command so that it stays text, for our shell and for a POSIX one.

use std::borrow::Cow;

/// Which quotes are open at some point of a command.
#[derive(Clone, Copy, Default)]
pub(crate) struct Quoting {
    open: Option<char>,
    escaped: bool,
}

impl Quoting {
    /// The state once `text` has followed.
    pub fn after(mut self, text: &str) -> Self {
        for c in text.chars() {
            match (self.open, c) {
                _ if self.escaped => self.escaped = false,
                (None | Some('"'), '\\') => self.escaped = true,
                (None, '"' | '\'') => self.open = Some(c),
                (Some(open), _) if open == c => self.open = None,
                _ => {}
            }
        }
        self
    }

    /// What to write here so that the word gains exactly `text`.
    pub fn quote(self, text: &str) -> Cow<'_, str> {
        let is_plain = |c: char| c.is_alphanumeric() || "/._-+:,=@%".contains(c);
        let in_single_quotes = || text.replace('\'', r"'\''");
        match self.open {
            _ if text.chars().all(is_plain) => text.into(),
            Some('\'') => in_single_quotes().into(),
            Some(_) if !text.contains(['"', '\\', '$', '`']) => text.into(),
            Some(_) => format!("\"'{}'\"", in_single_quotes()).into(),
            None => format!("'{}'", in_single_quotes()).into(),
        }
    }
}

/// `text` as one word of a command.
pub(crate) fn quote(text: &str) -> Cow<'_, str> {
    if text.is_empty() { "''".into() } else { Quoting::default().quote(text) }
}
