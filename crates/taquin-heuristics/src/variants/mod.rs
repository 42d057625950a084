//! Heuristics, tables and a kernel for the variants of the rules: slides as moves, costs, and tiles
//! that look alike. They share the checks and the symmetries of the plain rules, but not the tables.

mod distances;
mod exact;
mod heuristic;
mod kernel;
mod patterns;
mod plan;
mod transpositions;

pub use heuristic::RuledHeuristic;
pub use kernel::VariantKernel;
pub use plan::{VariantPlan, VariantSize};
