//! Best-first search: the loop under A*, weighted A* and greedy search.
//!
//! The plain algorithm takes the open node of least *priority*, a weighted sum of its path's cost
//! and its estimate. It makes that node's children, and looks each up among the stored states. One
//! that is new, or reached more cheaply than before, is stored and opened.
//!
//! In a large search each lookup waits for main memory. So the lookups are put off, and overlap:
//!
//! ```text
//! open list --take_best--> node --expand--> waiting children --admit_oldest--> store, open list
//!                                 prefetches the index          reads it
//! ```
//!
//! A waiting child might be better than the node taken meanwhile. So children wait only while the
//! nodes taken keep the same priority, and all are admitted before it changes. Each priority is
//! thus the least of all when it is first taken, which is all that the bounds need.

use std::collections::VecDeque;

use taquin_core::{Control, Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace};

use super::node::{Id, START};
use super::open::Open;
use super::store::{Ending, Store};
use crate::algorithm::refusal;
use crate::key::Key;
use crate::outcome::Outcome;

/// A search with this many states has outgrown the processor's cache. Until then no child waits.
const LARGE_SEARCH: usize = 1 << 16;
/// About as many loads as a processor has under way at once.
const MOST_WAITING: usize = 12;

/// Wide enough that no weighted sum overflows.
type Priority = u128;

/// What a path's cost and a state's estimate each count for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    pub(super) cost: u64,
    pub(super) estimate: u64,
    /// Whether a cheaper path to a state that has been expanded opens it again.
    pub(super) reopens: bool,
}

impl Weights {
    pub(super) const A_STAR: Self = Self { cost: 1, estimate: 1, reopens: true };

    #[inline]
    fn priority(self, cost: Cost, estimate: Cost) -> Priority {
        u128::from(self.cost) * u128::from(cost) + u128::from(self.estimate) * u128::from(estimate)
    }

    /// Greedy search ignores costs, and so gains nothing from a cheaper path to a known state.
    #[inline]
    fn is_greedy(self) -> bool {
        self.cost == 0
    }
}

/// Searches from `start` to the end, or to a limit.
pub(super) fn search<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    start: &P::State,
    control: &Control,
    weights: Weights,
) -> Outcome<P::Move> {
    let mut meter = Meter::start(control);
    let (mut search, refusal) = BestFirst::new(space, heuristic, start, weights);
    let outcome = refusal.unwrap_or_else(|| search.run(&mut meter));
    search.store.end(space, outcome)
}

/// The order of the open list: by priority, and then by nearness to a goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rank {
    pub(super) priority: Priority,
    pub(super) estimate: Cost,
}

/// A child that has not been looked up yet.
struct Child<P: StateSpace, Memo> {
    key: Key,
    state: P::State,
    cost: Cost,
    mv: P::Move,
    parent: Id,
    parent_estimate: Estimate<Memo>,
    /// If it seems to be known, it waits once more, for the node that it must be compared with.
    may_wait_again: bool,
}

/// A search apart from its limits, so that it can go on under others.
pub(super) struct BestFirst<'a, P: StateSpace, H: Heuristic<P>> {
    space: &'a P,
    heuristic: &'a H,
    weights: Weights,
    pub(super) store: Store<P::State, P::Move>,
    open: Open<Rank, (Id, H::Memo)>,
    waiting: VecDeque<Child<P, H::Memo>>,
    /// The node last taken, and its priority.
    current: Id,
    current_priority: Priority,
    highest_priority: Priority,
    first_estimate: Cost,
    has_rising_bound: bool,
}

impl<'a, P: StateSpace, H: Heuristic<P>> BestFirst<'a, P, H> {
    /// The search, and its outcome if it may not begin.
    pub(super) fn new(
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
        weights: Weights,
    ) -> (Self, Option<Outcome<P::Move>>) {
        let mut search = Self {
            space,
            heuristic,
            weights,
            store: Store::new(space, start),
            open: Open::new(),
            waiting: VecDeque::new(),
            current: START,
            current_priority: 0,
            highest_priority: 0,
            first_estimate: 0,
            has_rising_bound: !weights.is_greedy()
                && (weights.reopens || heuristic.is_consistent(space)),
        };
        let refusal = refusal(space, heuristic, start);
        if refusal.is_none() {
            let estimate = heuristic.evaluate(space, start);
            search.first_estimate = estimate.cost;
            search.enqueue(START, 0, estimate);
        }
        (search, refusal)
    }

    /// Runs to the end, or to a limit, after which it can go on.
    pub(super) fn run(&mut self, meter: &mut Meter<'_>) -> Outcome<P::Move> {
        loop {
            if let Some(ending) = self.expand_best(meter) {
                let is_admissible = self.heuristic.is_admissible(self.space);
                let bound = self.bound_if_admissible();
                return self.store.outcome(self.space, ending, bound, is_admissible, meter);
            }
        }
    }

