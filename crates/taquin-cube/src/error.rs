//! Why some text is no cube.

/// The most moves in a scramble, with its repeats written out.
pub(crate) const MOST_MOVES: u64 = 100_000_000;
/// The most brackets that may be open at once.
pub(crate) const MOST_GROUPS: usize = 100;
const ORDER: &str = "facelets go face by face in the order URFDLB, each face row by row";

/// Why some text is no scramble, or no cube that turns can reach. Places count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum CubeError {
    #[error(
        "{token:?} at character {place} is not a move; give moves such as R, R', R2, Rw, M, x, \
         (R U)3, [R, U] and [F: R], or 54 facelets, or 20 pieces such as UF and UFR"
    )]
    UnknownMove { token: String, place: usize },
    #[error("{token:?} is not one face turn; give one such as R, R' or R2")]
    #[non_exhaustive]
    NoFaceTurn { token: String },
    #[error("at character {place}: a double prime may mean a half turn or a prime; write R2 or R'")]
    #[non_exhaustive]
    DoublePrime { place: usize },
    #[error("at character {place}: this is not UTF-8; save as UTF-8, or write each prime as '")]
    #[non_exhaustive]
    Encoding { place: usize },
    #[error(
        "at character {place}: this may be a rotation or a wide move; \
         write it as {rotation} or as {wide}"
    )]
    #[non_exhaustive]
    BracketedMove { place: usize, rotation: String, wide: String },
    #[error("a cube has 54 facelets, but {found} were given")]
    FaceletCount { found: usize },
    #[error("wrong sticker counts: {colour:?} appears {found} times, where each colour has 9")]
    StickerCount { colour: char, found: usize },
    #[error("two centres are both {colour:?}; {ORDER}")]
    SameCentres { colour: char },
    #[error("no such piece: the stickers at {position} belong to the faces {faces}; {ORDER}")]
    NoSuchPiece { position: &'static str, faces: String },
    #[error("the piece {piece} appears twice; {ORDER}")]
    RepeatedPiece { piece: &'static str },
    #[error("a corner is twisted, so no turns can solve this cube")]
    TwistedCorner,
    #[error("an edge is flipped, so no turns can solve this cube")]
    FlippedEdge,
    #[error("two pieces are swapped, so no turns can solve this cube")]
    SwappedPieces,
    #[error("at character {place}: {cause}")]
    #[non_exhaustive]
    Grouping { place: usize, cause: &'static str },
    #[error(
        "a scramble has at most {MOST_MOVES} moves with its repeats written out, \
         and {MOST_GROUPS} brackets inside each other"
    )]
    TooLong,
    #[error("{cause}; in Reid's notation the solved cube is {solved}")]
    #[non_exhaustive]
    Pieces { cause: String, solved: &'static str },
    #[error("{word:?} is not {expected}")]
    #[non_exhaustive]
    UnknownWord { word: String, expected: &'static str },
}

impl CubeError {
    pub(crate) fn unknown_word(word: &str, expected: &'static str) -> Self {
        Self::UnknownWord { word: word.chars().take(24).collect(), expected }
    }
}

impl From<CubeError> for taquin_core::Error {
    fn from(error: CubeError) -> Self {
        Self::Input(error.into())
    }
}
