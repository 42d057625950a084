//! A position, as the bytes that moves shuffle.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::shuffles::{BLOCK, Block};

/// A colour is known by the first sticker that has it when solved.
pub(crate) type Colour = u16;

/// An arrangement of the pieces of one [`Puzzle`](crate::Puzzle), which
/// [reads](crate::Puzzle::position) and [writes](crate::Puzzle::text) it.
#[derive(Clone)]
pub struct Position {
    pub(crate) blocks: SmallVec<[Block; 2]>,
    /// The fingerprint of the puzzle whose moves made it from the goal, and so can solve it; or 0.
    pub(crate) made_by: u64,
    pub(crate) origin: Option<Arc<Origin>>,
}

/// What a position was read from, where its pieces do not tell all.
pub(crate) enum Origin {
    /// Undone, it is a first solution.
    Scramble(String),
    /// The colours of stickers that do not make up the puzzle's pieces.
    Stickers(Vec<Colour>),
}

/// A byte that stands for no piece. Moves do not twist it, so a position of these never changes.
const NO_PIECE: u8 = u8::MAX;

impl Position {
    pub(crate) fn new(pieces: &[u8]) -> Self {
        let blocks = smallvec![Block::default(); pieces.len().div_ceil(BLOCK)];
        let mut position = Self { blocks, made_by: 0, origin: None };
        position.bytes_mut()[..pieces.len()].copy_from_slice(pieces);
        position
    }

    /// The unsolvable position of `stickers` that do not make up the pieces of so many `slots`.
    pub(crate) fn without_pieces(slots: usize, stickers: Vec<Colour>) -> Self {
        let origin = Some(Arc::new(Origin::Stickers(stickers)));
        Self { origin, ..Self::new(&vec![NO_PIECE; slots]) }
    }

    pub(crate) fn has_pieces(&self) -> bool {
        self.bytes().first() != Some(&NO_PIECE)
    }

    pub(crate) fn scramble(&self) -> Option<&str> {
        match self.origin.as_deref()? {
            Origin::Scramble(text) => Some(text),
            Origin::Stickers(_) => None,
        }
    }

    /// A byte a slot, and then the padding.
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.blocks)
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.blocks)
    }
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.bytes());
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({:?})", self.bytes())
    }
}
