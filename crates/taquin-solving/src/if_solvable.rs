//! Asking whether there is a solution before looking for one.

use std::fmt;

use taquin_core::{Control, Counters, EvaluationError, Heuristic, StateSpace};
use taquin_search::{Algorithm, Outcome};

type IsUnsolvable<'a, P> =
    dyn Fn(&P, &<P as StateSpace>::State, &Control) -> bool + Send + Sync + 'a;

/// An algorithm that first asks whether there is a solution, since it might search for ever if there is none.
pub struct IfSolvable<'a, A, P: StateSpace> {
    algorithm: A,
    is_unsolvable: Box<IsUnsolvable<'a, P>>,
}

impl<'a, A, P: StateSpace> IfSolvable<'a, A, P> {
    /// Runs `algorithm` on every start but those for which `is_solvable`, such as `Puzzle::is_solvable`, gives
    /// `Ok(Some(false))`.
    pub fn new<E>(
        algorithm: A,
        is_solvable: impl Fn(&P, &P::State, &Control) -> Result<Option<bool>, E> + Send + Sync + 'a,
    ) -> Self {
        let is_unsolvable = move |space: &P, start: &P::State, control: &Control| {
            matches!(is_solvable(space, start, control), Ok(Some(false)))
        };
        Self { algorithm, is_unsolvable: Box::new(is_unsolvable) }
    }
}

impl<A: Algorithm<P, H>, P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for IfSolvable<'_, A, P> {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        if (self.is_unsolvable)(space, start, control) {
            return Outcome::exhausted(Counters::default());
        }
        self.algorithm.search(space, heuristic, start, control)
    }

    fn check_own_heuristics(&self) -> Result<(), EvaluationError> {
        self.algorithm.check_own_heuristics()
    }
}

impl<A: fmt::Debug, P: StateSpace> fmt::Debug for IfSolvable<'_, A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IfSolvable").field(&self.algorithm).finish_non_exhaustive()
    }
}
