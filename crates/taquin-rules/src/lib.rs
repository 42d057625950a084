//! Sliding tiles under other rules: a slide of several tiles as one move, a cost for each tile, and
//! tiles that look alike.
//!
//! ```
//! use taquin_board::Goal;
//! use taquin_core::Control;
//! use taquin_rules::{Costs, RuledHeuristic, RuledPuzzle, SlideMetric};
//! use taquin_search::{AStar, Algorithm};
//!
//! let puzzle = RuledPuzzle::new("3x3".parse()?, &Goal::Last, SlideMetric::Multi, &Costs::Unit)?;
//! let start = puzzle.layout(&"0 1 2/4 5 3/7 8 6".parse()?)?;
//! let outcome = AStar::new().search(&puzzle, &RuledHeuristic::manhattan(&puzzle), &start, &Control::new());
//! assert_eq!(format!("{:?}", outcome.moves()), "Some([R2, D2])");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod arrivals;
mod cheap_cycles;
mod costs;
mod distances;
mod heuristic;
mod kernel;
mod patterns;
mod presets;
mod puzzle;
mod ranking;
mod slide;

pub use costs::Costs;
pub use heuristic::RuledHeuristic;
pub use puzzle::{Layout, RuledPuzzle};
pub use slide::{Slide, SlideMetric};

/// What the `taquin` crate solves these puzzles with. It is no part of the public API, and may
/// change in any version.
#[doc(hidden)]
pub mod internal {
    pub use crate::cheap_cycles::{exact, exact_entries, has_cheap_cycles};
    pub use crate::kernel::RuledKernel;
    pub use crate::presets::{Plan, Size};
}

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(Costs, SlideMetric);
