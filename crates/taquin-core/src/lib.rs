//! The traits that every part of taquin shares, and the limits that every search obeys.
//!
//! A puzzle is a [`StateSpace`]: two types and three methods. A [`Heuristic`] may be a closure.
//!
//! ```
//! use taquin_core::{StateSpace, replay};
//!
//! /// Reach 10 by adding 1 or 3.
//! struct Counting;
//!
//! impl StateSpace for Counting {
//!     type State = u32;
//!     type Move = u32;
//!     fn moves(&self, &total: &u32) -> impl Iterator<Item = u32> {
//!         [1, 3].into_iter().filter(move |step| total + step <= 10)
//!     }
//!     fn apply(&self, total: &mut u32, step: u32) {
//!         *total += step;
//!     }
//!     fn is_goal(&self, &total: &u32) -> bool {
//!         total == 10
//!     }
//! }
//!
//! assert_eq!(replay(&Counting, &0, &[3, 3, 3, 1]), Ok(4));
//! ```

mod additive;
mod automaton;
mod batch;
mod batched;
mod children;
pub mod clock;
mod combinators;
mod control;
#[cfg(target_os = "linux")]
mod control_groups;
pub mod coroutine;
mod encodable;
mod error;
mod evaluations;
pub mod freeing;
mod generic_kernel;
pub mod guard;
#[cfg(feature = "threads")]
mod helpers;
mod heuristic;
mod kernel;
mod lists;
pub mod memory;
mod meter;
mod on_first_use;
mod ordering;
mod packable;
pub mod parallel;
pub mod processor;
mod random;
mod replay;
mod sendable;
mod space;
mod step_back;
pub mod vector;

pub use additive::Additive;
pub use automaton::{Automaton, AutomatonState, Pruning};
pub use batch::{Batch, Evaluated};
pub use batched::{BatchOutput, Batched, HeuristicValue, MoveValues};
pub use children::{Child, Children};
pub use combinators::{Admissible, Blind, Consistent, Max, Shared, Sum};
pub use control::{Cancel, Control, Progress, Stop};
pub use encodable::Encodable;
pub use error::{CheckpointError, ClusterError, Error, EvaluationError, TableError};
pub use evaluations::Evaluations;
pub use generic_kernel::GenericKernel;
pub use heuristic::{Batching, DEAD_END, Estimate, Heuristic};
pub use kernel::{Expansion, Horizon, Kernel};
pub use lists::{MaxOf, SumOf};
pub use meter::{Counters, Meter};
pub use on_first_use::OnFirstUse;
pub use ordering::sort_by_swaps;
pub use packable::Packable;
pub use processor::prefetch;
pub use random::Random;
pub use replay::{ReplayError, replay};
pub use sendable::Sendable;
pub use space::{Cost, Predecessors, Ranked, SelfAbstraction, StateSpace};
pub use step_back::step_back_among;
