//! Heuristics, tables and a kernel for the variants of the rules: slides as moves, costs, and tiles
//! that look alike.

mod arrivals;
mod cheap_cycles;
mod distances;
mod heuristic;
mod kernel;
mod patterns;
mod presets;

pub use cheap_cycles::{exact, exact_entries, has_cheap_cycles};
pub use heuristic::RuledHeuristic;
pub use kernel::VariantKernel;
pub use presets::{VariantPlan, VariantSize};