    /// Some state of a cheapest path is always open, with a priority of at most the optimum times
    /// the estimate's weight. No priority taken is higher than that. Without reopening, that needs a
    /// consistent heuristic (Likhachev, Gordon and Thrun 2003). Other searches know only their first estimate.
    fn bound_if_admissible(&self) -> Cost {
        if !self.has_rising_bound {
            return self.first_estimate;
        }
        let bound = self.highest_priority.div_ceil(self.weights.estimate.into());
        self.first_estimate.max(bound.min(u128::from(DEAD_END - 1)) as Cost)
    }

    #[inline]
    fn is_large(&self) -> bool {
        self.store.len() >= LARGE_SEARCH
    }

    /// One turn of the plain algorithm's loop.
    #[inline]
    fn expand_best(&mut self, meter: &mut Meter<'_>) -> Option<Ending> {
        let best = self.take_best();
        if let Err(error) = self.heuristic.check_evaluations() {
            return Some(Err(error.into()));
        }
        let Some(estimate) = best else { return Some(Ok(None)) };
        if self.current_priority > self.highest_priority {
            self.highest_priority = self.current_priority;
            meter.set_bound(self.bound_if_admissible());
        }
        if self.space.is_goal(self.store.state(self.current)) {
            return Some(Ok(Some(self.current)));
        }
        let generated = self.expand(self.current, estimate);
        let counted = self.store.count_expansion(meter, generated, self.open.bytes());
        counted.err().map(Err)
    }

    /// Closes the best open node, makes it the current one, and returns its estimate.
    #[inline]
    fn take_best(&mut self) -> Option<Estimate<H::Memo>> {
        loop {
            if !self.children_may_wait() && self.admit_oldest() {
                continue;
            }
            let (rank, (id, memo)) = self.open.pop()?;
            if let Some(&(upcoming, _)) = self.open.upcoming() {
                self.store.prefetch_node(upcoming);
            }
            // A node that was reached again more cheaply has left a stale entry behind. By the
            // time that entry leaves, the node is closed.
            if self.store.close(id) {
                self.current = id;
                self.current_priority = rank.priority;
                return Some(Estimate { cost: rank.estimate, memo });
            }
        }
    }

    #[inline]
    fn children_may_wait(&self) -> bool {
        self.waiting.len() <= MOST_WAITING
            && self.is_large()
            && self.open.least_key().is_some_and(|next| next.priority == self.current_priority)
    }

    /// Makes a node's children, and starts the loads that they will need. Returns their number.
    #[inline]
    fn expand(&mut self, parent: Id, parent_estimate: Estimate<H::Memo>) -> usize {
        let parent_state = self.store.state(parent);
        let waiting_before = self.waiting.len();
        let may_wait_again = self.is_large();
        for (mv, state, cost) in self.store.children(self.space, parent) {
            let key = Key::of(&state);
            self.store.prefetch_key(key);
            self.heuristic.prefetch(self.space, parent_state, mv, &state);
            let child = Child { key, state, cost, mv, parent, parent_estimate, may_wait_again };
            self.waiting.push_back(child);
        }
        self.waiting.len() - waiting_before
    }

    /// Looks up the child that has waited longest. Returns false if there is none.
    #[inline(always)]
    fn admit_oldest(&mut self) -> bool {
        let Some(child) = self.waiting.pop_front() else { return false };
        let probable_match = self.store.probable_match(child.key);
        if let Some(id) = probable_match.filter(|_| child.may_wait_again) {
            self.store.prefetch_node(id);
            self.waiting.push_back(Child { may_wait_again: false, ..child });
            return true;
        }
        let known = probable_match.and_then(|_| self.store.find(child.key, &child.state));
        let may_change =
            |id| !self.weights.is_greedy() && (self.weights.reopens || !self.store.is_closed(id));
        if known.is_none_or(|id| may_change(id) && child.cost < self.store.cost(id)) {
            self.open_child(child, known);
        }
        true
    }

    /// Records a child's path, in its `known` node or in a new one, and queues that node.
    #[inline(always)]
    fn open_child(&mut self, child: Child<P, H::Memo>, known: Option<Id>) {
        let Child { key, state, cost, mv, parent, parent_estimate, .. } = child;
        let parent_state = self.store.state(parent);
        let estimate = self.heuristic.update(self.space, parent_state, parent_estimate, mv, &state);
        let id = match known {
            Some(id) => {
                self.store.set_path(id, parent, Some(mv), cost);
                id
            }
            None => self.store.insert(key, state, parent, Some(mv), cost),
        };
        self.enqueue(id, cost, estimate);
    }

    /// A dead end is not queued, and so is never closed.
    #[inline]
    fn enqueue(&mut self, id: Id, cost: Cost, estimate: Estimate<H::Memo>) {
        if estimate.cost != DEAD_END {
            let priority = self.weights.priority(cost, estimate.cost);
            self.open.push(Rank { priority, estimate: estimate.cost }, (id, estimate.memo));
        }
    }
}
