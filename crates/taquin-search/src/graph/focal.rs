//! Focal search (Pearl and Kim 1982).
//!
//! The least total of any open node is a lower bound. So any node whose total is within the weight
//! of that may be expanded, and of those, the *focus*, it takes the one that seems nearest to a goal.

use taquin_core::{Blind, Control, EvaluationError, Heuristic, StateSpace};

use super::node::START;
use super::queue::Queue;
use super::tree;
use super::weight::Weight;
use crate::algorithm::Algorithm;
use crate::outcome::Outcome;

/// Focal search. With an admissible heuristic, its solution costs at most the weight times the
/// outcome's [`lower_bound`](Outcome::lower_bound).
#[derive(Clone, Copy, Debug)]
pub struct Focal<D = Blind> {
    weight: Weight,
    moves_left: Option<D>,
}

impl Focal {
    /// The search with this `weight`, or `None` unless that is from 1 to a million.
    pub fn new(weight: f64) -> Option<Self> {
        Some(Self { weight: Weight::new(weight)?, moves_left: None })
    }

    /// Judges nearness by an estimate of the *moves* that are left, and not by the heuristic. That
    /// pays where moves differ in cost. It need not be admissible.
    pub fn with_moves_left<D>(self, moves_left: D) -> Focal<D> {
        Focal { weight: self.weight, moves_left: Some(moves_left) }
    }
}

impl<P: StateSpace, H: Heuristic<P>, D: Heuristic<P>> Algorithm<P, H> for Focal<D> {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        tree::search((space, heuristic, start), control, |tree, bound, meter| {
            let mut open = Queue::default();
            let mut outside_focus = Queue::default();
            let mut focus = Queue::default();
            let mut opened = Vec::from_iter(tree.is_open(START).then_some(START));
            loop {
                for id in opened.drain(..) {
                    open.push(tree.total(id), id, tree.cost(id));
                    outside_focus.push(tree.total(id), id, tree.cost(id));
                }
                let Some((least_total, _)) = open.peek(&tree.store) else { break Ok(None) };
                // The bound never falls, so no node has to leave the focus.
                *bound = least_total.max(*bound);
                meter.set_bound(*bound);
                let most = self.weight.times(*bound);
                let enter = |total, id| {
                    let moves =
                        self.moves_left.as_ref().map(|it| it.evaluate(space, tree.state(id)).cost);
                    focus.push((moves.unwrap_or(tree.estimate(id)), total), id, tree.cost(id));
                };
                outside_focus.pop_while(&tree.store, meter, |total| total <= most, enter)?;
                let (_, id) = focus.peek(&tree.store).expect("the least total is in focus");
                if space.is_goal(tree.state(id)) {
                    break Ok(Some(id));
                }
                Algorithm::<P, H>::check_own_heuristics(self)?;
                let edges = tree.expand(space, heuristic, id);
                opened.extend(tree.opened(&edges));
                tree.count(meter, &edges, open.bytes() + outside_focus.bytes() + focus.bytes())?;
            }
        })
    }

    fn check_own_heuristics(&self) -> Result<(), EvaluationError> {
        self.moves_left.iter().try_for_each(|it| it.check_evaluations())
    }
}
