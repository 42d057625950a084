//! Search algorithms for any [`StateSpace`](taquin_core::StateSpace). Each is an [`Algorithm`],
//! obeys a [`Control`](taquin_core::Control) and gives an [`Outcome`].
//!
//! ```
//! use taquin_core::{Admissible, Control, StateSpace};
//! use taquin_search::{Algorithm, Ida};
//!
//! /// Reach 0 by taking away 1 or 7.
//! struct Countdown;
//!
//! impl StateSpace for Countdown {
//!     type State = u64;
//!     type Move = u64;
//!     fn moves(&self, &left: &u64) -> impl Iterator<Item = u64> {
//!         [1, 7].into_iter().filter(move |&step| step <= left)
//!     }
//!     fn apply(&self, left: &mut u64, step: u64) {
//!         *left -= step;
//!     }
//!     fn is_goal(&self, &left: &u64) -> bool {
//!         left == 0
//!     }
//! }
//!
//! let heuristic = Admissible(|left: &u64| left / 7);
//! let outcome = Ida::new().search(&Countdown, &heuristic, &23, &Control::new());
//! assert_eq!(outcome.cost(), Some(5));
//! assert!(outcome.is_optimal());
//! ```
#![forbid(unsafe_code)]

mod algorithm;
mod driver;
mod genetic;
mod graph;
mod ida;
mod key;
mod learned_values;
mod outcome;
#[cfg(feature = "serde")]
mod outcome_fields;
mod random_walk;
mod realtime;
mod resumable;
mod series;

pub use algorithm::Algorithm;
pub use driver::{Bookmark, WorkReport, WorkUnit};
pub use genetic::{Breeding, Evolution, Genetic};
pub use graph::{
    AStar, AStarSearch, AraStar, BaeStar, BatchAStar, Beam, BeamSearch, Bfs, BidirectionalBfs, Dfs,
    ExplicitEstimation, Focal, Greedy, PathmaxAStar, Perimeter, QStar, WeightedAStar,
    WithPerimeter,
};
pub use ida::{BudgetedTreeSearch, Ida, IdaClassic, IdaSearch, ParallelIda, PathmaxIda};
pub use ida::{TranspositionIda, TranspositionSearch};
pub use outcome::{Contradiction, Iteration, Outcome, Solution, Status};
pub use random_walk::RandomWalk;
pub use realtime::{Agent, Learning, Lookahead, LssAgent, LssLrta, RealTime};
pub use resumable::{Divisible, Resumable};
pub use series::{AdaptiveAStar, FringeSavingAStar};
