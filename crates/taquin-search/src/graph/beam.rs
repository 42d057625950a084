//! Beam search.
//!
//! Each depth has two phases. First the states of the beam are *expanded*, and their children
//! ranked by cost plus estimate. Then the next beam is *filled* with the best children that are
//! new. Only those are stored; the others were never more than a parent and a move.

use std::fmt;

use taquin_core::{
    Control, Cost, Counters, DEAD_END, Estimate, Heuristic, Meter, StateSpace, Stop,
};

use super::node::{Id, START};
use super::open::Open;
use super::store::Store;
use crate::algorithm::{Algorithm, first_bound, refusal};
use crate::key::Key;
use crate::outcome::Outcome;
use crate::resumable::Resumable;

/// A wide beam takes long to fill, and grows the store as it does. So the limits are checked
/// whenever it has gained this many states.
const FILLED_BETWEEN_CHECKS: usize = 64;

/// Breadth-first search that keeps only the most promising states of each depth, and never
/// returns to a state that it has kept. It may give up on a solvable state.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: usize,
}

impl Beam {
    /// A beam that keeps `width` states a depth, and at least one.
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1) }
    }

    /// A search that a limit only pauses. However its work is divided among calls of
    /// [`advance`](Resumable::advance), it finds the same solution with the same counts.
    pub fn begin<'a, P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
    ) -> BeamSearch<'a, P, H> {
        let mut search = BeamSearch {
            space,
            heuristic,
            width: self.width,
            store: Store::new(space, start),
            beam: Vec::new(),
            candidates: Open::new(),
            next: Some(0),
            lower_bound: 0,
            ceiling: None,
            counters: Counters::default(),
            is_dropped_in_haste: false,
            ending: refusal(space, heuristic, start),
        };
        if search.ending.is_none() {
            search.lower_bound = first_bound(space, heuristic, start);
            let estimate = heuristic.evaluate(space, start);
            if estimate.cost != DEAD_END {
                search.beam.push((START, estimate));
            }
        }
        search
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for Beam {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        self.begin(space, heuristic, start).advance(control)
    }
}

/// A child that is not stored unless it makes the cut.
struct Candidate<M, Memo> {
    parent: Id,
    mv: M,
    cost: Cost,
    estimate: Estimate<Memo>,
}

/// A beam search under way; see [`Beam::begin`].
pub struct BeamSearch<'a, P: StateSpace, H: Heuristic<P>> {
    space: &'a P,
    heuristic: &'a H,
    width: usize,
    store: Store<P::State, P::Move>,
    beam: Vec<(Id, Estimate<H::Memo>)>,
    /// The children of the beam, by cost plus estimate.
    candidates: Open<Cost, Candidate<P::Move, H::Memo>>,
    /// The state of the beam to expand next, or `None` while the beam is being filled.
    next: Option<usize>,
    lower_bound: Cost,
    /// No candidate that is ranked at this or more can lead to a wanted solution.
    ceiling: Option<Cost>,
    counters: Counters,
    /// Whoever drops a paused search has probably no time left to wait while it is freed. But one
    /// that is short of memory must give it back before the next begins.
    is_dropped_in_haste: bool,
    ending: Option<Outcome<P::Move>>,
}

