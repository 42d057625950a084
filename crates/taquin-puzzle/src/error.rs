//! Why a definition or a position was refused.

/// Why a definition, a position or a file of them was refused.
pub type PuzzleError = taquin_text::ReadError;

/// Makes an error blame `line`, unless it blames one already.
pub(crate) fn blame(line: impl Into<Option<usize>>) -> impl Fn(PuzzleError) -> PuzzleError + Copy {
    let line = line.into();
    move |error| match (line, error.line()) {
        (Some(line), None) => error.within(line),
        _ => error,
    }
}

/// Returns an error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::PuzzleError::new(format!($($message)*)))
    };
}

pub(crate) use refuse;
