//! Best-first searches that take many open nodes at a step, so that one call of the heuristic serves them all.

mod a_star;
mod q_star;
mod steps;

pub use a_star::BatchAStar;
pub use q_star::QStar;
