//! An algorithm with a heuristic, and one run of it.

use taquin_board::Board;
use taquin_core::{Control, Cost, DEAD_END, Error, Heuristic, StateSpace, replay};
use taquin_moves::SlidingPuzzle;
use taquin_search::{Outcome, Status};

use super::problem::{Problem, fault};
use super::{Row, settings_text};
use crate::Settings;
use crate::tiles::{Solvers, options};

/// An outcome, and what the heuristic says at both ends of the way.
pub(super) struct Run<M> {
    outcome: Outcome<M>,
    start_estimate: Option<Cost>,
    goal_estimate: Option<Cost>,
}

impl<M: Copy> Run<M> {
    /// Runs `search`, which `heuristic` guides. With no `goal` given, its solution shows one.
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
                "under other rules, compare your own methods on problems of a RuledPuzzle".into(),
            ));
        }
        let estimate = |state: &P::State| heuristic.evaluate(space, state).cost;
        let at_given_goal = goal.map(estimate);
        // A search that is led to another goal may never end, so this cannot wait for the row.
        if let Some(fault) = at_given_goal.and_then(goal_fault) {
            control.notify(&format!("on instance {:?}, {fault}", problem.id));
        }
        let outcome = search();
        let at_end_of_solution = || {
            let moves = outcome.moves().filter(|moves| replay(space, start, moves).is_ok())?;
            Some(estimate(&moves.iter().fold(start.clone(), |state, &mv| space.child(&state, mv))))
        };
        let goal_estimate = at_given_goal.or_else(at_end_of_solution);
        Ok(Self { outcome, start_estimate: Some(estimate(start)), goal_estimate })
    }
}

fn goal_fault(goal_estimate: Cost) -> Option<String> {
    let verdict = match goal_estimate {
        0 => return None,
        DEAD_END => "calls the goal a dead end".into(),
        estimate => format!("gives the goal {estimate}, not 0"),
    };
    Some(format!("the heuristic {verdict}; it may be built for another goal"))
}

type Search<'a, P> =
    dyn Fn(&Problem<P>, &Control) -> Result<Run<<P as StateSpace>::Move>, Error> + Sync + 'a;

pub(super) struct Contestant<'a, P: StateSpace> {
    pub(super) algorithm: String,
    pub(super) heuristic: String,
    pub(super) options: String,
    /// The user's name for it.
    pub(super) name: Option<String>,
    search: Box<Search<'a, P>>,
}

impl<'a, P: StateSpace> Contestant<'a, P> {
    pub(super) fn new(
        algorithm: &str,
        heuristic: &str,
        search: impl Fn(&Problem<P>, &Control) -> Result<Run<P::Move>, Error> + Sync + 'a,
    ) -> Self {
        Self {
            algorithm: algorithm.into(),
            heuristic: heuristic.into(),
            options: String::new(),
            name: None,
            search: Box::new(search),
        }
    }

    /// All that tells it from other contestants.
    pub(super) fn description(&self) -> String {
        format!("{} {} {}", self.algorithm, self.heuristic, self.options).trim_end().into()
    }

    /// Whether `row` is a run of this contestant, under any limits. Reading a file trims its fields.
    pub(super) fn made(&self, row: &Row) -> bool {
        let matters = |word: &&str| options::bears_on(word, &self.heuristic);
        self.algorithm.trim() == row.algorithm.trim()
            && self.heuristic.trim() == row.heuristic.trim()
            && settings_text::options(&row.settings)
                .filter(matters)
                .eq(self.options.split_whitespace().filter(matters))
    }

    /// Runs it as contestant `number` on the problem of `problem_number`.
    pub(super) fn run(
        &self,
        number: u64,
        problem: &Problem<P>,
        problem_number: u64,
        control: &Control,
    ) -> Result<(Row, Outcome<P::Move>), Error> {
        let Run { outcome, start_estimate, goal_estimate } = (self.search)(problem, control)?;
        let counters = outcome.counters();
        let faults = [goal_estimate.and_then(goal_fault), fault(problem, &outcome)];
        let row = Row {
            problem: problem_number,
            contestant: number,
            id: problem.id.clone(),
            algorithm: self.algorithm.clone(),
            heuristic: self.heuristic.clone(),
            settings: settings_text::write(&self.options, control),
            length: problem.length(&outcome),
            cost: outcome.cost(),
            lower_bound: Some(outcome.lower_bound())
                .filter(|_| outcome.status() != Status::Exhausted),
            generated: counters.generated,
            expanded: counters.expanded,
            seconds: counters.elapsed.as_secs_f64(),
            memory: counters.memory,
            estimate: start_estimate.filter(|&cost| cost != DEAD_END),
            inversions: problem.inversions,
            optimum: problem.optimum,
            fault: faults.into_iter().flatten().reduce(|first, next| format!("{first}; {next}")),
            stop: outcome.stop().map(|stop| stop.to_string()),
            iterations: outcome.iterations().to_vec(),
            contestant_name: self.name.clone(),
            fingerprint: problem.fingerprint.clone(),
        };
        Ok((row, outcome))
    }
}

impl Contestant<'_, SlidingPuzzle> {
    /// The method of `settings`. Its heuristic is built for each problem's own goal.
    pub(super) fn built_in(settings: &Settings) -> Result<Self, Error> {
        let mut on_one_thread = settings.clone().with_threads(1);
        on_one_thread.repeatable = true;
        let solvers = Solvers::new(&on_one_thread)?;
        let is_informed = settings.algorithm.is_informed();
        let search = move |problem: &Problem<SlidingPuzzle>, control: &Control| {
            let puzzle = &problem.space;
            let board: &Board = &problem.start;
            let goal = problem.whole_goal.clone().unwrap_or_else(|| puzzle.goal().clone().into());
            let solver = solvers.get(puzzle.shape(), &goal)?;
            if puzzle.has_alike_tiles() {
                let advice = "where tiles look alike, make the problem with Problem::of_instance";
                return Err(Error::Mismatch(advice.into()));
            } else if solver.numbered() != puzzle
                || solver.ruled_puzzle() != problem.other_rules.as_ref().map(|it| &it.puzzle)
            {
                return Err(Error::Mismatch(
                    "a problem and a contestant have different move sets or costs".into(),
                ));
            }
            let outcome = solver.solve(board, control)?;
            let has_estimate = is_informed && outcome.counters().generated > 0;
            let start_estimate =
                has_estimate.then(|| solver.estimate(board, control).ok()).flatten();
            Ok(Run { outcome, start_estimate, goal_estimate: None })
        };
        let heuristic = if is_informed { settings.heuristic.to_string() } else { "none".into() };
        let contestant = Self::new(&settings.algorithm.to_string(), &heuristic, search);
        Ok(Self { options: options::describe(settings), ..contestant })
    }
}
