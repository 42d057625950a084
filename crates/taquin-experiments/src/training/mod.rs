//! Data to train a heuristic on, and to judge it by.
//!
//! [`Walks::labelled`] does it all in one call. Its steps can be used alone:
//!
//! | step | function |
//! | --- | --- |
//! | states near the goal | [`Walks::generate`] |
//! | exact distances | [`distances`], [`distances_of_walks`] |
//! | those, and the optimal moves | [`labels`] |
//! | states as rows of numbers, and back | [`write_rows`], [`read_rows`] |
//! | their children as rows | [`write_children`], [`write_children_of_rows`] |

mod labelled;
mod labelling;
mod move_costs;
mod proofs;
mod rows;
mod walks;

pub use labelled::{Labelled, NoLabel};
pub use labelling::{LabelledWalks, distances, distances_of_walks, labels};
pub use move_costs::MoveCosts;
pub use rows::{read_rows, write_children, write_children_of_rows, write_rows};
pub use walks::{Walk, Walks};
