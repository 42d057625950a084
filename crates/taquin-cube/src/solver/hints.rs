//! Hints for the cube. [`taquin_solving::internal`] has the idea.

use std::sync::Arc;

use taquin_core::{Control, Cost, Error};
use taquin_search::{Outcome, Solution};
use taquin_solving::Search;
use taquin_solving::internal::{Advice, Advised};

use super::CubeSolver;
use crate::turn::simplified;
use crate::{Cube, Turn};

/// A slice move is two face turns.
const TURNS_FOR_WAY: usize = 2;

/// As [`Hints`](crate::Hints), for the cube. Two-phase suits it best; call
/// [`prepare`](CubeSolver::prepare) first, so that no frame waits for tables.
#[derive(Debug)]
pub struct CubeHints {
    solver: Arc<CubeSolver>,
    latest: Option<Advice<Cube, Turn>>,
}

impl CubeHints {
    /// Hints by the settings of `solver`, which may be shared.
    pub fn new(solver: impl Into<Arc<CubeSolver>>) -> Self {
        Self { solver: solver.into(), latest: None }
    }

    /// The solver.
    pub fn solver(&self) -> &CubeSolver {
        &self.solver
    }

    /// Thinks about the player's `cube` until the search ends or `control`, which should have a limit,
    /// stops it. The hint is the outcome's first turn.
    ///
    /// A cube that is neither on the last solution nor two turns from the last cube counts as a new game.
    pub fn think(&mut self, cube: &Cube, control: &Control) -> Result<Outcome<Turn>, Error> {
        Advice::think(&mut self.latest, &*self.solver, cube, control)
    }
}

impl CubeSolver {
    /// At most `most` turns that are allowed, and that take `from` to `to`.
    fn way(&self, from: &Cube, to: &Cube, most: usize) -> Option<Vec<Turn>> {
        if from == to {
            return Some(Vec::new());
        }
        let rest = most.checked_sub(1)?;
        let mut allowed = Turn::all().filter(|turn| !self.request.held.contains(&turn.face()));
        allowed
            .find_map(|turn| Some([vec![turn], self.way(&from.turned(turn), to, rest)?].concat()))
    }
}

impl Advised for CubeSolver {
    type Position = Cube;
    type Move = Turn;

    fn search_from(&self, cube: &Cube) -> Search<Turn, Error> {
        self.begin(cube)
    }

    fn make(&self, cube: &mut Cube, turn: Turn) {
        *cube = cube.turned(turn);
    }

    fn inverse(&self, turn: Turn) -> Turn {
        turn.inverse()
    }

    fn short_way(&self, from: &Cube, to: &Cube) -> Option<Vec<Turn>> {
        (1..=TURNS_FOR_WAY).find_map(|most| self.way(from, to, most))
    }

    fn most_cost(&self, _: &Cube, turns: &[Turn]) -> Cost {
        turns.iter().map(|&turn| self.request.metric.cost(turn)).sum()
    }

    fn priced(&self, cube: &Cube, turns: Vec<Turn>) -> Option<Solution<Turn>> {
        // Opposite faces commute, so a player may make two such turns in the other order.
        let turns = simplified(turns);
        let cost = self.most_cost(cube, &turns);
        Some(Solution::new(turns, cost))
    }
}
