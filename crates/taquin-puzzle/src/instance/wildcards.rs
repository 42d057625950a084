//! Santa 2023's wildcards: a solution may leave so many stickers wrong.

use taquin_core::{Cost, StateSpace, Stop};
use taquin_search::{Outcome, Solution};

use super::PuzzleInstance;
use crate::moves::Move;
use crate::position::Position;

impl PuzzleInstance {
    /// What a search for the exact goal shows once the wildcards count. Without any, it is `outcome`.
    ///
    /// A solution ends as soon as few enough stickers are wrong. Another may be shorter, and a start that
    /// cannot be solved exactly may have one. So all that is proved is whether a move is needed.
    pub fn with_wildcards(&self, outcome: Outcome<Move>) -> Outcome<Move> {
        if self.wildcards == 0 {
            return outcome;
        } else if self.is_near_goal(&self.position) {
            return Outcome::solved(Solution::new(Vec::new(), 0), 0, outcome.counters());
        }
        let cut = outcome.solutions().iter().map(|solution| self.cut(solution.moves()));
        let shortest = Vec::from_iter(cut.min_by_key(Solution::cost));
        Outcome::new(shortest, 1, outcome.stop().or(Some(Stop::GaveUp)), outcome.counters())
    }

    fn is_near_goal(&self, position: &Position) -> bool {
        let misplaced = self.puzzle.stickers().and_then(|stickers| stickers.misplaced(position));
        misplaced.is_some_and(|count| count <= self.wildcards)
    }

    fn cut(&self, moves: &[Move]) -> Solution<Move> {
        let mut position = self.position.clone();
        let last = moves.iter().position(|&mv| {
            position = self.puzzle.child(&position, mv);
            self.is_near_goal(&position)
        });
        let length = last.map_or(moves.len(), |last| last + 1);
        Solution::new(moves[..length].to_vec(), length as Cost)
    }
}
