//! Predicting IDA*'s nodes from how a heuristic's values are spread (Korf, Reid and Edelkamp 2001).
//!
//! With a consistent heuristic, an iteration with the bound `c` expands exactly those nodes of the
//! brute-force tree whose cost `g` and estimate add up to at most `c`. If the nodes are like random
//! states, that is the sum, over `g`, of the tree's nodes at `g` times the share of states whose
//! estimate is at most `c - g`.
//!
//! On a sliding puzzle, both the number of moves and the values depend on where the blank is. So
//! states have *kinds*, and the sum is taken for each kind.

mod costs;
mod endless;
mod forecast;
mod predictor;
mod raised;
mod tree;
mod values;

pub use forecast::{Forecast, IterationForecast};
pub use predictor::Predictor;
