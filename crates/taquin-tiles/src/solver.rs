//! The solver.

use std::sync::Mutex;

use taquin_board::{Board, Goal, Shape};
use taquin_core::{Control, Cost, Counters, Error, Heuristic, Stop, TableError, parallel};
use taquin_moves::{BlankMove, Rules, SlidingPuzzle};
use taquin_search::Outcome;
use taquin_solving::{AlgorithmKind, Engine, Search, Solvable, Solve};

use crate::algorithms;
use crate::heuristic::BuiltInHeuristic;
use crate::settings::Settings;
use crate::setup::Setup;
use crate::solvable::SolvableTiles;

/// A solver for one shape and goal, and one set of rules. It builds its tables when they are first needed, keeps
/// them, and can be shared between threads.
///
/// ```
/// use taquin_core::Control;
/// use taquin_board::Goal;
/// use taquin_tiles::{Settings, Solver};
///
/// let solver = Solver::new("3x3".parse()?, &Settings::new().with_goal(Goal::First))?;
/// let outcome = solver.solve(&"7 2 4/5 0 6/8 3 1".parse()?, &Control::new())?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(26), true));
/// # Ok::<(), taquin_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    engine: Engine<SolvableTiles>,
    /// Where the last call of `improve` left off.
    improving: Mutex<Option<(Board, Search<BlankMove>)>>,
}

impl Solver {
    /// A solver for boards of `shape`. It refuses settings that do not go together.
    pub fn new(shape: Shape, settings: &Settings) -> Result<Self, Error> {
        settings.request.check(settings.all)?;
        let engine = Engine::new(SolvableTiles::new(shape, settings)?)
            .with_fallback(settings.request.method.kind == AlgorithmKind::Auto)
            .with_cache(settings.cache.clone())
            .with_threads(settings.threads)
            .with_all_solutions(settings.all);
        Ok(Self { engine, improving: Mutex::new(None) })
    }

    /// Solves `board`. That it has no solution is an outcome, not an error.
    pub fn solve(&self, board: &Board, control: &Control) -> Result<Outcome<BlankMove>, Error> {
        if self.setup().request.method.runs_on_engine() {
            return self.engine.solve(board.clone(), control);
        }
        // A cancel or the deadline during a build is a stopped search, as it is on the engine.
        let stop = match self.run_algorithm(board, control) {
            Err(Error::Table(TableError::Cancelled)) => Stop::Cancelled,
            Err(Error::Table(TableError::Deadline)) => Stop::Deadline,
            result => return result,
        };
        Ok(Outcome::stopped(stop, 0, Counters::default()))
    }

    fn run_algorithm(&self, board: &Board, control: &Control) -> Result<Outcome<BlankMove>, Error> {
        let (tiles, options, setup) = (self.engine.puzzle(), self.engine.options(), self.setup());
        let method = &setup.request.method;
        let algorithm = method.algorithm(options.all_solutions)?;
        let unlinked = || Error::Conflict("these settings were read for auto and ida alone".into());
        let run = tiles.linked.algorithms.ok_or_else(unlinked)?;
        tiles.check_start(board)?;
        if tiles.is_unsolvable(board, options, control)? {
            return Ok(Outcome::exhausted(Counters::default()));
        } else if method.kind == AlgorithmKind::RowFirst {
            return Ok(setup.row_first(board, control, 0));
        }
        let tables = method.kind.is_informed().then(|| self.engine.first_heuristic(control));
        let searches = tables.transpose()?.map(|tables| &*tables.0);
        run(algorithms::Search { setup, algorithm, searches, board, options, control })
    }

    /// A search for `board` that a limit only pauses. The algorithm must be `auto` or `ida`.
    ///
    /// ```
    /// use taquin_core::Control;
    /// use taquin_tiles::{Settings, Solver};
    ///
    /// let solver = Solver::new("3x3".parse()?, &Settings::new().with_threads(1))?;
    /// let mut search = solver.begin(&"8 6 7/2 5 4/3 0 1".parse()?)?;
    /// let so_far = search.advance(&Control::new().with_node_limit(100))?;
    /// assert!(so_far.lower_bound() < 31 && so_far.cost() >= Some(31));
    /// assert_eq!(search.advance(&Control::new())?.cost(), Some(31));
    /// # Ok::<(), taquin_core::Error>(())
    /// ```
    pub fn begin(&self, board: &Board) -> Result<Search<BlankMove>, Error> {
        self.check()?;
        self.engine.puzzle().check_start(board)?;
        Err(Error::Conflict(match self.setup().request.method {
            method if method.runs_on_engine() => return Ok(self.engine.begin(board.clone())),
            method if method.pathmax => "a search with pathmax cannot pause".into(),
            method => format!("{} cannot pause; use auto or ida", method.kind),
        }))
    }

