//! RTA* and LRTA*.

use std::fmt;

use taquin_core::{Control, DEAD_END, Heuristic, Meter, Random, StateSpace, Stop, guard};

use super::lookahead::Lookahead;
use crate::algorithm::Algorithm;
use crate::learned_values::LearnedValues;
use crate::outcome::Outcome;
use crate::random_walk::walk;

/// What an agent remembers of a state as it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Learning {
    /// RTA*: the second best value, which is the cost of coming back. It suits a single trip.
    Rta,
    /// LRTA*: the best value. With an admissible heuristic, repeated trials become optimal.
    Lrta,
    /// Nothing: plain minimin, which may go round in circles.
    None,
}

/// Real-time search. With learning, it reaches a goal in any finite space where moves cost more
/// than 0 and a goal can be reached from every state.
#[derive(Clone, Copy, Debug)]
pub struct RealTime {
    learning: Learning,
    lookahead: Lookahead,
    seed: u64,
}

impl RealTime {
    /// The search with this learning rule and lookahead.
    pub fn new(learning: Learning, lookahead: Lookahead) -> Self {
        Self { learning, lookahead, seed: 0 }
    }

    /// The seed that breaks ties between moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// An agent that has learnt nothing yet.
    pub fn agent<'a, P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &'a P,
        heuristic: &'a H,
    ) -> Agent<'a, P, H> {
        let random = Random::new(self.seed);
        Agent { settings: *self, space, heuristic, random, learnt: LearnedValues(None) }
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for RealTime {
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

/// A player that chooses one move at a time, and keeps what it learns.
pub struct Agent<'a, P: StateSpace, H> {
    settings: RealTime,
    space: &'a P,
    heuristic: &'a H,
    random: Random,
    learnt: LearnedValues<P>,
}

impl<P: StateSpace, H: Heuristic<P>> Agent<'_, P, H> {
    /// Makes one move in `state` and returns it, or returns `None` at a goal. The limits apply to
    /// this one choice. With no move worth making, it gives up.
    pub fn step(
        &mut self,
        state: &mut P::State,
        control: &Control,
    ) -> Result<Option<P::Move>, Stop> {
        if !self.space.has_state(state) {
            return Err(Stop::ForeignStart);
        }
        if self.space.is_goal(state) {
            return Ok(None);
        }
        let mv = self.choose(state, &mut Meter::start(control))?;
        guard::apply(self.space, state, mv);
        Ok(Some(mv))
    }

    /// Walks from `start` to a goal.
    pub fn trial(&mut self, start: &P::State, control: &Control) -> Outcome<P::Move> {
        walk(self.space, self.heuristic, start, control, |state, _, meter| {
            Ok((self.choose(state, meter)?, self.learnt.bytes()))
        })
    }

    fn choose(&mut self, state: &P::State, meter: &mut Meter<'_>) -> Result<P::Move, Stop> {
        let Self { space, heuristic, settings: RealTime { learning, lookahead, .. }, .. } = *self;
        let estimate = heuristic.evaluate(space, state);
        let mut best = None;
        let mut ties = 0;
        let mut least = DEAD_END;
        let mut second = DEAD_END;
        meter.count(1, 0)?;
        for mv in space.moves(state) {
            let child = space.child(state, mv);
            let value = match self.learnt.get(&child) {
                Some(learnt) => {
                    meter.count(0, 1).map(|()| learnt.saturating_add(space.cost(state, mv)))?
                }
                None => lookahead.value(space, heuristic, (state, estimate), mv, meter)?,
            };
            if value < least {
                second = least;
                least = value;
                ties = 0;
            } else {
                second = second.min(value);
            }
            ties += u64::from(value == least);
            if value == least && self.random.below(ties) == 0 {
                best = Some(mv);
            }
        }
        let mv = best.filter(|_| least != DEAD_END).ok_or(Stop::GaveUp)?;
        match learning {
            // With no second way out, an infinite value could wall the agent in on one-way moves.
            Learning::Rta if second != DEAD_END => self.learnt.set(space, state, second)?,
            Learning::Rta | Learning::Lrta => self.learnt.set(space, state, least)?,
            Learning::None => {}
        }
        Ok(mv)
    }
}

impl<P: StateSpace, H> fmt::Debug for Agent<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").field("settings", &self.settings).finish_non_exhaustive()
    }
}
