//! Batches of states, and what is true of each.

use std::ops::RangeInclusive;

use taquin::training::{self, NoLabel, Walks};
use taquin::{Cost, Encodable, Error, Heuristic, Random, StateSpace, parallel};

use crate::call::Call;
use crate::kinds::Kind;
use crate::request::Request;
use crate::rows::{Given, Rows};
use crate::solvers::Solvers;

/// The states that a thread evaluates before it looks for a cancel.
const EVALUATED_TOGETHER: usize = 1024;

pub(crate) struct Labels {
    /// -1 where there is none.
    pub(crate) distances: Vec<i64>,
    /// `[states, moves]`, if it was asked for.
    pub(crate) is_optimal: Vec<bool>,
    /// The first row that has none.
    pub(crate) unlabelled: Option<(usize, NoLabel)>,
}

/// A dead end becomes the greatest.
fn signed(cost: Cost) -> i64 {
    cost.try_into().unwrap_or(i64::MAX)
}

impl<K: Kind> Solvers<K> {
    /// The ends of walks, and their steps.
    pub(crate) fn walks(
        &self,
        count: usize,
        steps: RangeInclusive<u64>,
        seed: u64,
        call: &Call,
    ) -> Result<(Rows, Vec<i64>), Error> {
        self.kind.check_goal()?;
        let walks =
            Walks::new(count, steps).with_seed(seed).generate(self.kind.space(), &call.control)?;
        let steps = walks.iter().map(|walk| walk.length() as i64).collect();
        let states = Vec::from_iter(walks.into_iter().map(|walk| walk.state));
        Ok((Rows::of(self.kind.space(), &states)?, steps))
    }

    pub(crate) fn random_states(
        &self,
        count: usize,
        seed: u64,
        call: &Call,
    ) -> Result<Rows, Error> {
        let (mut states, mut random) = (Vec::new(), Random::new(seed));
        let too_many = |_| Error::Range(format!("{count} states do not fit in memory"));
        states.try_reserve_exact(count).map_err(too_many)?;
        for _ in 0..count {
            call.control.check_interruption().map_err(Error::Stopped)?;
            states.push(self.kind.random(&self.usual, &mut random, &call.control)?);
        }
        Rows::of(self.kind.space(), &states)
    }

    pub(crate) fn labels(
        &self,
        given: Given<'_>,
        has_moves: bool,
        request: &Request,
        call: &Call,
    ) -> Result<Labels, Error> {
        let starts =
            Vec::from_iter(self.states(given, call)?.iter().map(|state| self.kind.start(state)));
        let solver = self.solver(request, call)?.expect("every solver has auto");
        let mut is_optimal = Vec::new();
        let distances = if has_moves {
            let labels = training::labels(&solver, &starts, &call.control)?;
            for label in &labels {
                let steps = label.iter().flat_map(|it| &it.optimal_moves);
                let optimal = Vec::from_iter(steps.flat_map(|&step| self.kind.moves(&[step])));
                is_optimal.extend(self.kind.space().all_moves().map(|mv| optimal.contains(&mv)));
            }
            labels.into_iter().map(|label| label.map(|it| it.distance)).collect()
        } else {
            training::distances(&solver, &starts, &call.control)?
        };
        let unlabelled = distances.iter().enumerate().find_map(|(row, it)| Some((row, it.err()?)));
        let distances = distances.into_iter().map(|distance| distance.map_or(-1, signed)).collect();
        Ok(Labels { distances, is_optimal, unlabelled })
    }

    /// `[states, moves]`, with 0 for a move that is not legal.
    pub(crate) fn costs(&self, given: Given<'_>, call: &Call) -> Result<Vec<i64>, Error> {
        let (space, mut costs) = (self.kind.space(), Vec::new());
        for state in self.states(given, call)? {
            call.abort.check_interruption().map_err(Error::Stopped)?;
            let mut legal = space.moves(&state).peekable();
            let cost = |mv| legal.next_if_eq(&mv).map_or(0, |mv| signed(space.cost(&state, mv)));
            costs.extend(space.all_moves().map(cost));
        }
        Ok(costs)
    }

    pub(crate) fn estimates(
        &self,
        given: Given<'_>,
        request: &Request,
        call: &Call,
    ) -> Result<Vec<i64>, Error> {
        let (space, states) = (self.kind.space(), self.states(given, call)?);
        let heuristic = self.built_in(request, call)?;
        let parts = parallel::map(states.chunks(EVALUATED_TOGETHER), |states| {
            call.control.check_interruption().map_err(Error::Stopped)?;
            Ok(Vec::from_iter(
                states.iter().map(|state| signed(heuristic.evaluate(space, state).cost)),
            ))
        });
        Ok(parts.into_iter().collect::<Result<Vec<_>, Error>>()?.concat())
    }
}
