//! Splitting a puzzle's tiles into patterns, for every kind of table.
//!
//! Cached tables and checkpoints depend on what is chosen here.
//!
//! | file | holds |
//! | --- | --- |
//! | `check` | what makes a user's patterns valid |
//! | `pictures` | fixed partitions, turned to suit a goal |
//! | `covers` | compact patterns, where only the board's shape matters |
//! | `conflicts` | how much some of those would shorten a search |
//! | `choosing` | the best few for a memory budget |
//! | `bands` | patterns for tiles that have costs or look alike |

pub(crate) mod bands;
pub(crate) mod check;
pub(crate) mod choosing;
mod conflicts;
pub(crate) mod covers;
pub(crate) mod pictures;
