//! Text that describes a position, and not the moves that lead to it.
//!
//! Facelets and Reid's notation use the letters of the turns, so nearly any such text would also
//! pass for a scramble. They are known by their form, loosely enough that one with a slip in it gets
//! an error and not an answer.

use crate::CubeError;
use crate::scramble::without_length_note;
use crate::stickers::{CORNERS, EDGES, Stickers, facelet_symbols, faces, is_named, stickers_of};

/// The positions in the order of Reid's notation. Each word has the colours on these faces.
const REID: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
/// The six colours' counts may be this far from nine, in all, in a list of facelets that is still
/// taken for one. A wrong sticker counts twice.
const FACELET_SLIPS: usize = 6;
/// Likewise the words of Reid's notation.
const PIECE_SLIPS: usize = 3;
/// No text of either kind is longer, however it is spaced.
const MOST_BYTES: usize = 1000;

/// The stickers that `text` describes, or `None` if it has the form of neither notation.
pub(crate) fn read(text: &str) -> Option<Result<Stickers, CubeError>> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let text = &without_length_note(text).replace(['(', ')', '[', ']'], " ");
    if looks_like_pieces(text) {
        Some(read_pieces(text))
    } else {
        looks_like_facelets(text).then(|| Stickers::parse(text))
    }
}

/// Whether `text` has the form of facelets or of Reid's notation.
pub(crate) fn is_position(text: &str) -> bool {
    read(text).is_some()
}

/// About nine each of six symbols. Letters that stand singly may be a scramble, in which no two
/// neighbours are alike.
fn looks_like_facelets(text: &str) -> bool {
    let mut symbols: Vec<char> = facelet_symbols(text).collect();
    let has_twins = symbols.windows(2).any(|pair| pair[0] == pair[1]);
    symbols.sort_unstable();
    let mut counts: Vec<usize> = symbols.chunk_by(char::eq).map(<[_]>::len).collect();
    counts.sort_unstable_by(|one, other| other.cmp(one));
    counts.resize(counts.len().max(6), 0);
    let wanted = |place: usize| if place < 6 { 9 } else { 0 };
    let slips: usize = counts.iter().enumerate().map(|(place, n)| n.abs_diff(wanted(place))).sum();
    let is_cube = || Stickers::parse(text).and_then(|it| it.pieces(&CORNERS)).is_ok();
    let has_groups = || words(text).iter().any(|word| word.len() > 2);
    let lacks_a_face = counts == [9, 9, 9, 9, 9, 0];
    (slips <= FACELET_SLIPS || lacks_a_face) && (has_twins || has_groups() || is_cube())
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|symbol: char| symbol.is_whitespace() || ",\u{feff}".contains(symbol));
    words.filter(|word| !word.is_empty()).map(str::to_ascii_uppercase).collect()
}

/// The piece that `word` names, in any order of its letters.
fn piece_named(word: &str) -> Option<&'static str> {
    CORNERS.into_iter().chain(EDGES).find(|name| is_named(name, word))
}

fn looks_like_pieces(text: &str) -> bool {
    let words = words(text);
    let mut pieces: Vec<_> = words.iter().filter_map(|word| piece_named(word)).collect();
    pieces.sort_unstable();
    pieces.dedup();
    pieces.len() + PIECE_SLIPS >= 20 && words.len() <= 20 + PIECE_SLIPS
}

fn read_pieces(text: &str) -> Result<Stickers, CubeError> {
    let words = words(text);
    let fault = |cause: String| CubeError::Pieces { cause, solved: REID };
    if words.len() != 20 {
        return Err(fault(format!("there are {} pieces, not 20", words.len())));
    }
    let mut stickers = Stickers::solved();
    for (place, (word, position)) in words.iter().zip(REID.split(' ')).enumerate() {
        if word.len() != position.len() || piece_named(word).is_none() {
            return Err(fault(format!("{word:?} is no piece for the position {position}")));
        } else if words[..place].iter().any(|other| piece_named(other) == piece_named(word)) {
            return Err(fault(format!("the piece {word} appears twice")));
        }
        for (sticker, face) in stickers_of(position).into_iter().zip(faces(word)) {
            stickers.0[sticker] = face;
        }
    }
    match stickers.pieces(&CORNERS) {
        Err(CubeError::NoSuchPiece { position, .. }) => {
            Err(fault(format!("the corner at {position} is a mirror image")))
        }
        _ => Ok(stickers),
    }
}
