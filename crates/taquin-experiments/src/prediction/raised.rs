//! Making IDA* begin at a given bound.

use taquin_core::{Batching, Children, Cost, Estimate, EvaluationError, Heuristic, StateSpace};

/// A heuristic that gives the start at least `bound`, so that IDA*'s first iteration has that bound.
/// Only the start is evaluated from scratch.
pub(super) struct Raised<H> {
    pub(super) bound: Cost,
    pub(super) heuristic: H,
}

/// An estimate that remembers `own`, since an update must start from that.
fn at_least<Memo: Copy>(least: Cost, own: Estimate<Memo>) -> Estimate<Estimate<Memo>> {
    Estimate { cost: own.cost.max(least), memo: own }
}

impl<P: StateSpace, H: Heuristic<P>> Heuristic<P> for Raised<H> {
    type Memo = Estimate<H::Memo>;

    fn evaluate(&self, space: &P, start: &P::State) -> Estimate<Self::Memo> {
        at_least(self.bound, self.heuristic.evaluate(space, start))
    }

    fn update(
        &self,
        space: &P,
        parent: &P::State,
        estimate: Estimate<Self::Memo>,
        mv: P::Move,
        child: &P::State,
    ) -> Estimate<Self::Memo> {
        at_least(0, self.heuristic.update(space, parent, estimate.memo, mv, child))
    }

    fn update_batch(
        &self,
        space: &P,
        children: &Children<'_, P>,
        estimates: &mut [Estimate<Self::Memo>],
    ) {
        let mut own = Vec::from_iter(estimates.iter().map(|it| it.memo));
        self.heuristic.update_batch(space, children, &mut own);
        estimates.iter_mut().zip(own).for_each(|(estimate, own)| *estimate = at_least(0, own));
    }

    fn batching(&self) -> Batching {
        self.heuristic.batching()
    }

    fn check_evaluations(&self) -> Result<(), EvaluationError> {
        self.heuristic.check_evaluations()
    }

    fn is_admissible(&self, space: &P) -> bool {
        self.heuristic.is_admissible(space)
    }
}
