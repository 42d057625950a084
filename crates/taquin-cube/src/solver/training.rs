//! Training data for the cube.

use taquin_core::Cost;
use taquin_experiments::training::MoveCosts;

use super::solvable::SolvableCube;
use crate::{Cube, Turn};

impl MoveCosts for SolvableCube {
    fn move_cost(&self, _: &Cube, turn: Turn) -> Option<Cost> {
        (!self.request.held.contains(&turn.face())).then(|| self.request.metric.cost(turn))
    }
}
