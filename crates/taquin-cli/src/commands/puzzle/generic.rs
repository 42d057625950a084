//! The generic algorithms on a defined puzzle.

use taquin::puzzle::{Move, Position, Puzzle};
use taquin::solving::AnyAlgorithm;
use taquin::{Algorithm, Control, Counters, Heuristic, Outcome};

/// An algorithm that first asks the puzzle's group, since it might search for ever where there is no
/// solution.
pub(crate) struct IfSolvable(pub(crate) AnyAlgorithm);

impl<H: Heuristic<Puzzle>> Algorithm<Puzzle, H> for IfSolvable {
    fn search(
        &self,
        puzzle: &Puzzle,
        heuristic: &H,
        start: &Position,
        control: &Control,
    ) -> Outcome<Move> {
        match puzzle.is_solvable(start, control) {
            Ok(Some(false)) => Outcome::exhausted(Counters::default()),
            _ => self.0.search(puzzle, heuristic, start, control),
        }
    }
}
