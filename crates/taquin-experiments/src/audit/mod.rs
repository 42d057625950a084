//! Checking a heuristic against true costs.

mod near_goal;

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use taquin_core::{Control, Cost, DEAD_END, Error, Heuristic, Predecessors, Ranked, StateSpace};
use taquin_tables::DistanceTable;
use taquin_tables::store::check_interruption;

use near_goal::{nearest, surroundings};

const MOST_EXAMPLES: usize = 100;
/// The states around a goal that are added to a sample.
const NEAR_GOAL: usize = 1000;
/// The search for that goal starts from the nearest of a sample's first so many states.
const CANDIDATE_STARTS: usize = 1000;

/// A state where a heuristic breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<S, M> {
    /// The state.
    pub state: S,
    /// The move from it, if the rule is about a move.
    pub mv: Option<M>,
    /// What the heuristic gave.
    pub found: Cost,
    /// The most that it may give or, for an update, what it must.
    pub allowed: Cost,
}

/// The breaches of one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings<S, M> {
    /// How many there are.
    pub count: u64,
    /// The first hundred.
    pub examples: Vec<Counterexample<S, M>>,
}

impl<S: Clone, M> Findings<S, M> {
    fn note(&mut self, is_breach: bool, state: &S, mv: Option<M>, found: Cost, allowed: Cost) {
        self.count += u64::from(is_breach);
        if is_breach && self.examples.len() < MOST_EXAMPLES {
            self.examples.push(Counterexample { state: state.clone(), mv, found, allowed });
        }
    }
}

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
    /// Estimates above the true cost, which make it inadmissible.
    pub overestimates: Findings<S, M>,
    /// Moves that lower the estimate by more than they cost, which make it inconsistent.
    pub drops: Findings<S, M>,
    /// Moves after which [`update`](Heuristic::update) differs from [`evaluate`](Heuristic::evaluate).
    pub wrong_updates: Findings<S, M>,
}

impl<S: Clone + Eq + Hash, M: Copy> Audit<S, M> {
    /// Checks every solvable state of `space`.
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
        let audit = Self::of_states(space, heuristic, ranks.filter_map(solvable));
        Ok(check_interruption(control).map(|()| audit)?)
    }

    /// Checks the `count` states that are nearest to a goal, against their true costs.
    pub fn near_goals<P>(space: &P, heuristic: &impl Heuristic<P>, count: usize) -> Self
    where
        P: Predecessors<State = S, Move = M>,
    {
        let predecessors = |state: &P::State| space.predecessors(state).collect();
        Self::of_states(space, heuristic, nearest::<P>(space.goals(), predecessors, count))
    }

    /// Checks some states, each given with its true cost or with any cost that is no lower, such
    /// as the length of the walk that made it.
    ///
    /// Far from the goal, a small overestimate hides in the heuristic's slack. So it also looks for
    /// a goal, by a greedy search of up to a million nodes from one of the states, and checks the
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
        let mut unchecked: HashMap<P::State, Cost> = near.iter().cloned().collect();
        // A state that the sample has too is checked once, against the lower of its two costs.
        let sample = first.into_iter().chain(states).map(|(state, cost)| {
            let cost = unchecked.remove(&state).map_or(cost, |near_cost| near_cost.min(cost));
            (state, cost)
        });
        let mut audit = Self::of_states(space, heuristic, sample);
        for (state, cost) in near.into_iter().filter(|(state, _)| unchecked.contains_key(state)) {
            audit.added_states += 1;
            audit.check(space, heuristic, &state, cost);
        }
        audit
    }

    fn of_states<P: StateSpace<State = S, Move = M>>(
        space: &P,
        heuristic: &impl Heuristic<P>,
        states: impl IntoIterator<Item = (S, Cost)>,
    ) -> Self {
        let nothing = || Findings { count: 0, examples: Vec::new() };
        let mut audit = Self {
            states: 0,
            added_states: 0,
            has_seen_goal: false,
            overestimates: nothing(),
            drops: nothing(),
            wrong_updates: nothing(),
        };
        for (state, cost) in states {
            audit.states += 1;
            audit.check(space, heuristic, &state, cost);
        }
        audit
    }

    /// Checks one state, whose true cost is at most `cost`, and the moves from it.
    fn check<P>(&mut self, space: &P, heuristic: &impl Heuristic<P>, state: &S, cost: Cost)
    where
        P: StateSpace<State = S, Move = M>,
    {
        let estimate = heuristic.evaluate(space, state);
        self.has_seen_goal |= space.is_goal(state);
        self.overestimates.note(estimate.cost > cost, state, None, estimate.cost, cost);
        for mv in space.moves(state).filter(|_| estimate.cost != DEAD_END) {
            let child = space.child(state, mv);
            let fresh = heuristic.evaluate(space, &child);
            let updated = heuristic.update(space, state, estimate, mv, &child);
            let allowed = fresh.cost.saturating_add(space.cost(state, mv));
            self.drops.note(estimate.cost > allowed, state, Some(mv), estimate.cost, allowed);
            let is_wrong = updated.cost != fresh.cost;
            self.wrong_updates.note(is_wrong, state, Some(mv), updated.cost, fresh.cost);

            // A wrong memo shows only one move later.
            let next = space.moves(&child).next().filter(|_| !is_wrong && fresh.cost != DEAD_END);
            let Some(next) = next else { continue };
            let grandchild = space.child(&child, next);
            let from = |estimate| heuristic.update(space, &child, estimate, next, &grandchild).cost;
            let found = from(updated);
            let right = heuristic.evaluate(space, &grandchild).cost;
            let is_memo_fault = found != right && from(fresh) == right;
            self.wrong_updates.note(is_memo_fault, state, Some(mv), found, right);
        }
    }
}

/// Writes the counts.
impl<S, M> fmt::Display for Audit<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
