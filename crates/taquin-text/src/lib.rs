//! Text as people save it, for any puzzle. Every file that taquin reads takes the same encodings and
//! delimiters, and gets the same messages.
//!
//! ```
//! let file = "ID;Start;Length\r\neasy;12;3\r\nhard;97;\r\n";
//! let listed = taquin_text::instances::read(file.as_bytes(), &["start"], str::parse::<u32>)?;
//! assert_eq!((&*listed[0].id, listed[0].start, listed[0].length), ("easy", 12, Some(3)));
//! # Ok::<(), taquin_text::ReadError>(())
//! ```
#![forbid(unsafe_code)]

mod apostrophes;
mod error;
mod file;
pub mod instances;
pub mod markup;
mod names;
mod quotes;
pub mod sheet;

pub use apostrophes::{APOSTROPHES, DOUBLE_APOSTROPHES};
pub use error::ReadError;
pub use file::{decode, normalise};
pub use instances::Listed;
pub use names::{listed, place_of_name};
pub use taquin_core::Error;
