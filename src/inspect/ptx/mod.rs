//! PTX text and its debug information.
//!
//! ```
//! use objlit::inspect::ptx::Ptx;
//!
//! let ptx = Ptx::parse(
//!     ".version 7.0
//!      .entry k() { .loc 1 7 3
//!                   ret; }
//!      .file 1 \"k.cu\"
//!      .section .debug_info { .b8 1, -1 .b64 k+4 }",
//! );
//! assert_eq!(ptx.problems, []);
//! assert_eq!(ptx.functions[0].rows[0].position.line, 7);
//! assert_eq!(ptx.sections[0].bytes[..2], [1, 255]);
//! assert_eq!(ptx.sections[0].references[0].value.to_string(), "k+4");
//! ```

mod data;
mod lexer;
mod locations;
mod parser;
mod resolve;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};

use lexer::{Lexer, Token};

/// What a PTX module says for debuggers.
#[derive(Clone, Debug, Default)]
pub struct Ptx<'a> {
    /// The bytes in an address: 4 or 8.
    pub address_size: u8,
    /// The `.file` directives, in order.
    pub files: Vec<SourceFile>,
    /// The functions that have a body, in order.
    pub functions: Vec<Function<'a>>,
    /// The sections, in order. Blocks of one name are joined.
    pub sections: Vec<Section<'a>>,
    /// What is wrong with the text, by line. The rest is still read.
    pub problems: Vec<Problem>,
}

impl<'a> Ptx<'a> {
    /// Reads a module.
    pub fn parse(text: &'a str) -> Self {
        parser::parse(text)
    }

    /// Whether `text` starts as PTX does: with one of its directives, after any comments.
    pub fn is_ptx(text: &str) -> bool {
        let first = Lexer::new(text).peek();
        let openers = ".version .target .address_size .file .section .visible .extern .entry .func";
        matches!(first, Token::Word(word) if openers.split(' ').any(|opener| opener == word))
    }

    /// The section of this name, such as `.debug_info`.
    pub fn section(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == name)
    }
}

/// A `.file` directive.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    /// The number that `.loc` rows use.
    pub number: u64,
    /// The path.
    pub name: String,
    /// When the file was changed, or 0.
    pub timestamp: u64,
    /// Its size in bytes, or 0.
    pub size: u64,
}

/// A kernel or a device function.
#[derive(Clone, Debug, PartialEq)]
pub struct Function<'a> {
    /// Its symbol.
    pub name: &'a str,
    /// Its `.loc` directives, in order.
    pub rows: Vec<Row<'a>>,
}

/// A `.loc` directive.
#[derive(Clone, Debug, PartialEq)]
pub struct Row<'a> {
    /// The last label before it, or else the function, plus the instructions since then.
    pub address: Symbolic<'a>,
    /// Where the instructions that follow come from.
    pub position: Position,
    /// For inlined code, where its function's name is in `.debug_str`.
    pub function_name: Option<Symbolic<'a>>,
    /// The offset that `function_name` stands for.
    pub function_name_offset: Option<usize>,
    /// For inlined code, the place of the call.
    pub inlined_at: Option<Position>,
    /// The directive's own line in the PTX text.
    pub ptx_line: usize,
}

/// A place in a source file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// The number of a [`SourceFile`].
    pub file: u64,
    /// The line, or 0 for none.
    pub line: u64,
    /// The column, or 0 for none.
    pub column: u64,
}

/// A `.section` block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section<'a> {
    /// Its name, with the dot.
    pub name: &'a str,
    /// Its data. A reference holds its value if it has one, and else zeros.
    pub bytes: Vec<u8>,
    /// The values that were given by name, in order.
    pub references: Vec<Reference<'a>>,
    /// Its labels and their offsets, in order.
    pub labels: Vec<(&'a str, usize)>,
    /// The offset and the PTX line of each data directive.
    lines: Vec<(usize, usize)>,
}

impl Section<'_> {
    /// The line of the PTX text that gives the byte at `offset`.
    pub fn ptx_line(&self, offset: usize) -> Option<usize> {
        let after = self.lines.partition_point(|&(start, _)| start <= offset);
        Some(self.lines[after.checked_sub(1)?].1)
    }
}

/// A value in a section that was given by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference<'a> {
    /// Where it is in the section.
    pub offset: usize,
    /// Its size in bytes: 4 or 8.
    pub size: usize,
    /// What it names.
    pub value: Symbolic<'a>,
    /// Its number, when it names places in sections. Code and variables have no address yet.
    pub resolved: Option<i64>,
}

/// `label`, `label+n` or `label-other`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symbolic<'a> {
    /// A label, a variable, a function or a section.
    pub label: &'a str,
    /// The label that is taken from it.
    pub minus: Option<&'a str>,
    /// The number that is added to it.
    pub addend: i64,
}

impl Display for Symbolic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)?;
        if let Some(other) = self.minus {
            write!(f, "-{other}")?;
        }
        if self.addend != 0 {
            write!(f, "{:+}", self.addend)?;
        }
        Ok(())
    }
}

/// A mistake in the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Its line, from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
    /// Whether some of the text could not be read as it was meant.
    pub loses_data: bool,
}
