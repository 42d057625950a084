//! Why there is no heuristic.

use taquin_board::Shape;
use taquin_moves::MoveSet;
use taquin_tables::TableError;

/// Why a heuristic cannot be had for a puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum HeuristicError {
    #[error(
        "{heuristic} would overestimate with diagonal moves; use manhattan or a pattern database"
    )]
    Diagonals { heuristic: &'static str },
    #[error(
        "zero-aware tables need the moves U,D,L,R, not {moves}; give patterns with pdb: instead"
    )]
    OtherMoves { moves: MoveSet },
    #[error("{heuristic} is for {limit}, and this board is {shape}")]
    OtherShape { heuristic: &'static str, limit: &'static str, shape: Shape },
    #[error("a pattern needs at least one tile, and a heuristic at least one pattern")]
    Empty,
    #[error("a pattern on a {shape} board takes tiles from 1 to {}, not {tile}", shape.cells() - 1)]
    NoSuchTile { tile: u16, shape: Shape },
    #[error("tile {tile} appears twice in one pattern")]
    Repeated { tile: u16 },
    #[error("tile {tile} is in two patterns, so their sum could overestimate; take their maximum")]
    Overlap { tile: u16 },
    #[error("a table that counts every move cannot be added to others; take their maximum")]
    NotAdditive,
    #[error("the tables were built for different goals or move sets")]
    Mixed,
    #[error("no reflection of the board keeps both the blank's home and the move set")]
    NoReflection,
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("a pattern that is zero-aware, or for other rules, has at most 8 tiles, not {tiles}")]
    LargePattern { tiles: usize },
    #[error("a zero-aware heuristic has at most 8 partitions, mirror images included")]
    ManyPartitions,
    #[error("the tables of no partition fit in {bytes} bytes")]
    SmallBudget { bytes: u64 },
    #[error("{heuristic} counts single moves, not slides")]
    Slides { heuristic: &'static str },
}

impl From<HeuristicError> for taquin_core::Error {
    fn from(error: HeuristicError) -> Self {
        match error {
            HeuristicError::Table(error) => Self::Table(error),
            error => Self::Conflict(error.to_string()),
        }
    }
}
