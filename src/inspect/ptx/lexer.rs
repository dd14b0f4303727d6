//! PTX text as tokens.

/// A piece of PTX text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A directive, a name, an instruction or a number.
    Word(&'a str),
    /// What is between two quotes, with its escapes.
    Text(&'a str),
    Mark(u8),
    End,
}

/// Reads one token ahead.
pub(super) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    /// The line at `offset`, which is that of the token ahead.
    line: usize,
    ahead: Token<'a>,
    /// Whether this is a section that an older compiler wrote behind `//`.
    in_commented_section: bool,
    /// Whether a `//` here would be the first thing on its line.
    at_line_start: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut lexer = Self {
            text,
            offset: 0,
            line: 1,
            ahead: Token::End,
            in_commented_section: false,
            at_line_start: true,
        };
        lexer.next();
        lexer
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.ahead
    }

    /// The line of the token that [`Lexer::peek`] gives.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    pub(super) fn next(&mut self) -> Token<'a> {
        let token = self.scan();
        std::mem::replace(&mut self.ahead, token)
    }

    /// Takes the token ahead if it is this one.
    pub(super) fn accept(&mut self, token: Token<'_>) -> bool {
        let is_there = self.ahead == token;
        if is_there {
            self.next();
        }
        is_there
    }

    fn scan(&mut self) -> Token<'a> {
        self.skip_blanks_and_comments();
        self.at_line_start = false;
        let rest = &self.text[self.offset..];
        let (token, len) = match (rest.as_bytes().first(), word_len(rest)) {
            (None, _) => (Token::End, 0),
            (Some(b'"'), _) => quoted(rest)
                .map_or((Token::Mark(b'"'), 1), |text| (Token::Text(text), text.len() + 2)),
            (Some(&mark), 0) => (Token::Mark(mark), rest.ceil_char_boundary(1)),
            (_, len) => (Token::Word(&rest[..len]), len),
        };
        self.in_commented_section &= token != Token::Mark(b'}');
        self.offset += len;
        token
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            let rest = &self.text[self.offset..];
            self.offset += match rest.as_bytes() {
                [b'\n', ..] => {
                    self.line += 1;
                    self.at_line_start = true;
                    1
                }
                [b' ' | b'\t' | b'\r' | b'\x0c', ..] => 1,
                [b'/', b'/', tail @ ..] => {
                    let comment = &rest[2..][..memchr::memchr(b'\n', tail).unwrap_or(tail.len())];
                    if self.hides_section(comment.trim_start()) { 2 } else { 2 + comment.len() }
                }
                [b'/', b'*', ..] => {
                    let len = rest[2..].find("*/").map_or(rest.len(), |end| end + 4);
                    self.line += rest[..len].matches('\n').count();
                    len
                }
                _ => return,
            };
        }
    }

    /// Whether a comment is really a line of a debug section.
    fn hides_section(&mut self, comment: &str) -> bool {
        if !std::mem::take(&mut self.at_line_start) {
            return false;
        }
        let (word, rest) = comment.split_at(word_len(comment));
        let ends = |rest: &str| rest.is_empty() || rest.starts_with(['{', '/', '.']);
        if word == ".section" {
            let (name, rest) = rest.trim_start().split_at(word_len(rest.trim_start()));
            self.in_commented_section = name.starts_with(".debug_") && ends(rest.trim_start());
            return self.in_commented_section;
        }
        let is_label =
            !word.is_empty() && rest.strip_prefix(':').is_some_and(|rest| ends(rest.trim_start()));
        self.in_commented_section
            && (is_label || data_size(word).is_some() || comment.starts_with(['{', '}']))
    }
}

/// The size of the values of `.b8`, `.b16`, `.b32` or `.b64`.
pub(super) fn data_size(directive: &str) -> Option<usize> {
    match directive {
        ".b8" => Some(1),
        ".b16" => Some(2),
        ".b32" => Some(4),
        ".b64" => Some(8),
        _ => None,
    }
}

/// An integer in any of PTX's bases. A wider one than 128 bits saturates.
pub(super) fn number(word: &str) -> Option<i128> {
    let word = word.strip_suffix('U').unwrap_or(word);
    let (radix, digits) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &word[2..]),
        [b'0', b'b' | b'B', ..] => (2, &word[2..]),
        [b'0', ..] => (8, word),
        _ => (10, word),
    };
    let is_number = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    is_number.then(|| i128::from_str_radix(digits, radix).unwrap_or(i128::MAX))
}

fn word_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut len = 0;
    loop {
        match bytes[len..] {
            [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'%' | b'.', ..] => len += 1,
            // As in `ld.shared::cta`, where the colons make no label.
            [b':', b':', ..] if len > 0 => len += 2,
            _ => return len,
        }
    }
}

/// The inside of the string that `text` starts with, if it ends on its line.
fn quoted(text: &str) -> Option<&str> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (_, b'\n') => return None,
            (end, b'"') => return Some(&text[1..end]),
            (_, b'\\') => _ = bytes.next().filter(|&(_, escaped)| escaped != b'\n')?,
            _ => {}
        }
    }
}

/// The text that a string stands for. Compilers write other than printable ASCII in octal.
pub(super) fn unescape(mut text: &str) -> String {
    let mut bytes = Vec::new();
    while let Some((plain, rest)) = text.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        let octal = rest.get(..3).and_then(|digits| u8::from_str_radix(digits, 8).ok());
        let (byte, len) = match (octal, rest.as_bytes().first()) {
            (Some(byte), _) => (byte, 3),
            (_, Some(b'n')) => (b'\n', 1),
            (_, Some(b't')) => (b'\t', 1),
            (_, Some(&mark @ (b'"' | b'\\'))) => (mark, 1),
            _ => (b'\\', 0),
        };
        bytes.push(byte);
        text = &rest[len..];
    }
    bytes.extend_from_slice(text.as_bytes());
    String::from_utf8_lossy(&bytes).into_owned()
}
