//! Any permutation puzzle, from its moves alone.
//!
//! A [`Definition`] lists sets of pieces and says what each move does to them. The [`Puzzle`] that
//! is built from it derives the rest, and a [`PuzzleSolver`] chooses its own pruning tables. Where a
//! proof is out of reach, it finds a short solution by each [`ShortMethod`].
//!
//! ```
//! use taquin_core::Control;
//! use taquin_puzzle::{Definition, PuzzleSolver};
//!
//! let puzzle = Definition::new()
//!     .with_set("tiles", 6, 1)
//!     .with_move("A", "(1 2 5 4)")
//!     .with_move("B", "(2 3 6 5)")
//!     .build()?;
//! let solver = PuzzleSolver::new(&puzzle);
//! let outcome = solver.solve(&puzzle.position("A B2 A' B A2 B")?, &Control::new())?;
//! assert!(outcome.is_optimal());
//!
//! // These two moves reach only 120 of the 720 arrangements, and a swap is not among them.
//! let outcome = solver.solve(&puzzle.position("2 1 3 4 5 6")?, &Control::new())?;
//! assert_eq!(outcome.status(), taquin_search::Status::Exhausted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonical;
mod census;
mod definition;
mod difficulty;
mod encoding;
mod error;
#[cfg(test)]
mod fixtures;
mod gap;
mod generators;
mod group;
mod heuristic;
mod instance;
mod json;
mod kernel;
mod layer;
mod layout;
mod metric;
mod moves;
mod notation;
mod numbering;
mod parts;
mod pattern;
mod pieces;
mod position;
mod pruning;
mod puzzle;
mod ranking;
mod reachable;
mod rules;
mod sequence;
mod short;
mod shuffles;
mod solvable;
mod solver;
mod stabilisers;
mod stickers;
#[cfg(feature = "experiments")]
mod training;
mod undoing;
mod vocabulary;
mod wide;
mod word;

pub use definition::Definition;
pub use error::PuzzleError;
pub use gap::Gap;
pub use group::GroupSize;
pub use heuristic::{PuzzleHeuristic, PuzzleHeuristicKind};
pub use instance::PuzzleInstance;
pub use metric::MoveMetric;
pub use moves::Move;
pub use position::Position;
pub use pruning::PruningTables;
pub use puzzle::{PieceSet, Puzzle};
pub use short::{PhaseInfo, ShortMethod};
pub use solvable::SolvablePuzzle;
pub use solver::{PuzzleAlgorithmKind, PuzzleHints, PuzzleSolver};
