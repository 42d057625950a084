//! Distances to a subgroup, after Tronto's H48.
//!
//! Let H be the cubes in which every piece is oriented and in its own tetrad or slice (see
//! [`pieces`](crate::pieces)). The solved cube is in H, so the turns that a cube needs to reach H
//! are a lower bound on those that solve it. They depend only on the cube's *coset*: the
//! orientation at each position, and the tetrad or slice of the piece there.
//!
//! There are 1.1e13 cosets. Three steps make a table of them fit in memory:
//!
//! | step | saves | where |
//! | --- | --- | --- |
//! | H looks the same under all 48 symmetries of the cube, so symmetric cosets share a key | 45 times | [`symmetry`](crate::symmetry), [`classes`], [`numbering`] |
//! | only the cosets within some *top* distance are stored | 30 times or more | [`format`](mod@format) |
//! | they are stored in a Bloom filter, which may take a far coset for a near one | a coset takes about 2 bits, not 40 | [`filter`] |
//!
//! A cube and its inverse need the same number of turns, but lie in different cosets, so each cube
//! has two bounds. H holds every half turn, which lets the [`kernel`] share the lookups of one of
//! the two among a node's children. [`build`] fills the table.

mod build;
mod classes;
mod filter;
mod format;
mod kernel;
mod numbering;
mod slices;
mod table;

pub use format::{CosetFormat, CosetSize};
pub use kernel::CosetKernel;
pub use table::CosetTable;
