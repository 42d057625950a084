//! Solving states, and checking moves.

use std::ops::ControlFlow;

use pyo3::IntoPyObject;
use taquin::search::Ida;
use taquin::solving::{AnyAlgorithm, IfSolvable, solve_in_order};
use taquin::tables::TableError;
use taquin::{
    Algorithm, Control, Cost, Counters, DEAD_END, Error, Evaluations, Heuristic, Outcome,
    ReplayError, Solution, Solve, StateSpace, Status, Stop,
};

use crate::call::Call;
use crate::heuristic::AnyHeuristic;
use crate::kinds::{Kind, Move, State, Step};
use crate::request::Request;
use crate::rows::{Given, Rows};
use crate::solvers::Solvers;

/// What a request comes to.
pub(crate) enum Search<'a, K: Kind> {
    Own(K::Solver),
    Generic(IfSolvable<'a, Generic, K::Space>, AnyHeuristic<'a, K>),
}

/// An algorithm that runs with no solver.
pub(crate) enum Generic {
    Ida(Ida),
    Other(AnyAlgorithm),
}

impl<P: StateSpace, H> Algorithm<P, H> for Generic
where
    Ida: Algorithm<P, H>,
    AnyAlgorithm: Algorithm<P, H>,
    H: Heuristic<P>,
{
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        match self {
            Self::Ida(ida) => ida.search(space, heuristic, start, control),
            Self::Other(algorithm) => algorithm.search(space, heuristic, start, control),
        }
    }
}

/// The fields of Python's `Outcome`.
#[derive(IntoPyObject)]
pub(crate) struct Answer {
    status: &'static str,
    moves: Option<Vec<String>>,
    cost: Option<Cost>,
    optimal: bool,
    lower_bound: Option<Cost>,
    stop: Option<String>,
    solutions: Option<Vec<Vec<String>>>,
    generated: u64,
    expanded: u64,
    seconds: f64,
    evaluations: u64,
    evaluation_calls: u64,
    evaluation_seconds: f64,
}

/// The fields of Python's `Verdict`.
#[derive(IntoPyObject)]
pub(crate) struct Verdict {
    solves: bool,
    cost: Option<Cost>,
    illegal: Option<usize>,
    message: String,
}

