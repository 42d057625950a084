//! What a search has spent and found.

use std::sync::Arc;

use taquin_core::{Control, Cost, Counters, DEAD_END, Stop};
use taquin_search::{Iteration, Outcome, Solution};

use crate::budget::Budget;
use crate::long::{Store, Team};

/// The policy has it while it runs, and its caller while it is paused.
pub(crate) struct SearchState<M> {
    /// The limits of the current call of `advance`.
    pub(crate) budget: Budget,
    /// The cheapest solution or, if all are wanted, those that the proof has found.
    pub(crate) solutions: Vec<Solution<M>>,
    lower_bound: Cost,
    /// Solutions of this cost or more are not wanted.
    pub(crate) ceiling: Cost,
    /// Why the search paused or gave up.
    pub(crate) stop: Option<Stop>,
    /// Its time is that of the earlier calls.
    pub(crate) counters: Counters,
    /// Those of the latest proof.
    pub(crate) iterations: Vec<Iteration>,
    pub(crate) has_constructed: bool,
    pub(crate) has_begun_proof: bool,
    pub(crate) wants_all: bool,
    pub(crate) store: Option<Box<dyn Store<M>>>,
    pub(crate) team: Option<Arc<dyn Team<M>>>,
}

impl<M> Default for SearchState<M> {
    fn default() -> Self {
        Self {
            budget: Budget::new(&Control::new()),
            solutions: Vec::new(),
            lower_bound: 0,
            ceiling: DEAD_END,
            stop: None,
            counters: Counters::default(),
            iterations: Vec::new(),
            has_constructed: false,
            has_begun_proof: false,
            wants_all: false,
            store: None,
            team: None,
        }
    }
}

impl<M: Clone> SearchState<M> {
    /// Keeps a `solution` that has been replayed, and a bound that has been proved.
    pub(crate) fn learn_solution(&mut self, solution: Solution<M>, lower_bound: Cost) {
        self.learn(&Outcome::solved(solution, lower_bound, Counters::default()));
    }

    pub(crate) fn cost_to_beat(&self) -> Cost {
        self.solutions.first().map_or(self.ceiling, Solution::cost)
    }

    pub(crate) fn gap(&self) -> Cost {
        self.cost_to_beat().saturating_sub(self.lower_bound)
    }

    /// Whether the bound has met the best solution, or shows that there is none.
    pub(crate) fn is_proved(&self) -> bool {
        self.lower_bound >= self.cost_to_beat()
    }

    /// Whether it is proved that there is no solution.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.lower_bound == DEAD_END
    }

    /// Whether nothing that is wanted is left to find.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_exhausted() || (self.is_proved() && !self.wants_all)
    }

    /// Keeps the bound of `outcome`, and its solutions unless those in hand are better.
    pub(crate) fn learn(&mut self, outcome: &Outcome<M>) {
        // A bound that was refuted is kept too, so that the whole search reports the contradiction.
        let bound = outcome.contradiction().map_or(outcome.lower_bound(), |refuted| refuted.bound);
        self.lower_bound = self.lower_bound.max(bound);
        let is_better = |cost: Cost| {
            let is_more = outcome.solutions().len() > self.solutions.len();
            cost < self.cost_to_beat() || (cost == self.cost_to_beat() && is_more)
        };
        if outcome.cost().is_some_and(is_better) {
            self.solutions = outcome.solutions().to_vec();
        }
    }

    /// Counts what a search did between two of its outcomes.
    pub(crate) fn count(&mut self, before: Counters, after: Counters) {
        // Each search counts the start, but it is one node.
        let counted_twice = u64::from(before.generated == 0 && self.counters.generated > 0);
        let nodes = (after.generated - before.generated).saturating_sub(counted_twice);
        self.counters.generated += nodes;
        self.counters.expanded += after.expanded - before.expanded;
        self.counters.memory = self.counters.memory.max(after.memory);
        self.budget.count(nodes);
    }

    pub(crate) fn outcome(&self) -> Outcome<M> {
        Outcome::new(self.solutions.clone(), self.lower_bound, self.stop, self.counters)
            .with_iterations(self.iterations.clone())
    }
}
