//! Single moves as cubers write them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use taquin_text::{APOSTROPHES, DOUBLE_APOSTROPHES};

use crate::turn::LETTERS;
use crate::{CubeError, Turn};

/// A turn of some layers, counted from a face.
pub(crate) struct Move {
    pub(crate) face: usize,
    pub(crate) layers: RangeInclusive<usize>,
    pub(crate) quarters: usize,
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || "(),\u{feff}".contains(symbol)
}

fn is_prime(symbol: char) -> bool {
    APOSTROPHES.contains(&symbol) || matches!(symbol, 'i' | '-')
}

/// Whether `text` begins with a prime, which it then loses.
pub(crate) fn take_prime(text: &mut &str) -> bool {
    text.strip_prefix(is_prime).map(|rest| *text = rest).is_some()
}

/// The move at the start of `text`, and the text after it.
pub(crate) fn first_move(text: &str) -> Option<(Move, &str)> {
    let mut symbols = text.chars();
    let letter = symbols.next()?;
    let mut rest = symbols.as_str();
    let take = |rest: &mut &str, symbol: char| {
        rest.strip_prefix(symbol).map(|after| *rest = after).is_some()
    };
    let (like, layers) = match letter {
        'U' | 'R' | 'F' | 'D' | 'L' | 'B' => (letter, 0..=usize::from(take(&mut rest, 'w'))),
        'u' | 'r' | 'f' | 'd' | 'l' | 'b' => (letter.to_ascii_uppercase(), 0..=1),
        'M' => ('L', 1..=1),
        'E' => ('D', 1..=1),
        'S' => ('F', 1..=1),
        'x' | 'X' => ('R', 0..=2),
        'y' | 'Y' => ('U', 0..=2),
        'z' | 'Z' => ('F', 0..=2),
        _ => return None,
    };
    let primed_first = take_prime(&mut rest);
    let digit = ['1', '2', '3'].into_iter().position(|digit| take(&mut rest, digit));
    let amount = digit.map_or(1, |index| index + 1);
    let quarters = if primed_first || take_prime(&mut rest) { 4 - amount } else { amount };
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
    let place = place_of(rest, text);
    let before = &text[..text.len() - rest.len()];
    let is_double = (before.ends_with(APOSTROPHES) && rest.starts_with(APOSTROPHES))
        || (before.ends_with(char::is_alphabetic) && rest.starts_with(DOUBLE_APOSTROPHES));
    if is_double {
        CubeError::DoublePrime { place }
    } else if rest.starts_with(char::REPLACEMENT_CHARACTER) {
        CubeError::Encoding { place }
    } else {
        let token = rest.chars().take_while(|&symbol| !is_separator(symbol)).take(24).collect();
        CubeError::UnknownMove { token, place }
    }
}

/// Reads one face turn, such as `R`, `R'` or `R2`.
impl FromStr for Turn {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Self, CubeError> {
        let start = after_gap(text, is_separator);
        let (mv, rest) = first_move(start).ok_or_else(|| unknown(start, text))?;
        if mv.layers != (0..=0) || !after_gap(rest, is_separator).is_empty() {
            return Err(CubeError::NoFaceTurn { token: text.chars().take(24).collect() });
        }
        Ok(Self::of_face(mv.face, mv.quarters))
    }
}
