//! The algorithms, on puzzles that are small enough to check.

mod batches;
mod failures;
mod freeing;
mod graphs;
mod guarantees;
mod optimised;
mod pausing;
mod random_graphs;
mod transpositions;
