//! The partitions of Korf and Felner (2002).

use taquin_moves::{SlidingPuzzle, Tiles};

use super::Pattern;
use crate::HeuristicError;
use crate::symmetry::Symmetry;

/// A published partition into additive patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Textbook {
    /// The 15-puzzle's two rows with the blank, and its other two: 550 MiB.
    SevenEight,
    /// The 24-puzzle's four patterns of six tiles, in two tables: 243 MiB.
    FourSixes,
}

impl Textbook {
    /// The patterns, turned so that they lie around the blank's corner as they do in the paper.
    pub fn patterns<T: Tiles>(
        self,
        puzzle: &SlidingPuzzle<T>,
    ) -> Result<Vec<Pattern>, HeuristicError> {
        let (heuristic, limit, side, homes): (_, _, _, &[&[usize]]) = match self {
            Self::SevenEight => (
                "7-8",
                "4x4 boards whose goal has the blank in a corner",
                4,
                &[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]],
            ),
            Self::FourSixes => (
                "6-6-6-6",
                "5x5 boards whose goal has the blank in a corner",
                5,
                &[
                    &[1, 2, 5, 6, 7, 12],
                    &[3, 4, 8, 9, 13, 14],
                    &[10, 11, 15, 16, 20, 21],
                    &[17, 18, 19, 22, 23, 24],
                ],
            ),
        };
        let shape = puzzle.shape();
        let symmetry = Symmetry::all().find(|symmetry| symmetry.cell(shape, 0) == puzzle.home(0));
        let symmetry = symmetry.filter(|_| (shape.rows(), shape.columns()) == (side, side));
        let symmetry = symmetry.ok_or(HeuristicError::OtherShape { heuristic, limit, shape })?;
        let tile = |&cell: &usize| puzzle.goal().tile(symmetry.cell(shape, cell));
        homes
            .iter()
            .map(|cells| Pattern::additive(puzzle, &cells.iter().map(tile).collect::<Vec<_>>()))
            .collect()
    }
}
