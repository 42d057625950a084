//! Calling the user's function, and checking what it returns.

use std::sync::OnceLock;

use crate::{Cost, DEAD_END, Estimate, EvaluationError, Evaluations};

/// The estimate of a goal, and of any state after a failure. It can lead to no false proof.
pub(super) const ZERO: Estimate<f32> = Estimate { cost: 0, memo: 0.0 };

/// A heuristic's value for a state. One below 0 counts as 0, and infinity as a [`DEAD_END`].
pub trait HeuristicValue: Copy {
    /// Its whole part as the cost, and its fraction as the memo; `None` for NaN.
    fn to_estimate(self) -> Option<Estimate<f32>>;
}

macro_rules! numbers {
    (real: $($real:ty),*; whole: $($whole:ty),*) => {
        $(impl HeuristicValue for $real {
            #[inline]
            fn to_estimate(self) -> Option<Estimate<f32>> {
                let cost = self as Cost;
                let fraction = if cost == DEAD_END { 0.0 } else { self.max(0.0) - cost as Self };
                (!self.is_nan()).then_some(Estimate { cost, memo: fraction as f32 })
            }
        })*
        $(impl HeuristicValue for $whole {
            #[inline]
            fn to_estimate(self) -> Option<Estimate<f32>> {
                Some(Estimate { cost: Cost::try_from(self).unwrap_or(0), memo: 0.0 })
            }
        })*
    };
}

numbers!(real: f32, f64; whole: u8, u16, u32, u64, usize, i32, i64);

/// What a function of a batch returns: a `Vec` of [numbers](HeuristicValue), or a `Result` with one.
pub trait BatchOutput {
    /// The type of each.
    type Value: HeuristicValue;

    /// The numbers, unless the function failed.
    fn into_numbers(self) -> Result<Vec<Self::Value>, EvaluationError>;
}

impl<N: HeuristicValue> BatchOutput for Vec<N> {
    type Value = N;

    fn into_numbers(self) -> Result<Self, EvaluationError> {
        Ok(self)
    }
}

impl<N: HeuristicValue, E: Into<Box<dyn std::error::Error + Send + Sync>>> BatchOutput
    for Result<Vec<N>, E>
{
    type Value = N;

    fn into_numbers(self) -> Result<Vec<N>, EvaluationError> {
        self.map_err(EvaluationError::new)
    }
}

/// The user's function, with its first failure. After that it is never called again.
#[derive(Clone)]
pub(super) struct Function<F> {
    function: F,
    failure: OnceLock<EvaluationError>,
}

impl<F> Function<F> {
    pub(super) fn new(function: F) -> Self {
        Self { function, failure: OnceLock::new() }
    }

    pub(super) fn check(&self) -> Result<(), EvaluationError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Records `error`, unless there was an earlier one, and returns the first.
    pub(super) fn fail(&self, error: EvaluationError) -> EvaluationError {
        self.failure.get_or_init(|| error).clone()
    }

    /// So many numbers for `each` of `states`.
    pub(super) fn call<S, V: BatchOutput>(
        &self,
        states: &[S],
        each: usize,
    ) -> Result<Vec<V::Value>, EvaluationError>
    where
        F: Fn(&[S]) -> V,
    {
        self.check()?;
        if states.is_empty() {
            return Ok(Vec::new());
        }
        let values = Evaluations::count(states.len(), || (self.function)(states));
        let numbers = values.into_numbers().map_err(|error| self.fail(error))?;
        let (given, count) = (numbers.len(), states.len());
        if given != count * each {
            let message = format!("a batch of {count} needs {} values, not {given}", count * each);
            return Err(self.fail(EvaluationError::new(message)));
        }
        Ok(numbers)
    }

    /// The estimate that `number` stands for, which was given for the state at `row` of its batch.
    #[inline]
    pub(super) fn estimate(
        &self,
        number: impl HeuristicValue,
        row: usize,
    ) -> Result<Estimate<f32>, EvaluationError> {
        let not_a_number = || EvaluationError::new(format!("it gave NaN for row {row} of a batch"));
        number.to_estimate().ok_or_else(|| self.fail(not_a_number()))
    }
}

/// Hands `estimates` to a caller that can take no error, and will ask for it.
pub(super) fn fill(
    slots: &mut [Estimate<f32>],
    estimates: Result<Vec<Estimate<f32>>, EvaluationError>,
) {
    match estimates {
        Ok(estimates) => slots.copy_from_slice(&estimates),
        Err(_) => slots.fill(ZERO),
    }
}

/// The methods that both kinds of function share.
macro_rules! shared_methods {
    () => {
        type Memo = f32;

        fn evaluate(&self, space: &P, state: &P::State) -> Estimate<f32> {
            self.evaluate_batch(space, std::slice::from_ref(state)).map_or(ZERO, |all| all[0])
        }

        #[inline]
        fn real_value(&self, estimate: Estimate<f32>) -> f64 {
            $crate::heuristic::as_real(estimate.cost) + f64::from(estimate.memo)
        }

        #[inline]
        fn check_evaluations(&self) -> Result<(), EvaluationError> {
            self.function.check()
        }
    };
}

pub(super) use shared_methods;
