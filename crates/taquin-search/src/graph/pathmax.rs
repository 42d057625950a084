//! A* with bidirectional pathmax (Felner, Zahavi, Holte, Schaeffer, Sturtevant and Zhang 2011).
//!
//! A state is no nearer to a goal than the state before it, less the move's cost. An inconsistent
//! heuristic does not know that. So each expansion raises the parent's value by its children's,
//! where a move can be undone, and then the children's by the parent's.

use taquin_core::{Control, Heuristic, StateSpace};

use super::node::START;
use super::plain::PlainAStar;
use super::tree;
use crate::algorithm::Algorithm;
use crate::outcome::Outcome;

/// A* with bidirectional pathmax. It is
/// optimal with an admissible heuristic. Values pass back only over a move that another
/// [`undoes`](StateSpace::undoes), so one-way moves are safe.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PathmaxAStar;

impl PathmaxAStar {
    /// A search for one cheapest solution, with a heuristic that need not be consistent.
    pub fn new() -> Self {
        Self
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for PathmaxAStar {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        tree::search((space, heuristic, start), control, |tree, bound, meter| {
            let values = Some(vec![tree.estimate(START)]);
            let mut search = PlainAStar { values, ..PlainAStar::default() };
            let ended = search.run((space, heuristic), tree, vec![START], meter, |_, _| 0);
            *bound = search.bound;
            ended
        })
    }
}
