//! A test's directives: its RUN lines, and the conditions under which they run.

mod branches;
pub(crate) mod condition;
mod expand;
mod paths;
mod substitution;

use condition::Condition;
pub(crate) use expand::Expander;
pub(crate) use paths::TestPaths;
pub(crate) use substitution::Substitution;

const MAX_DIRECTIVES: usize = 200_000;
const MAX_CONDITION_BYTES: usize = 64 << 10;

/// Why a script cannot be run.
#[derive(Debug)]
pub(crate) struct Malformed {
    pub line: Option<usize>,
    pub message: String,
}

impl Malformed {
    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Run,
    Define,
    Redefine,
    Requires,
    Unsupported,
    Xfail,
    AllowRetries,
    End,
}

impl Keyword {
    /// `REDEFINE:` stands before `DEFINE:`, which it ends in.
    pub const ALL: [Self; 8] = [
        Self::Run,
        Self::Redefine,
        Self::Define,
        Self::Requires,
        Self::Unsupported,
        Self::Xfail,
        Self::AllowRetries,
        Self::End,
    ];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Run => "RUN:",
            Self::Define => "DEFINE:",
            Self::Redefine => "REDEFINE:",
            Self::Requires => "REQUIRES:",
            Self::Unsupported => "UNSUPPORTED:",
            Self::Xfail => "XFAIL:",
            Self::AllowRetries => "ALLOW_RETRIES:",
            Self::End => "END.",
        }
    }
}

/// A directive's text, with its continuations joined.
#[derive(Clone, Debug)]
pub(crate) struct Directive {
    pub keyword: Keyword,
    /// The number of its first line.
    pub line: usize,
    pub text: String,
}

/// The directives of a test file.
#[derive(Debug, Default)]
pub(crate) struct Script {
    /// `RUN:`, `DEFINE:` and `REDEFINE:`, in order.
    pub steps: Vec<Directive>,
    pub requires: Vec<Condition>,
    pub unsupported: Vec<Condition>,
    pub xfail: Vec<Condition>,
    pub retries: Option<u32>,
}

impl Script {
    pub fn parse(text: &str) -> Result<Self, Malformed> {
        let mut script = Self::default();
        let (mut requires, mut unsupported, mut xfail) = (Vec::new(), Vec::new(), Vec::new());
        for (count, (line, keyword, value)) in keyword_lines(text).enumerate() {
            if count == MAX_DIRECTIVES {
                return Err(Malformed::at(
                    line,
                    format!("there are more than {MAX_DIRECTIVES} directives"),
                ));
            }
            match keyword {
                Keyword::End if value.is_empty() => break,
                Keyword::End => {}
                Keyword::AllowRetries => script.allow_retries(line, value)?,
                Keyword::Requires => append(&mut requires, keyword, line, value)?,
                Keyword::Unsupported => append(&mut unsupported, keyword, line, value)?,
                Keyword::Xfail => append(&mut xfail, keyword, line, value)?,
                Keyword::Run | Keyword::Define | Keyword::Redefine => {
                    append(&mut script.steps, keyword, line, &with_line_numbers(value, line))?;
                }
            }
        }
        let lists = [&script.steps, &requires, &unsupported, &xfail];
        if let Some(open) = lists.iter().find_map(|list| list.last().filter(|last| last.is_open()))
        {
            return Err(open.unterminated());
        }
        script.requires = conditions(&requires)?;
        script.unsupported = conditions(&unsupported)?;
        script.xfail = conditions(&xfail)?;
        Ok(script)
    }

    fn allow_retries(&mut self, line: usize, value: &str) -> Result<(), Malformed> {
        let value = value.trim();
        let invalid = |_| Malformed::at(line, format!("ALLOW_RETRIES: '{value}' is not a count"));
        match self.retries.replace(value.parse().map_err(invalid)?) {
            Some(_) => Err(Malformed::at(line, "Test has more than one ALLOW_RETRIES lines")),
            None => Ok(()),
        }
    }
}

