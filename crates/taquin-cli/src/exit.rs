//! How the command ends.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use taquin::Error;
use taquin::tables::TableError;
use taquin::text::markup::printable;

/// In rising order of precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done,
    NoSolution,
    Stopped,
    Error,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        [0, 1, 3, 2][exit as usize].into()
    }
}

pub(crate) struct Failure {
    pub(crate) message: String,
    pub(crate) exit: Exit,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), exit: Exit::Error }
    }

    pub(crate) fn in_file(path: &Path, message: impl Display) -> Self {
        Self::new(format!("{}: {message}", printable(&path.to_string_lossy())))
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        match error.into() {
            error @ (Error::DistanceNotFound { .. }
            | Error::Stopped(_)
            | Error::Table(TableError::Deadline | TableError::Cancelled)) => {
                Self { message: error.to_string(), exit: Exit::Stopped }
            }
            error => Self::new(error),
        }
    }
}
