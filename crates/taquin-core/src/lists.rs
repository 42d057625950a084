//! The maximum or the sum of a list of heuristics of one type.

use std::ops::Add;

use crate::children::Children;
use crate::heuristic::as_real;
use crate::{Batching, Control, Cost, Estimate, EvaluationError, Heuristic, StateSpace};

/// The largest of some estimates: admissible if all are.
///
/// A memo has a fixed size, so it holds those of the first `N` heuristics, and any later ones are
/// evaluated anew. An array sets `N` to its length.
#[derive(Clone, Debug)]
pub struct MaxOf<H, const N: usize = 8>(Vec<H>);

/// The sum of some estimates, which are remembered as in [`MaxOf`]. If no move is counted twice,
/// wrap it in [`Additive`](crate::Additive).
#[derive(Clone, Debug)]
pub struct SumOf<H, const N: usize = 8>(pub(crate) Vec<H>);

macro_rules! list {
    ($name:ident, $combine:expr, $combine_real:expr, keeps_guarantees: $keeps:expr) => {
        impl<H> $name<H> {
            /// `None` if there are no heuristics.
            pub fn new(heuristics: impl IntoIterator<Item = H>) -> Option<Self> {
                Some(Self(Vec::from_iter(heuristics))).filter(|list| !list.0.is_empty())
            }
        }

        impl<H, const N: usize> From<[H; N]> for $name<H, N> {
            fn from(heuristics: [H; N]) -> Self {
                const { assert!(N > 0, "a list needs a heuristic") };
                Self(heuristics.into())
            }
        }

        impl<H, const N: usize> $name<H, N> {
            /// The same list, with room in its memo for `M` heuristics.
            pub fn remembering<const M: usize>(self) -> $name<H, M> {
                const { assert!(M > 0, "a memo needs room for a heuristic") };
                $name(self.0)
            }

            /// The estimate of `state`, given those of the remembered heuristics.
            #[inline]
            fn combined<P: StateSpace>(
                &self,
                space: &P,
                state: &P::State,
                memo: &[Estimate<H::Memo>; N],
            ) -> Cost
            where
                H: Heuristic<P>,
            {
                let remembered = memo.iter().take(self.0.len()).map(|estimate| estimate.cost);
                let others = self.0.iter().skip(N).map(|it| it.evaluate(space, state).cost);
                others.fold(remembered.fold(0, $combine), $combine)
            }

            /// Joins the lists of estimates that each heuristic gives.
            fn joined<Memo: Copy>(
                &self,
                list_of: impl Fn(&H) -> Result<Vec<Estimate<Memo>>, EvaluationError>,
            ) -> Result<Vec<Estimate<[Estimate<Memo>; N]>>, EvaluationError> {
                let begun = |first: Estimate<Memo>| Estimate { cost: first.cost, memo: [first; N] };
                let mut joined = Vec::from_iter(list_of(&self.0[0])?.into_iter().map(begun));
                for (place, heuristic) in self.0.iter().enumerate().skip(1) {
                    for (all, own) in joined.iter_mut().zip(list_of(heuristic)?) {
                        all.cost = $combine(all.cost, own.cost);
                        if let Some(remembered) = all.memo.get_mut(place) {
                            *remembered = own;
                        }
                    }
                }
                Ok(joined)
            }
        }

        impl<P: StateSpace, H: Heuristic<P>, const N: usize> Heuristic<P> for $name<H, N> {
            type Memo = [Estimate<H::Memo>; N];

            fn evaluate(&self, space: &P, state: &P::State) -> Estimate<Self::Memo> {
                // Spare places keep the first estimate, which nothing reads there.
                let mut memo = [self.0[0].evaluate(space, state); N];
                for (heuristic, estimate) in self.0.iter().zip(&mut memo).skip(1) {
                    *estimate = heuristic.evaluate(space, state);
                }
                Estimate { cost: self.combined(space, state, &memo), memo }
            }

            #[inline]
            fn update(
                &self,
                space: &P,
                parent: &P::State,
                Estimate { mut memo, .. }: Estimate<Self::Memo>,
                mv: P::Move,
                child: &P::State,
            ) -> Estimate<Self::Memo> {
                for (heuristic, estimate) in self.0.iter().zip(&mut memo) {
                    *estimate = heuristic.update(space, parent, *estimate, mv, child);
                }
                Estimate { cost: self.combined(space, child, &memo), memo }
            }

            #[inline]
            fn prefetch(&self, space: &P, parent: &P::State, mv: P::Move, child: &P::State) {
                self.0.iter().for_each(|heuristic| heuristic.prefetch(space, parent, mv, child));
            }

            #[inline(always)]
            fn update_batch(
                &self,
                space: &P,
                children: &Children<'_, P>,
                estimates: &mut [Estimate<Self::Memo>],
            ) {
                let mut own = Vec::new();
                for (place, heuristic) in self.0.iter().enumerate().take(N) {
                    own.clear();
                    own.extend(estimates.iter().map(|all| all.memo[place]));
                    heuristic.update_batch(space, children, &mut own);
                    estimates.iter_mut().zip(&own).for_each(|(all, &own)| all.memo[place] = own);
                }
                for all in &mut *estimates {
                    let remembered = all.memo.iter().take(self.0.len());
                    all.cost = remembered.map(|it| it.cost).fold(0, $combine);
                }
                if self.0.len() > N {
                    let states = Vec::from_iter(children.iter().map(|child| child.state.clone()));
                    // After a failure there is no list, and so nothing is added.
                    for own in self.0[N..].iter().flat_map(|it| it.evaluate_batch(space, &states)) {
                        let pairs = estimates.iter_mut().zip(own);
                        pairs.for_each(|(all, own)| all.cost = $combine(all.cost, own.cost));
                    }
                }
            }

            fn evaluate_batch(
                &self,
                space: &P,
                states: &[P::State],
            ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
                self.joined(|heuristic| heuristic.evaluate_batch(space, states))
            }

            fn evaluate_moves(
                &self,
                space: &P,
                parents: &[P::State],
            ) -> Result<Vec<Estimate<Self::Memo>>, EvaluationError> {
                self.joined(|heuristic| heuristic.evaluate_moves(space, parents))
            }

            #[inline]
            fn batching(&self) -> Batching {
                self.0.iter().map(|it| it.batching()).fold(Batching::Optional, Batching::max)
            }

            #[inline]
            fn real_value(&self, Estimate { cost, memo }: Estimate<Self::Memo>) -> f64 {
                let remembered = self.0.iter().zip(memo).map(|(it, own)| it.real_value(own));
                remembered.fold(0.0, $combine_real).max(as_real(cost))
            }

            #[inline]
            fn check_evaluations(&self) -> Result<(), EvaluationError> {
                self.0.iter().try_for_each(|it| it.check_evaluations())
            }

            fn is_admissible(&self, space: &P) -> bool {
                $keeps && self.0.iter().all(|heuristic| heuristic.is_admissible(space))
            }

            fn is_consistent(&self, space: &P) -> bool {
                $keeps && self.0.iter().all(|heuristic| heuristic.is_consistent(space))
            }

            fn is_consistent_backwards(&self, space: &P, control: &Control) -> bool {
                $keeps && self.0.iter().all(|it| it.is_consistent_backwards(space, control))
            }
        }
    };
}

list!(MaxOf, Cost::max, f64::max, keeps_guarantees: true);
list!(SumOf, Cost::saturating_add, f64::add, keeps_guarantees: false);
