//! The policy around a search, once for every puzzle.
//!
//! An [`Engine`] gets tables only when they pay, and keeps them. It finds a solution to fall back
//! on while it works on the proof, pauses at a limit and goes on later, and solves batches. A
//! long proof can be kept in a [`Checkpoint`], and shared by a [`Cluster`]. The engine
//! knows a puzzle only through [`Solvable`]. [`Guided`] makes one from rules and a heuristic.
//!
//! ```
//! use taquin_core::{Admissible, Control, StateSpace};
//! use taquin_solving::{Engine, Guided};
//!
//! /// Reach 0 by taking away 1, 7 or 10.
//! struct Countdown;
//!
//! impl StateSpace for Countdown {
//!     type State = u64;
//!     type Move = u64;
//!     fn moves(&self, &left: &u64) -> impl Iterator<Item = u64> {
//!         [1, 7, 10].into_iter().filter(move |&step| step <= left)
//!     }
//!     fn apply(&self, left: &mut u64, step: u64) {
//!         *left -= step;
//!     }
//!     fn is_goal(&self, &left: &u64) -> bool {
//!         left == 0
//!     }
//! }
//!
//! let engine = Engine::new(Guided::new(Countdown, Admissible(|left: &u64| left / 10)));
//! let mut search = engine.begin(65);
//! let slice = Control::new().with_node_limit(100);
//! while !search.has_ended() {
//!     let so_far = search.advance(&slice)?;
//!     println!("between {} and {:?}", so_far.lower_bound(), so_far.cost());
//! }
//! assert_eq!(search.advance(&slice)?.cost(), Some(8));
//! # Ok::<(), taquin_core::Error>(())
//! ```
#![forbid(unsafe_code)]

mod batch;
mod budget;
mod checkpoint;
mod cluster;
mod engine;
mod fallback;
mod guided;
mod hints;
#[doc(hidden)]
pub mod internal;
mod ledger;
mod mark;
mod numbering;
mod policy;
mod proof;
mod search;
mod solvable;
mod stock;
mod translation;
mod trials;

pub use checkpoint::Checkpoint;
pub use cluster::Cluster;
pub use engine::Engine;
pub use guided::Guided;
pub use search::Search;
pub use solvable::{Attempt, Price, Running, Solvable};
pub use taquin_core::{CheckpointError, ClusterError};
