//! Hints for the cube.

use taquin_core::Cost;
use taquin_solving::{Hints, Playable};

use super::interface::CubeSolver;
use super::solvable::SolvableCube;
use crate::turn::simplified;
use crate::{Cube, Turn};

/// Hints for a game. Two-phase suits them best; call [`prepare`](CubeSolver::prepare) first, so that no
/// frame waits for tables.
///
/// A cube that is neither on the last solution nor two turns from the last cube counts as a new game.
pub type CubeHints = Hints<CubeSolver>;

impl Playable for SolvableCube {
    fn most_cost(&self, _: &Cube, turns: &[Turn]) -> Cost {
        let is_held = turns.iter().any(|turn| self.request.held.contains(&turn.face()));
        if is_held { Cost::MAX } else { self.request.cost(turns) }
    }

    /// Opposite faces commute, so a player may make two such turns in the other order.
    fn simplified(&self, turns: Vec<Turn>) -> Vec<Turn> {
        simplified(turns)
    }
}
