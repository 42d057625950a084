//! Sliding-tile boards and goals, their text forms, and the published benchmark suites.
//!
//! ```
//! use taquin_board::{Board, Goal};
//!
//! let board: Board = "1 2 3/8 _ 4/7 6 5".parse()?;
//! assert_eq!(board, Goal::Snail.board(board.shape())?);
//! assert_eq!(board.to_string(), "1 2 3/8 0 4/7 6 5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod board;
mod goal;
mod instance;
mod picture;
mod read;
mod shape;
mod suite;

pub use board::Board;
pub use goal::Goal;
pub use instance::Instance;
pub use picture::Picture;
pub use read::Reader;
pub use shape::{BoardError, Shape};
pub use suite::Suite;
pub use taquin_text::ReadError;

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(Board, Goal, Picture, Shape);
