//! Why there is no answer.

use taquin_board::{Board, BoardError, Goal, ReadError};
use taquin_core::{Cost, Counters, ReplayError, Stop};
use taquin_heuristics::HeuristicError;
use taquin_moves::{MoveError, NotationError};
use taquin_rules::RulesError;
use taquin_search::Outcome;
use taquin_tables::TableError;

/// Anything that can go wrong in taquin. Every crate's error converts to it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum Error {
    /// From [`solve`](crate::solve) only. A [`Solver`](crate::Solver) gives this as an outcome.
    #[error("the board cannot reach the goal{}", reachable.as_ref().map_or(String::new(), |goal| format!(", but it can reach the goal {goal}")))]
    #[non_exhaustive]
    Unsolvable { reachable: Option<Goal> },
    #[error("instance {id:?} has the goal {own}, so {given} cannot be given as well")]
    #[non_exhaustive]
    TwoGoals { id: String, own: Board, given: Goal },
    #[error("{0}")]
    Setting(String),
    #[error("no board is at distance {distance} from the goal; none is more than {most} away")]
    #[non_exhaustive]
    NoSuchDistance { distance: Cost, most: Cost },
    #[error(
        "no board was proved to be at distance {distance} from the goal ({stop}); the farthest was {farthest}"
    )]
    #[non_exhaustive]
    DistanceNotFound { distance: Cost, farthest: Cost, stop: Stop },
    #[error("the search ended without an answer: {0}")]
    Stopped(Stop),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Heuristic(HeuristicError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Checkpoint(#[from] taquin_solving::CheckpointError),
    #[error(transparent)]
    Cluster(#[from] taquin_solving::ClusterError),
    #[cfg(feature = "cube")]
    #[error(transparent)]
    Cube(#[from] taquin_cube::CubeError),
    #[cfg(feature = "pathology")]
    #[error(transparent)]
    Pathology(#[from] taquin_pathology::PathologyError),
    #[cfg(feature = "puzzle")]
    #[error(transparent)]
    Puzzle(#[from] taquin_puzzle::PuzzleError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<HeuristicError> for Error {
    fn from(error: HeuristicError) -> Self {
        match error {
            HeuristicError::Table(error) => Self::Table(error),
            error => Self::Heuristic(error),
        }
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::Table(error) => Self::Table(error),
            RulesError::Board(error) => Self::Board(error),
            error => Self::Setting(error.to_string()),
        }
    }
}

/// A cancel or the deadline during a build is a stopped search, not an error.
pub(crate) fn unless_interrupted<M>(
    result: Result<Outcome<M>, Error>,
) -> Result<Outcome<M>, Error> {
    let stop = match result {
        Err(Error::Table(TableError::Cancelled)) => Stop::Cancelled,
        Err(Error::Table(TableError::Deadline)) => Stop::Deadline,
        result => return result,
    };
    Ok(Outcome::stopped(stop, 0, Counters::default()))
}
