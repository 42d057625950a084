//! The sliding-tile puzzle as a state space, under any of the 255 sets of the blank's steps.
//!
//! ```
//! use taquin_board::Board;
//! use taquin_core::replay;
//! use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};
//!
//! let puzzle = SlidingPuzzle::new("1 2 3/4 5 0".parse()?, MoveSet::USUAL);
//! let board: Board = "1 0 2/4 5 3".parse()?;
//! assert_eq!(puzzle.is_solvable(&board), Some(true));
//! assert_eq!(replay(&puzzle, &board, &[BlankMove::Right, BlankMove::Down]), Ok(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod alike;
mod duplicates;
mod encoding;
mod move_set;
mod notation;
mod packing;
mod play;
mod puzzle;
mod ranking;
mod row_first;
mod rules;
mod scramble;
mod solvability;
mod tiles;
mod variants;
mod words;

pub use duplicates::Duplicates;
pub use move_set::{BlankMove, MoveSet};
pub use notation::Letters;
pub use play::{MoveError, TileMove};
pub use puzzle::SlidingPuzzle;
pub use row_first::{row_first, row_first_while};
pub use rules::Rules;
pub use tiles::{Packed16, Packed25, Tiles};
pub use variants::{Costs, Layout, RuledPuzzle, Slide, SlideMetric};
pub use words::NotationError;

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(BlankMove, Costs, MoveSet, SlideMetric);
