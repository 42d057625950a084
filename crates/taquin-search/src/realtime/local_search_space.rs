//! LSS-LRTA* (Koenig and Sun 2009).
//!
//! The agent plans with a few expansions of A*. Each expanded state then learns the cheapest way out
//! of that *local search space*: its cost, plus the estimate where it leaves. The agent walks to the
//! best open state, and plans again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::fmt;

use taquin_core::{Control, Cost, DEAD_END, Heuristic, Meter, StateSpace, Stop};

use crate::algorithm::Algorithm;
use crate::graph::{Id, PlainAStar, START, Tree};
use crate::learned_values::{Informed, LearnedValues};
use crate::outcome::Outcome;
use crate::random_walk::walk;

/// LSS-LRTA*. It reaches a goal in any finite space where moves cost more than 0 and a goal can be
/// reached from every state. With an admissible heuristic, repeated trials become optimal.
#[derive(Clone, Copy, Debug)]
pub struct LssLrta {
    expansions: usize,
}

impl LssLrta {
    /// The search that makes so many `expansions` for each plan, or `None` for 0.
    pub fn new(expansions: usize) -> Option<Self> {
        (expansions > 0).then_some(Self { expansions })
    }

    /// An agent that has learnt nothing yet.
    pub fn agent<'a, P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &'a P,
        heuristic: &'a H,
    ) -> LssAgent<'a, P, H> {
        LssAgent { settings: *self, space, heuristic, learnt: LearnedValues(None) }
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for LssLrta {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let mut agent = self.agent(space, heuristic);
        let outcome = agent.trial(start, control);
        agent.learnt.end(space, outcome)
    }
}

/// A player that plans a few moves at a time, and keeps what it learns.
pub struct LssAgent<'a, P: StateSpace, H> {
    settings: LssLrta,
    space: &'a P,
    heuristic: &'a H,
    learnt: LearnedValues<P>,
}

impl<P: StateSpace, H: Heuristic<P>> LssAgent<'_, P, H> {
    /// The next moves to make in `state`; none at a goal. The limits apply to this one plan.
    pub fn plan(&mut self, state: &P::State, control: &Control) -> Result<Vec<P::Move>, Stop> {
        if !self.space.has_state(state) {
            return Err(Stop::ForeignStart);
        }
        self.look_ahead(state, &mut Meter::start(control))
    }

    /// Walks from `start` to a goal.
    pub fn trial(&mut self, start: &P::State, control: &Control) -> Outcome<P::Move> {
        let mut plan = VecDeque::new();
        walk(self.space, self.heuristic, start, control, |state, _, meter| {
            if plan.is_empty() {
                plan = self.look_ahead(state, meter)?.into();
            }
            Ok((plan.pop_front().ok_or(Stop::GaveUp)?, self.learnt.bytes()))
        })
    }

    fn look_ahead(
        &mut self,
        state: &P::State,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<P::Move>, Stop> {
        let informed = Informed(self.heuristic, &self.learnt);
        let mut tree = Tree::new(self.space, &informed, state);
        let mut search =
            PlainAStar { expansions_left: Some(self.settings.expansions), ..PlainAStar::default() };
        let held = self.learnt.bytes();
        let ended = search.run((self.space, &informed), &mut tree, vec![START], meter, |_, _| held);
        let target = ended?.ok_or(Stop::GaveUp)?;
        for (id, value) in tree.ids().zip(ways_out(self.space, &tree, meter)?) {
            if value > tree.estimate(id) {
                self.learnt.set(self.space, tree.state(id), value)?;
            }
        }
        Ok(tree.store.solution(self.space, target).moves().to_vec())
    }
}

/// For each node, the least cost plus estimate of any node that is not closed: Dijkstra's
/// algorithm, backwards from those.
fn ways_out<P: StateSpace>(
    space: &P,
    tree: &Tree<P::State, P::Move, ()>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Cost>, Stop> {
    let mut values = vec![DEAD_END; tree.store.len()];
    let mut moves_into: Vec<(Id, Id, Cost)> = Vec::new();
    let mut due = BinaryHeap::new();
    for id in tree.ids() {
        let state = tree.state(id);
        if tree.store.is_closed(id) {
            // The search left out the move straight back, but it is a way out like any other.
            let edge =
                |mv| Some((tree.store.id_of(&space.child(state, mv))?, id, space.cost(state, mv)));
            moves_into.extend(space.moves(state).filter_map(edge));
        } else {
            due.push(Reverse((tree.estimate(id), id)));
        }
        if id % 1024 == 1023 {
            meter.check()?;
        }
    }
    moves_into.sort_unstable();
    while let Some(Reverse((value, id))) = due.pop() {
        if value < values[id as usize] {
            values[id as usize] = value;
            let first = moves_into.partition_point(|&(to, ..)| to < id);
            let into = moves_into[first..].iter().take_while(|&&(to, ..)| to == id);
            due.extend(into.map(|&(_, from, cost)| Reverse((value.saturating_add(cost), from))));
        }
    }
    Ok(values)
}

impl<P: StateSpace, H> fmt::Debug for LssAgent<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LssAgent").field("settings", &self.settings).finish_non_exhaustive()
    }
}
