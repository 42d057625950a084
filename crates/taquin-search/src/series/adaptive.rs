//! Generalized Adaptive A* (Sun, Koenig and Yeoh 2008).
//!
//! A state that A* has expanded is at least the solution's cost, less its own, from a goal. That is
//! a better estimate for the next search, and stays admissible when moves get dearer. Where one gets
//! cheaper, the values are lowered again, from there backwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use taquin_core::{Control, Cost, DEAD_END, Heuristic, Meter, Predecessors, Stop};

use crate::algorithm::refusal;
use crate::graph::{PlainAStar, START, Tree};
use crate::learned_values::{Informed, LearnedValues};
use crate::outcome::Outcome;

/// Generalized Adaptive A*: a series of searches from any starts, in a space whose moves change.
/// Each is optimal with an admissible heuristic.
///
/// The goals and the heuristic's values must stay the same. For other goals, begin a new series.
pub struct AdaptiveAStar<P: Predecessors> {
    /// No value is above a move's cost plus the estimate after it. That keeps them admissible.
    learnt: LearnedValues<P>,
}

impl<P: Predecessors> Default for AdaptiveAStar<P> {
    fn default() -> Self {
        Self { learnt: LearnedValues(None) }
    }
}

impl<P: Predecessors> AdaptiveAStar<P> {
    /// A series with no search yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The next search. `changed` must hold every state that has gained a move, or has one that is
    /// cheaper, since the search before. The counters are this search's alone, with the states whose
    /// values it lowered among the expanded.
    pub fn search<H: Heuristic<P>>(
        &mut self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        changed: &[P::State],
        control: &Control,
    ) -> Outcome<P::Move> {
        let mut meter = Meter::start(control);
        if let Err(stop) = self.lower(space, heuristic, changed, &mut meter) {
            // Some values may still be too high.
            *self = Self::new();
            return Outcome::stopped(stop, 0, meter.counters());
        }
        if let Some(outcome) = refusal(space, heuristic, start) {
            return outcome;
        }
        let informed = Informed(heuristic, &self.learnt);
        let mut tree = Tree::new(space, &informed, start);
        let mut search = PlainAStar::default();
        let ended = search.run((space, &informed), &mut tree, vec![START], &mut meter, |_, _| {
            self.learnt.bytes()
        });
        if let Ok(Some(goal)) = ended {
            let learn = |id| {
                let value = tree.cost(goal).saturating_sub(tree.cost(id));
                let is_better = tree.store.is_closed(id) && value > tree.estimate(id);
                if is_better { self.learnt.set(space, tree.state(id), value) } else { Ok(()) }
            };
            if tree.ids().try_for_each(learn).is_err() {
                *self = Self::new();
            }
        }
        tree.store.outcome(space, ended, search.bound, heuristic.is_admissible(space), &meter)
    }

    /// Dijkstra's algorithm, backwards from the `changed` states, for as far as values are too high.
    fn lower<H: Heuristic<P>>(
        &mut self,
        space: &P,
        heuristic: &H,
        changed: &[P::State],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let mut states = changed.to_vec();
        let least_by_a_move = |state: &P::State| {
            let informed = Informed(heuristic, &self.learnt);
            let after = |mv| informed.evaluate(space, &space.child(state, mv)).cost;
            let totals =
                space.moves(state).map(|mv| after(mv).saturating_add(space.cost(state, mv)));
            totals.min().unwrap_or(DEAD_END)
        };
        let learnt =
            states.iter().enumerate().filter(|(_, state)| self.learnt.get(state).is_some());
        let mut due: BinaryHeap<Reverse<(Cost, usize)>> =
            learnt.map(|(place, state)| Reverse((least_by_a_move(state), place))).collect();
        while let Some(Reverse((value, place))) = due.pop() {
            let state = states[place].clone();
            if self.learnt.get(&state).is_some_and(|learnt| value < learnt) {
                self.learnt.set(space, &state, value)?;
                let estimate = value.max(heuristic.evaluate(space, &state).cost);
                let before = states.len();
                for (earlier, cost) in space.predecessors(&state) {
                    due.push(Reverse((estimate.saturating_add(cost), states.len())));
                    states.push(earlier);
                }
                meter.count(1, (states.len() - before) as u64)?;
            }
        }
        Ok(())
    }
}

impl<P: Predecessors> fmt::Debug for AdaptiveAStar<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AdaptiveAStar").field("bytes", &self.learnt.bytes()).finish_non_exhaustive()
    }
}
