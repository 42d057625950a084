//! Heuristics made of other heuristics.

use std::ops::{Add, Deref};

use crate::children::Children;
use crate::{Batching, Control, Cost, Estimate, EvaluationError, Heuristic, StateSpace};

/// The estimate 0 everywhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blind;

impl<P: StateSpace> Heuristic<P> for Blind {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &P, _: &P::State) -> Estimate {
        0.into()
    }

    fn is_admissible(&self, _: &P) -> bool {
        true
    }

    fn is_consistent(&self, _: &P) -> bool {
        true
    }
}

/// A heuristic whose author vouches that it never overestimates.
#[derive(Clone, Copy, Debug)]
pub struct Admissible<H>(pub H);

/// The methods of a wrapper that gives the estimates of its field.
macro_rules! estimates_of_inner {
    ($inner:ty) => {
        type Memo = <$inner as Heuristic<P>>::Memo;

        #[inline]
        fn evaluate(&self, space: &P, state: &P::State) -> Estimate<Self::Memo> {
            <$inner>::evaluate(&self.0, space, state)
        }

        #[inline]
        fn update(
            &self,
            space: &P,
            parent: &P::State,
            estimate: Estimate<Self::Memo>,
            mv: P::Move,
            child: &P::State,
        ) -> Estimate<Self::Memo> {
            <$inner>::update(&self.0, space, parent, estimate, mv, child)
        }

        #[inline]
        fn prefetch(&self, space: &P, parent: &P::State, mv: P::Move, child: &P::State) {
            <$inner>::prefetch(&self.0, space, parent, mv, child);
        }

        #[inline(always)]
        fn update_batch(
            &self,
            space: &P,
            children: &Children<'_, P>,
            estimates: &mut [Estimate<Self::Memo>],
        ) {
            <$inner>::update_batch(&self.0, space, children, estimates);
        }

        fn evaluate_batch(
            &self,
            space: &P,
            states: &[P::State],
        ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
            <$inner>::evaluate_batch(&self.0, space, states)
        }

        fn evaluate_moves(
            &self,
            space: &P,
            parents: &[P::State],
        ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
            <$inner>::evaluate_moves(&self.0, space, parents)
        }

        #[inline]
        fn batching(&self) -> Batching {
            <$inner>::batching(&self.0)
        }

        #[inline]
        fn real_value(&self, estimate: Estimate<Self::Memo>) -> f64 {
            <$inner>::real_value(&self.0, estimate)
        }

        #[inline]
        fn check_evaluations(&self) -> Result<(), EvaluationError> {
            <$inner>::check_evaluations(&self.0)
        }
    };
}

pub(crate) use estimates_of_inner;

impl<P: StateSpace, H: Heuristic<P>> Heuristic<P> for Admissible<H> {
    estimates_of_inner!(H);

    fn is_admissible(&self, _: &P) -> bool {
        true
    }

    fn is_consistent(&self, space: &P) -> bool {
        H::is_consistent(&self.0, space)
    }

    fn is_consistent_backwards(&self, space: &P, control: &Control) -> bool {
        H::is_consistent_backwards(&self.0, space, control)
    }
}

/// A heuristic whose author vouches that it is admissible, and that no move lowers it by more than
/// the move's cost. Of BAE*'s heuristic from the start, it says that no move *raises* it by more.
#[derive(Clone, Copy, Debug)]
pub struct Consistent<H>(pub H);

impl<P: StateSpace, H: Heuristic<P>> Heuristic<P> for Consistent<H> {
    estimates_of_inner!(H);

    fn is_admissible(&self, _: &P) -> bool {
        true
    }

    fn is_consistent(&self, _: &P) -> bool {
        true
    }
}

/// A heuristic behind a reference, an `Arc` or a `Box`, so that it can take part in several others:
/// `Max(Shared(&table), other)`.
#[derive(Clone, Copy, Debug)]
pub struct Shared<D>(pub D);

impl<P: StateSpace, H: Heuristic<P> + ?Sized, D: Deref<Target = H>> Heuristic<P> for Shared<D> {
    estimates_of_inner!(H);

    fn is_admissible(&self, space: &P) -> bool {
        H::is_admissible(&self.0, space)
    }

    fn is_consistent(&self, space: &P) -> bool {
        H::is_consistent(&self.0, space)
    }

    fn is_consistent_backwards(&self, space: &P, control: &Control) -> bool {
        H::is_consistent_backwards(&self.0, space, control)
    }
}

/// The larger of two estimates: admissible if both are.
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(pub A, pub B);

