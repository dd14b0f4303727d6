//! The names of variables, and what is known of each before any input is read.

use rustc_hash::FxHashMap;

use crate::Mistake;
use crate::cursor::{Cursor, is_word_byte};
use crate::numeric::Format;

/// Reads `name`, `$global` or `@pseudo`.
pub(super) fn read_name<'a>(cursor: &mut Cursor<'a>) -> Result<&'a [u8], Mistake> {
    let mut after = *cursor;
    let sort = if after.eat("$") {
        "global "
    } else if after.eat("@") {
        "pseudo "
    } else {
        ""
    };
    match after.peek() {
        None => return Err(Mistake::at(after.offset, format!("empty {sort}variable name"))),
        Some(first) if is_word_byte(first) && !first.is_ascii_digit() => {}
        Some(_) => return Err(Mistake::at(cursor.offset, "invalid variable name")),
    }
    after.take_while(is_word_byte);
    Ok(cursor.take(after.offset - cursor.offset).rest)
}

pub(super) fn is_pseudo(name: &[u8]) -> bool {
    name.starts_with(b"@")
}

pub(super) struct StringName {
    pub id: usize,
    /// The part that defined it last, counted from 1, or 0 for an option.
    pub defined_by: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct NumberName {
    pub id: usize,
    pub format: Format,
    /// The line of its first mention, if that is a definition.
    pub defined_on: Option<usize>,
}

#[derive(Default)]
pub(super) struct Names<'a> {
    strings: FxHashMap<&'a [u8], StringName>,
    numbers: FxHashMap<&'a [u8], NumberName>,
}

impl<'a> Names<'a> {
    pub fn string(&mut self, name: &'a [u8]) -> &mut StringName {
        let id = self.strings.len();
        self.strings.entry(name).or_insert(StringName { id, defined_by: None })
    }

    /// A number that is used before any definition is unsigned.
    pub fn number(&mut self, name: &'a [u8]) -> NumberName {
        self.number_or(name, Format::default(), None)
    }

    fn number_or(&mut self, name: &'a [u8], format: Format, line: Option<usize>) -> NumberName {
        let id = self.numbers.len();
        *self.numbers.entry(name).or_insert(NumberName { id, format, defined_on: line })
    }

    pub fn define_string(&mut self, name: Cursor<'a>, part: usize) -> Result<usize, Mistake> {
        if self.numbers.contains_key(name.rest) {
            return Err(taken("numeric", name));
        }
        let known = self.string(name.rest);
        known.defined_by = Some(part);
        Ok(known.id)
    }

    /// Defines the number that `text`, the part of a block before its colon, names.
    pub fn define_number(
        &mut self,
        mut text: Cursor<'a>,
        format: Format,
        line: Option<usize>,
    ) -> Result<usize, Mistake> {
        text.skip_blanks();
        let offset = text.offset;
        let name = read_name(&mut text)?;
        if is_pseudo(name) {
            let message = "definition of pseudo numeric variable unsupported";
            return Err(Mistake::at(offset, message));
        }
        if self.strings.get(name).is_some_and(|known| known.defined_by.is_some()) {
            return Err(taken("string", Cursor::new(name, offset)));
        }
        text.skip_blanks();
        if !text.is_empty() {
            let message = "unexpected characters after numeric variable name";
            return Err(Mistake::at(text.offset, message));
        }
        let known = self.number_or(name, format, line);
        if known.format != format {
            let message = "format different from previous variable definition";
            return Err(Mistake::at(text.offset, message));
        }
        Ok(known.id)
    }

    /// The names of the strings and of the numbers, by index.
    pub fn into_lists(self) -> (Vec<&'a [u8]>, Vec<&'a [u8]>) {
        let mut strings = vec![&[][..]; self.strings.len()];
        let mut numbers = vec![&[][..]; self.numbers.len()];
        self.strings.into_iter().for_each(|(name, known)| strings[known.id] = name);
        self.numbers.into_iter().for_each(|(name, known)| numbers[known.id] = name);
        (strings, numbers)
    }
}

fn taken(sort: &str, name: Cursor<'_>) -> Mistake {
    let message =
        format!("{sort} variable with name '{}' already exists", name.rest.escape_ascii());
    Mistake::at(name.offset, message)
}
