//! Heuristics for sliding-tile puzzles. Each is built for one goal and move set, and calls itself
//! admissible only there.
//!
//! ```
//! use taquin_core::Heuristic;
//! use taquin_heuristics::{LinearConflict, Manhattan};
//! use taquin_moves::{MoveSet, SlidingPuzzle};
//!
//! let puzzle = SlidingPuzzle::new("1 2 3/4 5 6/7 8 0".parse()?, MoveSet::USUAL);
//! let board = "2 1 3/5 4 6/7 8 0".parse()?;
//! assert_eq!(Manhattan::new(&puzzle).evaluate(&puzzle, &board).cost, 4);
//! assert_eq!(LinearConflict::new(&puzzle)?.evaluate(&puzzle, &board).cost, 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automata;
mod batch;
mod blocks;
mod bounds;
mod error;
mod hamming;
mod interruption;
mod layers;
mod linear_conflict;
mod manhattan;
mod partition;
mod pattern;
mod preset;
mod symmetry;
mod tile_costs;
pub mod variants;
mod walking_distance;

pub use error::HeuristicError;
pub use hamming::Hamming;
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use pattern::{Pattern, PatternDatabase, PatternHeuristic, Textbook};
pub use preset::{Partitions, Preset, PresetHeuristic};
pub use variants::RuledHeuristic;
pub use walking_distance::WalkingDistance;

/// The tuned kernels, for `Ida::search_kernel`, and the forms of the heuristics that they read.
pub mod kernels {
    pub use crate::batch::{BatchEvaluator, BatchKernel};
    pub use crate::linear_conflict::ConflictEvaluator;
    pub use crate::manhattan::ManhattanKernel;
    pub use crate::pattern::{DirectSum, DirectTables, IndexedPatterns, RankedSum, SumLookups};
    pub use crate::preset::{PresetEvaluator, Recipe};
    pub use crate::tile_costs::TileCosts;
    pub use crate::variants::VariantKernel;
    pub use crate::walking_distance::WalkingEvaluator;
}
