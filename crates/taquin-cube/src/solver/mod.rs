//! The cube's solver.

mod hints;
mod interface;
pub(crate) mod kinds;
mod partial;
mod request;
mod two_phase;
mod whole;

pub use hints::CubeHints;
pub use interface::CubeSolver;
pub use kinds::{CubeAlgorithmKind, CubeHeuristicKind};
pub use two_phase::random_scramble;
