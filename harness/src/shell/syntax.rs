//! The grammar of a RUN line: lit's, and `( ... )`.

const MAX_NESTING: usize = 32;
const MAX_PIPELINE: usize = 100;

/// Pipelines, each with the operator before it. The first has [`Operator::Then`].
pub(crate) type Sequence = Vec<(Operator, Vec<Command>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Then,
    And,
    Or,
}

/// One stage of a pipeline.
#[derive(Clone, Debug, Default)]
pub(crate) struct Command {
    /// Before a group there can only be `!` and `not`.
    pub words: Vec<Word>,
    pub group: Option<Sequence>,
    pub redirects: Vec<Redirect>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    /// Without its quotes.
    pub text: String,
    /// If it has an unquoted `*` or `?`: the same as a glob, with what was quoted escaped.
    pub glob: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Redirect {
    Read(Word),
    /// To a file from the stream with this number, 1 or 2.
    Write {
        stream: u8,
        file: Word,
        append: bool,
    },
    /// Sends the stream with this number to where the other one goes.
    Merge {
        stream: u8,
    },
    /// Well formed, but of another stream than those three.
    Unsupported(String),
}

/// Parses a whole command line, which may be empty.
pub(crate) fn parse(line: &str) -> Result<Sequence, String> {
    let mut parser = Parser { rest: line.trim_start_matches(is_blank), depth: 0 };
    if parser.rest.is_empty() { Ok(Vec::new()) } else { parser.sequence() }
}

fn is_blank(c: char) -> bool {
    c.is_ascii_whitespace()
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches(is_blank);
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn at_group_end(&self) -> bool {
        self.depth > 0 && self.rest.starts_with(')')
    }

    fn sequence(&mut self) -> Result<Sequence, String> {
        let mut sequence = vec![(Operator::Then, self.pipeline()?)];
        while !self.rest.is_empty() && !self.at_group_end() {
            let operators = [("&&", Operator::And), ("||", Operator::Or), (";", Operator::Then)];
            let (_, operator) = (operators.into_iter().find(|(token, _)| self.take(token)))
                .ok_or("'&' is not supported: a command cannot run in the background")?;
            self.skip_blanks();
            if operator != Operator::Then || !self.at_group_end() {
                sequence.push((operator, self.pipeline()?));
            }
        }
        Ok(sequence)
    }

    fn pipeline(&mut self) -> Result<Vec<Command>, String> {
        let mut commands = vec![self.command()?];
        while !self.rest.starts_with("||") && self.take("|") {
            if commands.len() == MAX_PIPELINE {
                return Err(format!("a pipeline has more than {MAX_PIPELINE} commands"));
            }
            commands.push(self.command()?);
        }
        Ok(commands)
    }

    fn command(&mut self) -> Result<Command, String> {
        let mut command = Command::default();
        let mut may_group = true;
        loop {
            self.skip_blanks();
            if self.redirect(&mut command.redirects)? {
                continue;
            }
            if may_group && self.take("(") {
                command.group = Some(self.group()?);
                may_group = false;
                continue;
            }
            match self.word()? {
                Some(word) if command.group.is_some() => {
                    return Err(format!("unexpected '{}' after ')'", word.text));
                }
                Some(word) => {
                    may_group &= word.text == "!" || word.text == "not";
                    command.words.push(word);
                }
                None if !command.words.is_empty() || command.group.is_some() => return Ok(command),
                None => return Err(self.missing("a command")),
            }
        }
    }

    fn missing(&self, what: &str) -> String {
        match self.rest.chars().next() {
            Some(next) => format!("{what} is missing before '{next}'"),
            None => format!("{what} is missing at the end of the line"),
        }
    }

    fn group(&mut self) -> Result<Sequence, String> {
        if self.depth == MAX_NESTING {
            return Err(format!("'(' is nested more than {MAX_NESTING} deep"));
        }
        self.depth += 1;
        let inner = self.sequence()?;
        self.depth -= 1;
        if self.take(")") { Ok(inner) } else { Err(self.missing("')'")) }
    }

    /// Reads a redirection, if one comes next.
    fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Result<bool, String> {
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &self.rest[..self.rest.len() - after_digits.len()];
        let Some(operator) = ["&>>", "&>", ">>", ">&", ">", "<<", "<&", "<"]
            .into_iter()
            .find(|operator| after_digits.starts_with(operator))
            .filter(|operator| number.is_empty() || !operator.starts_with('&'))
        else {
            return Ok(false);
        };
        self.rest = after_digits[operator.len()..].trim_start_matches(is_blank);
        let file =
            self.word()?.ok_or_else(|| self.missing(&format!("a file after '{operator}'")))?;
        let append = operator.ends_with(">>");
        let stream = if number == "2" { 2 } else { 1 };
        match (number, operator, file.text.as_str()) {
            ("" | "0", "<", _) => redirects.push(Redirect::Read(file)),
            ("" | "1" | "2", ">" | ">>", _) => {
                redirects.push(Redirect::Write { stream, file, append })
            }
            ("" | "1", ">&", "2") | ("2", ">&", "1") => redirects.push(Redirect::Merge { stream }),
            ("" | "1", ">&", "1") | ("2", ">&", "2") => {}
            ("", "&>" | "&>>" | ">&", _) => redirects
                .extend([Redirect::Write { stream, file, append }, Redirect::Merge { stream: 2 }]),
            (_, "<<", _) => return Err("a here-document ('<<') is not supported".into()),
            (_, _, file) => {
                redirects.push(Redirect::Unsupported(format!("{number}{operator}{file}")))
            }
        }
        Ok(true)
    }

    fn word(&mut self) -> Result<Option<Word>, String> {
        let start = self.rest;
        // Each piece with whether it was quoted.
        let mut pieces: Vec<(&str, bool)> = Vec::new();
        loop {
            let is_special =
                |c: char| is_blank(c) || "|&;<>'\"\\".contains(c) || (c == ')' && self.depth > 0);
            let (plain, rest) =
                self.rest.split_at(self.rest.find(is_special).unwrap_or(self.rest.len()));
            pieces.push((plain, false));
            self.rest = rest;
            if let Some(rest) = rest.strip_prefix('\'') {
                let (quoted, rest) = rest.split_once('\'').ok_or("a ' quote is not closed")?;
                pieces.push((quoted, true));
                self.rest = rest;
            } else if let Some(rest) = rest.strip_prefix('"') {
                self.rest = double_quoted(rest, &mut pieces)?;
            } else if let Some(rest) = rest.strip_prefix('\\') {
                let (escaped, rest) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
                pieces.push((escaped, true));
                self.rest = rest;
            } else {
                return Ok((self.rest.len() < start.len()).then(|| Word::join(&pieces)));
            }
        }
    }
}

/// Reads past the closing quote. A backslash escapes only `"`, `$` and itself.
fn double_quoted<'a>(
    mut text: &'a str,
    pieces: &mut Vec<(&'a str, bool)>,
) -> Result<&'a str, String> {
    loop {
        let (plain, rest) =
            text.split_at(text.find(['"', '\\']).ok_or("a \" quote is not closed")?);
        pieces.push((plain, true));
        if let Some(rest) = rest.strip_prefix('"') {
            return Ok(rest);
        }
        let skipped = usize::from(rest[1..].starts_with(['"', '\\', '$']));
        pieces.push((&rest[skipped..=skipped], true));
        text = &rest[skipped + 1..];
    }
}

impl Word {
    fn join(pieces: &[(&str, bool)]) -> Self {
        let is_glob = pieces.iter().any(|(text, quoted)| !quoted && text.contains(['*', '?']));
        let escaped = |&(text, quoted): &(&str, bool)| match quoted {
            true => glob::Pattern::escape(text),
            false => text.to_owned(),
        };
        Self {
            text: pieces.iter().map(|(text, _)| *text).collect(),
            glob: is_glob.then(|| pieces.iter().map(escaped).collect()),
        }
    }
}
