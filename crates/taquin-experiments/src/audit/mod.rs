//! Checking a heuristic against true costs.

mod findings;
mod near_goal;
mod updates;

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use taquin_core::{
    Batching, Control, Cost, DEAD_END, Error, EvaluationError, Heuristic, Predecessors, Ranked,
    StateSpace,
};
use taquin_tables::DistanceTable;
use taquin_tables::store::check_interruption;

use crate::batches::parents_in_batch;
pub use findings::{Counterexample, Findings};
use near_goal::{nearest, surroundings};
use updates::Step;

/// The states around a goal that are added to a sample.
const NEAR_GOAL: usize = 1000;
/// The search for that goal starts from the nearest of a sample's first so many states.
const CANDIDATE_STARTS: usize = 1000;

/// What a check of a heuristic found. It does not depend on what the heuristic claims.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit<S, M> {
    /// The states checked, without those that [`sampled`](Self::sampled) adds.
    pub states: u64,
    /// The states at and near a goal that `sampled` added.
    pub added_states: u64,
    /// Whether any state checked was a goal. If none was, errors near the goal go unseen.
    pub has_seen_goal: bool,
    /// Estimates above the true cost, which make it inadmissible. With [values for moves](Batching::Moves),
    /// the estimate that a move gives its child counts too, where that child's cost is known.
    pub overestimates: Findings<S, M>,
    /// Moves that lower the estimate by more than they cost, which make it inconsistent.
    pub drops: Findings<S, M>,
    /// Moves after which [`update`](Heuristic::update) or [`update_batch`](Heuristic::update_batch) differs
    /// from [`evaluate`](Heuristic::evaluate). Values for moves may be lower, but not higher.
    pub wrong_updates: Findings<S, M>,
    /// The message of the failed evaluation that ended the audit. The rest is then only what it had found
    /// by that time. [`check_evaluations`](Heuristic::check_evaluations) gives the error itself.
    pub failure: Option<String>,
}

impl<S: Clone + Eq + Hash, M: Copy> Audit<S, M> {
    /// Whether it found nothing wrong, and no evaluation failed.
    pub fn is_clean(&self) -> bool {
        let findings = [&self.overestimates, &self.drops, &self.wrong_updates];
        self.failure.is_none() && findings.iter().all(|it| it.count == 0)
    }

    /// Checks every solvable state of `space`. An evaluation that fails is an error.
    pub fn exhaustive<P>(
        space: &P,
        heuristic: &impl Heuristic<P>,
        control: &Control,
    ) -> Result<Self, Error>
    where
        P: Ranked<State = S, Move = M> + Predecessors + Clone + Sync,
    {
        let table = DistanceTable::build(space.clone(), control)?;
        if !table.is_exact() {
            return Err(Error::Range(
                "some state is 254 or more from the goal; audit a sample".into(),
            ));
        }
        let goes_on = |rank: &u64| !rank.is_multiple_of(1024) || !control.is_interrupted();
        let ranks = (0..table.bytes()).take_while(goes_on);
        let solvable =
            |rank| table.distance_at(rank).and_then(|it| Some((space.unrank(rank)?, it)));
        let mut audit = Self::new();
        audit.check(space, heuristic, ranks.filter_map(solvable), &|it| table.distance(it))?;
        Ok(check_interruption(control).map(|()| audit)?)
    }

    /// Checks the `count` states that are nearest to a goal, against their true costs.
    pub fn near_goals<P>(space: &P, heuristic: &impl Heuristic<P>, count: usize) -> Self
    where
        P: Predecessors<State = S, Move = M>,
    {
        let predecessors = |state: &P::State| space.predecessors(state).collect();
        let near = nearest::<P>(space.goals(), predecessors, count);
        let costs: HashMap<S, Cost> = near.iter().cloned().collect();
        let mut audit = Self::new();
        let result = audit.check(space, heuristic, near.into_iter(), &|it| costs.get(it).copied());
        audit.ended_by(result)
    }

    /// Checks some states, each given with its true cost or with any cost that is no lower, such
    /// as the length of the walk that made it.
    ///
    /// Far from the goal, a small overestimate hides in the heuristic's slack. So it also looks for
    /// a goal, by a search of up to a million nodes from one of the states, and checks the
    /// thousand states around it. [`has_seen_goal`](Self::has_seen_goal) says whether that worked.
    pub fn sampled<P: StateSpace<State = S, Move = M>>(
        space: &P,
        heuristic: &impl Heuristic<P>,
        states: impl IntoIterator<Item = (S, Cost)>,
    ) -> Self {
        let mut states = states.into_iter().fuse();
        let first: Vec<_> = states.by_ref().take(CANDIDATE_STARTS).collect();
        let start = first.iter().min_by_key(|(_, cost)| cost).map(|(state, _)| state);
        let near = surroundings(space, heuristic, start, NEAR_GOAL);
        let costs: HashMap<S, Cost> = near.iter().cloned().collect();
        let cost_of = |state: &S| costs.get(state).copied();
        let mut unchecked = costs.clone();
        // A state that the sample has too is checked once, against the lower of its two costs.
        let sample = first.into_iter().chain(states).map(|(state, cost)| {
            let cost = unchecked.remove(&state).map_or(cost, |near_cost| near_cost.min(cost));
            (state, cost)
        });
        let mut audit = Self::new();
        let result = audit.check(space, heuristic, sample, &cost_of);
        let states = audit.states;
        let added = near.into_iter().filter(|(state, _)| unchecked.contains_key(state));
        let result = result.and_then(|()| audit.check(space, heuristic, added, &cost_of));
        Self { states, added_states: audit.states - states, ..audit.ended_by(result) }
    }

