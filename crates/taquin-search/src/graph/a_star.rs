//! A* (Hart, Nilsson and Raphael 1968), and the two searches that weight it differently.

use std::fmt;

use taquin_core::{Control, Counters, Heuristic, Meter, StateSpace, Stop};

use super::best_first::{self, BestFirst, Weights};
use super::weight::Weight;
use crate::algorithm::Algorithm;
use crate::outcome::Outcome;
use crate::resumable::Resumable;

/// A*. It is optimal with any admissible heuristic, since it reopens a state that it reaches more
/// cheaply. Among equal totals it takes the state that seems nearest to a goal.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AStar;

impl AStar {
    /// The algorithm.
    pub fn new() -> Self {
        Self
    }

    /// A search that a limit only pauses. It does no work until it is
    /// [advanced](Resumable::advance).
    pub fn begin<'a, P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
    ) -> AStarSearch<'a, P, H> {
        let (search, outcome) = BestFirst::new(space, heuristic, start, Weights::A_STAR);
        AStarSearch { search, counters: Counters::default(), outcome }
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for AStar {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        best_first::search(space, heuristic, start, control, Weights::A_STAR)
    }
}

/// An A* search under way; see [`AStar::begin`].
pub struct AStarSearch<'a, P: StateSpace, H: Heuristic<P>> {
    search: BestFirst<'a, P, H>,
    counters: Counters,
    /// Present once it has ended.
    outcome: Option<Outcome<P::Move>>,
}

impl<P: StateSpace, H: Heuristic<P>> AStarSearch<'_, P, H> {
    /// The number of different states reached.
    pub fn stored(&self) -> usize {
        self.search.store.len()
    }
}

impl<P: StateSpace, H: Heuristic<P>> Resumable for AStarSearch<'_, P, H> {
    type Move = P::Move;

    fn advance(&mut self, control: &Control) -> Outcome<P::Move> {
        self.outcome.clone().unwrap_or_else(|| {
            let outcome = self.search.run(&mut Meter::resume(control, self.counters));
            self.counters = outcome.counters();
            self.outcome = matches!(outcome.stop(), None | Some(Stop::GaveUp | Stop::Failed))
                .then(|| outcome.clone());
            outcome
        })
    }

    fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }
}

impl<P: StateSpace, H: Heuristic<P>> fmt::Debug for AStarSearch<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AStarSearch").field("counters", &self.counters).finish_non_exhaustive()
    }
}

/// Weighted A* (Pohl 1970). With an admissible heuristic, its solution costs at most the weight
/// times the outcome's [`lower_bound`](Outcome::lower_bound).
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar(Weights);

impl WeightedAStar {
    /// The search that multiplies estimates by `weight`, or `None` unless that is from 1 to a
    /// million.
    pub fn new(weight: f64) -> Option<Self> {
        Some(Self(Weights { cost: Weight::ONE.0, estimate: Weight::new(weight)?.0, reopens: true }))
    }

    /// Whether a state that is reached more cheaply is expanded again, as it is by default. Without that the
    /// search is often quicker, and its solution a little dearer. The guarantee then needs a consistent
    /// heuristic; with any other, the lower bound is only the start's estimate.
    #[must_use]
    pub fn with_reopening(self, reopens: bool) -> Self {
        Self(Weights { reopens, ..self.0 })
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for WeightedAStar {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        best_first::search(space, heuristic, start, control, self.0)
    }
}

/// Greedy best-first search: it always expands the state with the least estimate. It is complete
/// on a finite space, and its solutions may be long.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Greedy;

impl Greedy {
    /// The algorithm.
    pub fn new() -> Self {
        Self
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for Greedy {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let weights = Weights { cost: 0, estimate: 1, reopens: false };
        best_first::search(space, heuristic, start, control, weights)
    }
}
