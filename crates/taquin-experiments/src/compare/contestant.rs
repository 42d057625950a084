//! An algorithm with a heuristic, and one run of it.

use std::fmt;

use taquin_core::{Control, Cost, DEAD_END, Error, Heuristic, ReplayError, StateSpace, replay};
use taquin_search::{Outcome, Status};
use taquin_solving::Solve;

use super::{Problem, Row, settings_text};

/// Settings that name a puzzle's own methods, as `taquin::Settings` does for tiles.
pub trait BuiltIn {
    /// The puzzle.
    type Space: StateSpace;
    /// A start, as its files have it.
    type Instance;

    /// The problem of `instance` under these settings' rules.
    fn problem(&self, instance: &Self::Instance) -> Result<Problem<Self::Space>, Error>;

    /// Their method.
    fn contestant<'a>(&self) -> Result<Contestant<'a, Self::Space>, Error>;
}

impl<S: BuiltIn> BuiltIn for &S {
    type Space = S::Space;
    type Instance = S::Instance;

    fn problem(&self, instance: &S::Instance) -> Result<Problem<S::Space>, Error> {
        S::problem(self, instance)
    }

    fn contestant<'a>(&self) -> Result<Contestant<'a, S::Space>, Error> {
        S::contestant(self)
    }
}

impl<P: StateSpace> Problem<P> {
    /// An instance's problem, under the goal that applies to it and the rules of `settings`. A board's
    /// length, which is for the usual moves and costs, counts as the optimum only under those.
    pub fn of_instance<S: BuiltIn<Space = P>>(
        instance: &S::Instance,
        settings: &S,
    ) -> Result<Self, Error> {
        settings.problem(instance)
    }
}

/// An outcome whose solutions have been replayed.
#[derive(Debug)]
pub struct Run<M> {
    /// The outcome.
    pub outcome: Outcome<M>,
    /// The solution's moves, as the rules count them.
    pub length: Option<u64>,
    /// The heuristic's value for the start.
    pub start_estimate: Option<Cost>,
    goal_estimate: Option<Cost>,
    replay_fault: Option<String>,
}

impl<M: Copy> Run<M> {
    fn new(outcome: Outcome<M>, replay: impl Fn(&[M]) -> Result<Cost, ReplayError>) -> Self {
        let replay_fault = outcome.solutions().iter().find_map(|it| match replay(it.moves()) {
            Ok(cost) if cost == it.cost() => None,
            Ok(cost) => Some(format!("the moves cost {cost}, not {}", it.cost())),
            Err(error) => Some(error.to_string()),
        });
        let length = outcome.moves().map(|moves| moves.len() as u64);
        Self { outcome, length, start_estimate: None, goal_estimate: None, replay_fault }
    }

    /// Has `solver` solve `start`, and replays that under its rules.
    pub fn of_solver<S: Solve<Move = M>>(
        solver: &S,
        start: &S::Start,
        control: &Control,
    ) -> Result<Self, Error> {
        Ok(Self::new(solver.solve(start, control)?, |moves| solver.replay(start, moves)))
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
        let run = Self::new(outcome, |moves| replay(space, start, moves));
        Ok(Self { start_estimate: Some(estimate(start)), goal_estimate, ..run })
    }
}

/// What is wrong with the cost or the bound of `outcome`, if anything is.
fn fault<M>(optimum: Option<Cost>, outcome: &Outcome<M>) -> Option<String> {
    if let Some(contradiction) = outcome.contradiction() {
        return Some(contradiction.to_string());
    }
    let optimum = optimum?;
    match (outcome.cost(), outcome.lower_bound()) {
        (Some(cost), _) if cost < optimum => {
            Some(format!("{cost} is below the known optimum, {optimum}"))
        }
        (_, DEAD_END) => Some(format!("called unsolvable, but the known optimum is {optimum}")),
        (_, bound) => (bound > optimum)
            .then(|| format!("the lower bound {bound} is above the known optimum, {optimum}")),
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

/// A method that takes part in a comparison.
pub struct Contestant<'a, P: StateSpace> {
    pub(super) algorithm: String,
    pub(super) heuristic: String,
    pub(super) options: String,
    /// A word of the options that makes no difference to it.
    idle_option: &'static str,
    /// The user's name for it.
    pub(super) name: Option<String>,
    search: Box<Search<'a, P>>,
}

impl<'a, P: StateSpace> Contestant<'a, P> {
    /// The method that `search` runs, with the names of its algorithm and its heuristic.
    pub fn new(
        algorithm: &str,
        heuristic: &str,
        search: impl Fn(&Problem<P>, &Control) -> Result<Run<P::Move>, Error> + Sync + 'a,
    ) -> Self {
        Self {
            algorithm: algorithm.into(),
            heuristic: heuristic.into(),
            options: String::new(),
            idle_option: "",
            name: None,
            search: Box::new(search),
        }
    }

    /// Words for its `options`, such as `weight=2`, which its rows then have. It still takes for its own
    /// an earlier row that differs only in the word `idle`.
    #[must_use]
    pub fn with_options(self, options: &str, idle: &'static str) -> Self {
        Self { options: options.into(), idle_option: idle, ..self }
    }

    /// All that tells it from other contestants.
    pub(super) fn description(&self) -> String {
        format!("{} {} {}", self.algorithm, self.heuristic, self.options).trim_end().into()
    }

    /// Whether `row` is a run of this contestant, under any limits. Reading a file trims its fields.
    pub(super) fn made(&self, row: &Row) -> bool {
        let matters = |word: &&str| *word != self.idle_option;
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
        let Run { outcome, length, start_estimate, goal_estimate, replay_fault } =
            (self.search)(problem, control)?;
        let counters = outcome.counters();
        let fault = replay_fault.or_else(|| fault(problem.optimum, &outcome));
        let faults = [goal_estimate.and_then(goal_fault), fault];
        let row = Row {
            problem: problem_number,
            contestant: number,
            id: problem.id.clone(),
            algorithm: self.algorithm.clone(),
            heuristic: self.heuristic.clone(),
            settings: settings_text::write(&self.options, control),
            length,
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

impl<P: StateSpace> fmt::Debug for Contestant<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Contestant").field(&self.description()).finish()
    }
}
