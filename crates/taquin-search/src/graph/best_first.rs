//! A* (Hart, Nilsson and Raphael 1968), and the two searches that weight it differently.

use std::fmt;

use taquin_core::{
    Control, Cost, Counters, DEAD_END, Estimate, Heuristic, Meter, StateSpace, Stop,
};

use super::open::Open;
use super::store::{Id, Store};
use crate::key::Key;
use crate::{Algorithm, Outcome};

/// Weights are held as whole numbers of this part of 1.
const WEIGHT_UNIT: u64 = 1 << 16;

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

    /// A search that the caller advances one expansion at a time.
    pub fn begin<'a, P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
        control: &'a Control,
    ) -> AStarSearch<'a, P, H> {
        AStarSearch::new(space, heuristic, start, control, Weights { cost: 1, estimate: 1 })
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
        let estimate = (weight * WEIGHT_UNIT as f64) as u64;
        (1.0..=1e6).contains(&weight).then_some(Self(Weights { cost: WEIGHT_UNIT, estimate }))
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

macro_rules! best_first {
    ($name:ident, $weights:expr) => {
        impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for $name {
            fn search(
                &self,
                space: &P,
                heuristic: &H,
                start: &P::State,
                control: &Control,
            ) -> Outcome<P::Move> {
                let mut search = AStarSearch::new(space, heuristic, start, control, $weights(self));
                loop {
                    if let Some(outcome) = search.step() {
                        return outcome;
                    }
                }
            }
        }
    };
}

best_first!(AStar, |_| Weights { cost: 1, estimate: 1 });
best_first!(WeightedAStar, |search: &WeightedAStar| search.0);
best_first!(Greedy, |_| Weights { cost: 0, estimate: 1 });

#[derive(Clone, Copy, Debug)]
struct Weights {
    cost: u64,
    estimate: u64,
}

impl Weights {
    #[inline]
    fn priority(self, cost: Cost, estimate: Cost) -> u128 {
        u128::from(self.cost) * u128::from(cost) + u128::from(self.estimate) * u128::from(estimate)
    }
}

/// An A* search under way; see [`AStar::begin`].
pub struct AStarSearch<'a, P: StateSpace, H: Heuristic<P>> {
    space: &'a P,
    heuristic: &'a H,
    weights: Weights,
    meter: Meter<'a>,
    store: Store<P::State, P::Move>,
    open: Open<(u128, Cost), (Id, H::Memo)>,
    children: Vec<(P::Move, P::State, Cost)>,
    first_estimate: Cost,
    highest_priority: u128,
    current: Id,
    ending: Option<Result<(), Stop>>,
}

impl<'a, P: StateSpace, H: Heuristic<P>> AStarSearch<'a, P, H> {
    fn new(
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
        control: &'a Control,
        weights: Weights,
    ) -> Self {
        let meter = Meter::start(control);
        let estimate = heuristic.evaluate(space, start);
        let mut search = Self {
            space,
            heuristic,
            weights,
            meter,
            store: Store::new(space, start),
            open: Open::new(),
            children: Vec::new(),
            first_estimate: estimate.cost,
            highest_priority: 0,
            current: 0,
            ending: None,
        };
        search.enqueue(0, 0, estimate);
        search
    }

    /// Expands one state. Returns the outcome if the search is over, now or from before.
    #[inline]
    pub fn step(&mut self) -> Option<Outcome<P::Move>> {
        if self.ending.is_none() {
            self.ending = self.advance();
        }
        self.ending.map(|ending| self.outcome(ending))
    }

    /// The state that the last step took from the queue.
    pub fn current(&self) -> &P::State {
        &self.store.node(self.current).state
    }

    /// The number of different states reached.
    pub fn stored(&self) -> usize {
        self.store.len()
    }

    /// The work so far.
    pub fn counters(&self) -> Counters {
        self.meter.counters()
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> Cost {
        if self.heuristic.is_admissible(self.space) { self.bound() } else { 0 }
    }

    /// Some state of a cheapest path is always queued, with a priority of at most the optimum
    /// times the estimate's weight. Greedy search does not reopen, and so has no such bound.
    fn bound(&self) -> Cost {
        let proved = if self.weights.cost == 0 { 0 } else { self.highest_priority };
        let bound = proved.div_ceil(self.weights.estimate.into()).min(u128::from(DEAD_END - 1));
        self.first_estimate.max(bound as Cost)
    }

    #[inline]
    fn enqueue(&mut self, id: Id, cost: Cost, estimate: Estimate<H::Memo>) {
        if estimate.cost != DEAD_END {
            self.open.push(
                (self.weights.priority(cost, estimate.cost), estimate.cost),
                (id, estimate.memo),
            );
        }
    }

    #[inline]
    fn advance(&mut self) -> Option<Result<(), Stop>> {
        // A state that was reached again more cheaply has left a stale entry behind.
        let (priority, id, estimate) = loop {
            let Some(((priority, cost), (id, memo))) = self.open.pop() else {
                return Some(Err(Stop::GaveUp));
            };
            if !std::mem::replace(&mut self.store.node_mut(id).closed, true) {
                break (priority, id, Estimate { cost, memo });
            }
        };
        self.current = id;
        if priority > self.highest_priority {
            self.highest_priority = priority;
            self.meter.set_bound(self.bound());
        }
        if self.space.is_goal(self.current()) {
            return Some(Ok(()));
        }
        let mut children = std::mem::take(&mut self.children);
        children.extend(self.store.children(self.space, id));
        let generated = children.len();
        for (mv, state, cost) in children.drain(..) {
            let key = Key::of(&state);
            let known = self.store.find(key, &state);
            if known.is_some_and(|child| self.weights.cost == 0 || self.store.cost(child) <= cost) {
                continue;
            }
            let estimate = self.heuristic.update(self.space, self.current(), estimate, mv, &state);
            let child = match known {
                Some(child) => {
                    self.store.set_path(child, id, Some(mv), cost);
                    child
                }
                None => self.store.insert(key, state, id, Some(mv), cost),
            };
            self.enqueue(child, cost, estimate);
        }
        self.children = children;
        self.store.account(&mut self.meter, generated, self.open.bytes()).err().map(Err)
    }

    #[cold]
    fn outcome(&self, ending: Result<(), Stop>) -> Outcome<P::Move> {
        // An inadmissible heuristic's dead ends cannot be trusted. They are the nodes left open.
        let saw_everything = || {
            self.heuristic.is_admissible(self.space)
                || (0..self.store.len() as Id).all(|id| self.store.node(id).closed)
        };
        match ending {
            Ok(()) => Outcome::solved(
                self.store.solution(self.space, self.current),
                self.lower_bound(),
                self.counters(),
            ),
            Err(Stop::GaveUp) if saw_everything() => Outcome::exhausted(self.counters()),
            Err(stop) => Outcome::stopped(stop, self.lower_bound(), self.counters()),
        }
    }
}

impl<P: StateSpace, H: Heuristic<P>> fmt::Debug for AStarSearch<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AStarSearch").field("counters", &self.counters()).finish_non_exhaustive()
    }
}
