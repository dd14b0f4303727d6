//! A quick way to the tree, for the plain YAML that nearly all descriptions are.
//!
//! It takes block and flow collections whose keys are words, and scalars of one line. At anything
//! else, mistakes included, it gives up, and the full parser starts over.

use std::ops::Range;

use super::tree::{Kind, Tree};

/// Deeper documents are left to the full parser, which uses no stack.
const MOST_DEPTH: usize = 64;

/// Fills `tree` with the document at `range` of its source.
pub(super) fn parse(tree: &mut Tree<'_>, range: Range<usize>) -> Option<()> {
    let bytes = &tree.source.as_bytes()[..range.end];
    let mut scanner = Scanner { tree, bytes, at: range.start, line: range.start, depth: 0 };
    if !scanner.eat(b"--- ") {
        return None;
    }
    scanner.tag()?;
    scanner.next_line()?;
    scanner.block()?;
    scanner.indent().is_none().then_some(())
}

struct Scanner<'t, 'a> {
    tree: &'t mut Tree<'a>,
    bytes: &'a [u8],
    at: usize,
    /// Where the current line starts.
    line: usize,
    depth: usize,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte == b'_')
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\r' | b'\n')
}

impl Scanner<'_, '_> {
    /// The byte at `at`. The text ends as a line does.
    fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(b'\n')
    }

    fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    fn eat(&mut self, text: &[u8]) -> bool {
        let is_there = self.bytes[self.at..].starts_with(text);
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    fn skip_spaces(&mut self) {
        while let Some(word) = self.bytes[self.at..].first_chunk() {
            let spaces =
                (u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() / 8;
            self.at += spaces as usize;
            if spaces < 8 {
                return;
            }
        }
        while self.eat(b" ") {}
    }

    /// Where the word that starts at `at` ends.
    fn word_end(&self, mut at: usize) -> usize {
        // With no early exit this is vector code, for megabytes of hex.
        let is_all_word =
            |chunk: &&[u8; 16]| chunk.iter().fold(true, |all, &byte| all & is_word(byte));
        while let Some(chunk) = self.bytes[at..].first_chunk().filter(is_all_word) {
            at += chunk.len();
        }
        at + self.bytes[at..].iter().take_while(|&&byte| is_word(byte)).count()
    }

    /// Skips spaces, and tells whether only a comment is left of the line.
    fn is_line_over(&mut self) -> bool {
        self.skip_spaces();
        match self.peek() {
            b'#' => is_blank(self.byte(self.at - 1)),
            byte => is_blank(byte),
        }
    }

    /// Goes from the end of one line's content to the start of the next one's.
    fn next_line(&mut self) -> Option<()> {
        if !self.is_line_over() {
            return None;
        }
        while self.at < self.bytes.len() && self.is_line_over() {
            if self.peek() == b'#' {
                let rest = &self.bytes[self.at..];
                self.at += memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len());
            }
            if !self.eat(b"\n") && !self.eat(b"\r\n") && self.at < self.bytes.len() {
                return None;
            }
            self.line = self.at;
        }
        Some(())
    }

    /// The current column, unless the text is over.
    fn indent(&self) -> Option<usize> {
        (self.at < self.bytes.len()).then(|| self.at - self.line)
    }

    fn is_at_dash(&self) -> bool {
        self.peek() == b'-' && is_blank(self.byte(self.at + 1))
    }

    /// Where the colon is, if a key starts here.
    fn key_end(&self) -> Option<usize> {
        let end = self.word_end(self.at);
        (end > self.at && self.byte(end) == b':' && is_blank(self.byte(end + 1))).then_some(end)
    }

    fn key(&mut self) -> Option<()> {
        let end = self.key_end()?;
        self.tree.push_slice(self.at, self.at..end, true);
        self.at = end + 1;
        Some(())
    }

    /// Reads the tag of the collection on the lines that follow.
    fn tag(&mut self) -> Option<()> {
        let start = self.at;
        self.eat(b"!").then_some(())?;
        self.at +=
            self.bytes[self.at..].iter().take_while(|&&byte| is_word(byte) || byte == b'-').count();
        self.tree.tag_next(self.tree.source[start..self.at].into());
        Some(())
    }

    /// Reads a collection with `entry`, which tells whether there is another.
    fn collection(
        &mut self,
        kind: Kind,
        mut entry: impl FnMut(&mut Self) -> Option<bool>,
    ) -> Option<()> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MOST_DEPTH)?;
        let index = self.tree.open(kind, self.at);
        while entry(self)? {}
        self.tree.close(index);
        self.depth -= 1;
        Some(())
    }

    /// Reads a block collection, up to the first content after it.
    fn block(&mut self) -> Option<()> {
        let column = self.indent();
        if self.is_at_dash() {
            self.collection(Kind::Sequence, |this| {
                this.item(column)?;
                (this.indent() <= column).then(|| this.indent() == column && this.is_at_dash())
            })
        } else {
            self.collection(Kind::Mapping, |this| {
                this.key()?;
                this.value(column)?;
                (this.indent() <= column).then(|| this.indent() == column)
            })
        }
    }

    fn item(&mut self, column: Option<usize>) -> Option<()> {
        self.at += 1;
        self.skip_spaces();
        if self.is_at_dash() || self.key_end().is_some() { self.block() } else { self.node(column) }
    }

    fn value(&mut self, column: Option<usize>) -> Option<()> {
        let colon = self.at - 1;
        if !self.is_line_over() {
            return self.node(column);
        }
        self.next_line()?;
        if self.indent() > column || (self.indent() == column && self.is_at_dash()) {
            return self.block();
        }
        self.tree.push_absent(colon);
        Some(())
    }

    /// Reads what follows a key or a dash at `column` on the same line.
    fn node(&mut self, column: Option<usize>) -> Option<()> {
        if self.peek() != b'!' {
            self.inline(false)?;
            return self.next_line();
        }
        self.tag()?;
        self.next_line()?;
        if self.indent() > column { self.block() } else { None }
    }

    fn inline(&mut self, is_in_flow: bool) -> Option<()> {
        match self.peek() {
            b'[' => self.flow(Kind::Sequence, b"]"),
            b'{' => self.flow(Kind::Mapping, b"}"),
            quote @ (b'\'' | b'"') => self.quoted(quote),
            _ => self.plain(is_in_flow),
        }
    }

    fn skip_blanks(&mut self) -> Option<()> {
        if self.is_line_over() { self.next_line() } else { Some(()) }
    }

    fn flow(&mut self, kind: Kind, close: &[u8]) -> Option<()> {
        self.collection(kind, |this| {
            // This passes the opening bracket, or a comma.
            this.at += 1;
            this.skip_blanks()?;
            if this.eat(close) {
                return Some(false);
            }
            if kind == Kind::Mapping {
                this.key()?;
                this.skip_blanks()?;
            }
            this.inline(true)?;
            this.skip_blanks()?;
            if this.peek() == b',' { Some(true) } else { this.eat(close).then_some(false) }
        })
    }

    fn plain(&mut self, is_in_flow: bool) -> Option<()> {
        let start = self.at;
        // A lone dash is no YAML, but taken as text it gets a better message, as in LLVM.
        if !is_word(self.peek()) && !b"-.<$(/+~^".contains(&self.peek()) {
            return None;
        }
        let mut end = start;
        loop {
            let word_end = self.word_end(self.at);
            if word_end > self.at {
                (self.at, end) = (word_end, word_end);
            }
            match self.peek() {
                b'\r' | b'\n' => break,
                b',' | b']' | b'}' if is_in_flow => break,
                b'#' if self.at > end => break,
                b'[' | b'{' | b':' if is_in_flow => return None,
                b':' if is_blank(self.byte(self.at + 1)) => return None,
                b' ' => {}
                b'!'..=b'~' => end = self.at + 1,
                _ => return None,
            }
            self.at += 1;
        }
        self.tree.push_slice(start, start..end, true);
        Some(())
    }

    fn quoted(&mut self, quote: u8) -> Option<()> {
        let start = self.at;
        let (mut at, mut has_escapes) = (start + 1, false);
        loop {
            at += memchr::memchr3(quote, b'\\', b'\n', self.bytes.get(at..)?)?;
            match (quote, self.byte(at), self.byte(at + 1)) {
                (_, b'\n', _) | (_, b'\\', b'\r' | b'\n') => return None,
                (b'\'', b'\\', _) => at += 1,
                (b'"', b'\\', _) | (b'\'', _, b'\'') => (at, has_escapes) = (at + 2, true),
                _ => break,
            }
        }
        self.at = at + 1;
        memchr::memchr(b'\r', &self.bytes[start..at]).is_none().then_some(())?;
        if has_escapes {
            return self.tree.parse_fully(start..self.at).ok();
        }
        self.tree.push_slice(start, start + 1..at, false);
        Some(())
    }
}
