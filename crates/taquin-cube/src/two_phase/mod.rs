//! Short solutions at once, by Kociemba's two phases.
//!
//! The *domino* turns are U, D and the half turns. They keep every piece oriented, and the four edges
//! of the middle slice in it.
//!
//! 1. The first phase finds ways to a cube that domino turns can solve: one in 2.2 billion is such.
//! 2. The [`second`] solves that cube, one of 19.5 billion, by domino turns.
//!
//! Each takes microseconds, but the shortest first phase seldom begins a short solution. So the
//! [`kernel`] lists *all* first phases, by length, and follows each with a second that may only be
//! so long that the whole beats the best so far. It does so for six [`views`] of the cube, whose
//! first phases are unrelated, so that short ones are six times as many.

mod coordinate;
mod first_table;
mod kernel;
mod second;
mod small_tables;
mod views;

pub use first_table::FirstPhaseTable;
pub use kernel::TwoPhaseKernel;
pub(crate) use small_tables::small_tables;
