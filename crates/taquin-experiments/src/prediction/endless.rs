//! A puzzle with its goal taken away, so that IDA* finishes every iteration.
//!
//! The prediction is for whole iterations from any start. Counting only the starts that are not yet
//! solved at a bound would pick the far ones, whose trees are small.

use taquin_core::{
    Batch, Batching, Children, Cost, Estimate, EvaluationError, Heuristic, StateSpace, guard,
};

/// A state space with no goal, or a heuristic for one.
pub(super) struct Endless<'a, T>(pub(super) &'a T);

impl<P: StateSpace> StateSpace for Endless<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    fn moves(&self, state: &P::State) -> impl Iterator<Item = P::Move> {
        self.0.moves(state)
    }

    fn moves_after(
        &self,
        state: &P::State,
        last: Option<P::Move>,
    ) -> impl Iterator<Item = P::Move> {
        self.0.moves_after(state, last)
    }

    fn may_follow(&self, previous: P::Move, next: P::Move) -> bool {
        self.0.may_follow(previous, next)
    }

    fn apply(&self, state: &mut P::State, mv: P::Move) {
        guard::apply(self.0, state, mv);
    }

    fn child(&self, state: &P::State, mv: P::Move) -> P::State {
        self.0.child(state, mv)
    }

    fn cost(&self, state: &P::State, mv: P::Move) -> Cost {
        self.0.cost(state, mv)
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}

impl<'a, P: StateSpace, H: Heuristic<P>> Heuristic<Endless<'a, P>> for Endless<'a, H> {
    type Memo = H::Memo;

    fn evaluate(&self, space: &Endless<'a, P>, state: &P::State) -> Estimate<H::Memo> {
        self.0.evaluate(space.0, state)
    }

    fn update(
        &self,
        space: &Endless<'a, P>,
        parent: &P::State,
        estimate: Estimate<H::Memo>,
        mv: P::Move,
        child: &P::State,
    ) -> Estimate<H::Memo> {
        self.0.update(space.0, parent, estimate, mv, child)
    }

    #[inline]
    fn update_batch(
        &self,
        space: &Endless<'a, P>,
        children: &Children<'_, Endless<'a, P>>,
        estimates: &mut [Estimate<H::Memo>],
    ) {
        let children = children.iter().zip(&mut *estimates);
        if self.0.batching() == Batching::Optional {
            for (child, estimate) in children {
                *estimate = self.0.update(space.0, child.parent, *estimate, child.mv, child.state);
            }
            return;
        }
        // The heuristic takes only children of its own space.
        let mut batch = Batch::new();
        for (child, estimate) in children {
            batch.add_parent(child.parent.clone(), *estimate);
            batch.add_child(child.mv, child.state.clone(), 0);
        }
        // The search asks for any failure.
        let _ = batch.evaluate(space.0, self.0);
        estimates.iter_mut().zip(batch.drain()).for_each(|(own, child)| *own = child.estimate);
    }

    fn evaluate_batch(
        &self,
        space: &Endless<'a, P>,
        states: &[P::State],
    ) -> Result<Vec<Estimate<H::Memo>>, EvaluationError> {
        self.0.evaluate_batch(space.0, states)
    }

    fn evaluate_moves(
        &self,
        space: &Endless<'a, P>,
        parents: &[P::State],
    ) -> Result<Vec<Estimate<H::Memo>>, EvaluationError> {
        self.0.evaluate_moves(space.0, parents)
    }

    fn batching(&self) -> Batching {
        self.0.batching()
    }

    fn real_value(&self, estimate: Estimate<H::Memo>) -> f64 {
        self.0.real_value(estimate)
    }

    fn check_evaluations(&self) -> Result<(), EvaluationError> {
        self.0.check_evaluations()
    }

    /// With no goal, no estimate is too high. So the search reports how far it got as its bound.
    fn is_admissible(&self, _: &Endless<'a, P>) -> bool {
        true
    }
}
