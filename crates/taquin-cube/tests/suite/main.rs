//! The cube, its notation, its tables and its searches.

mod cube;
mod goals;
mod instructions;
mod notation;
mod solving;
mod tables;
