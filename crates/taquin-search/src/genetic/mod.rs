//! Genetic algorithms: a generic engine, and a search built on it.

mod engine;
mod sequences;

pub use engine::{Breeding, Evolution};
pub use sequences::Genetic;
