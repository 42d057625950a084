//! The board of the kernels for up to 25 cells.

use taquin_board::Board;
use taquin_moves::BlankMove;

use crate::blocks::CELL_SLOTS;

/// A board in one 32-byte copy.
///
/// ```text
/// byte  0                     24          30             31
///     | the tile of each cell  | unused | blank's cell | last move |
/// ```
///
/// The blank's cell keeps the tile that left it, which nothing reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByteBoard([u8; CELL_SLOTS]);

impl ByteBoard {
    const BLANK: usize = 30;
    const LAST_MOVE: usize = 31;
    /// The start's last move.
    pub(crate) const NO_MOVE: usize = BlankMove::ALL.len();

    pub(crate) fn new(board: &Board) -> Self {
        let mut bytes = [0; CELL_SLOTS];
        board.tiles().iter().enumerate().for_each(|(cell, &tile)| bytes[cell] = tile as u8);
        bytes[Self::BLANK] = board.blank() as u8;
        bytes[Self::LAST_MOVE] = Self::NO_MOVE as u8;
        Self(bytes)
    }

    #[inline(always)]
    pub(crate) fn tile(&self, cell: usize) -> usize {
        self.0[cell % CELL_SLOTS].into()
    }

    #[inline(always)]
    pub(crate) fn blank(&self) -> usize {
        usize::from(self.0[Self::BLANK]) % CELL_SLOTS
    }

    /// An index in [`BlankMove::ALL`], or [`NO_MOVE`](Self::NO_MOVE).
    #[inline(always)]
    pub(crate) fn last_move(&self) -> usize {
        self.0[Self::LAST_MOVE].into()
    }

    /// Takes `tile` from its cell to the blank's, which the move `mv` does.
    #[inline(always)]
    pub(crate) fn slide(&mut self, tile: usize, from: usize, to: usize, mv: usize) {
        self.0[to % CELL_SLOTS] = tile as u8;
        self.0[Self::BLANK] = from as u8;
        self.0[Self::LAST_MOVE] = mv as u8;
    }

    /// Whether the tiles stand as in `other`.
    pub(crate) fn is_arranged_as(&self, other: &Self) -> bool {
        let is_alike = |cell| cell == self.blank() || self.0[cell] == other.0[cell];
        self.blank() == other.blank() && (0..Self::BLANK).all(is_alike)
    }
}
