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
        let (heuristic, picture) = match self {
            Self::SevenEight => ("7-8", ".aaa aaaa bbbb bbbb"),
            Self::FourSixes => ("6-6-6-6", ".aabb aaabb ccabb ccddd ccddd"),
        };
        let limit = match self {
            Self::SevenEight => "4x4 boards whose goal has the blank in a corner",
            Self::FourSixes => "5x5 boards whose goal has the blank in a corner",
        };
        let patterns = pictures::tiles(picture, &puzzle.numbered())
            .ok_or(HeuristicError::OtherShape { heuristic, limit, shape: puzzle.shape() })?;
        patterns.iter().map(|tiles| Pattern::additive(puzzle, tiles)).collect()
    }
}
