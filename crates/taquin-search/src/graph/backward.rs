//! A store that grows from the goals, over reversed moves.
//!
//! A node's parent is the next state on its way to a goal, and a goal is its own parent.

use std::hash::Hash;

use taquin_core::{Cost, DEAD_END, Predecessors, StateSpace};

use super::node::{Id, START};
use super::store::Store;
use crate::key::Key;
use crate::outcome::Solution;

impl<S: Eq + Hash + Clone, M: Copy> Store<S, M> {
    /// A store in which no goal has been reached yet, or `None` if there are no goals.
    pub(super) fn backward(space: &impl Predecessors<State = S, Move = M>) -> Option<Self> {
        let mut store = Self::new(space, &space.goals().next()?);
        store.set_path(START, START, None, DEAD_END);
        Some(store)
    }

    /// Opens `state`, unless it has a way as cheap. With no `next` state, it is a goal.
    pub(super) fn reach_backward(&mut self, state: S, next: Option<Id>, cost: Cost) -> Option<Id> {
        let key = Key::of(&state);
        let id = match self.find(key, &state) {
            Some(id) if self.cost(id) <= cost => return None,
            Some(id) => id,
            None => self.insert(key, state, START, None, cost),
        };
        self.set_path(id, next.unwrap_or(id), None, cost);
        Some(id)
    }

    /// `first_half`, which leads to the node `id`, and then the way from there to a goal. It is `None` if the
    /// moves do not match the predecessors.
    pub(super) fn finish(
        &self,
        space: &impl StateSpace<State = S, Move = M>,
        first_half: &Solution<M>,
        mut id: Id,
    ) -> Option<Solution<M>> {
        let mut moves = first_half.moves().to_vec();
        let mut cost = first_half.cost();
        while let (next, _) = self.last_step(id)
            && next != id
        {
            let (state, later) = (self.state(id), self.state(next));
            let leading_on = space.moves(state).filter(|&mv| space.child(state, mv) == *later);
            let mv = leading_on.min_by_key(|&mv| space.cost(state, mv))?;
            cost = cost.saturating_add(space.cost(state, mv));
            moves.push(mv);
            id = next;
        }
        Some(Solution::new(moves, cost))
    }
}
