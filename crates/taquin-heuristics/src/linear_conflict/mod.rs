//! Linear conflict (Hansson, Mayer and Yung 1992), for one board and for a batch of children.

mod evaluator;
mod heuristic;
mod lines;

pub use evaluator::ConflictEvaluator;
pub use heuristic::LinearConflict;
