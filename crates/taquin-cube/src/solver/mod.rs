//! The cube's solver.

mod heuristic;
mod interface;
mod kinds;
mod partial;
mod request;
mod solvable;
#[cfg(feature = "experiments")]
mod training;
mod two_phase;

pub use heuristic::CubeHeuristic;
pub use interface::{CubeHints, CubeSolver};
pub use kinds::{CubeAlgorithmKind, CubeHeuristicKind};
pub use solvable::{CubeTables, SolvableCube};
pub use two_phase::random_scramble;
