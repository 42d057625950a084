//! Takahashi's walking distance, for one board and for a batch of children.

mod evaluator;
mod heuristic;

pub use evaluator::WalkingEvaluator;
pub use heuristic::WalkingDistance;
