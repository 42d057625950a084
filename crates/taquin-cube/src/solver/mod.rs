//! The cube's solver.

mod hints;
mod interface;
mod kinds;
mod partial;
mod request;
mod solvable;
mod two_phase;

pub use hints::CubeHints;
pub use interface::CubeSolver;
pub use kinds::{CubeAlgorithmKind, CubeHeuristicKind};
pub use solvable::{CubeTables, SolvableCube};
pub use two_phase::random_scramble;
