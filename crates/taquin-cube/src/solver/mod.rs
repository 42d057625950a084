//! The cube's solver.

mod interface;
mod kinds;
mod partial;
mod request;
mod solvable;
#[cfg(feature = "experiments")]
mod training;
mod two_phase;

pub use interface::{CubeHints, CubeSolver};
pub use kinds::{CubeAlgorithmKind, CubeHeuristicKind};
pub use solvable::{CubeTables, SolvableCube};
pub use two_phase::random_scramble;
