//! The forms that a board is searched in.

use taquin_board::Board;
use taquin_core::Packable;

use crate::{Packed16, Packed25, SlidingPuzzle, Tiles};

impl Packable for SlidingPuzzle {
    type Small = SlidingPuzzle<Packed16>;
    type Medium = SlidingPuzzle<Packed25>;

    fn small(&self, board: &Board) -> Option<(Self::Small, Packed16)> {
        self.packed().zip(Packed16::pack(board))
    }

    fn medium(&self, board: &Board) -> Option<(Self::Medium, Packed25)> {
        self.packed().zip(Packed25::pack(board))
    }

    fn is_unsolvable(&self, board: &Board) -> bool {
        self.is_solvable(board) == Some(false)
    }
}
