//! Linear conflict (Hansson, Mayer and Yung 1992), for one board and for a batch of children.

mod heuristic;
mod lines;
mod sieve;

pub use heuristic::LinearConflict;
pub use sieve::ConflictEvaluator;
