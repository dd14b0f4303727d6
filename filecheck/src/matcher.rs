//! Searching for one pattern, with the variables as they stand.

use std::ops::Range;

use crate::directive::{Meaning, NumberBlock, Part, Values, Wanted};
use crate::numeric::{Expression, Format, MAX_BITS, NoValue};
use crate::regex::{Backtracker, ByteSet, Look, Node, Program, TooCostly, find_literal};
use crate::{Capture, Checks, Directive, Kind, Mistake, Substitution};

/// How much text the variables of one pattern may stand for.
const MAX_SUBSTITUTED: usize = 64 << 20;

/// Where a pattern matched, if it did, or why it could not be looked for.
pub(crate) type Search = Result<Option<Range<usize>>, Vec<Mistake>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variable {
    String(usize),
    Number(usize, Format),
}

/// The reason that the numeric block at `block` has no value, as a message.
pub(crate) fn explain(reason: &NoValue<'_>, block: usize) -> Mistake {
    match *reason {
        NoValue::Undefined { name, offset } => undefined(name, offset),
        NoValue::Overflow => {
            let message = "unable to substitute variable or numeric expression: overflow error";
            Mistake::at(block, message)
        }
    }
}

fn undefined(name: &[u8], offset: usize) -> Mistake {
    Mistake::at(offset, format!("undefined variable: {}", name.escape_ascii()))
}

