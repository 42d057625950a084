//! Running every contestant on every problem.

use std::collections::HashSet;
use std::fmt;
use std::sync::Mutex;

use taquin_core::parallel::{self, Workers};
use taquin_core::{Control, Error, Heuristic, Packable, StateSpace};
use taquin_search::{Algorithm, Outcome};
use taquin_solving::{Solve, solve_with};

use super::contestant::{Contestant, ContestantSettings};
use super::{Problem, Report, Row, Run, earlier, naming};

/// Some algorithms with their heuristics, each to be run on every problem. The first is the baseline,
/// unless it solves nothing.
pub struct Comparison<'a, P: StateSpace> {
    contestants: Vec<Contestant<'a, P>>,
    threads: usize,
    shard: (usize, usize),
    earlier: Vec<Row>,
}

impl<P: StateSpace> Default for Comparison<'_, P> {
    fn default() -> Self {
        Self { contestants: Vec::new(), threads: 0, shard: (0, 1), earlier: Vec::new() }
    }
}

impl<'a, P: StateSpace> Comparison<'a, P> {
    /// A comparison with no contestants yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds any method.
    #[must_use]
    pub fn with_contestant(mut self, contestant: Contestant<'a, P>) -> Self {
        self.contestants.push(contestant);
        self
    }

    /// Adds an algorithm and a heuristic, each after its name.
    #[must_use]
    pub fn with<H>(
        self,
        algorithm_name: &str,
        algorithm: impl Algorithm<P, H> + Sync + 'a,
        heuristic_name: &str,
        heuristic: H,
    ) -> Self
    where
        H: Heuristic<P> + Sync + 'a,
    {
        let run = move |problem: &Problem<P>, control: &Control| {
            let search = || algorithm.search(&problem.space, &heuristic, &problem.start, control);
            Run::observe(problem, problem.goal.as_ref(), &heuristic, control, search)
        };
        self.with_contestant(Contestant::new(algorithm_name, heuristic_name, run))
    }

    /// As [`with`](Self::with), but on packed states, as the built-in contestants are; see
    /// [`solve_with`].
    #[must_use]
    pub fn with_packed<A, H>(
        self,
        algorithm_name: &str,
        algorithm: A,
        heuristic_name: &str,
        heuristic: H,
    ) -> Self
    where
        P: Packable,
        A: Algorithm<P::Small, H> + Algorithm<P::Medium, H> + Algorithm<P, H> + Sync + 'a,
        H: Heuristic<P::Small> + Heuristic<P::Medium> + Heuristic<P> + Sync + 'a,
    {
        let run = move |problem: &Problem<P>, control: &Control| {
            let Problem { space, start, .. } = problem;
            let search = || solve_with(&algorithm, space, &heuristic, start, control);
            Run::observe(problem, space.goals().next().as_ref(), &heuristic, control, search)
        };
        self.with_contestant(Contestant::new(algorithm_name, heuristic_name, run))
    }

    /// Adds a `solver` of the problems' puzzle, on one thread a run. A run's counts depend on neither the
    /// runs before it nor the cache. Its solutions are replayed under its own rules.
    pub fn with_solver(
        self,
        algorithm_name: &str,
        heuristic_name: &str,
        solver: impl Solve<Start = P::State, Move = P::Move> + 'a,
    ) -> Result<Self, Error> {
        let solver = solver.with_threads(1).with_repeatable_counts(true);
        solver.check()?;
        let run = move |problem: &Problem<P>, control: &Control| {
            Run::of_solver(&solver, &problem.start, control)
        };
        Ok(self.with_contestant(Contestant::new(algorithm_name, heuristic_name, run)))
    }

    /// Adds the algorithm and heuristic of `settings`, likewise. Each problem's own goal applies.
    pub fn with_built_in(
        self,
        settings: &impl ContestantSettings<Space = P>,
    ) -> Result<Self, Error> {
        Ok(self.with_contestant(settings.contestant()?))
    }

    /// Gives the contestant that was added last words for its options, such as `weight=2`, which its rows
    /// then have.
    #[must_use]
    pub fn with_options(mut self, options: &str) -> Self {
        if let Some(contestant) = self.contestants.last_mut() {
            contestant.options = options.into();
        }
        self
    }

    /// Names the contestant that was added last. Without a name, or with an empty one, it goes by
    /// its algorithm, its heuristic and the settings that tell it from the others.
    #[must_use]
    pub fn with_name(mut self, name: &str) -> Self {
        if let Some(contestant) = self.contestants.last_mut() {
            contestant.name = naming::given(name);
        }
        self
    }

    /// How many contestants it has.
    pub fn contestant_count(&self) -> usize {
        self.contestants.len()
    }

