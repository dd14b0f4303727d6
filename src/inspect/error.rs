//! What the inspector says about a damaged file.

use std::fmt::Display;

/// A part of a file that cannot be read. Its text names the place and the cause, as LLVM's does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<str>);

/// The result of reading a part of a file.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error with this text.
    #[cold]
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string().into())
    }

    /// Puts what was being read in front: `CONTEXT: CAUSE`.
    #[cold]
    pub fn context(self, context: impl Display) -> Self {
        Self::new(format_args!("{context}: {self}"))
    }
}

impl From<object::read::Error> for Error {
    fn from(error: object::read::Error) -> Self {
        Self::new(error)
    }
}
