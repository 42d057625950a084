//! Why some text is no cube.

/// Why some text is no scramble, or no cube that turns can reach. Places count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum CubeError {
    #[error("{token:?} at character {place} is not a move; moves look like R, R', R2, Rw, M and x")]
    UnknownMove { token: String, place: usize },
    #[error("a cube has 54 facelets, but {found} were given")]
    FaceletCount { found: usize },
    #[error("wrong sticker counts: {colour:?} appears {found} times, where each colour has 9")]
    StickerCount { colour: char, found: usize },
    #[error("two centres are both {colour:?}")]
    SameCentres { colour: char },
    #[error("no such piece: the stickers at {position} belong to the faces {faces}")]
    NoSuchPiece { position: &'static str, faces: String },
    #[error("the piece {piece} appears twice")]
    RepeatedPiece { piece: &'static str },
    #[error("a corner is twisted, so no turns can solve this cube")]
    TwistedCorner,
    #[error("an edge is flipped, so no turns can solve this cube")]
    FlippedEdge,
    #[error("two pieces are swapped, so no turns can solve this cube")]
    SwappedPieces,
}
