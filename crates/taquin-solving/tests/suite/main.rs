//! The engine, on puzzles that it has never heard of.

mod engine;
mod takeover;
