//! Experiments on any puzzle: [comparisons](compare) of algorithms and heuristics, an [`Audit`] of a
//! heuristic against true costs, the [`Accuracy`] of one that proves nothing, [predictions](prediction) of
//! IDA*'s nodes, and their tables and plots.
//!
//! ```
//! use taquin_core::{Admissible, Blind, Control, StateSpace};
//! use taquin_experiments::compare::{Comparison, Problem};
//! use taquin_search::AStar;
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
//! let report = Comparison::new()
//!     .with("astar", AStar::new(), "none", Blind)
//!     .with("astar", AStar::new(), "tens", Admissible(|left: &u64| left / 10))
//!     .run(&[Problem::new("long", Countdown, 995)], &Control::new(), |_, _| Ok(()))?;
//! assert!(report.summaries()[1].node_ratio < Some(1.0));
//! println!("{report}");
//! # Ok::<(), taquin_core::Error>(())
//! ```
#![forbid(unsafe_code)]

mod accuracy;
mod audit;
mod batches;
pub mod compare;
mod formulas;
#[cfg(feature = "plots")]
mod plot;
pub mod prediction;
mod table;
pub mod training;

pub use accuracy::{Accuracy, AccuracyRow};
pub use audit::{Audit, Counterexample, Findings};
#[cfg(feature = "plots")]
pub use plot::Plot;
pub use table::Format;
