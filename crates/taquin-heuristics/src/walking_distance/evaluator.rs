//! Evaluating a batch of children by walking distance.

use taquin_board::Board;
use taquin_core::{Cost, Heuristic};
use taquin_moves::{BlankMove, SlidingPuzzle};

use super::heuristic::{AxisState, WalkingDistance, axis_of};
use crate::batch::{BatchEvaluator, ByChild, Node, Step, Steps};
use crate::blocks::CELL_SLOTS;

const MOVES: usize = BlankMove::ALL.len();

/// The evaluator of [`WalkingDistance`].
#[derive(Debug)]
pub struct WalkingEvaluator<'a> {
    heuristic: &'a WalkingDistance,
    axes: [bool; MOVES],
    /// By move and tile, the place of the successor among those of a state.
    places: [[u8; CELL_SLOTS]; MOVES],
}

impl<'a> WalkingEvaluator<'a> {
    /// The evaluator of `heuristic`.
    pub fn new(heuristic: &'a WalkingDistance) -> Self {
        let of_move = |mv| std::array::from_fn(|tile| heuristic.place(mv, tile as u16) as u8);
        let axes = BlankMove::ALL.map(|mv| axis_of(mv) == 1);
        Self { heuristic, axes, places: BlankMove::ALL.map(of_move) }
    }
}

impl BatchEvaluator for WalkingEvaluator<'_> {
    type Memo = [AxisState; 2];
    /// The children's states on the axis that their moves change.
    type Findings = ByChild<AxisState>;

    fn rules(&self) -> &SlidingPuzzle {
        &self.heuristic.rules
    }

    fn start(&self, board: &Board) -> (Cost, Self::Memo) {
        let estimate = self.heuristic.evaluate(self.rules(), board);
        (estimate.cost, estimate.memo)
    }

    #[inline(always)]
    fn evaluate(
        &self,
        parents: &[Node<Self::Memo>],
        steps: &mut Steps,
        moves_left: u32,
        found: &mut Self::Findings,
    ) {
        let successors = &self.heuristic.successors[..];
        steps.retain_of_all(|child, step| {
            let states = &parents[step.parent()].memo;
            let axis = self.axes[step.mv()];
            let place = usize::from(self.places[step.mv()][step.tile()]);
            found[child] = successors[states[usize::from(axis)].first_successor() + place];
            found[child].distance() + states[usize::from(!axis)].distance() <= moves_left
        });
    }

    #[inline(always)]
    fn update(&self, states: &mut Self::Memo, child: u8, step: &Step, found: &Self::Findings) {
        states[usize::from(self.axes[step.mv()])] = found[child];
    }
}
