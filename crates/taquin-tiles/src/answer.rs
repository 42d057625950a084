//! One board in one call.

use taquin_board::Board;
use taquin_core::{Control, Error};
use taquin_moves::BlankMove;
use taquin_search::{Outcome, Status};

use crate::{Settings, Solver};

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Outcome<BlankMove>);

impl Answer {
    /// The blank's moves.
    pub fn moves(&self) -> &[BlankMove] {
        self.0.moves().unwrap_or_default()
    }

    /// Whether they are proved to be the fewest. On up to 25 cells they always are.
    pub fn is_optimal(&self) -> bool {
        self.0.is_optimal()
    }
}

/// Takes `board` to the goal with the blank last, by the usual moves. It keeps nothing between
/// calls, so for more than one board use a [`Solver`].
///
/// On up to 25 cells the solution is optimal, which for a hard 24-puzzle can take hours. On larger
/// boards it tries for a few seconds, and then gives the best that it found.
pub fn solve(board: &Board) -> Result<Answer, Error> {
    let solver = Solver::new(board.shape(), &Settings::new())?;
    let outcome = solver.solve(board, &Control::new())?;
    match outcome.status() {
        Status::Solved => Ok(Answer(outcome)),
        Status::Exhausted => Err(Error::Unsolvable {
            reachable: solver.reachable_goal(board).map(|goal| goal.to_string()),
        }),
        Status::Stopped(stop) => Err(Error::Stopped(stop)),
    }
}
