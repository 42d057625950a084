//! The partitions of Korf and Felner (2002).

use taquin_moves::{SlidingPuzzle, Tiles};

use super::Pattern;
use crate::HeuristicError;
use crate::partition::pictures;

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
        let (heuristic, limit, picture) = match self {
            Self::SevenEight => {
                ("7-8", "4x4 boards whose goal has the blank in a corner", ".aaa aaaa bbbb bbbb")
            }
            Self::FourSixes => (
                "6-6-6-6",
                "5x5 boards whose goal has the blank in a corner",
                ".aabb aaabb ccabb ccddd ccddd",
            ),
        };
        let homes = pictures::homes(picture, &puzzle.numbered())
            .ok_or(HeuristicError::OtherShape { heuristic, limit, shape: puzzle.shape() })?;
        let tiles =
            |homes: &[usize]| Vec::from_iter(homes.iter().map(|&it| puzzle.goal().tile(it)));
        homes.iter().map(|homes| Pattern::additive(puzzle, &tiles(homes))).collect()
    }
}
