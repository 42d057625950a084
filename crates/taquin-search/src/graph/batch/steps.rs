//! What batch A* and Q* share: taking the best open entries, looking up their children, and the bounds.
//!
//! A step takes entries that are not the very best, so the first solution need not be within the weight. It is
//! kept as the one to beat, and the search ends when no open entry has a lower priority than its cost. Between
//! steps, some entry on a cheapest path is open, with a priority of at most the weight times the optimum. So the
//! least priority then, over the weight, is a lower bound.
//!
//! Lookups wait for main memory. So children are looked up a few dozen at a time, in three passes: two that only
//! prefetch, the index and then the nodes that it names, and one that reads.

use taquin_core::{Blind, Control, Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace, Stop};

use crate::algorithm::refusal;
use crate::graph::best_first::Rank;
use crate::graph::buckets::Buckets;
use crate::graph::fraction::{PARTS, cost_in_parts, value_in_parts};
use crate::graph::node::{Id, START};
use crate::graph::perimeter::Target;
use crate::graph::store::Store;
use crate::graph::weight::Weight;
use crate::key::Key;
use crate::outcome::Outcome;

/// Their loads overlap, and all still fit in the first cache.
pub(super) const LOOKED_UP_TOGETHER: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct StepRules {
    weight: Weight,
    pub(super) batch_size: usize,
}

impl StepRules {
    pub(super) fn new(weight: f64, batch_size: usize) -> Option<Self> {
        Some(Self { weight: Weight::new(weight)?, batch_size }).filter(|_| batch_size > 0)
    }
}

/// A state that has not been looked up yet.
pub(super) struct WaitingChild<P: StateSpace> {
    key: Key,
    pub(super) state: P::State,
    pub(super) parent: Id,
    pub(super) mv: P::Move,
    pub(super) cost: Cost,
}

impl<P: StateSpace> WaitingChild<P> {
    #[inline]
    pub(super) fn new(parent: Id, (mv, state, cost): (P::Move, P::State, Cost)) -> Self {
        Self { key: Key::of(&state), state, parent, mv, cost }
    }
}

/// A search whose open list has entries of the type `T`.
pub(super) struct Steps<'a, P: StateSpace, H, T> {
    pub(super) space: &'a P,
    pub(super) heuristic: &'a H,
    pub(super) settings: StepRules,
    pub(super) target: Target<'a, P>,
    pub(super) meter: Meter<'a>,
    pub(super) store: Store<P::State, P::Move>,
    pub(super) waiting: Vec<WaitingChild<P>>,
    open: Buckets<Rank, T>,
    is_admissible: bool,
    /// Whether it has left out a state on the heuristic's word.
    has_met_dead_end: bool,
    /// The cheapest solution's cost, and the node where it meets the target.
    best: Option<(Cost, Id)>,
    lower_bound: Cost,
}

