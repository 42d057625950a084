//! What the `taquin` crate shares with the engine, for work that is not one search: a hunt for a
//! scramble, or a batch whose instances have different goals.
//!
//! It is no part of the public API, and may change in any version.

pub use crate::batch::in_order;
pub use crate::budget::Budget;
pub use crate::cluster::{broadcast, in_one_process};
pub use crate::engine::EngineParts;
pub use crate::hints::{Advice, Advised};
pub use crate::numbering::{moves_of, numbers_of, solution_of};
pub use crate::search::{cap, carry_over, offer, restart_counters};
pub use crate::solvable::beam_width;
pub use crate::translation::translated;
