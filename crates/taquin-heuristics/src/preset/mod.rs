//! The tuned pattern databases, and their IDA* kernel.
//!
//! A *partition* splits the tiles into patterns, whose values add up to a lower bound. A preset
//! takes the greatest of several such sums. Its speed is bound by reads from tables that no cache
//! holds, so the design makes those reads few, and lets them overlap:
//!
//! - A table has one bit an entry, which says whether a move took the pattern's value up or down.
//! - A move changes one pattern of each partition. A node carries where each pattern stands, and a
//!   child updates that instead of ranking its board.
//! - A batch of children meets one partition at a time, and only those that are still within the
//!   bound meet the next. A child's board is not made until it has passed them all.
//!
//! `docs/kernels.md` derives this from plain IDA* and a plain table. In the order to read them:
//!
//! | file | holds |
//! | --- | --- |
//! | `recipe` | which partitions a preset has |
//! | `partitions` | a user's own instead |
//! | `bits` | one pattern's table |
//! | `automaton` | the move sequences that need not be searched |
//! | `sums` | all the sums of a node in one word |
//! | `tables`, `heuristic` | getting a recipe's tables, and reading them a board at a time |
//! | `children` | the packed words of a batch |
//! | `stages` | the patterns that are looked up together |
//! | `scalar`, `vector` | one stage's lookups for a batch |
//! | `lanes` | the operations that `vector` is written in |
//! | `kernel` | the nodes, and their expansion |

mod automaton;
mod bits;
mod children;
mod heuristic;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod partitions;
mod recipe;
mod scalar;
mod stages;
mod sums;
mod tables;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use heuristic::PresetHeuristic;
pub use kernel::PresetKernel;
pub use partitions::Partitions;
pub use recipe::{Preset, Recipe};
