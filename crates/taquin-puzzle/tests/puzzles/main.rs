//! Puzzles from their moves, against a slow and obvious model.

mod definitions;
mod model;
mod rules;
mod solving;
