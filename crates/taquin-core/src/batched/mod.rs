//! Heuristics that are functions of many states at once, as neural networks are.
//!
//! Their values may be fractions. An estimate's cost is the value rounded down, which keeps an admissible
//! one admissible, and its memo is what that cut off.

mod function;
mod moves;
mod states;

pub use function::{BatchOutput, HeuristicValue};
pub use moves::MoveValues;
pub use states::Batched;
