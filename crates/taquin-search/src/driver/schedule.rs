//! Which pass comes next, and what the passes so far have proved.
//!
//! Each iteration's bound is the least cost that the one before cut off. So no solution is cheaper
//! than the current bound, and *any* way of finding one within it gives an optimal one. That
//! allows dives: quick, incomplete passes before an iteration, which may spare the last and
//! largest one.

use taquin_core::{Cost, Counters, DEAD_END, Stop};

use super::history::History;
use super::pass::{Findings, Pass};
use super::strides;
use crate::outcome::{Outcome, Solution};

/// Dives begin once an iteration has had this many nodes; before that they cannot pay.
const DIVES_FROM: u64 = 1_000;
/// Where layers are ordered there is just one dive, until an iteration has had this many.
const MORE_DIVES_FROM: u64 = 100_000;
/// The share of the start's slack that each dive withholds, the tightest dive first.
const STRICTNESS: [f64; 6] = [1.0, 0.75, 0.56, 0.42, 0.32, 0.24];
/// No dive begins once the dives have cost this share of the iteration before.
const DIVE_BUDGET: f64 = 0.3;

/// What a search is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) all: bool,
    /// Solutions of this cost or more are not wanted.
    pub(crate) ceiling: Cost,
    pub(crate) dives: bool,
    /// Whether the layers near the start are ordered.
    pub(crate) order: bool,
    pub(crate) automaton: bool,
    /// Whether bounds rise in strides.
    pub(crate) strides: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            all: false,
            ceiling: DEAD_END,
            dives: true,
            order: false,
            automaton: true,
            strides: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Dive {
    /// Its place in `STRICTNESS`.
    number: usize,
    nodes_of_last_dive: u64,
    nodes_of_all_dives: u64,
}

impl Dive {
    const FIRST: Self = Self { number: 0, nodes_of_last_dive: 0, nodes_of_all_dives: 0 };
}

/// Its fields' names are part of the checkpoint format.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Schedule {
    #[cfg_attr(feature = "serde", serde(skip))]
    options: Options,
    #[cfg_attr(feature = "serde", serde(skip))]
    admissible: bool,
    /// At first 0. The start is then usually cut off, which reveals its estimate.
    pub(super) bound: Cost,
    /// No solution costs less. It is below `bound` only in a stride.
    proved: Cost,
    /// The cost of the best solution that a stride has found.
    in_hand: Cost,
    bound_of_last_iteration: Cost,
    first_estimate: Cost,
    nodes_of_last_iteration: u64,
    /// `None` during a full iteration.
    dive: Option<Dive>,
    history: History,
}

impl Schedule {
    pub(crate) fn new(options: Options, admissible: bool) -> Self {
        Self { options, admissible, in_hand: DEAD_END, history: History::new(), ..Self::default() }
    }

    /// Goes on where `other` stands. It keeps its own options: the other's ceiling may have come from
    /// a solution that is not at hand.
    pub(crate) fn continuing(&self, other: &Self) -> Self {
        let mut schedule =
            Self { options: self.options, admissible: self.admissible, ..other.clone() };
        if !self.options.all {
            schedule.lower_ceiling(other.in_hand);
        }
        schedule
    }

    /// Goes back to the beginning of its iteration, whose work so far then counts as a dive's.
    pub(super) fn rewind(&mut self, counters: Counters) {
        self.history.end_pass(true, counters);
        self.dive = self.dive.and(Some(Dive::FIRST));
    }

    pub(crate) fn lower_ceiling(&mut self, ceiling: Cost) {
        self.options.ceiling = self.options.ceiling.min(ceiling);
    }

    /// The pass that is due, or `None` if no wanted solution is left to find.
    pub(crate) fn pass(&self) -> Option<Pass> {
        (self.proved == 0 || self.proved < self.options.ceiling).then(|| self.current_pass())
    }

    pub(crate) fn current_pass(&self) -> Pass {
        let iteration = Pass {
            bound: self.bound,
            margin: 0.0,
            all: self.options.all && !self.is_in_stride(),
            is_ordered: self.options.order && !self.options.all,
            keeps_duplicates: self.options.all || !self.options.automaton,
            expected_nodes: self.nodes_of_last_iteration,
        };
        let slack = self.bound.saturating_sub(self.first_estimate) as f64;
        self.dive.map_or(iteration, |dive| Pass {
            margin: STRICTNESS[dive.number] * slack,
            expected_nodes: dive.nodes_of_last_dive,
            ..iteration
        })
    }