pub(crate) struct Matcher<'a> {
    pub checks: &'a Checks<'a>,
    pub input: &'a [u8],
    values: Values<'a>,
    /// The variables that may have a value and are not global.
    locals: Vec<Variable>,
    program: Program,
    backtracker: Backtracker,
    /// What the pattern that was compiled last defines, each with its group.
    definitions: Vec<(Variable, usize)>,
    /// Where the last search started, which its groups count from.
    search_start: usize,
    /// Whether a search was too costly to finish.
    pub has_given_up: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(checks: &'a Checks<'a>, input: &'a [u8]) -> Self {
        let mut matcher = Self {
            checks,
            input,
            values: checks.initial_values.clone(),
            locals: Vec::new(),
            program: Program::default(),
            backtracker: Backtracker::default(),
            definitions: Vec::new(),
            search_start: 0,
            has_given_up: false,
        };
        if checks.options.enable_var_scope {
            let numbers =
                (0..checks.number_names.len()).map(|id| Variable::Number(id, Format::default()));
            let all = (0..checks.string_names.len()).map(Variable::String).chain(numbers);
            all.for_each(|variable| matcher.note_if_local(variable));
        }
        matcher
    }

    fn name(&self, variable: Variable) -> &'a [u8] {
        match variable {
            Variable::String(id) => self.checks.string_names[id],
            Variable::Number(id, _) => self.checks.number_names[id],
        }
    }

    fn note_if_local(&mut self, variable: Variable) {
        if self.checks.options.enable_var_scope && !self.name(variable).starts_with(b"$") {
            self.locals.push(variable);
        }
    }

    /// Starts a new scope, if variables are scoped.
    pub fn forget_locals(&mut self) {
        for variable in self.locals.drain(..) {
            match variable {
                Variable::String(id) => self.values.strings[id] = None,
                Variable::Number(id, _) => self.values.numbers[id] = None,
            }
        }
    }

    /// Finds the first match within `range`, and sets the variables that the pattern defines.
    pub fn find(&mut self, directive: &Directive<'a>, range: Range<usize>) -> Search {
        self.find_from_line(directive, range, 0)
    }

    /// Like [`Matcher::find`], if no line before the offset `first_line` has the pattern's fixed text.
    pub fn find_from_line(
        &mut self,
        directive: &Directive<'a>,
        mut range: Range<usize>,
        first_line: usize,
    ) -> Search {
        self.compile(directive, false)?;
        if first_line > range.start && !self.can_match_newline(directive) {
            range.start = first_line;
        }
        let found = self.find_compiled(directive, range)?;
        if found.is_some() && !self.definitions.is_empty() {
            self.commit(directive)?;
        }
        Ok(found)
    }

    /// Prepares for [`Matcher::find_compiled`]. If `loosely`, any value does for a variable.
    #[inline]
    pub fn compile(
        &mut self,
        directive: &Directive<'a>,
        loosely: bool,
    ) -> Result<(), Vec<Mistake>> {
        self.definitions.clear();
        if directive.parts.is_empty() {
            return Ok(());
        }
        if self.substituted_length(directive) > MAX_SUBSTITUTED {
            let message = "gave up on a pattern whose variables stand for more than 64 MiB";
            return Err(self.give_up(directive, message));
        }
        let options = self.checks.options;
        let is_full_line = options.match_full_lines && directive.kind != Kind::Not;
        let margin = (is_full_line && !options.strict_whitespace).then(|| ByteSet::of(b' '));
        self.compile_parts(
            self.checks.parts_of(directive),
            &(0..usize::MAX),
            is_full_line,
            margin,
            loosely,
        )
    }

    fn substituted_length(&self, directive: &Directive<'a>) -> usize {
        let length = |part: &Part<'_>| match part.meaning {
            Meaning::Use(id) => self.values.strings[id].map_or(0, <[u8]>::len),
            _ => 0,
        };
        self.checks.parts_of(directive).iter().map(length).fold(0, usize::saturating_add)
    }

    /// Finds the pattern that was compiled last. It sets no variables.
    pub fn find_compiled(&mut self, directive: &Directive<'a>, range: Range<usize>) -> Search {
        let text = &self.input[range.clone()];
        let found = match directive.kind {
            Kind::End => Some(text.len()..text.len()),
            Kind::Empty => (memchr::memchr_iter(b'\n', text).map(|newline| newline + 1))
                .find(|&start| text.get(start).is_none_or(|&byte| byte == b'\n'))
                .map(|start| start..start),
            _ if directive.parts.is_empty() => {
                find_literal(text, directive.pattern, self.checks.options.ignore_case)
                    .map(|start| start..start + directive.pattern.len())
            }
            _ => return self.search(directive, range),
        };
        Ok(found.map(|found| range.start + found.start..range.start + found.end))
    }

    /// Whether a `piece` of a pattern, which splits no block, matches just `range`. If it does,
    /// it sets its variables.
    pub fn fits(
        &mut self,
        directive: &Directive<'a>,
        piece: &Range<usize>,
        range: Range<usize>,
    ) -> bool {
        self.definitions.clear();
        self.compile_parts(self.checks.parts_of(directive), piece, true, None, false).is_ok()
            && matches!(self.search(directive, range), Ok(Some(_)))
            && self.commit(directive).is_ok()
    }

    /// Whether the pattern that was compiled last can match more than one line.
    pub fn can_match_newline(&self, directive: &Directive<'a>) -> bool {
        !directive.parts.is_empty() && self.program.can_match_newline
    }

    fn search(&mut self, directive: &Directive<'a>, range: Range<usize>) -> Search {
        if self.program.is_void() {
            return Ok(None);
        }
        self.search_start = range.start;
        match self.program.find(&self.input[range.clone()], &mut self.backtracker) {
            Ok(found) => Ok(found.map(|found| range.start + found.start..range.start + found.end)),
            Err(TooCostly) => {
                Err(self
                    .give_up(directive, "gave up on a pattern that needs too much backtracking"))
            }
        }
    }

    pub fn give_up(&mut self, directive: &Directive<'a>, message: &str) -> Vec<Mistake> {
        self.has_given_up = true;
        vec![Mistake::at(directive.pattern_start, message)]
    }

    fn compile_parts(
        &mut self,
        parts: &[Part<'a>],
        piece: &Range<usize>,
        is_anchored: bool,
        margin: Option<ByteSet>,
        loosely: bool,
    ) -> Result<(), Vec<Mistake>> {
        let has_back_references = parts.iter().any(|part| match part.meaning {
            Meaning::Regex(id) | Meaning::Define { regex: Some(id), .. } => {
                self.checks.regexes[id].has_back_references
            }
            ref other => matches!(other, Meaning::UseAgain(_)),
        });
        self.program.begin(self.checks.options.ignore_case, has_back_references);
        if is_anchored {
            self.program.add_node(&Node::Look(Look::LineStart));
        }
        margin.into_iter().for_each(|set| self.program.add_any(set));
        let mut mistakes = Vec::new();
        for part in parts {
            let within = |offset: usize| offset.saturating_sub(part.offset).min(part.source.len());
            let source = &part.source[within(piece.start)..within(piece.end)];
            if source.len() < part.source.len() {
                self.program.add_text(source);
            } else if loosely && part.uses_variables() {
                self.program.add_any(ByteSet::NOT_NEWLINE);
            } else if let Err(found) = self.compile_part(part) {
                mistakes.extend(found);
            }
        }
        margin.into_iter().for_each(|set| self.program.add_any(set));
        if is_anchored {
            self.program.add_node(&Node::Look(Look::LineEnd));
        }
        self.program.finish();
        if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
    }

    fn compile_part(&mut self, part: &Part<'a>) -> Result<(), Vec<Mistake>> {
        let regexes = &self.checks.regexes;
        match part.meaning {
            Meaning::Text => self.program.add_text(part.source),
            // LLVM puts a choice in parentheses, which a `\1` in the regex counts.
            Meaning::Regex(id) if regexes[id].text.contains(&b'|') => {
                self.group(|program| program.add_regex(&regexes[id]));
            }
            Meaning::Regex(id) => self.program.add_regex(&regexes[id]),
            Meaning::Define { variable, regex } => {
                let group = self.group(|program| {
                    regex.into_iter().for_each(|id| program.add_regex(&regexes[id]));
                });
                self.definitions.push((Variable::String(variable), group));
            }
            Meaning::Use(id) | Meaning::UseAgain(id) => {
                let is_it = |(variable, _): &&(Variable, usize)| *variable == Variable::String(id);
                let is_again = matches!(part.meaning, Meaning::UseAgain(_));
                match is_again.then(|| self.definitions.iter().rfind(is_it)).flatten() {
                    Some(&(_, group)) => self.program.add_back_reference(group),
                    None => self.program.add_text(self.string(id, part)?),
                }
            }
            Meaning::Number(ref block) => self.compile_number(block)?,
        }
        Ok(())
    }

    fn compile_number(&mut self, block: &NumberBlock<'a>) -> Result<(), Vec<Mistake>> {
        let group = block.defines.map(|id| (id, self.program.open_group()));
        match &block.wanted {
            Wanted::Any(regex) => self.program.add_regex(&self.checks.regexes[*regex]),
            Wanted::ValueOf(expression) => {
                let digits = self.number(expression, block)?;
                self.program.add_text(digits.as_bytes());
            }
        }
        if let Some((id, group)) = group {
            self.program.close_group(group);
            self.definitions.push((Variable::Number(id, block.format), group));
        }
        Ok(())
    }

    fn group(&mut self, add: impl FnOnce(&mut Program)) -> usize {
        let group = self.program.open_group();
        add(&mut self.program);
        self.program.close_group(group);
        group
    }

    fn string(&self, id: usize, part: &Part<'_>) -> Result<&'a [u8], Vec<Mistake>> {
        let name = self.checks.string_names[id];
        self.values.strings[id].ok_or_else(|| vec![undefined(name, part.offset + "[[".len())])
    }

    fn number(
        &self,
        expression: &Expression<'_>,
        block: &NumberBlock<'_>,
    ) -> Result<String, Vec<Mistake>> {
        (expression.evaluate(&self.values.numbers))
            .and_then(|value| block.format.write(&value).ok_or_else(|| vec![NoValue::Overflow]))
            .map_err(|reasons| reasons.iter().map(|reason| explain(reason, block.offset)).collect())
    }

    fn span_of(&self, group: usize) -> Range<usize> {
        let span = self.backtracker.group(group);
        self.search_start + span.start..self.search_start + span.end
    }

    fn commit(&mut self, directive: &Directive<'a>) -> Result<(), Vec<Mistake>> {
        for index in 0..self.definitions.len() {
            let (variable, group) = self.definitions[index];
            let text = &self.input[self.span_of(group)];
            match variable {
                Variable::String(id) => self.values.strings[id] = Some(text),
                Variable::Number(id, format) => {
                    let too_wide = || format!("gave up on a number wider than {MAX_BITS} bits");
                    let value =
                        format.read(text).ok_or_else(|| self.give_up(directive, &too_wide()))?;
                    self.values.numbers[id] = Some(value);
                }
            }
            self.note_if_local(variable);
        }
        Ok(())
    }

    /// What the last match captured, from left to right. Of two for one variable, the last counts.
    pub fn captures(&self) -> Vec<Capture> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut captures: Vec<_> = (self.definitions.iter().rev())
            .filter(|(variable, _)| seen.insert(self.name(*variable)))
            .map(|&(variable, group)| Capture {
                name: String::from_utf8_lossy(self.name(variable)).into_owned(),
                span: self.span_of(group),
            })
            .collect();
        captures.reverse();
        captures
    }

    /// The variables and expressions that a pattern uses, if they have a value.
    pub fn substitutions(&self, directive: &Directive<'a>) -> Vec<Substitution> {
        if self.substituted_length(directive) > MAX_SUBSTITUTED {
            return Vec::new();
        }
        let substitution = |part: &Part<'a>| {
            let (text, value) = match &part.meaning {
                Meaning::Use(id) => {
                    (self.checks.string_names[*id], self.values.strings[*id]?.into())
                }
                Meaning::Number(block) => {
                    let Wanted::ValueOf(expression) = &block.wanted else { return None };
                    (block.text, self.number(expression, block).ok()?.into_bytes())
                }
                _ => return None,
            };
            Some(Substitution { text: String::from_utf8_lossy(text).into_owned(), value })
        };
        self.checks.parts_of(directive).iter().filter_map(substitution).collect()
    }
}
