//! The heuristic trait.

use crate::children::Children;
use crate::{Control, Cost, EvaluationError, StateSpace};

/// The estimate of a state from which no goal can be reached.
pub const DEAD_END: Cost = Cost::MAX;

/// A heuristic's value for one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate<M = ()> {
    /// The estimated cost to a goal, or [`DEAD_END`].
    pub cost: Cost,
    /// What the heuristic hands from a parent to its children.
    pub memo: M,
}

impl From<Cost> for Estimate {
    #[inline]
    fn from(cost: Cost) -> Self {
        Self { cost, memo: () }
    }
}

/// A cost as a real number, which is infinite for a [`DEAD_END`].
#[inline]
pub(crate) fn as_real(cost: Cost) -> f64 {
    if cost == DEAD_END { f64::INFINITY } else { cost as f64 }
}

/// How a heuristic is best evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Batching {
    /// A call costs little, so batches may be as small as suits the search.
    Optional,
    /// A call costs much, so each should get as many states as the search has.
    States,
    /// Likewise, and one evaluation of a parent gives all its children's estimates. Those may differ from
    /// what the children would get by themselves. An audit can vouch only for those that are no higher.
    Moves,
}

impl Batching {
    /// The parents that a depth-first search expands at once: its `usual` number, unless calls cost much.
    #[inline]
    pub fn parents_or(self, usual: usize) -> usize {
        if self == Self::Optional { usual } else { 1000 }
    }
}

/// An estimate of the cost to reach a goal.
///
/// Every `Fn(&State) -> Cost` is a heuristic. It counts as inadmissible until it is wrapped in
/// [`Admissible`](crate::Admissible). For a function of many states at once, see [`Batched`](crate::Batched).
pub trait Heuristic<P: StateSpace> {
    /// What [`update`](Self::update) needs besides the parent's cost; `()` if nothing.
    type Memo: Copy;

    /// The estimate of `state`, from scratch.
    fn evaluate(&self, space: &P, state: &P::State) -> Estimate<Self::Memo>;

    /// The estimate of `child`, which `mv` made from `parent`. Its cost must be the one that
    /// [`evaluate`](Self::evaluate) gives, unless it comes from [values for moves](Batching::Moves).
    /// Searches do not go on from a dead end.
    #[inline]
    fn update(
        &self,
        space: &P,
        _parent: &P::State,
        _estimate: Estimate<Self::Memo>,
        _mv: P::Move,
        child: &P::State,
    ) -> Estimate<Self::Memo> {
        self.evaluate(space, child)
    }

    /// Starts to load what [`update`](Self::update) will read. Batched search calls this for
    /// many children before it updates the first.
    #[inline]
    fn prefetch(&self, _space: &P, _parent: &P::State, _mv: P::Move, _child: &P::State) {}

    /// [`update`](Self::update) for many children at once. Each of `estimates` comes in as that
    /// of a child's parent, and must leave as the child's own.
    ///
    /// IDA* and the batch searches call this, as any algorithm can through a [`Batch`](crate::Batch). Override it
    /// to find each table index once, start all the reads with [`prefetch`](crate::prefetch), and only then use
    /// them.
    #[inline(always)]
    fn update_batch(
        &self,
        space: &P,
        children: &Children<'_, P>,
        estimates: &mut [Estimate<Self::Memo>],
    ) {
        for child in children.iter() {
            self.prefetch(space, child.parent, child.mv, child.state);
        }
        for (child, estimate) in children.iter().zip(estimates) {
            *estimate = self.update(space, child.parent, *estimate, child.mv, child.state);
        }
    }

    /// The estimate of each of `states`, from scratch.
    fn evaluate_batch(
        &self,
        space: &P,
        states: &[P::State],
    ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
        let estimates = states.iter().map(|state| self.evaluate(space, state)).collect();
        self.check_evaluations().map(|()| estimates)
    }

    /// The estimates of the children of `parents`: parent by parent, in the order of [`StateSpace::moves`].
    /// A heuristic that has [values for moves](crate::MoveValues) need not make those children.
    fn evaluate_moves(
        &self,
        space: &P,
        parents: &[P::State],
    ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
        let children = |parent| space.moves(parent).map(move |mv| space.child(parent, mv));
        self.evaluate_batch(space, &Vec::from_iter(parents.iter().flat_map(children)))
    }

    /// How it is best evaluated.
    #[inline]
    fn batching(&self) -> Batching {
        Batching::Optional
    }

    /// The value that `estimate` was rounded down from; infinite for a dead end. The batch searches rank by it.
    #[inline]
    fn real_value(&self, estimate: Estimate<Self::Memo>) -> f64 {
        as_real(estimate.cost)
    }

    /// The error of the first evaluation that failed, if one has. From then on each estimate is 0, which can
    /// lead to no false proof. An algorithm asks after each expansion, and ends with
    /// [`Stop::Failed`](crate::Stop::Failed).
    #[inline]
    fn check_evaluations(&self) -> Result<(), EvaluationError> {
        Ok(())
    }

    /// Whether no estimate exceeds the true cost in `space`. Claims of optimality rest on this.
    fn is_admissible(&self, _space: &P) -> bool {
        false
    }

    /// Whether it is admissible, and no move lowers the estimate by more than its cost.
    fn is_consistent(&self, _space: &P) -> bool {
        false
    }

    /// Whether no move *raises* the estimate by more than its cost. It is then a lower bound on the
    /// cost from any state where it is 0, which is how BAE* uses a heuristic for the way from the start.
    ///
    /// By default it is [`is_consistent`](Self::is_consistent), which is right where each move can be
    /// undone at the same cost. A table checks its entries, unless `control` interrupts that.
    fn is_consistent_backwards(&self, space: &P, _control: &Control) -> bool {
        self.is_consistent(space)
    }
}

impl<P: StateSpace, F: Fn(&P::State) -> Cost> Heuristic<P> for F {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &P, state: &P::State) -> Estimate {
        self(state).into()
    }
}
