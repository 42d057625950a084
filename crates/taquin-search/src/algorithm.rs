//! The trait of all searches, and what any of them can tell from its start alone.

use taquin_core::{
    Control, Cost, Counters, DEAD_END, EvaluationError, Heuristic, StateSpace, Stop,
};

use crate::outcome::Outcome;

/// A way to search the puzzle `P` with the heuristic `H`.
///
/// To write one, start a [`Meter`](taquin_core::Meter) on the control, count nodes with it, and
/// build an [`Outcome`] from its counters.
pub trait Algorithm<P: StateSpace, H: Heuristic<P>> {
    /// Looks for moves from `start` to a goal.
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move>;

    /// The same, but an evaluation that [failed](Heuristic::check_evaluations) is an error, and not only a stop.
    fn try_search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Result<Outcome<P::Move>, EvaluationError> {
        let outcome = self.search(space, heuristic, start, control);
        heuristic.check_evaluations()?;
        self.check_own_heuristics()?;
        let unexplained = || EvaluationError::new("the algorithm does not say why");
        if outcome.stop() == Some(Stop::Failed) { Err(unexplained()) } else { Ok(outcome) }
    }

    /// [`check_evaluations`](Heuristic::check_evaluations) for any heuristic that the algorithm itself holds.
    fn check_own_heuristics(&self) -> Result<(), EvaluationError> {
        Ok(())
    }
}

/// The outcome of a search that need not begin. Ask before a heuristic or a move sees the start.
///
/// A start that is not a state of `space` is the caller's mistake, and proves nothing. One that an
/// admissible heuristic calls a dead end is proved unsolvable. A search that uses no heuristic
/// passes [`Blind`](taquin_core::Blind).
pub(crate) fn refusal<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    start: &P::State,
) -> Option<Outcome<P::Move>> {
    let mut counters = Counters::default();
    if !space.has_state(start) {
        Some(Outcome::stopped(Stop::ForeignStart, 0, counters))
    } else if first_bound(space, heuristic, start) == DEAD_END {
        counters.generated = 1;
        Some(Outcome::exhausted(counters))
    } else {
        None
    }
}

/// What the heuristic alone proves about the cost from `start`.
pub(crate) fn first_bound<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    start: &P::State,
) -> Cost {
    if heuristic.is_admissible(space) { heuristic.evaluate(space, start).cost } else { 0 }
}