    taquin_solving::solver_methods!(Board, BlankMove, but_solve_and_begin);

    /// Solves `board` as `auto` does, in no more moves than `known`, which must solve it.
    ///
    /// Calls in a row for one board add up, since the solver keeps the last call's search, with its
    /// memory. The outcome counts the work of this call. For a game, use [`Hints`](crate::Hints).
    #[inline]
    pub fn improve(
        &self,
        board: &Board,
        known: &[BlankMove],
        control: &Control,
    ) -> Result<Outcome<BlankMove>, Error> {
        self.engine.puzzle().check_start(board)?;
        self.replay(board, known)?;
        if self.setup().prefers_exact() {
            // An interruption here stops the search below too, which then returns `known`.
            let exact = self.setup().exact(self.engine.options(), control);
            exact.map(drop).or_else(|error| control.interruption().map(drop).ok_or(error))?;
        }
        let last = parallel::lock(&self.improving).take();
        let mut search = match last {
            Some((last_board, search)) if last_board == *board => search,
            _ => self.search(board, true),
        };
        search.offer(known)?;
        search.reset_counters();
        let outcome = search.advance(&self.engine.puzzle().limited(control))?;
        *parallel::lock(&self.improving) = Some((board.clone(), search));
        Ok(outcome)
    }

    /// Its goal, moves, metric and costs.
    pub fn rules(&self) -> &Rules {
        &self.setup().rules
    }

    /// The goal, as a board or a picture.
    pub fn goal(&self) -> &Goal {
        self.rules().goal()
    }

    /// The rules, in single steps that cost 1. Only their [`variant`](Rules::variant) has slides and costs.
    pub fn puzzle(&self) -> &SlidingPuzzle {
        self.rules().puzzle()
    }

    /// Whether `board` looks like the goal.
    pub fn is_solved(&self, board: &Board) -> bool {
        self.replay(board, &[]).is_ok()
    }

    /// Whether `board` can reach the goal under this solver's rules. It is `None` if only a search could
    /// tell, or the board has another shape.
    pub fn is_solvable(&self, board: &Board) -> Option<bool> {
        self.puzzle().is_solvable(board)
    }

    /// The chosen heuristic, with its tables. For `auto`, it is the one without tables.
    pub fn heuristic(&self, control: &Control) -> Result<BuiltInHeuristic, Error> {
        Ok(self.engine.first_heuristic(control)?.0.heuristic().clone())
    }

    /// That heuristic's value for `board`.
    #[inline]
    pub fn estimate(&self, board: &Board, control: &Control) -> Result<Cost, Error> {
        self.engine.puzzle().check_start(board)?;
        let heuristic = self.heuristic(control)?;
        Ok(match self.rules().variant() {
            Some(variant) => heuristic.evaluate(variant, &variant.layout(board)?).cost,
            None => heuristic.evaluate(self.puzzle(), board).cost,
        })
    }

    /// A named goal, other than this solver's, that parity shows `board` can reach.
    pub fn reachable_goal(&self, board: &Board) -> Option<Goal> {
        let puzzle = self.rules().numbered();
        let reaches = |goal: Board| {
            goal != *puzzle.goal()
                && SlidingPuzzle::new(goal, puzzle.move_set()).is_solvable(board) == Some(true)
        };
        let has_numbers = !matches!(self.goal(), Goal::Picture(_));
        Goal::named().find(|goal| has_numbers && goal.board(board.shape()).is_ok_and(reaches))
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.engine.puzzle().setup
    }

    /// A search on the engine, whatever the algorithm.
    pub(crate) fn search(&self, board: &Board, has_fallback: bool) -> Search<BlankMove> {
        self.engine.clone().with_fallback(has_fallback).begin(board.clone())
    }
}

/// Clones share their tables.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self { engine: self.engine.clone(), improving: Mutex::new(None) }
    }
}

impl Solve for Solver {
    type Start = Board;
    type Move = BlankMove;
    type Puzzle = SolvableTiles;

    fn engine(&self) -> &Engine<SolvableTiles> {
        &self.engine
    }

    fn engine_mut(&mut self) -> &mut Engine<SolvableTiles> {
        self.improving = Mutex::new(None);
        &mut self.engine
    }

    fn begin(&self, board: &Board) -> Result<Search<BlankMove>, Error> {
        self.begin(board)
    }

    fn solve(&self, board: &Board, control: &Control) -> Result<Outcome<BlankMove>, Error> {
        self.solve(board, control)
    }
}
