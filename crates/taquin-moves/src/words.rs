//! Splitting text into the words that name moves, and what can be wrong with them.

use taquin_text::markup::excerpt;

/// Repeat counts could otherwise ask for any amount of memory.
pub(crate) const MOST_MOVES: usize = 100_000_000;

/// Why some text names no moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// A word that is no move, quoted.
    #[error(
        "{0} is not a move; the moves are U, D, L, R, UL, UR, DL and DR, or words such as up and upleft"
    )]
    Unknown(String),
    /// A move set with nothing in it.
    #[error("a move set needs at least one of U, D, L, R, UL, UR, DL and DR")]
    EmptySet,
    /// A word, quoted, that may be one diagonal step or two others.
    #[error(
        "{0} could be one diagonal step or two straight ones; separate every move, and write a diagonal as UL or upleft"
    )]
    Ambiguous(String),
    /// The repeat counts add up to too much.
    #[error("a list has at most {MOST_MOVES} moves")]
    TooLong,
}

impl NotationError {
    pub(crate) fn unknown(word: &str) -> Self {
        Self::Unknown(excerpt(word))
    }
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates =
        |symbol: char| symbol.is_whitespace() || ",;/-.[](){}\"\u{feff}".contains(symbol);
    text.split(separates).map(unquote).filter(|word| !word.is_empty())
}

// A lone apostrophe stays, and is refused: `R'` is not `R`.
fn unquote(word: &str) -> &str {
    word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(word)
}

impl From<NotationError> for taquin_core::Error {
    fn from(error: NotationError) -> Self {
        Self::Input(error.into())
    }
}
