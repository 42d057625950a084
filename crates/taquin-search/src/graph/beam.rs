//! Beam search.
//!
//! Each depth has two phases. First the states of the beam are *expanded*, and their children
//! evaluated in batches and ranked by cost plus estimate. Then the next beam is *filled* with the best
//! children that are new. Only those are stored; the others were never more than a parent and a move.

use std::fmt;

use taquin_core::{
    Batch, Batching, Blind, Control, Cost, Counters, DEAD_END, Estimate, Evaluated, Evaluations,
    Heuristic, Meter, StateSpace, Stop,
};

use super::buckets::Buckets;
use super::fraction::{cost_in_parts, value_in_parts};
use super::node::{Id, START};
use super::perimeter::{Perimeter, Target, WithPerimeter};
use super::store::Store;
use crate::algorithm::{Algorithm, refusal};
use crate::key::Key;
use crate::outcome::Outcome;
use crate::resumable::Resumable;

/// So many candidates are looked up together, so that their loads overlap. A wide beam takes long to fill, and
/// grows the store as it does, so the limits are checked in between.
const FILLED_TOGETHER: usize = 32;
/// Where a call of the heuristic costs little, a batch has about so many bytes, and stays in cache.
const SMALL_BATCH_BYTES: usize = 16 << 10;

/// Breadth-first search that keeps only the most promising states of each depth, and never
/// returns to a state that it has kept. It may give up on a solvable state.
///
/// A heuristic that [wants batches](Heuristic::batching) gets one call for each depth.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: usize,
}

impl Beam {
    /// A beam that keeps `width` states a depth, and at least one.
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1) }
    }

    /// The same search, which ends in `perimeter`.
    pub fn with_perimeter<P: StateSpace>(
        self,
        perimeter: &Perimeter<P>,
    ) -> WithPerimeter<'_, Self, P> {
        WithPerimeter { algorithm: self, perimeter }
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
            batch: Batch::new(),
            first_in_batch: 0,
            counts_evaluations: false,
            candidates: Buckets::new(),
            next: Some(0),
            lower_bound: 0,
            ceiling: None,
            counters: Counters::default(),
            is_dropped_in_haste: false,
            ending: refusal(space, &Blind, start),
        };
        if search.ending.is_none() {
            let estimate = heuristic.evaluate(space, start);
            search.lower_bound = if heuristic.is_admissible(space) { estimate.cost } else { 0 };
            search.beam.extend((estimate.cost != DEAD_END).then_some((START, estimate)));
        }
        search
    }

    fn search_to<P: StateSpace, H: Heuristic<P>>(
        &self,
        target: &Target<'_, P>,
        (space, heuristic, start): (&P, &H, &P::State),
        control: &Control,
    ) -> Outcome<P::Move> {
        let mut search = self.begin(space, heuristic, start);
        search.counts_evaluations = true;
        search.advance_to(target, control)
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
        self.search_to(&Target::GOAL, (space, heuristic, start), control)
    }
}

