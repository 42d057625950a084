//! A value for each state of a batch.

use std::fmt;

use super::function::{BatchOutput, Function, ZERO, fill, shared_methods};
use crate::{Batching, Children, Estimate, EvaluationError, Heuristic, StateSpace};

/// A function from a slice of states to their [values](BatchOutput), as a heuristic.
///
/// The batch searches call it once a step. Any other algorithm takes it too, with smaller batches. A goal's
/// estimate is 0, whatever the function says. It proves nothing until it is wrapped in
/// [`Admissible`](crate::Admissible).
///
/// An error, NaN or the wrong number of values is a [failure](Heuristic::check_evaluations), which ends this
/// search and any later one. To try again, make a new `Batched`.
#[derive(Clone)]
pub struct Batched<F> {
    function: Function<F>,
}

impl<F> Batched<F> {
    /// The heuristic whose values `function` gives. That is never called with no states.
    pub fn new<S, V: BatchOutput>(function: F) -> Self
    where
        F: Fn(&[S]) -> V,
    {
        Self { function: Function::new(function) }
    }
}

impl<P: StateSpace, V: BatchOutput, F: Fn(&[P::State]) -> V> Heuristic<P> for Batched<F> {
    shared_methods!();

    fn evaluate_batch(
        &self,
        space: &P,
        states: &[P::State],
    ) -> Result<Vec<Estimate<f32>>, EvaluationError> {
        let numbers = self.function.call(states, 1)?;
        let mut estimates = Vec::with_capacity(states.len());
        for (row, (state, number)) in states.iter().zip(numbers).enumerate() {
            let estimate = self.function.estimate(number, row)?;
            estimates.push(if space.is_goal(state) { ZERO } else { estimate });
        }
        Ok(estimates)
    }

    fn update_batch(&self, space: &P, children: &Children<'_, P>, estimates: &mut [Estimate<f32>]) {
        let mut states = Vec::with_capacity(estimates.len());
        states.extend(children.iter().map(|child| child.state.clone()));
        fill(estimates, self.evaluate_batch(space, &states));
    }

    #[inline]
    fn batching(&self) -> Batching {
        Batching::States
    }
}

impl<F> fmt::Debug for Batched<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batched").finish_non_exhaustive()
    }
}
