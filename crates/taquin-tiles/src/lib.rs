//! The solver for sliding-tile puzzles, under any rules, with hints, scrambles and animation.
//!
//! ```
//! let solution = taquin_tiles::solve(&"8 6 7/2 5 4/3 0 1".parse()?)?;
//! assert_eq!(solution.moves().len(), 31);
//! # Ok::<(), taquin_core::Error>(())
//! ```
//!
//! A [`Solver`] is the engine of `taquin-solving` on [`SolvableTiles`], which tells it the rules, the
//! heuristics with their kernels, and the solutions to fall back on.
#![forbid(unsafe_code)]

mod algorithms;
mod animation;
mod answer;
mod arrangements;
mod batch;
mod census;
#[cfg(feature = "experiments")]
mod contestant;
mod heuristic;
mod hints;
mod kinds;
mod request;
mod scrambles;
mod searches;
mod settings;
mod setup;
mod solvable;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod stuck;
#[cfg(feature = "experiments")]
mod training;

pub use answer::{Answer, solve};
pub use arrangements::{ArrangementGenetic, GenerationReport};
pub use batch::{Solvers, solve_all};
pub use heuristic::BuiltInHeuristic;
pub use hints::Hints;
pub use kinds::HeuristicKind;
pub use scrambles::{Level, Scramble};
pub use settings::Settings;
pub use solvable::{SolvableTiles, TileTables};
pub use solver::Solver;
