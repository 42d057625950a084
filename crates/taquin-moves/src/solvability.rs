//! What parity says about a board.

use taquin_board::Board;

use crate::{SlidingPuzzle, Tiles};

impl<T: Tiles> SlidingPuzzle<T> {
    /// Whether `board` can reach the goal, or `None` if only a search can tell.
    ///
    /// The usual four moves always get an answer. A board of another shape gets none: it is not a
    /// board of this puzzle, and a search refuses it.
    pub fn is_solvable(&self, board: &Board) -> Option<bool> {
        let moves = self.move_set();
        if board.shape() != self.shape() {
            return None;
        }
        // Exchanging two tiles that look alike changes the parity, and so does one diagonal step.
        if !(self.has_alike_tiles() || moves.has_diagonals() || self.has_goals_parity(board)) {
            Some(false)
        } else if moves.has_usual() {
            // The usual moves reach every board of one parity (Johnson and Story 1879).
            Some(true)
        } else {
            (self.goal() == board || self.looks_solved(board.clone())).then_some(true)
        }
    }

    /// A straight step is one swap, and takes the blank to the other colour of a chessboard.
    pub(crate) fn has_goals_parity(&self, board: &Board) -> bool {
        let homes: Vec<u16> = board.tiles().iter().map(|&tile| self.home(tile) as u16).collect();
        let on_home_colour = self.shape().distance(board.blank(), self.home(0)).is_multiple_of(2);
        taquin_rank::is_even(&homes) == Ok(on_home_colour)
    }
}