    /// How many runs go at once; 0, the default, means one a core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Does only one of `count` equal shares of the runs. They may be numbered from 0 or from 1:
    /// share 0 is share `count`.
    pub fn with_shard(self, index: usize, count: usize) -> Result<Self, Error> {
        if count == 0 || index > count {
            return Err(Error::Range(format!("there is no shard {index} of {count}")));
        }
        Ok(Self { shard: (index.checked_sub(1).unwrap_or(count - 1), count), ..self })
    }

    /// Goes on from the `rows` of an earlier comparison, which the report then has too. Their runs
    /// are not done again, unless a cancel or a deadline ended them. Their contestants keep their
    /// numbers, and need not be in this comparison. New ones follow.
    ///
    /// [`run`](Self::run) refuses rows of other problems, moves or limits.
    #[must_use]
    pub fn with_earlier_rows(self, rows: Vec<Row>) -> Self {
        Self { earlier: rows, ..self }
    }

    /// The earlier rows that stand: all but those of runs that are to be done again.
    pub fn earlier_rows(&self) -> Vec<Row> {
        let is_ours = |row| self.contestants.iter().any(|contestant| contestant.made(row));
        let stands = |row| !(Row::was_interrupted(row) && is_ours(row));
        self.earlier.iter().filter(|&row| stands(row)).cloned().collect()
    }

    /// Does the runs in parallel, with the limits of `control` on each, and replays every solution.
    /// `receive` gets each row as it is finished; an error from it ends the comparison. So does an
    /// evaluation that fails, and its run gives no row.
    pub fn run(
        &self,
        problems: &[Problem<P>],
        control: &Control,
        receive: impl FnMut(&Row, &Outcome<P::Move>) -> Result<(), Error> + Send,
    ) -> Result<Report, Error>
    where
        P: StateSpace<State: Sync> + Sync,
    {
        naming::check_distinct(self.contestants.iter().map(Contestant::description).collect())?;
        naming::check_distinct(self.contestants.iter().filter_map(|it| it.name.clone()).collect())?;
        let earlier = self.checked_earlier_rows(problems, control)?;
        let done: HashSet<_> = earlier.iter().map(|row| (row.problem, row.contestant)).collect();
        let numbers = earlier::numbers(&self.contestants, &self.earlier);
        let pairs = (0..problems.len())
            .flat_map(|problem| (0..numbers.len()).map(move |contestant| (problem, contestant)));
        let runs = pairs
            .filter(|&(problem, contestant)| self.is_in_shard(problem, numbers[contestant]))
            .filter(|&(problem, place)| !done.contains(&(problem as u64 + 1, numbers[place])))
            .take_while(|_| !control.is_interrupted());
        let state = Mutex::new((receive, Ok(earlier)));
        parallel::share(Workers::Pool(self.threads), runs, |runs| {
            for (problem, place) in runs {
                let contestant = &self.contestants[place];
                let run =
                    contestant.run(numbers[place], &problems[problem], problem as u64 + 1, control);
                let (receive, result) = &mut *parallel::lock(&state);
                let Ok(rows) = result else { return };
                match run.and_then(|(row, outcome)| receive(&row, &outcome).map(|()| row)) {
                    Ok(row) => rows.push(row),
                    Err(error) => return *result = Err(error),
                }
            }
        });
        Report::new(std::mem::replace(&mut parallel::lock(&state).1, Ok(Vec::new()))?)
    }

    /// The shift by its number gives each shard some runs of every contestant.
    fn is_in_shard(&self, problem: usize, contestant_number: u64) -> bool {
        let (index, count) = self.shard;
        problem.wrapping_add(contestant_number as usize).wrapping_sub(1) % count == index
    }

    /// The earlier rows that stand, with the spaces that reading a file trims put back.
    fn checked_earlier_rows(
        &self,
        problems: &[Problem<P>],
        control: &Control,
    ) -> Result<Vec<Row>, Error> {
        let mut rows = self.earlier_rows();
        for row in &mut rows {
            earlier::check(row, &self.contestants, problems, control)?;
            row.id.clone_from(&problems[row.problem as usize - 1].id);
            if let Some(contestant) = self.contestants.iter().find(|it| it.made(row)) {
                row.algorithm.clone_from(&contestant.algorithm);
                row.heuristic.clone_from(&contestant.heuristic);
                row.contestant_name = contestant.name.clone().or(row.contestant_name.take());
            }
        }
        // Rows that clash with each other must be refused before the work, not after it.
        Report::new(rows.clone())?;
        Ok(rows)
    }
}

impl<P: StateSpace> fmt::Debug for Comparison<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.contestants).finish()
    }
}