impl<P: StateSpace + PartialEq, H: Heuristic<P>> Algorithm<P, H> for WithPerimeter<'_, Beam, P> {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        self.algorithm.search_to(&self.target(space, control), (space, heuristic, start), control)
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
    /// The children that await their estimates, and the place in the beam of their first parent.
    batch: Batch<P, H::Memo>,
    first_in_batch: usize,
    /// A beam that takes turns with other searches does not, since its count would pass for theirs too.
    counts_evaluations: bool,
    /// The children of the beam, by cost plus estimate.
    candidates: Buckets<u128, Candidate<P::Move, H::Memo>>,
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
    fn advance_to(&mut self, target: &Target<'_, P>, control: &Control) -> Outcome<P::Move> {
        if let Some(outcome) = &self.ending {
            return outcome.clone();
        }
        let mut meter = Meter::resume(control, self.counters);
        let found = self
            .reach(target, &mut meter)
            .and_then(|id| target.solution(self.space, &self.store, id).ok_or(Stop::GaveUp));
        self.counters = meter.counters();
        let has_ended = matches!(found, Ok(_) | Err(Stop::GaveUp | Stop::Failed));
        self.is_dropped_in_haste = !has_ended && !matches!(found, Err(Stop::Memory));
        let outcome = match found {
            Ok(solution) => Outcome::solved(solution, self.lower_bound, self.counters),
            Err(_) if self.lower_bound == DEAD_END => Outcome::exhausted(self.counters),
            Err(stop) => Outcome::stopped(stop, self.lower_bound, self.counters),
        };
        self.ending = has_ended.then(|| outcome.clone());
        outcome
    }

    /// Limits are checked only after a piece of work is complete, so every call makes progress
    /// and the next can take up where it stopped.
    fn reach(&mut self, target: &Target<'_, P>, meter: &mut Meter<'_>) -> Result<Id, Stop> {
        let distance = target.distance(self.space, self.store.state(START));
        self.lower_bound = self.lower_bound.max(distance.unwrap_or(target.least_beyond()));
        if distance.is_some() {
            return Ok(START);
        }
        self.heuristic.check_evaluations()?;
        let is_resumed = self.counters.generated > 0;
        if is_resumed {
            self.hold(meter)?;
        }
        loop {
            let Some(next) = self.next else {
                self.fill(meter)?;
                self.candidates = Buckets::new();
                (self.next, self.first_in_batch) = (Some(0), 0);
                continue;
            };
            if self.first_in_batch < next && (next == self.beam.len() || self.is_batch_full()) {
                self.rank_batch(next, meter)?;
            } else if let Some(&state) = self.beam.get(next) {
                self.next = Some(next + 1);
                if let Some(end) = self.expand(state, target, meter)? {
                    return Ok(end);
                }
            } else if self.beam.is_empty() || self.is_hopeless() {
                return Err(Stop::GaveUp);
            } else {
                self.beam.clear();
                self.next = None;
            }
        }
    }

    /// Adds the children of a state of the beam to the batch. Returns the best that is at the target, if any is.
    #[inline]
    fn expand(
        &mut self,
        (parent, estimate): (Id, Estimate<H::Memo>),
        target: &Target<'_, P>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Id>, Stop> {
        let space = self.space;
        self.batch.add_parent(self.store.state(parent).clone(), estimate);
        target.prefetch(self.store.children(space, parent).map(|(_, child, _)| Key::of(&child)));
        let mut generated = 0;
        let mut end = None;
        for (mv, child, cost) in self.store.children(space, parent) {
            generated += 1;
            match target.distance(space, &child).map(|rest| cost.saturating_add(rest)) {
                None => self.batch.add_child(mv, child, cost),
                Some(total) if end.as_ref().is_some_and(|&(best, _)| best < total) => {}
                Some(total) => end = Some((total, (mv, child, cost))),
            }
        }
        let counted = meter.count(1, generated);
        let Some((_, (mv, child, cost))) = end else {
            counted?;
            self.hold(meter)?;
            return Ok(None);
        };
        // With a solution in hand no limit matters, but the memory is still counted.
        let _ = self.hold(meter);
        Ok(Some(self.store.insert(Key::of(&child), child, parent, Some(mv), cost)))
    }

    #[inline]
    fn is_batch_full(&self) -> bool {
        self.batch.bytes(self.space) >= SMALL_BATCH_BYTES
            && self.heuristic.batching() == Batching::Optional
    }

    /// Evaluates the batch, whose parents end before the place `next` of the beam, and makes candidates of it.
    fn rank_batch(&mut self, next: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Self { space, heuristic, .. } = *self;
        let counted = if self.counts_evaluations { self.batch.len() } else { 0 };
        Evaluations::count(counted, || self.batch.evaluate(space, heuristic))?;
        let parents = &self.beam[std::mem::replace(&mut self.first_in_batch, next)..];
        for Evaluated { parent, mv, cost, estimate, .. } in self.batch.drain() {
            if estimate.cost != DEAD_END {
                let rank = cost_in_parts(cost) + value_in_parts(heuristic, estimate);
                self.candidates
                    .push(rank, Candidate { parent: parents[parent].0, mv, cost, estimate });
            }
        }
        meter.check()?;
        self.hold(meter)
    }

    /// Moves the best candidates that are new into the beam, until it is full.
    fn fill(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let mut group = Vec::new();
        loop {
            while group.len() < FILLED_TOGETHER.min(self.width - self.beam.len())
                && let Some((_, candidate)) = self.candidates.pop()
            {
                let child = self.space.child(self.store.state(candidate.parent), candidate.mv);
                let key = Key::of(&child);
                self.store.prefetch_key_of_group(key);
                group.push((key, child, candidate));
            }
            if group.is_empty() {
                return Ok(());
            }
            for (key, child, Candidate { parent, mv, cost, estimate }) in group.drain(..) {
                if self.store.find(key, &child).is_none() {
                    self.beam
                        .push((self.store.insert(key, child, parent, Some(mv), cost), estimate));
                }
            }
            meter.check()?;
            self.hold(meter)?;
        }
    }

    fn is_hopeless(&self) -> bool {
        self.candidates
            .least_key()
            .zip(self.ceiling)
            .is_some_and(|(best, ceiling)| best >= cost_in_parts(ceiling))
    }

    #[inline]
    fn hold(&self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.store.hold(
            meter,
            size_of_val(&self.beam[..]) + self.batch.bytes(self.space) + self.candidates.bytes(),
        )
    }
}

impl<P: StateSpace, H: Heuristic<P>> Resumable for BeamSearch<'_, P, H> {
    type Move = P::Move;

    fn advance(&mut self, control: &Control) -> Outcome<P::Move> {
        self.advance_to(&Target::GOAL, control)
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
