//! Random boards of a wanted distance or difficulty.

mod climb;
mod difficulty;
mod distance;

pub use difficulty::{Level, Scramble};