/// Has `run` take the steps of a search from `start`, unless that is already at its target.
pub(super) fn search<'a, P: StateSpace, H: Heuristic<P>, T>(
    (space, heuristic, start): (&'a P, &'a H, &P::State),
    (settings, target): (StepRules, Target<'a, P>),
    control: &'a Control,
    run: impl FnOnce(&mut Steps<'a, P, H, T>) -> Result<(), Stop>,
) -> Outcome<P::Move> {
    if let Some(outcome) = refusal(space, &Blind, start) {
        return outcome;
    }
    let distance = target.distance(space, start);
    let mut steps = Steps {
        space,
        heuristic,
        settings,
        meter: Meter::start(control),
        store: Store::new(space, start),
        waiting: Vec::new(),
        open: Buckets::new(),
        is_admissible: heuristic.is_admissible(space),
        has_met_dead_end: false,
        best: distance.map(|cost| (cost, START)),
        lower_bound: distance.unwrap_or(target.least_beyond()),
        target,
    };
    let stop = if distance.is_none() { run(&mut steps).err() } else { None };
    steps.end(stop)
}

impl<P: StateSpace, H: Heuristic<P>, T> Steps<'_, P, H, T> {
    /// Opens `entry`, whose path has this `cost`, unless its `estimate` is a dead end. The estimate counts as at
    /// least `least`.
    #[inline]
    pub(super) fn push(&mut self, entry: T, cost: Cost, estimate: Estimate<H::Memo>, least: Cost) {
        if estimate.cost == DEAD_END {
            self.has_met_dead_end = true;
            return;
        }
        // A proof rests on whole estimates alone, which are what an audit checks.
        let value = match self.is_admissible {
            true => cost_in_parts(estimate.cost),
            false => value_in_parts(self.heuristic, estimate),
        };
        let weighted = u128::from(self.settings.weight.0) * value.max(cost_in_parts(least));
        let priority = priority_of_cost(cost) + weighted;
        self.open.push(Rank { priority, estimate: estimate.cost }, entry);
    }

    /// The best open entry and its estimate, if it may lead to a better solution.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(T, Cost)> {
        self.is_promising().then(|| self.open.pop())?.map(|(rank, entry)| (entry, rank.estimate))
    }

    #[inline]
    fn is_promising(&self) -> bool {
        let beats =
            |rank: Rank| self.best.is_none_or(|best| rank.priority < priority_of_cost(best.0));
        self.open.least_key().is_some_and(beats)
    }

    /// Raises the lower bound, and says whether another step is due.
    pub(super) fn begin_step(&mut self) -> Result<bool, Stop> {
        if self.is_admissible
            && let Some(rank) = self.open.least_key()
        {
            let bound =
                rank.priority.div_ceil(u128::from(self.settings.weight.0) * u128::from(PARTS));
            let ceiling = self.best.map_or(DEAD_END - 1, |best| best.0);
            self.lower_bound = self.lower_bound.max(bound.min(ceiling.into()) as Cost);
            self.meter.set_bound(self.lower_bound);
        }
        let is_due = self.is_promising();
        if is_due {
            // The last call of the heuristic may have taken long.
            self.meter.check()?;
            self.hold(0)?;
        }
        Ok(is_due)
    }

    /// Checks the memory limit, with `bytes` held beside the store and the open list.
    #[inline]
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        self.store.hold(&mut self.meter, self.open.bytes() + bytes)
    }

    /// Stores each waiting child that is new, or reached more cheaply than before. Unless it is at the target, it
    /// goes to `receive` with its node.
    #[inline]
    pub(super) fn look_up(
        &mut self,
        mut receive: impl FnMut(&Store<P::State, P::Move>, Id, WaitingChild<P>),
    ) {
        let Self { space, store, target, waiting, best, .. } = self;
        let keys = || waiting.iter().map(|child| child.key);
        keys().for_each(|key| store.prefetch_key_of_group(key));
        target.prefetch(keys());
        keys().filter_map(|key| store.probable_match(key)).for_each(|id| store.prefetch_node(id));
        for child in waiting.drain(..) {
            let WaitingChild { key, parent, mv, cost, .. } = child;
            let id = match store.find_or_insert(key, &child.state, parent, mv, cost) {
                Ok(known) if store.cost(known) <= cost => continue,
                Ok(known) => {
                    store.set_path(known, parent, Some(mv), cost);
                    known
                }
                Err(new) => new,
            };
            match target.distance(space, &child.state).map(|rest| cost.saturating_add(rest)) {
                Some(total) => *best = best.filter(|best| best.0 <= total).or(Some((total, id))),
                None => receive(store, id, child),
            }
        }
    }

    fn end(self, stop: Option<Stop>) -> Outcome<P::Move> {
        let Self { space, store, target, best, .. } = &self;
        let solution = best.and_then(|(_, id)| target.solution(space, store, id));
        // Only an admissible heuristic's dead ends are sure.
        let has_seen_all = stop.is_none()
            && self.open.least_key().is_none()
            && (self.is_admissible || !self.has_met_dead_end);
        let bound = match (best, &solution) {
            // Moves that do not match the predecessors prove nothing.
            (Some(_), None) => 0,
            _ if has_seen_all => best.map_or(DEAD_END, |best| best.0),
            _ => self.lower_bound,
        };
        let stop = stop.or((solution.is_none() && bound != DEAD_END).then_some(Stop::GaveUp));
        let outcome = Outcome::new(Vec::from_iter(solution), bound, stop, self.meter.counters());
        self.store.end(self.space, outcome)
    }
}

#[inline]
fn priority_of_cost(cost: Cost) -> u128 {
    u128::from(Weight::ONE.0) * cost_in_parts(cost)
}