impl<P: StateSpace, H: Heuristic<P>> BeamSearch<'_, P, H> {
    /// Limits are checked only after a piece of work is complete, so every call makes progress
    /// and the next can take up where it stopped.
    fn find_goal(&mut self, meter: &mut Meter<'_>) -> Result<Id, Stop> {
        if self.space.is_goal(self.store.state(START)) {
            return Ok(START);
        }
        let is_resumed = self.counters.generated > 0;
        if is_resumed {
            self.hold(meter)?;
        }
        loop {
            let Some(next) = self.next else {
                self.fill(meter)?;
                self.candidates = Open::new();
                self.next = Some(0);
                continue;
            };
            if let Some(&state) = self.beam.get(next) {
                self.next = Some(next + 1);
                if let Some(goal) = self.expand(state, meter)? {
                    return Ok(goal);
                }
            } else if self.beam.is_empty() || self.is_hopeless() {
                return Err(Stop::GaveUp);
            } else {
                self.beam.clear();
                self.next = None;
            }
        }
    }

    /// Ranks the children of a state of the beam. Returns the one that is a goal, if any is.
    #[inline]
    fn expand(
        &mut self,
        (parent, parent_estimate): (Id, Estimate<H::Memo>),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Id>, Stop> {
        let space = self.space;
        let parent_state = self.store.state(parent);
        let mut generated = 0;
        let mut goal = None;
        for (mv, child, cost) in self.store.children(space, parent) {
            generated += 1;
            let estimate = self.heuristic.update(space, parent_state, parent_estimate, mv, &child);
            if space.is_goal(&child) {
                goal = Some((mv, child, cost));
            } else if estimate.cost != DEAD_END {
                let rank = cost.saturating_add(estimate.cost);
                self.candidates.push(rank, Candidate { parent, mv, cost, estimate });
            }
        }
        let counted = meter.count(1, generated);
        let Some((mv, child, cost)) = goal else {
            counted?;
            self.hold(meter)?;
            return Ok(None);
        };
        // With a goal in hand no limit matters, but the memory is still counted.
        let _ = self.hold(meter);
        Ok(Some(self.store.insert(Key::of(&child), child, parent, Some(mv), cost)))
    }

    /// Moves the best candidates that are new into the beam, until it is full.
    fn fill(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        while self.beam.len() < self.width
            && let Some((_, Candidate { parent, mv, cost, estimate })) = self.candidates.pop()
        {
            let child = self.space.child(self.store.state(parent), mv);
            if let Some(id) = self.store.insert_new(child, parent, mv, cost) {
                self.beam.push((id, estimate));
            }
            if self.beam.len().is_multiple_of(FILLED_BETWEEN_CHECKS) {
                meter.check()?;
                self.hold(meter)?;
            }
        }
        Ok(())
    }

    fn is_hopeless(&self) -> bool {
        self.candidates.least_key().zip(self.ceiling).is_some_and(|(best, ceiling)| best >= ceiling)
    }

    #[inline]
    fn hold(&self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.store.hold(meter, size_of_val(&self.beam[..]) + self.candidates.bytes())
    }
}

impl<P: StateSpace, H: Heuristic<P>> Resumable for BeamSearch<'_, P, H> {
    type Move = P::Move;

    fn advance(&mut self, control: &Control) -> Outcome<P::Move> {
        if let Some(outcome) = &self.ending {
            return outcome.clone();
        }
        let mut meter = Meter::resume(control, self.counters);
        let found = self.find_goal(&mut meter);
        let outcome =
            self.store.outcome(self.space, found.map(Some), self.lower_bound, true, &meter);
        self.counters = outcome.counters();
        self.is_dropped_in_haste = !matches!(found, Ok(_) | Err(Stop::GaveUp | Stop::Memory));
        if matches!(found, Ok(_) | Err(Stop::GaveUp)) {
            self.ending = Some(outcome.clone());
        }
        outcome
    }

    fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// With an admissible heuristic, it gives up at the first depth where no state can do better.
    fn set_upper_bound(&mut self, ceiling: Cost) {
        if self.heuristic.is_admissible(self.space) {
            self.ceiling = Some(ceiling);
        }
    }
}

impl<P: StateSpace, H: Heuristic<P>> Drop for BeamSearch<'_, P, H> {
    fn drop(&mut self) {
        if self.is_dropped_in_haste {
            self.store.free_elsewhere(self.space);
        }
    }
}

impl<P: StateSpace, H: Heuristic<P>> fmt::Debug for BeamSearch<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BeamSearch").field("counters", &self.counters).finish_non_exhaustive()
    }
}
