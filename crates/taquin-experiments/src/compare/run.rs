//! One search, with what was observed of it.

use taquin_core::{
    Control, Cost, DEAD_END, Error, Evaluations, Heuristic, ReplayError, StateSpace, replay,
};
use taquin_search::{Outcome, Solution};
use taquin_solving::Solve;

use super::Problem;

/// An outcome whose solutions have been replayed.
#[derive(Clone, Debug)]
pub struct Run<M> {
    /// The outcome.
    pub outcome: Outcome<M>,
    /// The solution's moves, as the rules count them.
    pub length: Option<u64>,
    /// The heuristic's value for the start.
    pub start_estimate: Option<Cost>,
    pub(super) goal_estimate: Option<Cost>,
    pub(super) replay_fault: Option<String>,
    pub(super) evaluations: Evaluations,
}

impl<M: Copy> Run<M> {
    fn new(
        (outcome, evaluations): (Outcome<M>, Evaluations),
        replay: impl Fn(&[M]) -> Result<Cost, ReplayError>,
    ) -> Self {
        let replay_fault = outcome.solutions().iter().find_map(|it| match replay(it.moves()) {
            Ok(cost) if cost == it.cost() => None,
            Ok(cost) => Some(format!("the moves cost {cost}, not {}", it.cost())),
            Err(error) => Some(error.to_string()),
        });
        let length = outcome.moves().map(|moves| moves.len() as u64);
        Self {
            outcome,
            length,
            start_estimate: None,
            goal_estimate: None,
            replay_fault,
            evaluations,
        }
    }

    /// Has `solver` solve `start`, and replays that under its rules.
    pub fn of_solver<S: Solve<Move = M>>(
        solver: &S,
        start: &S::Start,
        control: &Control,
    ) -> Result<Self, Error> {
        let (outcome, evaluations) = Evaluations::during(|| solver.solve(start, control));
        Ok(Self::new((outcome?, evaluations), |moves| solver.replay(start, moves)))
    }

    /// The same run with each solution told in other moves, such as the problem's where the solver's differ.
    pub fn map_solutions<N>(self, map: impl Fn(&Solution<M>) -> Solution<N>) -> Run<N> {
        let Self { start_estimate, goal_estimate, replay_fault, evaluations, .. } = self;
        let outcome = self.outcome.map_solutions(map);
        let length = outcome.moves().map(|moves| moves.len() as u64);
        Run { outcome, length, start_estimate, goal_estimate, replay_fault, evaluations }
    }

    /// Runs `search`, which follows `heuristic`. With no `goal` given, its solution shows one.
    pub(super) fn observe<P: StateSpace<Move = M>>(
        problem: &Problem<P>,
        goal: Option<&P::State>,
        heuristic: &impl Heuristic<P>,
        control: &Control,
        search: impl FnOnce() -> Outcome<M>,
    ) -> Result<Self, Error> {
        let Problem { space, start, .. } = problem;
        if problem.other_rules.is_some() {
            return Err(Error::Mismatch(
                "under other rules, compare your own methods on problems of the space that has them, \
                 such as a RuledPuzzle".into(),
            ));
        }
        let estimate = |state: &P::State| heuristic.evaluate(space, state).cost;
        let at_given_goal = goal.map(estimate);
        heuristic.check_evaluations()?;
        // A search that is led to another goal may never end, so this cannot wait for the row.
        if let Some(fault) = at_given_goal.and_then(goal_fault) {
            control.notify(&format!("on instance {:?}, {fault}", problem.id));
        }
        let (outcome, evaluations) = Evaluations::during(search);
        let at_end_of_solution = || {
            let moves = outcome.moves().filter(|moves| replay(space, start, moves).is_ok())?;
            Some(estimate(&moves.iter().fold(start.clone(), |state, &mv| space.child(&state, mv))))
        };
        let goal_estimate = at_given_goal.or_else(at_end_of_solution);
        let run = Self::new((outcome, evaluations), |moves| replay(space, start, moves));
        let start_estimate = Some(estimate(start));
        heuristic.check_evaluations()?;
        Ok(Self { start_estimate, goal_estimate, ..run })
    }
}

pub(super) fn goal_fault(goal_estimate: Cost) -> Option<String> {
    let verdict = match goal_estimate {
        0 => return None,
        DEAD_END => "calls the goal a dead end".into(),
        estimate => format!("gives the goal {estimate}, not 0"),
    };
    Some(format!("the heuristic {verdict}; it may be built for another goal"))
}
