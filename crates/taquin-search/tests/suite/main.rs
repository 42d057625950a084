//! The algorithms, on puzzles that are small enough to check.

mod freeing;
mod graphs;
mod guarantees;
mod optimised;
mod pausing;
mod transpositions;
