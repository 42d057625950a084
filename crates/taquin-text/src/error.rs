//! Why some text could not be read.

use std::fmt;

/// Why some text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ReadError {
    line: Option<usize>,
    message: String,
}

impl ReadError {
    /// An error that blames no line.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { line: None, message: message.to_string() }
    }

    /// An error that blames a `line`, counted from 1.
    pub fn at(line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    /// The same error, blaming no line.
    #[must_use]
    pub fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// The same error, for a text that was read from `first_line` on in a larger one.
    #[must_use]
    pub fn within(self, first_line: usize) -> Self {
        Self { line: Some(first_line + self.line.map_or(0, |line| line - 1)), ..self }
    }

    /// The same error, about the part that is called `name`.
    #[must_use]
    pub fn about(self, name: impl fmt::Display) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }

    /// The line at fault, from 1, if the text has several and one is to blame.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<ReadError> for taquin_core::Error {
    fn from(error: ReadError) -> Self {
        Self::Input(error.into())
    }
}
