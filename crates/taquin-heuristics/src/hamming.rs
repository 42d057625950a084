//! Misplaced tiles.

use taquin_core::{Cost, Estimate, Heuristic};
use taquin_moves::{BlankMove, SlidingPuzzle, Tiles};

/// The number of tiles that are not at home. It is consistent for every goal and move set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hamming;

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for Hamming {
    type Memo = ();

    fn evaluate(&self, puzzle: &SlidingPuzzle<T>, state: &T) -> Estimate {
        let misplaced =
            |&(cell, &wanted): &(usize, &u16)| wanted != 0 && state.tile(cell) != wanted;
        (puzzle.goal().tiles().iter().enumerate().filter(misplaced).count() as Cost).into()
    }

    #[inline]
    fn update(
        &self,
        puzzle: &SlidingPuzzle<T>,
        parent: &T,
        estimate: Estimate,
        _: BlankMove,
        child: &T,
    ) -> Estimate {
        let from = child.blank();
        let to = parent.blank();
        let home = puzzle.home(parent.tile(from));
        estimate.cost.wrapping_add((from == home).into()).wrapping_sub((to == home).into()).into()
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        !puzzle.has_alike_tiles()
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        !puzzle.has_alike_tiles()
    }
}
