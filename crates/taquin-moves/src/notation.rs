//! Lists of moves as text.

use taquin_text::markup::excerpt;

use crate::move_set::{BlankMove, MoveSet};
use crate::words::{MOST_MOVES, NotationError, words};

/// A move's name and its repeat count, if any.
fn repeated(word: &str) -> Option<(BlankMove, usize)> {
    let name = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let digits = &word[name.len()..];
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
    Some((name.parse().ok()?, count))
}

/// Two words with a hyphen between them that could name an allowed diagonal, such as `up-left`.
fn hyphenated_diagonal(text: &str, is_allowed: impl Fn(BlankMove) -> bool) -> Option<&str> {
    let is_diagonal = |pair: &&str| {
        pair.contains('-') && BlankMove::spelled(&pair.replace('-', "")).is_some_and(&is_allowed)
    };
    text.split(|symbol: char| !symbol.is_alphabetic() && symbol != '-').find(is_diagonal)
}

/// Whose direction a written move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Letters {
    /// `U` moves the blank up.
    #[default]
    Blank,
    /// `U` moves a tile up.
    Tile,
}

impl Letters {
    fn translate(self, mv: BlankMove) -> BlankMove {
        if self == Self::Blank { mv } else { mv.opposite() }
    }

    /// How `mv` is written.
    pub fn name(self, mv: BlankMove) -> &'static str {
        self.translate(mv).name()
    }

    /// Reads moves in either letter case, with or without separators, and with repeat counts such
    /// as `R2`; or as words, such as `left`. A diagonal step needs every move to be separated. If the whole text is one
    /// diagonal's name, `allowed` decides whether it is that step or two straight ones.
    pub fn parse(self, text: &str, allowed: MoveSet) -> Result<Vec<BlankMove>, NotationError> {
        let is_allowed_diagonal = |mv| mv > BlankMove::Down && allowed.contains(self.translate(mv));
        if let Some(pair) = hyphenated_diagonal(text, |mv| allowed.contains(self.translate(mv))) {
            return Err(NotationError::Ambiguous(excerpt(pair)));
        }
        let diagonal =
            words(text).find(|it| repeated(it).is_some_and(|it| is_allowed_diagonal(it.0)));
        let separated = words(text).all(|word| repeated(word).is_some())
            && (diagonal.is_some() || words(text).nth(1).is_some());
        let mut moves = Vec::new();
        for word in words(text) {
            let name = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
            let is_one_move = separated || BlankMove::spelled(name).is_some();
            let mut rest = word;
            while !rest.is_empty() {
                let next_letter =
                    rest.char_indices().skip(1).find(|(_, symbol)| !symbol.is_ascii_digit());
                let end = next_letter.filter(|_| !is_one_move).map_or(rest.len(), |(at, _)| at);
                let (mv, count) =
                    repeated(&rest[..end]).ok_or_else(|| NotationError::unknown(word))?;
                if count > MOST_MOVES - moves.len() {
                    return Err(NotationError::TooLong);
                }
                moves.resize(moves.len() + count, self.translate(mv));
                rest = &rest[end..];
            }
        }
        match diagonal.filter(|_| !separated) {
            Some(word) => Err(NotationError::Ambiguous(excerpt(word))),
            None => Ok(moves),
        }
    }
}
