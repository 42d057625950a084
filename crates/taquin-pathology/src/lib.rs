//! When does looking further ahead make a real-time search choose worse moves? These are the
//! measures of Piltaver, Luštrek and Gams, for any space that can be enumerated or sampled.
//!
//! ```
//! use taquin_core::Control;
//! use taquin_moves::{MoveSet, SlidingPuzzle};
//! use taquin_pathology::{Landscape, Noise, paper_lookahead};
//!
//! let puzzle = SlidingPuzzle::new("1 2 3/4 5 6/7 8 0".parse()?, MoveSet::USUAL);
//! let landscape = Landscape::new(puzzle, &Control::new())?;
//! let values = landscape.noisy(Noise::gaussian(2.5)?.with_granularity(2)?, 0);
//! let shallow = values.choices(paper_lookahead(1)?);
//! let deep = values.choices(paper_lookahead(5)?);
//! assert!(deep.mean_wrong() > shallow.mean_wrong());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod batched_lookahead;
mod choices;
mod error;
mod interval;
mod landscape;
mod noise;
mod repeat;
mod sampling;
mod statistics;
mod values;

pub use choices::{Choices, Pathology};
pub use error::PathologyError;
pub use interval::Interval;
pub use landscape::Landscape;
pub use noise::{Bias, Noise};
pub use sampling::sample_wrong;
pub use statistics::Statistics;
pub use values::Values;

use taquin_search::Lookahead;

/// The paper's lookahead: walks may step straight back, and do not stop at the goal.
pub fn paper_lookahead(depth: usize) -> Result<Lookahead, PathologyError> {
    Ok(Lookahead::new(depth).ok_or(PathologyError::Depth)?.with_undo(true).with_stop_at_goal(false))
}
