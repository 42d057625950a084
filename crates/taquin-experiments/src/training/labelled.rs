//! A state with what is true of it.

use std::fmt;

use taquin_core::{Cost, Error, Stop};

/// A solvable state, with its exact distance and its optimal moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labelled<S, M> {
    /// The state.
    pub state: S,
    /// The cost of its cheapest solution.
    pub distance: Cost,
    /// Every move that begins a cheapest solution, in the order of the puzzle's moves. A goal has none.
    pub optimal_moves: Vec<M>,
}

impl<S, M> Labelled<S, M> {
    /// A state with labels that were found elsewhere.
    pub fn new(state: S, distance: Cost, optimal_moves: Vec<M>) -> Self {
        Self { state, distance, optimal_moves }
    }
}

/// Why a state has no label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoLabel {
    /// It is proved that it has no solution.
    Unsolvable,
    /// Its label was not proved. A solver that cannot prove it at all gives [`Stop::GaveUp`].
    Stopped(Stop),
}

impl fmt::Display for NoLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable => f.write_str("the state has no solution"),
            Self::Stopped(stop) => write!(f, "the state's label was not proved: {stop}"),
        }
    }
}

impl std::error::Error for NoLabel {}

impl From<NoLabel> for Error {
    fn from(reason: NoLabel) -> Self {
        match reason {
            NoLabel::Unsolvable => Self::Unsolvable { reachable: None },
            NoLabel::Stopped(stop) => Self::Stopped(stop),
        }
    }
}