    fn new() -> Self {
        Self {
            states: 0,
            added_states: 0,
            has_seen_goal: false,
            overestimates: Findings::none(),
            drops: Findings::none(),
            wrong_updates: Findings::none(),
            failure: None,
        }
    }

    fn ended_by(self, result: Result<(), EvaluationError>) -> Self {
        Self { failure: result.err().map(|error| error.to_string()), ..self }
    }

    /// Checks some states and the moves from them. No true cost is above the one that comes with its state,
    /// or that `cost_of` knows.
    fn check<P: StateSpace<State = S, Move = M>>(
        &mut self,
        space: &P,
        heuristic: &impl Heuristic<P>,
        states: impl Iterator<Item = (S, Cost)>,
        cost_of: &dyn Fn(&S) -> Option<Cost>,
    ) -> Result<(), EvaluationError> {
        let mut states = states.fuse().peekable();
        while let Some(count) =
            states.peek().map(|(first, _)| parents_in_batch(space, heuristic, first))
        {
            let (states, costs): (Vec<_>, Vec<_>) = states.by_ref().take(count).unzip();
            self.check_batch(space, heuristic, &states, &costs, cost_of)?;
        }
        heuristic.check_evaluations()
    }

    /// Nothing is noted until all is evaluated, since estimates after a failure mean nothing.
    fn check_batch<P: StateSpace<State = S, Move = M>>(
        &mut self,
        space: &P,
        heuristic: &impl Heuristic<P>,
        states: &[S],
        costs: &[Cost],
        cost_of: &dyn Fn(&S) -> Option<Cost>,
    ) -> Result<(), EvaluationError> {
        let estimates = heuristic.evaluate_batch(space, states)?;
        let living = (0..states.len()).filter(|&at| estimates[at].cost != DEAD_END);
        let moves =
            Vec::from_iter(living.flat_map(|at| space.moves(&states[at]).map(move |mv| (at, mv))));
        let children = Vec::from_iter(moves.iter().map(|&(at, mv)| space.child(&states[at], mv)));
        let fresh = heuristic.evaluate_batch(space, &children)?;
        let step = |(&(at, mv), child): (&(usize, M), _)| Step {
            parent: &states[at],
            estimate: estimates[at],
            mv,
            child,
        };
        let steps = Vec::from_iter(moves.iter().zip(&children).map(step));
        let verdicts = updates::verdicts(space, heuristic, &steps, &fresh)?;

        self.states += states.len() as u64;
        for ((state, estimate), &cost) in states.iter().zip(&estimates).zip(costs) {
            self.has_seen_goal |= space.is_goal(state);
            self.overestimates.note(estimate.cost > cost, state, None, estimate.cost, cost);
        }
        let has_move_values = heuristic.batching() == Batching::Moves;
        for ((step, fresh), verdict) in steps.iter().zip(fresh).zip(verdicts) {
            let Step { parent, estimate, mv, child } = *step;
            let allowed = fresh.cost.saturating_add(space.cost(parent, mv));
            self.drops.note(estimate.cost > allowed, parent, Some(mv), estimate.cost, allowed);
            if let Some((found, right)) = verdict.fault {
                self.wrong_updates.note(true, parent, Some(mv), found, right);
            }
            if has_move_values && let Some(cost) = cost_of(child) {
                self.overestimates.note(
                    verdict.updated > cost,
                    parent,
                    Some(mv),
                    verdict.updated,
                    cost,
                );
            }
        }
        Ok(())
    }
}

/// Writes the counts, after any failure.
impl<S, M> fmt::Display for Audit<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(failure) = &self.failure {
            write!(f, "{failure}; until then, ")?;
        }
        write!(f, "{} states", self.states)?;
        if self.added_states > 0 {
            write!(f, " and {} near the goal", self.added_states)?;
        }
        write!(
            f,
            ": {} overestimates, {} inconsistent moves, {} wrong updates",
            self.overestimates.count, self.drops.count, self.wrong_updates.count
        )?;
        if !self.has_seen_goal {
            f.write_str("; no goal was reached, so errors near it go unseen")?;
        }
        Ok(())
    }
}
