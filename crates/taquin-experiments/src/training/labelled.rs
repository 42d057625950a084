//! A state with what is true of it.

use taquin_core::Cost;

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
