//! Variants of the rules: a slide of several tiles as one move, a cost for each tile, and tiles that
//! look alike.

mod costs;
mod puzzle;
mod ranking;
mod slide;

pub use costs::Costs;
pub use puzzle::{Layout, RuledPuzzle};
pub use slide::{Slide, SlideMetric};
