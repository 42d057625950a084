//! A position, as the bytes that moves shuffle.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::shuffles::{BLOCK, Block};

/// An arrangement of the pieces of one [`Puzzle`](crate::Puzzle), which
/// [reads](crate::Puzzle::position) and [writes](crate::Puzzle::text) it.
#[derive(Clone)]
pub struct Position {
    pub(crate) blocks: SmallVec<[Block; 2]>,
    /// The fingerprint of the puzzle whose moves made it from the goal, and so can solve it; or 0.
    pub(crate) made_by: u64,
    /// The text that it was read from, if that is a scramble. Undone, it is a first solution.
    pub(crate) scramble: Option<Arc<String>>,
}

impl Position {
    pub(crate) fn new(pieces: &[u8]) -> Self {
        let blocks = smallvec![Block::default(); pieces.len().div_ceil(BLOCK)];
        let mut position = Self { blocks, made_by: 0, scramble: None };
        position.bytes_mut()[..pieces.len()].copy_from_slice(pieces);
        position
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
