//! The outline of a module: scopes, functions, labels and declarations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Lexer, Token};
use super::{Function, Problem, Ptx, Symbolic};

/// A directive that cannot be read, with what was expected in it.
pub(super) type Parsed<T> = Result<T, &'static str>;

pub(super) struct Parser<'a> {
    pub(super) lexer: Lexer<'a>,
    pub(super) ptx: Ptx<'a>,
    /// Code labels, functions and variables.
    pub(super) symbols: FxHashSet<&'a str>,
    pub(super) section_indices: FxHashMap<&'a str, usize>,
    /// Where the next instruction is, inside a function's body.
    pub(super) address: Option<Symbolic<'a>>,
    /// The lines of the braces that are open.
    open_braces: Vec<usize>,
    statement: Statement<'a>,
}

/// What the words since the last `;` began.
#[derive(Clone, Copy, PartialEq)]
enum Statement<'a> {
    Nothing,
    Instruction,
    /// The names that follow are being declared.
    Declaration,
    /// A function, whose body or `;` is still to come.
    Header(&'a str),
    Other,
}

pub(super) fn parse(text: &str) -> Ptx<'_> {
    let mut parser = Parser {
        lexer: Lexer::new(text),
        ptx: Ptx { address_size: 4, ..Ptx::default() },
        symbols: FxHashSet::default(),
        section_indices: FxHashMap::default(),
        address: None,
        open_braces: Vec::new(),
        statement: Statement::Nothing,
    };
    while parser.lexer.peek() != Token::End {
        parser.step();
    }
    parser.close_all_braces();
    parser.resolve();
    parser.ptx.problems.sort_by_key(|problem| problem.line);
    parser.ptx
}

impl<'a> Parser<'a> {
    fn step(&mut self) {
        let line = self.lexer.line();
        match self.lexer.next() {
            Token::Word(word) if word.starts_with('.') => {
                if let Err(expected) = self.directive(word, line) {
                    self.skip_malformed(word, expected, line);
                }
            }
            Token::Word(word) => self.word(word),
            Token::Mark(b'{') => self.open_brace(line),
            Token::Mark(b'}') => self.close_brace(line),
            Token::Mark(b';') => {
                if let (Statement::Instruction, Some(address)) = (self.statement, &mut self.address)
                {
                    address.addend += 1;
                }
                self.statement = Statement::Nothing;
            }
            Token::Mark(b'=') if self.statement == Statement::Declaration => {
                self.statement = Statement::Other
            }
            _ => {}
        }
    }

    fn directive(&mut self, name: &'a str, line: usize) -> Parsed<()> {
        match name {
            ".loc" => return self.location(line),
            ".file" => return self.source_file(line),
            ".section" => {
                self.close_all_braces();
                return self.section();
            }
            ".entry" | ".func" => return self.function_header(),
            // It may stand between a header and its body, where its `;` ends nothing.
            ".pragma" => while !matches!(self.lexer.next(), Token::Mark(b';') | Token::End) {},
            ".address_size" => {
                let bits =
                    self.number().filter(|bits| matches!(bits, 32 | 64)).ok_or("32 or 64")?;
                self.ptx.address_size = bits as u8 / 8;
            }
            ".version" | ".target" => self.skip_line(line),
            _ if self.statement == Statement::Nothing => self.statement = Statement::Declaration,
            _ => {}
        }
        Ok(())
    }

    fn word(&mut self, word: &'a str) {
        match self.statement {
            Statement::Nothing if self.lexer.accept(Token::Mark(b':')) => {
                self.symbols.insert(word);
                if let Some(address) = &mut self.address {
                    *address = Symbolic { label: word, minus: None, addend: 0 };
                }
            }
            Statement::Nothing => self.statement = Statement::Instruction,
            Statement::Declaration | Statement::Header(_) => _ = self.symbols.insert(word),
            Statement::Instruction | Statement::Other => {}
        }
    }

    /// Reads up to the function's name, past its attributes and its return parameter.
    fn function_header(&mut self) -> Parsed<()> {
        let mut depth = 0;
        loop {
            match self.lexer.peek() {
                Token::Mark(b'(') => depth += 1,
                Token::Mark(b')') => depth -= 1,
                Token::Word(word) if !word.starts_with('.') && depth == 0 => {
                    self.statement = Statement::Header(word);
                    return Ok(());
                }
                Token::Word(word) => _ = self.symbols.insert(word),
                Token::Mark(b'{' | b';') | Token::End => return Err("a function's name"),
                _ => {}
            }
            self.lexer.next();
        }
    }

    fn open_brace(&mut self, line: usize) {
        if let Statement::Header(name) = self.statement {
            self.close_all_braces();
            self.ptx.functions.push(Function { name, rows: Vec::new() });
            self.address = Some(Symbolic { label: name, minus: None, addend: 0 });
        }
        self.open_braces.push(line);
    }

    fn close_brace(&mut self, line: usize) {
        if self.open_braces.pop().is_none() {
            self.lost(line, "unbalanced braces: this '}' closes nothing".into());
        }
        if self.open_braces.is_empty() {
            self.address = None;
        }
    }

    /// Returns to the outermost scope, where a function, a section or the end must be.
    fn close_all_braces(&mut self) {
        if let Some(&line) = self.open_braces.first() {
            self.never_closed(line);
        }
        self.open_braces.clear();
        self.address = None;
        self.statement = Statement::Nothing;
    }

    pub(super) fn never_closed(&mut self, line: usize) {
        self.lost(line, "unbalanced braces: this '{' is never closed".into());
    }

    pub(super) fn skip_malformed(&mut self, directive: &str, expected: &str, line: usize) {
        self.lost(line, format!("malformed {directive}: expected {expected}"));
        self.skip_line(line);
    }

    /// Skips the rest of a line, but no brace, and no directive that starts something new.
    pub(super) fn skip_line(&mut self, line: usize) {
        let goes_on = |token| match token {
            Token::End | Token::Mark(b'{' | b'}') => false,
            Token::Word(word) => !word.starts_with('.'),
            _ => true,
        };
        while self.lexer.line() == line && goes_on(self.lexer.peek()) {
            self.lexer.next();
        }
    }

    /// Reports text that could not be read as it was meant.
    pub(super) fn lost(&mut self, line: usize, message: String) {
        self.ptx.problems.push(Problem { line, message, loses_data: true });
    }

    /// Reports text that was read, but that an assembler would refuse.
    pub(super) fn invalid(&mut self, line: usize, message: String) {
        self.ptx.problems.push(Problem { line, message, loses_data: false });
    }
}
