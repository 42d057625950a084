//! The one error type. It is here, below every other crate, so that each can convert its own to it.

mod checkpoint;
mod cluster;
mod evaluation;
mod table;

pub use checkpoint::CheckpointError;
pub use cluster::ClusterError;
pub use evaluation::EvaluationError;
pub use table::TableError;

use crate::{Cost, ReplayError, Stop};

/// Anything that can go wrong in taquin, by kind. Every crate's own errors convert to it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Some text, board or move is not valid. The reader's own error, such as a `ReadError` with its
    /// line, comes out by `downcast_ref`.
    #[error(transparent)]
    Input(Box<dyn std::error::Error + Send + Sync>),
    /// No algorithm, heuristic, metric or the like has this name.
    #[error("{0}")]
    Name(String),
    /// A number or a size is past its limit.
    #[error("{0}")]
    Range(String),
    /// Some settings do not go together, or a method does not suit the rules.
    #[error("{0}")]
    Conflict(String),
    /// A start, a goal or a result belongs to another puzzle or comparison.
    #[error("{0}")]
    Mismatch(String),
    /// From `taquin::solve`, or for a label that was required. A solver gives this as an outcome.
    #[error("the board cannot reach the goal{}", reachable.as_ref().map_or(String::new(), |goal| format!(", but it can reach the goal {goal}")))]
    Unsolvable {
        /// The name of a goal that it can reach.
        reachable: Option<String>,
    },
    /// No state is so far from the goal.
    #[error("no board is at distance {distance} from the goal; none is more than {most} away")]
    NoSuchDistance {
        /// What was asked for.
        distance: Cost,
        /// The greatest that there is.
        most: Cost,
    },
    /// The hunt for a scramble ended without one.
    #[error(
        "no board was proved to be at distance {distance} from the goal ({stop}); the farthest was {farthest}"
    )]
    DistanceNotFound {
        /// What was asked for.
        distance: Cost,
        /// The greatest that was found.
        farthest: Cost,
        /// What ended the hunt.
        stop: Stop,
    },
    /// A limit ended some work that has no partial answer.
    #[error("the search ended without an answer: {0}")]
    Stopped(Stop),
    /// Some moves are no solution.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// A heuristic gave no values.
    #[error(transparent)]
    Evaluation(#[from] EvaluationError),
    /// A table could not be had.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A search could not be saved or resumed.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// A search could not be shared.
    #[error(transparent)]
    Cluster(#[from] ClusterError),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
