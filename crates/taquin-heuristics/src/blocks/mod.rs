//! Numbering a pattern's placements in blocks, so that tables are built and read without ranking.
//!
//! An additive pattern counts only the moves of its own tiles, so the blank roams for nothing.
//! Where the pattern stands is then told by three things:
//!
//! ```text
//!  . b .     the set:    the cells that hold its tiles, here 1, 3 and 5
//!  c _ a     the region: the free cells that the blank can reach, here 4, 6, 7 and 8
//!  . . .     the order:  its tiles as they are met cell by cell, here b c a
//! ```
//!
//! A *block* is a set and a region, and has an entry for each order. Which moves there are depends
//! on the block alone. And a move takes all of a block's entries to one other block, changing each
//! order in the same way: when `b` steps down it passes `c`, and the first two places swap,
//! whichever tiles are in them.
//!
//! | file | holds |
//! | --- | --- |
//! | `grid` | sets, regions and moves, with a bit for each cell |
//! | `numbering` | the number of each block |
//! | `reorder` | what a move does to an order's rank |
//! | `sweep` | breadth-first search from the goal, a block at a time |
//! | `numberings` | those of several sizes, for a vector of children at once |

mod grid;
mod numbering;
mod numberings;
mod reorder;
mod sweep;

pub(crate) use grid::{Cells, Grid, MOST_CELLS, each};
pub(crate) use numbering::{Blocks, CELL_SLOTS};
pub(crate) use numberings::{Numberings, PatternState, Reader};
pub(crate) use reorder::{MOST_TILES, Reorder, Shift};
pub(crate) use sweep::{set_bits, sweep};
