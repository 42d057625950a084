//! Training data for sliding tiles.

use taquin_board::Board;
use taquin_core::{Cost, Error};
use taquin_experiments::training::MoveCosts;
use taquin_moves::{BlankMove, SlideMetric};

use crate::solvable::SolvableTiles;

impl MoveCosts for SolvableTiles {
    fn move_cost(&self, board: &Board, mv: BlankMove) -> Option<Cost> {
        let cell = self.setup.puzzle().step(board.blank(), mv)?;
        Some(self.setup.rules.cost_of(*board.tiles().get(cell)?))
    }

    fn check_move_costs(&self) -> Result<(), Error> {
        if self.setup.rules.metric() == SlideMetric::Single {
            return Ok(());
        }
        let conflict = "in the metric multi a step of the blank is only part of a move, so none is \
                        labelled optimal; ask for distances alone";
        Err(Error::Conflict(conflict.into()))
    }
}
