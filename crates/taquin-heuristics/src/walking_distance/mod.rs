//! Takahashi's walking distance, for one board and for a batch of children.

mod heuristic;
mod sieve;

pub use heuristic::{WalkingDistance, walking_distance};
pub use sieve::WalkingEvaluator;
