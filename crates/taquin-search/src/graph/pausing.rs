//! A* that a limit only pauses.

use std::fmt;

use taquin_core::{Control, Counters, Heuristic, Meter, StateSpace, Stop};

use super::best_first::{BestFirst, Weights};
use crate::outcome::Outcome;
use crate::resumable::Resumable;

/// An A* search under way; see [`AStar::begin`](crate::AStar::begin).
pub struct AStarSearch<'a, P: StateSpace, H: Heuristic<P>> {
    search: BestFirst<'a, P, H>,
    counters: Counters,
    /// Present once it has ended.
    outcome: Option<Outcome<P::Move>>,
}

impl<'a, P: StateSpace, H: Heuristic<P>> AStarSearch<'a, P, H> {
    pub(super) fn new(space: &'a P, heuristic: &'a H, start: &P::State) -> Self {
        let (search, outcome) = BestFirst::new(space, heuristic, start, Weights::A_STAR);
        Self { search, counters: Counters::default(), outcome }
    }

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
            self.outcome =
                matches!(outcome.stop(), None | Some(Stop::GaveUp)).then(|| outcome.clone());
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
