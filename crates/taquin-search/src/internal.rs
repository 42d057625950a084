//! What the solving engine needs from inside the searches.
//!
//! It is no part of the public API, and may change in any version.

pub use crate::graph::pausing_a_star;
pub use crate::ida::{Bookmark, Divisible, Loan, Report, with_strides, without_dives};