/// The items of the comma-separated lists of one keyword.
fn conditions(lists: &[Directive]) -> Result<Vec<Condition>, Malformed> {
    let mut conditions = Vec::new();
    let mut size = 0;
    for list in lists {
        let invalid =
            |cause| Malformed::at(list.line, format!("{} {cause}", list.keyword.spelling()));
        size += list.text.len();
        if size > MAX_CONDITION_BYTES {
            return Err(invalid(format!(
                "lines are longer than {} KiB in all",
                MAX_CONDITION_BYTES >> 10
            )));
        }
        for item in list.text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let item = if item == "*" && list.keyword == Keyword::Xfail { "true" } else { item };
            conditions.push(Condition::parse(item).map_err(invalid)?);
        }
    }
    Ok(conditions)
}

impl Directive {
    fn is_open(&self) -> bool {
        self.text.ends_with('\\')
    }

    fn unterminated(&self) -> Malformed {
        let keyword = self.keyword.spelling();
        Malformed::at(self.line, format!("Test has unterminated '{keyword}' directive (with '\\')"))
    }
}

/// Starts a directive, or continues the last one.
fn append(
    directives: &mut Vec<Directive>,
    keyword: Keyword,
    line: usize,
    value: &str,
) -> Result<(), Malformed> {
    let Some(open) = directives.last_mut().filter(|last| last.is_open()) else {
        directives.push(Directive { keyword, line, text: value.to_owned() });
        return Ok(());
    };
    if open.keyword != keyword {
        return Err(open.unterminated());
    }
    open.text.pop();
    if keyword == Keyword::Run {
        open.text.push_str(value);
    } else if value.is_empty() && matches!(keyword, Keyword::Define | Keyword::Redefine) {
        return Err(Malformed::at(line, "the continuation of a substitution is empty"));
    } else {
        open.text.truncate(open.text.trim_end().len());
        open.text.extend([" ", value.trim_start()]);
    }
    Ok(())
}

/// The first keyword of each line that has one, with the line's number and the rest of the line.
pub(crate) fn keyword_lines(text: &str) -> impl Iterator<Item = (usize, Keyword, &str)> {
    let bytes = text.as_bytes();
    let (mut line, mut counted, mut line_end) = (1, 0, 0);
    memchr::memchr2_iter(b':', b'.', bytes).filter_map(move |mark| {
        if mark < line_end || !bytes[..mark].last()?.is_ascii_uppercase() {
            return None;
        }
        let ends_here = |keyword: &Keyword| text[..=mark].ends_with(keyword.spelling());
        let keyword = Keyword::ALL.into_iter().find(ends_here)?;
        line += memchr::memchr_iter(b'\n', &bytes[counted..mark]).count();
        counted = mark;
        line_end = memchr::memchr(b'\n', &bytes[mark..]).map_or(bytes.len(), |at| mark + at);
        Some((line, keyword, text[mark + 1..line_end].trim_end()))
    })
}

/// Expands `%(line)`, `%(line+N)` and `%(line-N)`.
fn with_line_numbers(value: &str, line: usize) -> String {
    let mut pieces = value.split("%(line");
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let length = piece.find(|c: char| !c.is_ascii_digit() && !" +-".contains(c));
        let (offset, rest) = piece.split_at(length.unwrap_or(piece.len()));
        let offset = match offset.replace(' ', "") {
            _ if offset.is_empty() => Some(0),
            signed if signed.starts_with(['+', '-']) => signed.parse::<i32>().ok(),
            _ => None,
        };
        match offset.zip(rest.strip_prefix(')')) {
            Some((offset, rest)) => {
                expanded.extend([&(line as i64 + i64::from(offset)).to_string(), rest]);
            }
            None => expanded.extend(["%(line", piece]),
        }
    }
    expanded
}
