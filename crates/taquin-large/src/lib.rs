//! Short solutions of sliding-tile boards of any size.
//!
//! [`Learned`] is a heuristic that knows what pairs of tiles cost each other. It is not admissible,
//! but a beam that follows it comes within a few percent of the optimum. The `taquin` crate's
//! `auto` uses that beam, and those here for larger boards, to have an answer while it seeks a proof.
//!
//! ```
//! use taquin_board::Goal;
//! use taquin_core::Control;
//! use taquin_large::Learned;
//! use taquin_moves::{MoveSet, SlidingPuzzle};
//! use taquin_search::{Algorithm, Beam};
//!
//! let puzzle = SlidingPuzzle::new(Goal::Last.board("3x3".parse()?)?, MoveSet::USUAL);
//! let learned = Learned::built_in(&puzzle);
//! let outcome = Beam::new(50).search(&puzzle, &learned, &"8 6 7/2 5 4/3 0 1".parse()?, &Control::new());
//! assert!(outcome.cost().is_some_and(|length| length < 40));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod bands;
mod beam;
mod codes;
mod descent;
mod forcing;
mod grid;
mod heuristic;
mod model;
mod roaming;
mod rounds;
mod scramble;
mod search;
mod sweep;
mod training;
mod windows;
mod worker;

pub use heuristic::Learned;
pub use search::ShortSearch;
pub use training::train_built_in;
