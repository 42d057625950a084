//! An algorithm with a heuristic, and the row of each of its runs.

use std::fmt;

use taquin_core::{Control, Cost, DEAD_END, Error, StateSpace, Stop};
use taquin_search::{Outcome, Status};

use super::run::{Run, goal_fault};
use super::{Problem, Row, settings_text};

/// Settings that name a puzzle's own methods, as `taquin::Settings` does for tiles.
pub trait ContestantSettings {
    /// The puzzle.
    type Space: StateSpace;
    /// A start, as its files have it.
    type Instance;

    /// The problem of `instance` under these settings' rules.
    fn problem(&self, instance: &Self::Instance) -> Result<Problem<Self::Space>, Error>;

    /// Their method.
    fn contestant<'a>(&self) -> Result<Contestant<'a, Self::Space>, Error>;
}

impl<S: ContestantSettings> ContestantSettings for &S {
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
    pub fn of_instance<S: ContestantSettings<Space = P>>(
        instance: &S::Instance,
        settings: &S,
    ) -> Result<Self, Error> {
        settings.problem(instance)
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

type Search<'a, P> =
    dyn Fn(&Problem<P>, &Control) -> Result<Run<<P as StateSpace>::Move>, Error> + Sync + 'a;

/// A method that takes part in a comparison.
pub struct Contestant<'a, P: StateSpace> {
    pub(super) algorithm: String,
    pub(super) heuristic: String,
    pub(super) options: String,
    /// A word of the options that makes no difference to it.
    ignored_option: &'static str,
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
            ignored_option: "",
            name: None,
            search: Box::new(search),
        }
    }

    /// Words for its options, such as `weight=2`, which its rows then have.
    #[must_use]
    pub fn with_options(self, options: &str) -> Self {
        Self { options: options.into(), ..self }
    }

    /// A word of the options that makes no difference to it. An earlier row that differs only in that word
    /// counts as its own.
    #[must_use]
    pub fn with_ignored_option(self, word: &'static str) -> Self {
        Self { ignored_option: word, ..self }
    }

    /// All that tells it from other contestants.
    pub(super) fn description(&self) -> String {
        format!("{} {} {}", self.algorithm, self.heuristic, self.options).trim_end().into()
    }

    /// Whether `row` is a run of this contestant, under any limits. Reading a file trims its fields.
    pub(super) fn made(&self, row: &Row) -> bool {
        let matters = |word: &&str| *word != self.ignored_option;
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
        let Run { outcome, length, start_estimate, goal_estimate, replay_fault, evaluations } =
            (self.search)(problem, control)?;
        // A solver may keep its heuristic's error to itself.
        if outcome.stop() == Some(Stop::Failed) {
            return Err(Error::Stopped(Stop::Failed));
        }
        let evaluations = Some(evaluations).filter(|it| it.calls > 0);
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
            evaluations: evaluations.map(|it| it.states),
            evaluation_calls: evaluations.map(|it| it.calls),
            evaluation_seconds: evaluations.map(|it| it.elapsed.as_secs_f64()),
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
