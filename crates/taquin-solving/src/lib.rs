//! The policy around a search, once for every puzzle.
//!
//! An [`Engine`] gets tables only when they pay, and keeps them. It finds a solution to fall back
//! on while it works on the proof, pauses at a limit and goes on later, and solves batches. It
//! knows a puzzle only through [`Solvable`]. [`Guided`] makes one from rules and a heuristic. Every
//! solver is an engine behind the trait [`Solve`], and has [`Hints`].
//!
//! With the features `checkpoints` and `clusters`, a long proof can be kept in a file, and shared by
//! several processes.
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
#![cfg_attr(
    not(all(feature = "checkpoints", feature = "clusters")),
    allow(dead_code, reason = "what a search offers to checkpoints and clusters")
)]

mod batch;
mod budget;
#[cfg(feature = "checkpoints")]
mod checkpoint;
#[cfg(feature = "clusters")]
mod cluster;
mod engine;
mod fallback;
mod fingerprint;
mod guided;
mod hints;
mod if_solvable;
mod long;
mod method;
mod numbering;
mod options;
mod packing;
mod policy;
mod proof;
mod reach;
mod run;
mod search;
mod solvability;
mod solvable;
mod solve;
mod stages;
mod state;
mod subsearch;
mod takeover;
mod task;
mod translation;
mod trials;

pub use batch::solve_in_order;
pub use budget::Budget;
#[cfg(feature = "checkpoints")]
pub use checkpoint::Checkpoint;
#[cfg(feature = "clusters")]
pub use cluster::Cluster;
pub use engine::Engine;
pub use guided::Guided;
pub use hints::{Hints, Playable};
pub use if_solvable::IfSolvable;
pub use method::{AlgorithmKind, AnyAlgorithm, Method, Parameter};
pub use options::Options;
pub use packing::solve_with;
pub use search::Search;
pub use solvable::{Attempt, Price, Running, Solvable};
pub use solve::Solve;
pub use takeover::Takeover;
pub use taquin_core::{CheckpointError, ClusterError};
pub use translation::translated;