    /// Whether a solution under the current bound might not be optimal.
    pub(crate) fn is_in_stride(&self) -> bool {
        self.bound > self.proved
    }

    /// Begins anew under a lower bound, since a stride has found a solution of this `cost`.
    pub(crate) fn step_back(&mut self, cost: Cost, counters: Counters) {
        self.history.end_pass(true, counters);
        self.in_hand = cost;
        if !self.options.all {
            self.lower_ceiling(cost);
        }
        self.bound = cost.saturating_sub(1).max(self.proved);
        self.history.current.bound = self.bound;
    }

    /// Moves on from a pass that found no solution, cut off `next_bound`, and ended at `counters`.
    pub(crate) fn advance(&mut self, next_bound: Cost, counters: Counters) {
        let nodes = self.history.end_pass(self.dive.is_some(), counters);
        match self.dive {
            Some(dive) => self.dive = self.dive_after(dive, nodes),
            None => self.raise_bound(next_bound, nodes),
        }
    }

    fn raise_bound(&mut self, next_bound: Cost, nodes: u64) {
        if self.bound == 0 {
            self.first_estimate = next_bound;
        }
        self.proved = next_bound.min(self.in_hand);
        let earlier = (self.bound_of_last_iteration, self.nodes_of_last_iteration);
        self.bound_of_last_iteration = self.bound;
        self.bound = self.proved;
        if self.options.strides {
            let wanted =
                strides::next_bound(earlier, (self.bound_of_last_iteration, nodes), self.proved);
            self.bound = wanted
                .min(self.in_hand.min(self.options.ceiling).saturating_sub(1))
                .max(self.proved);
        }
        self.history.raise_bound(self.bound);
        self.nodes_of_last_iteration = nodes;
        if self.options.dives && !self.options.all && nodes >= DIVES_FROM {
            self.dive = Some(Dive::FIRST);
        }
    }

    fn dive_after(&self, dive: Dive, nodes: u64) -> Option<Dive> {
        let next = Dive {
            number: dive.number + 1,
            nodes_of_last_dive: nodes,
            nodes_of_all_dives: dive.nodes_of_all_dives + nodes,
        };
        let budget = DIVE_BUDGET * self.nodes_of_last_iteration as f64;
        let may_go_on = !self.options.order || self.nodes_of_last_iteration >= MORE_DIVES_FROM;
        (may_go_on && next.number < STRICTNESS.len() && next.nodes_of_all_dives as f64 <= budget)
            .then_some(next)
    }

    /// The outcome of a search whose current pass has `found` this, and whose strides that `incumbent`.
    pub(crate) fn outcome<M>(
        &self,
        found: Findings<M>,
        incumbent: Option<Solution<M>>,
        counters: Counters,
    ) -> Outcome<M> {
        let Findings { mut solutions, mut stop, .. } = found;
        // An inadmissible heuristic can let solutions of several costs through at once.
        let cheapest = solutions.iter().map(Solution::cost).min();
        solutions.retain(|solution| Some(solution.cost()) == cheapest);
        if cheapest.is_some() && !self.options.all {
            solutions.truncate(1);
            stop = None;
        } else if self.pass().is_none() && self.proved < self.in_hand {
            stop = Some(Stop::GaveUp);
        }
        solutions.extend(incumbent.filter(|_| cheapest.is_none()));
        let lower_bound = if self.admissible { self.proved } else { 0 };
        let mut history = self.history.clone();
        history.end_pass(self.dive.is_some(), counters);
        // Only a search for all solutions finishes the iteration that has them.
        let iterations = history.into_iterations(self.options.all && stop.is_none());
        Outcome::new(solutions, lower_bound, stop, counters).with_iterations(iterations)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dives_count_beside_the_iteration_that_they_come_before() {
        let mut schedule = Schedule::new(Options::default(), true);
        let mut counters = Counters::default();
        // The start's estimate, an iteration, two dives, another iteration, and one more dive.
        for (next_bound, nodes) in [(10, 1), (12, 1000), (0, 100), (0, 300), (14, 5000), (0, 70)] {
            counters.generated += nodes;
            counters.expanded += nodes / 2;
            schedule.advance(next_bound, counters);
        }
        let outcome = schedule.outcome(Findings::<()>::default(), None, counters);
        let found = outcome
            .iterations()
            .iter()
            .map(|it| (it.bound, it.generated, it.expanded, it.generated_in_dives, it.is_complete));
        let expected =
            [(10, 1000, 500, 0, true), (12, 5000, 2500, 400, true), (14, 0, 0, 70, false)];
        assert_eq!(Vec::from_iter(found), expected);
    }
}
