//! Choosing an algorithm at run time, for any puzzle.

mod any;
mod kind;
mod parameters;

pub use any::AnyAlgorithm;
pub use kind::AlgorithmKind;
pub use parameters::{Method, Parameter};