/// The sum of two estimates. If no move is counted by both, wrap it in [`Additive`](crate::Additive).
#[derive(Clone, Copy, Debug)]
pub struct Sum<A, B>(pub A, pub B);

type Both<A, B> = Estimate<(Estimate<A>, Estimate<B>)>;

/// Joins two lists of estimates, place by place.
fn zipped<A, B>(
    firsts: Vec<Estimate<A>>,
    seconds: Vec<Estimate<B>>,
    combine: fn(Cost, Cost) -> Cost,
) -> Vec<Both<A, B>> {
    let both = |memo: (Estimate<A>, Estimate<B>)| Estimate {
        cost: combine(memo.0.cost, memo.1.cost),
        memo,
    };
    firsts.into_iter().zip(seconds).map(both).collect()
}

macro_rules! combinator {
    ($name:ident, $combine:expr, $combine_real:expr, keeps_guarantees: $keeps:expr) => {
        impl<P: StateSpace, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for $name<A, B> {
            type Memo = (Estimate<A::Memo>, Estimate<B::Memo>);

            #[inline]
            fn evaluate(&self, space: &P, state: &P::State) -> Estimate<Self::Memo> {
                let memo = (self.0.evaluate(space, state), self.1.evaluate(space, state));
                Estimate { cost: $combine(memo.0.cost, memo.1.cost), memo }
            }

            #[inline]
            fn update(
                &self,
                space: &P,
                parent: &P::State,
                Estimate { memo, .. }: Estimate<Self::Memo>,
                mv: P::Move,
                child: &P::State,
            ) -> Estimate<Self::Memo> {
                let memo = (
                    self.0.update(space, parent, memo.0, mv, child),
                    self.1.update(space, parent, memo.1, mv, child),
                );
                Estimate { cost: $combine(memo.0.cost, memo.1.cost), memo }
            }

            #[inline]
            fn prefetch(&self, space: &P, parent: &P::State, mv: P::Move, child: &P::State) {
                self.0.prefetch(space, parent, mv, child);
                self.1.prefetch(space, parent, mv, child);
            }

            #[inline(always)]
            fn update_batch(
                &self,
                space: &P,
                children: &Children<'_, P>,
                estimates: &mut [Estimate<Self::Memo>],
            ) {
                let mut firsts = Vec::from_iter(estimates.iter().map(|both| both.memo.0));
                let mut seconds = Vec::from_iter(estimates.iter().map(|both| both.memo.1));
                self.0.update_batch(space, children, &mut firsts);
                self.1.update_batch(space, children, &mut seconds);
                for (both, memo) in estimates.iter_mut().zip(firsts.into_iter().zip(seconds)) {
                    *both = Estimate { cost: $combine(memo.0.cost, memo.1.cost), memo };
                }
            }

            fn evaluate_batch(
                &self,
                space: &P,
                states: &[P::State],
            ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
                let firsts = self.0.evaluate_batch(space, states)?;
                Ok(zipped(firsts, self.1.evaluate_batch(space, states)?, $combine))
            }

            fn evaluate_moves(
                &self,
                space: &P,
                parents: &[P::State],
            ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
                let firsts = self.0.evaluate_moves(space, parents)?;
                Ok(zipped(firsts, self.1.evaluate_moves(space, parents)?, $combine))
            }

            #[inline]
            fn batching(&self) -> Batching {
                self.0.batching().max(self.1.batching())
            }

            #[inline]
            fn real_value(&self, Estimate { memo, .. }: Estimate<Self::Memo>) -> f64 {
                $combine_real(self.0.real_value(memo.0), self.1.real_value(memo.1))
            }

            #[inline]
            fn check_evaluations(&self) -> Result<(), EvaluationError> {
                self.0.check_evaluations().and_then(|()| self.1.check_evaluations())
            }

            fn is_admissible(&self, space: &P) -> bool {
                $keeps && self.0.is_admissible(space) && self.1.is_admissible(space)
            }

            fn is_consistent(&self, space: &P) -> bool {
                $keeps && self.0.is_consistent(space) && self.1.is_consistent(space)
            }

            fn is_consistent_backwards(&self, space: &P, control: &Control) -> bool {
                $keeps
                    && self.0.is_consistent_backwards(space, control)
                    && self.1.is_consistent_backwards(space, control)
            }
        }
    };
}

combinator!(Max, Cost::max, f64::max, keeps_guarantees: true);
combinator!(Sum, Cost::saturating_add, f64::add, keeps_guarantees: false);
