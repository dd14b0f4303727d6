//! C++ names, as Microsoft's compiler decorates them.
//!
//! The `msvc-demangler` crate spells a third of Clang's names otherwise than LLVM or refuses
//! them, and its recursion has no limit.

mod functions;
mod names;
mod special;
mod strings;
mod types;

use super::WORK_PER_BYTE;

/// How deep rules may nest.
const MAX_DEPTH: u32 = 64;
/// A digit refers to one of the first ten names, or parameter types.
const MAX_REMEMBERED: usize = 10;

#[derive(Default)]
struct Remembered {
    names: Vec<String>,
    parameters: Vec<String>,
}

struct Parser<'a> {
    rest: &'a str,
    remembered: Remembered,
    depth: u32,
    /// How much more text the digits may stand for.
    budget: usize,
}

/// The readable form of `mangled`, unless it is not such a name.
pub(super) fn demangle(mangled: &str) -> Option<String> {
    let budget = WORK_PER_BYTE * mangled.len();
    Parser { rest: mangled, remembered: Remembered::default(), depth: 0, budget }.symbol()
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a [u8] {
        self.rest.as_bytes()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    /// The next byte, if it is ASCII.
    fn next(&mut self) -> Option<u8> {
        let byte = *self.peek().first()?;
        self.rest = self.rest.get(1..)?;
        Some(byte)
    }

    /// The text up to the next `@`, which is skipped.
    fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.rest.split_once('@')?;
        self.rest = rest;
        Some(word)
    }

    /// A digit for 1 to 10, or hexadecimal in the letters `A` to `P`. `?` negates it.
    fn number(&mut self) -> Option<i128> {
        let sign = if self.eat("?") { -1 } else { 1 };
        if self.peek().first()?.is_ascii_digit() {
            return Some(sign * i128::from(self.next()? - b'0' + 1));
        }
        let add = |value: u64, letter: u8| {
            matches!(letter, b'A'..=b'P').then(|| value << 4 | u64::from(letter - b'A'))
        };
        Some(sign * i128::from(self.word()?.bytes().try_fold(0, add)?))
    }

    /// Offsets, which have 32 bits and a sign, with commas between them.
    fn offsets(&mut self, count: usize) -> Option<String> {
        let offsets = (0..count).map(|_| Some((self.number()? as i32).to_string()));
        Some(offsets.collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// What the next digit stands for in one of the lists of [`Remembered`].
    fn recall(&mut self, list: fn(&Remembered) -> &[String]) -> Option<String> {
        let index = usize::from(self.next()? - b'0');
        let text = list(&self.remembered).get(index)?;
        self.budget = self.budget.checked_sub(text.len())?;
        Some(text.clone())
    }

    /// Runs a rule that may lead back to itself.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    fn symbol(&mut self) -> Option<String> {
        self.expect("?")?;
        self.nested(|parser| match parser.peek() {
            [b'?', b'_', b'7'..=b'9' | b'B' | b'C' | b'R' | b'S', ..]
            | [b'?', b'_', b'_', b'E' | b'F' | b'J', ..] => parser.special_symbol(),
            _ => parser.symbol_name().and_then(|name| parser.declaration(&name)),
        })
    }

    /// A variable or a function with this name.
    fn declaration(&mut self, name: &str) -> Option<String> {
        let storage = match self.peek().first()? {
            b'0' => "private: static ",
            b'1' => "protected: static ",
            b'2' => "public: static ",
            b'3' | b'4' => "",
            _ => return self.function(name),
        };
        self.next();
        Some(storage.to_owned() + &self.variable_type()?.around(name))
    }
}

/// Appends a word, after a space if it would run into the text before.
fn append_word(text: &mut String, word: &str) {
    if text.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '>') {
        text.push(' ');
    }
    text.push_str(word);
}
