//! Single moves as cubers write them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::turn::LETTERS;
use crate::{CubeError, Turn};

pub(crate) const PRIMES: &str = "'’‘′`´i-";

/// A turn of some layers, counted from a face.
pub(crate) struct Move {
    pub(crate) face: usize,
    pub(crate) layers: RangeInclusive<usize>,
    pub(crate) quarters: usize,
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || "(),\u{feff}".contains(symbol)
}

/// The move at the start of `text`, and the text after it.
pub(crate) fn first_move(text: &str) -> Option<(Move, &str)> {
    let mut symbols = text.chars();
    let letter = symbols.next()?;
    let mut rest = symbols.as_str();
    let mut take = |any_of: &str| {
        rest.strip_prefix(|symbol| any_of.contains(symbol)).map(|after| rest = after).is_some()
    };
    let (like, layers) = match letter {
        'U' | 'R' | 'F' | 'D' | 'L' | 'B' => (letter, 0..=usize::from(take("w"))),
        'u' | 'r' | 'f' | 'd' | 'l' | 'b' => (letter.to_ascii_uppercase(), 0..=1),
        'M' => ('L', 1..=1),
        'E' => ('D', 1..=1),
        'S' => ('F', 1..=1),
        'x' | 'X' => ('R', 0..=2),
        'y' | 'Y' => ('U', 0..=2),
        'z' | 'Z' => ('F', 0..=2),
        _ => return None,
    };
    let primed_first = take(PRIMES);
    let amount = ["1", "2", "3"].into_iter().position(&mut take).map_or(1, |index| index + 1);
    let quarters = if primed_first || take(PRIMES) { 4 - amount } else { amount };
    Some((Move { face: LETTERS.find(like)?, layers, quarters }, rest))
}

/// `text` from its first symbol that is neither `skipped` nor in a `//` comment.
pub(crate) fn after_gap(text: &str, skipped: impl Fn(char) -> bool + Copy) -> &str {
    let mut rest = text.trim_start_matches(skipped);
    while let Some(comment) = rest.strip_prefix("//") {
        let next_line = comment.trim_start_matches(|symbol| symbol != '\n' && symbol != '\r');
        rest = next_line.trim_start_matches(skipped);
    }
    rest
}

/// The place in `text`, from 1, where its end `rest` begins.
pub(crate) fn place_of(rest: &str, text: &str) -> usize {
    text[..text.len() - rest.len()].chars().count() + 1
}

/// The error for the word that `rest`, the end of `text`, begins with.
pub(crate) fn unknown(rest: &str, text: &str) -> CubeError {
    let token = rest.chars().take_while(|&symbol| !is_separator(symbol)).take(24).collect();
    CubeError::UnknownMove { token, place: place_of(rest, text) }
}

/// Reads one face turn, such as `R`, `R'` or `R2`.
impl FromStr for Turn {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        let start = after_gap(text, is_separator);
        let (mv, rest) = first_move(start).ok_or_else(|| unknown(start, text))?;
        if mv.layers != (0..=0) || !after_gap(rest, is_separator).is_empty() {
            return Err(CubeError::UnknownMove {
                token: text.chars().take(24).collect(),
                place: 1,
            });
        }
        Ok(Self::of_face(mv.face, mv.quarters))
    }
}
