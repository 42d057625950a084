//! Why a definition or a position was refused.

use std::fmt::Display;

use taquin_text::ReadError;

/// Why a definition, a position or a file of them was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct PuzzleError {
    line: Option<usize>,
    message: String,
}

impl PuzzleError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { line: None, message: message.to_string() }
    }

    /// The same error, blaming `line` unless it blames one already.
    pub(crate) fn at(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: self.line.or(line.into()), ..self }
    }

    /// The line at fault, from 1, if a file was read and one line is to blame.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<ReadError> for PuzzleError {
    fn from(error: ReadError) -> Self {
        let text = error.to_string();
        let message = error.line().and(text.split_once(": ")).map_or(&*text, |(_, rest)| rest);
        Self::new(message).at(error.line())
    }
}

/// Returns an error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::PuzzleError::new(format!($($message)*)))
    };
}

pub(crate) use refuse;

impl From<PuzzleError> for taquin_core::Error {
    fn from(error: PuzzleError) -> Self {
        Self::Input(error.into())
    }
}
