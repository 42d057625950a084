//! Anytime Repairing A* (Likhachev, Gordon and Thrun 2003).
//!
//! It is weighted A* in rounds, each with a lower weight and all on one tree. Within a round no node
//! is expanded twice: one that gets a cheaper path waits for the next round.

use taquin_core::{Control, Cost, DEAD_END, Heuristic, Meter, StateSpace, Stop};

use super::node::Id;
use super::queue::{NODES_BETWEEN_CHECKS, Queue};
use super::tree::Tree;
use super::weight::Weight;
use crate::algorithm::{Algorithm, refusal};
use crate::outcome::Outcome;

/// ARA*. It finds a solution quickly, and then better ones, each of which it reports as a
/// [`Progress::Solution`](taquin_core::Progress::Solution). A limit leaves the best so far. With an
/// admissible heuristic, the last is optimal.
#[derive(Clone, Copy, Debug)]
pub struct AraStar {
    first_weight: Weight,
}

struct Rounds<'a, P: StateSpace, H: Heuristic<P>> {
    space: &'a P,
    heuristic: &'a H,
    meter: Meter<'a>,
    tree: Tree<P::State, P::Move, H::Memo>,
    /// The cheapest that has been reached.
    goal: Option<Id>,
    bound: Cost,
}

impl<P: StateSpace, H: Heuristic<P>> Rounds<'_, P, H> {
    fn cost_to_beat(&self) -> Cost {
        self.goal.map_or(DEAD_END, |goal| self.tree.cost(goal))
    }

    fn key(&self, id: Id, weight: Weight) -> (u128, Cost) {
        let estimate = self.tree.estimate(id);
        (Weight::ONE.exactly_times(self.tree.cost(id)) + weight.exactly_times(estimate), estimate)
    }

    /// Queues the open nodes that may lead to a better solution. Their least total is a bound.
    fn sort(&mut self, weight: Weight) -> Result<Queue<(u128, Cost)>, Stop> {
        let mut queue = Queue::default();
        let mut least = self.cost_to_beat();
        for id in self.tree.ids() {
            if self.tree.is_open(id) && self.tree.total(id) < self.cost_to_beat() {
                queue.push(self.key(id, weight), id, self.tree.cost(id));
                least = least.min(self.tree.total(id));
            }
            if (id + 1).is_multiple_of(NODES_BETWEEN_CHECKS) {
                self.meter.check()?;
            }
        }
        self.bound = self.bound.max(least);
        self.meter.set_bound(self.bound);
        Ok(queue)
    }

    /// Expands nodes until none comes before the best solution.
    fn run(&mut self, mut queue: Queue<(u128, Cost)>, weight: Weight) -> Result<(), Stop> {
        let mut was_expanded = Vec::new();
        loop {
            let ceiling =
                self.goal.map_or(u128::MAX, |goal| Weight::ONE.exactly_times(self.tree.cost(goal)));
            // With no weight every node of a lower total is due, so the bound rises as in A*.
            let is_last = weight == Weight::ONE;
            let Some((_, id)) = queue.pop_if(&self.tree.store, |key| key.0 < ceiling || is_last)
            else {
                return Ok(());
            };
            if self.tree.total(id) >= self.cost_to_beat() {
                return Ok(());
            }
            if is_last {
                self.bound = self.bound.max(self.tree.total(id));
            }
            if self.space.is_goal(self.tree.state(id)) {
                self.goal = Some(id);
                return Ok(());
            }
            let edges = self.tree.expand(self.space, self.heuristic, id);
            was_expanded.resize(self.tree.store.len(), false);
            was_expanded[id as usize] = !is_last;
            for child in self.tree.opened(&edges).filter(|&child| !was_expanded[child as usize]) {
                if self.tree.total(child) < self.cost_to_beat() {
                    queue.push(self.key(child, weight), child, self.tree.cost(child));
                }
            }
            self.tree.count(&mut self.meter, &edges, queue.bytes() + was_expanded.len())?;
        }
    }

    /// The outcome so far, with the latest goal.
    fn outcome(&self, stop: Option<Stop>) -> Outcome<P::Move> {
        let Self { space, tree, bound, meter, .. } = self;
        let ended = stop.filter(|_| self.goal.is_none()).map_or(Ok(self.goal), Err);
        let best =
            tree.store.outcome(*space, ended, *bound, self.heuristic.is_admissible(space), meter);
        let stop = stop.or(best.stop());
        Outcome::new(best.solutions().to_vec(), best.lower_bound(), stop, best.counters())
    }
}

impl AraStar {
    /// The search that begins with this `weight`, or `None` unless that is from 1 to a million.
    pub fn new(weight: f64) -> Option<Self> {
        Some(Self { first_weight: Weight::new(weight)? })
    }

    /// Searches, and hands `receive` the outcome so far whenever it has a better solution.
    pub fn search_reporting<P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
        mut receive: impl FnMut(&Outcome<P::Move>),
    ) -> Outcome<P::Move> {
        if let Some(outcome) = refusal(space, heuristic, start) {
            return outcome;
        }
        let tree = Tree::new(space, heuristic, start);
        let mut rounds =
            Rounds { space, heuristic, meter: Meter::start(control), tree, goal: None, bound: 0 };
        let mut weight = self.first_weight;
        let mut best: Option<Outcome<P::Move>> = None;
        let mut ran = Ok(());
        let outcome = loop {
            let queue = ran.and_then(|()| rounds.sort(weight));
            let outcome = rounds.outcome(queue.as_ref().err().copied());
            let is_better =
                |&cost: &Cost| best.as_ref().is_none_or(|best| Some(cost) < best.cost());
            if let Some(cost) = outcome.cost().filter(is_better) {
                control.report_solution(cost, outcome.lower_bound());
                receive(best.insert(outcome.clone()));
            }
            let Some(queue) = queue.ok().filter(|_| rounds.bound < rounds.cost_to_beat()) else {
                // A node's path may be cheaper than its cost says, so a later goal can be dearer.
                let solutions = best.as_ref().map_or(Vec::new(), |best| best.solutions().to_vec());
                let (bound, stop) = (outcome.lower_bound(), outcome.stop());
                break Outcome::new(solutions, bound, stop, outcome.counters());
            };
            ran = rounds.run(queue, weight);
            weight = lowered(weight);
        };
        rounds.tree.store.end(space, outcome)
    }
}

/// A quarter of the way to 1, and all the way once that is near.
fn lowered(weight: Weight) -> Weight {
    let excess = (weight.0 - Weight::ONE.0) * 3 / 4;
    Weight(Weight::ONE.0 + if excess < Weight::ONE.0 / 20 { 0 } else { excess })
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for AraStar {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        self.search_reporting(space, heuristic, start, control, |_| {})
    }
}
