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
mod read;
mod shape;

pub use board::{Board, BoardError};
pub use goal::Goal;
pub use instance::{Instance, Suite};
#[doc(hidden)]
pub use read::sheet;
pub use read::{ReadError, Reader};
pub use shape::Shape;

/// Lets serde store a type as its text form, so that whatever is loaded has been checked.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

#[cfg(feature = "serde")]
serde_as_text!(Board, Goal, Shape);
