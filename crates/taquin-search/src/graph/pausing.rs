//! A* that a limit only pauses.

use taquin_core::{Control, Counters, Heuristic, Meter, StateSpace, Stop};

use super::best_first::{BestFirst, Weights};
use crate::outcome::Outcome;
use crate::resumable::Resumable;

/// An A* search that does no work until it is advanced.
pub fn pausing_a_star<'a, P: StateSpace, H: Heuristic<P>>(
    space: &'a P,
    heuristic: &'a H,
    start: &P::State,
) -> impl Resumable<Move = P::Move> + use<'a, P, H> {
    let (search, outcome) =
        BestFirst::new(space, heuristic, start, Weights { cost: 1, estimate: 1 });
    Pausing { search, counters: Counters::default(), outcome }
}

struct Pausing<'a, P: StateSpace, H: Heuristic<P>> {
    search: BestFirst<'a, P, H>,
    counters: Counters,
    /// Present once it has ended.
    outcome: Option<Outcome<P::Move>>,
}

impl<P: StateSpace, H: Heuristic<P>> Resumable for Pausing<'_, P, H> {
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
