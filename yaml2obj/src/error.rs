//! Why a description gives no object, or an object no description.

use std::fmt::{self, Display};
use std::ops::Range;

/// The result of building or describing an object.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a description gives no object, or an object no description.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not YAML, or does not follow the schema.
    #[error("{0}")]
    Yaml(Box<Diagnostic>),
    /// The description contradicts itself, or the object is damaged. There is one message a cause.
    #[error("{}", .0.join("\n"))]
    Invalid(Vec<String>),
    /// A format that LLVM has and objlit does not.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The object would be larger than the limit.
    #[error(
        "the desired output size is greater than permitted. Use the --max-size option to change the limit"
    )]
    TooLarge,
}

impl Error {
    /// An [`Error::Invalid`] with one message.
    #[cold]
    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::Invalid(vec![message.to_string()])
    }
}

impl From<object::read::Error> for Error {
    fn from(error: object::read::Error) -> Self {
        Self::invalid(error)
    }
}

/// A mistake at a place in a description.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Where it is.
    pub place: Place,
    /// What is wrong.
    pub message: String,
    /// A likely mend, and where it applies.
    pub note: Option<(Place, String)>,
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.show(f, "error", &self.message)?;
        if let Some((place, note)) = &self.note {
            writeln!(f)?;
            place.show(f, "note", note)?;
        }
        Ok(())
    }
}

/// A place in a description, after its macros are expanded.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    /// The line's text near the place, and under it a line that points at the place.
    excerpt: String,
}

/// How much of a line is shown on each side of a place. Hex contents can be megabytes long.
const EXCERPT_REACH: usize = 120;

impl Place {
    pub(crate) fn of(span: Range<usize>, text: &str) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let left = before.rsplit('\n').next().unwrap_or(before);
        let right: String =
            after.chars().take_while(|c| !"\r\n".contains(*c)).take(EXCERPT_REACH).collect();
        let shown = &left[left.ceil_char_boundary(left.len().saturating_sub(EXCERPT_REACH))..];
        let indent = " ".repeat(shown.chars().count());
        let underline = "~".repeat(span.len().min(right.len()).saturating_sub(1));
        Self {
            line: before.matches('\n').count() + 1,
            column: left.len() + 1,
            excerpt: format!("{shown}{right}\n{indent}^{underline}"),
        }
    }

    fn show(&self, f: &mut fmt::Formatter<'_>, severity: &str, message: &str) -> fmt::Result {
        write!(f, "YAML:{}:{}: {severity}: {message}\n{}", self.line, self.column, self.excerpt)
    }
}
