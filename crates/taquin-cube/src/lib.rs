//! Rubik's cube in face turns or quarter turns, and the 2x2x2, as state spaces.
//!
//! ```
//! use taquin_core::replay;
//! use taquin_cube::{Cube, RubiksCube};
//!
//! let cube: Cube = "R U2 // two turns".parse()?;
//! assert_eq!(replay(&RubiksCube, &cube, &["U2".parse()?, "R'".parse()?]), Ok(2));
//! # Ok::<(), taquin_cube::CubeError>(())
//! ```

mod coordinates;
mod coset;
mod cube;
mod encoding;
mod error;
mod goal;
mod instances;
mod korf;
mod manhattan;
mod metric;
mod notation;
mod pieces;
mod pocket;
mod positions;
mod reader;
mod rules;
mod scramble;
mod solver;
mod stickers;
mod symmetry;
mod turn;
mod two_phase;

pub use coset::{CosetSize, CosetTable};
pub use cube::Cube;
pub use error::CubeError;
pub use goal::CubeGoal;
pub use instances::CubeInstance;
pub use korf::KorfTables;
pub use manhattan::PieceDistance;
pub use metric::TurnMetric;
pub use pocket::{PocketCube, PocketState};
pub use reader::CubeReader;
pub use rules::{InQuarters, QuarterTurnCube, RubiksCube};
pub use solver::{
    CubeAlgorithmKind, CubeHeuristic, CubeHeuristicKind, CubeHints, CubeSolver, CubeTables,
    SolvableCube, random_scramble,
};
pub use turn::{Face, Turn};

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(Cube, Turn, TurnMetric);

/// The tuned kernels, for `Ida::search_kernel`, and their tables.
pub mod kernels {
    pub use crate::coset::{CosetFormat, CosetKernel};
    pub use crate::korf::{KorfRanks, KorfSpace};
    pub use crate::two_phase::{FirstPhaseTable, TwoPhaseKernel};
}
