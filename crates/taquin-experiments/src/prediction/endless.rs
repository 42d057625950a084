//! A puzzle with its goal taken away, so that IDA* finishes every iteration.
//!
//! The prediction is for whole iterations from any start. Counting only the starts that are not yet
//! solved at a bound would pick the far ones, whose trees are small.

use taquin_core::{Cost, Estimate, Heuristic, StateSpace, guard};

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

    /// With no goal, no estimate is too high. So the search reports how far it got as its bound.
    fn is_admissible(&self, _: &Endless<'a, P>) -> bool {
        true
    }
}

/// A heuristic that gives the start at least `bound`, so that IDA*'s first iteration has that bound.
pub(super) struct Raised<'a, H> {
    pub(super) bound: Cost,
    pub(super) heuristic: &'a H,
}

impl<'a, P: StateSpace, H: Heuristic<P>> Heuristic<Endless<'a, P>> for Raised<'a, H> {
    type Memo = ();

    fn evaluate(&self, space: &Endless<'a, P>, start: &P::State) -> Estimate {
        self.heuristic.evaluate(space.0, start).cost.max(self.bound).into()
    }

    fn update(
        &self,
        space: &Endless<'a, P>,
        _: &P::State,
        _: Estimate,
        _: P::Move,
        child: &P::State,
    ) -> Estimate {
        self.heuristic.evaluate(space.0, child).cost.into()
    }

    fn is_admissible(&self, _: &Endless<'a, P>) -> bool {
        true
    }
}