impl<K: Kind> Solvers<K> {
    pub(crate) fn search<'a>(
        &'a self,
        request: &'a Request,
        call: &'a Call,
    ) -> Result<Search<'a, K>, Error> {
        request.tell_ignored(&call.control);
        Ok(match self.solver(request, call)? {
            Some(solver) => {
                solver.check()?;
                Search::Own(solver)
            }
            None => {
                let ida = Generic::Ida(Ida::new().with_all_solutions(request.all_solutions));
                let algorithm = request.generic()?.map_or(ida, Generic::Other);
                let algorithm = IfSolvable::new(algorithm, |_, start, control| {
                    self.kind.is_solvable(start, control)
                });
                Search::Generic(algorithm, self.heuristic(request, call)?)
            }
        })
    }

    pub(crate) fn prepare(&self, request: &Request, call: &Call) -> Result<(), Error> {
        match self.search(request, call)? {
            Search::Own(solver) => solver.prepare(&call.control),
            // Its heuristic has been made, and is kept.
            Search::Generic(..) => Ok(()),
        }
    }

    pub(crate) fn in_moves(&self, solution: &Solution<Step<K>>) -> Solution<Move<K>> {
        Solution::new(self.kind.moves(solution.moves()), solution.cost())
    }

    /// An answer for each of `given`.
    pub(crate) fn solve(
        &self,
        given: Given<'_>,
        request: &Request,
        call: &Call,
    ) -> Result<Vec<Answer>, Error> {
        let (states, control) = (self.states(given, call)?, &call.control);
        let not_begun = || {
            let stop = control.interruption().unwrap_or(Stop::GaveUp);
            self.answer(
                &Outcome::stopped(stop, 0, Counters::default()),
                Evaluations::default(),
                request,
            )
        };
        let search = match self.search(request, call) {
            Err(Error::Table(TableError::Deadline)) => {
                return Ok(states.iter().map(|_| not_begun()).collect());
            }
            search => search?,
        };
        let solve = |&row: &usize| {
            let (outcome, evaluations) = Evaluations::during(|| {
                self.outcome(&search, &states[row], given.text(row), control)
            });
            let outcome = outcome?;
            outcome.contradiction().inspect(|it| control.notify(&it.to_string()));
            Ok::<_, Error>(self.answer(&outcome, evaluations, request))
        };
        // One state is not worth the start of a pool.
        if states.len() == 1 {
            return Ok(vec![solve(&0)?]);
        }
        let mut answers = Vec::new();
        solve_in_order(
            &Vec::from_iter(0..states.len()),
            call.threads,
            control,
            solve,
            |_, answer| {
                answers.push(answer);
                ControlFlow::Continue(())
            },
        )?;
        answers.resize_with(states.len(), not_begun);
        Ok(answers)
    }

    fn outcome(
        &self,
        search: &Search<'_, K>,
        state: &State<K>,
        text: Option<&str>,
        control: &Control,
    ) -> Result<Outcome<Move<K>>, Error> {
        Ok(match search {
            Search::Own(solver) => {
                self.kind.solve(solver, state, text, control)?.map_solutions(|it| self.in_moves(it))
            }
            Search::Generic(algorithm, heuristic) => {
                algorithm.try_search(self.kind.space(), heuristic, state, control)?
            }
        })
    }

    fn answer(
        &self,
        outcome: &Outcome<Move<K>>,
        evaluations: Evaluations,
        request: &Request,
    ) -> Answer {
        let names =
            |solution: &Solution<Move<K>>| self.kind.names(solution.moves().iter().copied());
        // What a stopped search fell back on is not among the optimal solutions.
        let optimal = if outcome.is_optimal() { outcome.solutions() } else { &[] };
        let counters = outcome.counters();
        Answer {
            status: match outcome.status() {
                Status::Solved => "solved",
                Status::Exhausted => "unsolvable",
                Status::Stopped(_) => "stopped",
            },
            moves: outcome.solution().map(names),
            cost: outcome.cost(),
            optimal: outcome.is_optimal(),
            lower_bound: Some(outcome.lower_bound()).filter(|&bound| bound != DEAD_END),
            stop: outcome.stop().map(|stop| stop.to_string()),
            solutions: request.all_solutions.then(|| optimal.iter().map(names).collect()),
            generated: counters.generated,
            expanded: counters.expanded,
            seconds: counters.elapsed.as_secs_f64(),
            evaluations: evaluations.states,
            evaluation_calls: evaluations.calls,
            evaluation_seconds: evaluations.elapsed.as_secs_f64(),
        }
    }

    pub(crate) fn state(&self, given: Given<'_>, call: &Call) -> Result<State<K>, Error> {
        self.states(given, call)?.pop().ok_or_else(|| Error::Mismatch("give one state".into()))
    }

    pub(crate) fn check(
        &self,
        given: Given<'_>,
        moves: &str,
        call: &Call,
    ) -> Result<Verdict, Error> {
        let start = self.kind.start(&self.state(given, call)?);
        let replayed = self.usual.replay(&start, &self.kind.read_steps(moves)?);
        Ok(Verdict {
            solves: replayed.is_ok(),
            cost: replayed.ok(),
            illegal: if let Err(ReplayError::Illegal(index)) = replayed {
                Some(index)
            } else {
                None
            },
            message: replayed
                .map_or_else(|error| error.to_string(), |_| "the moves reach the goal".into()),
        })
    }

    pub(crate) fn apply(&self, given: Given<'_>, moves: &str, call: &Call) -> Result<Rows, Error> {
        let (space, mut state) = (self.kind.space(), self.state(given, call)?);
        for (index, mv) in self.kind.moves(&self.kind.read_steps(moves)?).into_iter().enumerate() {
            if !space.moves(&state).any(|legal| legal == mv) {
                return Err(ReplayError::Illegal(index).into());
            }
            state = space.child(&state, mv);
        }
        Rows::of(space, &[state])
    }
}
