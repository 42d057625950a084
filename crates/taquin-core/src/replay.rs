//! Checking a solution.

use std::error::Error;
use std::fmt;

use crate::{Cost, StateSpace, guard};

/// Why a list of moves is not a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// The move at this index, counted from 0, is not legal.
    Illegal(usize),
    /// The moves are legal, but end short of a goal.
    NotSolved,
    /// The start is not a state of the puzzle, such as a board of another shape.
    ForeignStart,
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal(index) => write!(f, "move {} is illegal", index.saturating_add(1)),
            Self::NotSolved => f.write_str("the moves are legal but do not reach the goal"),
            Self::ForeignStart => f.write_str("the start is not a state of this puzzle"),
        }
    }
}

impl Error for ReplayError {}

/// Checks that `moves` solve `start`, and returns their cost.
pub fn replay<P: StateSpace>(
    space: &P,
    start: &P::State,
    moves: &[P::Move],
) -> Result<Cost, ReplayError> {
    if !space.has_state(start) {
        return Err(ReplayError::ForeignStart);
    }
    let mut state = start.clone();
    let mut cost: Cost = 0;
    for (index, &mv) in moves.iter().enumerate() {
        if !space.moves(&state).any(|legal| legal == mv) {
            return Err(ReplayError::Illegal(index));
        }
        cost = cost.saturating_add(space.cost(&state, mv));
        guard::apply(space, &mut state, mv);
    }
    if space.is_goal(&state) { Ok(cost) } else { Err(ReplayError::NotSolved) }
}
