//! Comparing searches, and judging heuristics.

use pyo3::prelude::*;
use taquin::compare::{Comparison, Contestant, Problem, Report, Run};
use taquin::training::Labelled;
use taquin::{Accuracy, Control, Cost, Encodable, Error, Solve};

use crate::call::Call;
use crate::kinds::Kind;
use crate::request::Request;
use crate::rows::Given;
use crate::solvers::Solvers;
use crate::solving::Search;

/// What is known of a start: its id, and its optimal cost.
#[derive(FromPyObject)]
pub(crate) struct Known(String, Option<Cost>);

impl<K: Kind> Solvers<K> {
    pub(crate) fn compare(
        &self,
        given: Given<'_>,
        known: &[Known],
        contestants: &[(String, Request)],
        call: &Call,
    ) -> Result<Report, Error> {
        let problem = |(state, Known(id, optimum)): (_, &Known)| {
            let description = self.kind.text(&state);
            let problem =
                Problem::new(id, self.kind.space().clone(), state).with_description(&description);
            optimum.iter().copied().fold(problem, Problem::with_optimum)
        };
        let problems =
            Vec::from_iter(self.states(given, call)?.into_iter().zip(known).map(problem));
        let mut comparison = Comparison::new().with_threads(call.threads);
        for (name, request) in contestants {
            comparison = self
                .enter(comparison, request, call)?
                .with_options(&request.words())
                .with_name(name);
        }
        let (mut done, total) = (0, problems.len() * contestants.len());
        call.control.report_searches(done, total);
        comparison.run(&problems, &call.control, |_, _| {
            done += 1;
            call.control.report_searches(done, total);
            Ok(())
        })
    }

    fn enter<'a>(
        &'a self,
        comparison: Comparison<'a, K::Space>,
        request: &'a Request,
        call: &'a Call,
    ) -> Result<Comparison<'a, K::Space>, Error> {
        let is_informed = request.method.kind.is_informed();
        let heuristic_name = if is_informed { &request.heuristic } else { "none" };
        let solver = match self.search(request, call)? {
            Search::Generic(algorithm, heuristic) => {
                return Ok(comparison.with(
                    &request.algorithm,
                    algorithm,
                    heuristic_name,
                    heuristic,
                ));
            }
            Search::Own(solver) => solver.with_threads(1).with_repeatable_counts(true),
        };
        let search = move |problem: &Problem<K::Space>, control: &Control| {
            let start = self.kind.start(problem.start());
            let mut run =
                Run::of_solver(&solver, &start, control)?.map_solutions(|it| self.in_moves(it));
            if is_informed && run.outcome.counters().generated > 0 {
                run.start_estimate = self.kind.first_estimate(&solver, &start, control);
            }
            Ok(run)
        };
        Ok(comparison.with_contestant(Contestant::new(&request.algorithm, heuristic_name, search)))
    }

    /// `is_optimal` is an array of `[states, moves]`.
    pub(crate) fn judge(
        &self,
        given: Given<'_>,
        (distances, is_optimal): (&[Cost], &[bool]),
        heuristics: &[(String, Request)],
        call: &Call,
    ) -> Result<Accuracy, Error> {
        let space = self.kind.space();
        let moves = Vec::from_iter(space.all_moves());
        let label = |((state, &distance), is_optimal): ((_, &Cost), &[bool])| {
            let optimal = moves.iter().zip(is_optimal).filter_map(|(&mv, is)| is.then_some(mv));
            Labelled::new(state, distance, optimal.collect())
        };
        let rows = self
            .states(given, call)?
            .into_iter()
            .zip(distances)
            .zip(is_optimal.chunks(moves.len().max(1)));
        let sample = Vec::from_iter(rows.map(label));
        heuristics.iter().try_fold(Accuracy::new(), |accuracy, (name, request)| {
            accuracy.with(name, space, &self.heuristic(request, call)?, &sample, &call.control)
        })
    }
}
