//! Random boards of a wanted distance or difficulty.
//!
//! What searches or builds a table is `#[inline]`, so that only a program that scrambles compiles it.

mod climb;
mod difficulty;
mod distance;

pub use difficulty::{Level, Scramble};
