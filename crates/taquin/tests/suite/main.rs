//! The library, as its users call it.

mod both_ends;
mod census;
mod composing;
#[cfg(feature = "cube")]
mod cube;
#[cfg(feature = "cube")]
mod cube_both_ends;
mod engine;
mod experiments;
mod games;
#[cfg(all(feature = "puzzle", feature = "cube"))]
mod interface;
mod long_searches;
mod other_rules;
#[cfg(all(feature = "puzzle", feature = "cube", feature = "pathology"))]
mod puzzles;
mod released;
#[cfg(feature = "serde")]
mod saving;
mod shared_cache;
mod solver;
mod tools;
#[cfg(all(feature = "puzzle", feature = "cube"))]
mod training;
mod weighted_tiles;
