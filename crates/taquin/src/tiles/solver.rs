//! The solver.

use std::sync::Mutex;
use std::time::Duration;

use taquin_board::{Board, Goal, Shape};
use taquin_core::{Control, Cost, Error, Heuristic, ReplayError, parallel, replay};
use taquin_moves::{BlankMove, RuledPuzzle, SlideMetric, SlidingPuzzle};
use taquin_search::{Outcome, Solution};
use taquin_solving::internal::{EngineParts, offer, restart_counters};
use taquin_solving::{Engine, Search};

use super::description::{PROVABLE_CELLS, SlidingTiles};
use super::dispatch::{self, unless_interrupted};
use super::ruled::RuledTiles;
use super::settings::{plain_rules_only, spelled_out};
use super::{AlgorithmKind, BuiltInHeuristic, Settings};
use crate::animation::Animation;

/// Where a proof is seldom within reach, `auto` has a limit even if none is given.
const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// This ends it sooner where nodes are cheap.
const DEFAULT_NODES: u64 = 200_000_000;

/// A solver for one shape and goal, and one set of rules. It builds its tables when they are first needed, keeps
/// them, and can be shared between threads.
///
/// ```
/// use taquin::{Control, Goal, Settings, Solver};
///
/// let solver = Solver::new("3x3".parse()?, &Settings::new().with_goal(Goal::First))?;
/// let outcome = solver.solve(&"7 2 4/5 0 6/8 3 1".parse()?, &Control::new())?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(26), true));
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    pub(super) engine: Engine<SlidingTiles>,
    /// It takes the other's place if there are slides, costs or tiles that look alike.
    ruled: Option<Engine<RuledTiles>>,
    goal: Goal,
    puzzle: SlidingPuzzle,
    /// Where the last call of `improve` left off.
    improving: Mutex<Option<(Board, Search<BlankMove, Error>)>>,
}

impl Solver {
    /// A solver for boards of `shape`.
    pub fn new(shape: Shape, settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        let puzzle = settings.plain_puzzle(shape)?;
        let tiles = || SlidingTiles::new(puzzle.clone(), settings);
        let engine = Engine::new(tiles())
            .with_cache(settings.cache.clone())
            .with_threads(settings.threads)
            .with_all_solutions(settings.all)
            .with_repeatable_counts(settings.repeatable);
        let ruled = settings
            .ruled_puzzle(shape)?
            .map(|it| engine.clone().with_puzzle(RuledTiles::new(it, tiles())));
        let goal = spelled_out(settings.goal(), shape)?;
        let puzzle = match &goal {
            Goal::Picture(picture) => SlidingPuzzle::of_picture(picture, settings.moves),
            _ => puzzle,
        };
        Ok(Self { engine, ruled, goal, puzzle, improving: Mutex::new(None) })
    }

    /// The goal, as a board or a picture.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The rules, if they have slides, costs or tiles that look alike.
    pub fn ruled_puzzle(&self) -> Option<&RuledPuzzle> {
        self.ruled.as_ref().map(|engine| &engine.puzzle().puzzle)
    }

    /// Checks that the blank's `steps` solve `board`, and returns their cost under this solver's rules.
    pub fn replay(&self, board: &Board, steps: &[BlankMove]) -> Result<Cost, ReplayError> {
        self.ruled_puzzle()
            .map_or_else(|| replay(self.numbered(), board, steps), |it| it.replay(board, steps))
    }

    /// Whether `board` looks like the goal.
    pub fn is_solved(&self, board: &Board) -> bool {
        self.replay(board, &[]).is_ok()
    }

    /// Whether `board` can reach the goal under this solver's rules. It is `None` if only a search could
    /// tell, or the board has another shape.
    pub fn is_solvable(&self, board: &Board) -> Option<bool> {
        self.puzzle.is_solvable(board)
    }

    /// What a step of `tile` costs as a move of its own.
    pub(super) fn step_cost(&self, tile: u16) -> Cost {
        self.ruled_puzzle().map_or(1, |ruled| ruled.cost_of(tile))
    }

    /// As [`animate`](crate::animate), with this solver's labels and slides.
    pub fn animate(
        &self,
        board: &Board,
        steps: &[BlankMove],
        title: &str,
    ) -> Result<String, Error> {
        let ruled = self.ruled_puzzle();
        let animation = Animation {
            puzzle: self.numbered(),
            metric: ruled.map_or(SlideMetric::Single, RuledPuzzle::metric),
            picture: if let Goal::Picture(picture) = &self.goal { Some(picture) } else { None },
        };
        animation.draw(board, steps, title)
    }

    /// The rules, in single steps that cost 1. Only a [`ruled_puzzle`](Self::ruled_puzzle) has slides and costs.
    pub fn puzzle(&self) -> &SlidingPuzzle {
        &self.puzzle
    }

    /// The same, as if no tiles looked alike.
    pub(crate) fn numbered(&self) -> &SlidingPuzzle {
        &self.engine.puzzle().puzzle
    }

    /// Builds or loads now the tables that a hard board would need.
    pub fn prepare(&self, control: &Control) -> Result<(), Error> {
        self.ruled.as_ref().map_or_else(|| self.engine.prepare(control), |it| it.prepare(control))
    }

    /// Solves `board`. That it has no solution is an outcome, not an error.
    pub fn solve(&self, board: &Board, control: &Control) -> Result<Outcome<BlankMove>, Error> {
        board.check_shape(self.numbered().shape())?;
        unless_interrupted(self.dispatch(board, control))
    }

    /// A search for `board` that a limit only pauses. The algorithm must be `auto` or `ida`.
    ///
    /// ```
    /// use taquin::{Control, Settings, Solver};
    ///
    /// let solver = Solver::new("3x3".parse()?, &Settings::new().with_threads(1))?;
    /// let mut search = solver.begin(&"8 6 7/2 5 4/3 0 1".parse()?)?;
    /// let so_far = search.advance(&Control::new().with_node_limit(100))?;
    /// assert!(so_far.lower_bound() < 31 && so_far.cost() >= Some(31));
    /// assert_eq!(search.advance(&Control::new())?.cost(), Some(31));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn begin(&self, board: &Board) -> Result<Search<BlankMove, Error>, Error> {
        board.check_shape(self.numbered().shape())?;
        let settings = &self.engine.puzzle().settings;
        match settings.algorithm {
            algorithm if settings.is_resumable() => {
                Ok(self.search(board, algorithm == AlgorithmKind::Auto))
            }
            _ if settings.pathmax => {
                Err(Error::Conflict("a search with pathmax cannot pause".into()))
            }
            algorithm => Err(Error::Conflict(format!("{algorithm} cannot pause; use auto or ida"))),
        }
    }

    /// Solves `board` as `auto` does, in no more moves than `known`, which must solve it.
    ///
    /// Calls in a row for one board add up, since the solver keeps the last call's search, with its
    /// memory. The outcome counts the work of this call. For a game, use [`Hints`](crate::Hints).
    pub fn improve(
        &self,
        board: &Board,
        known: &[BlankMove],
        control: &Control,
    ) -> Result<Outcome<BlankMove>, Error> {
        board.check_shape(self.numbered().shape())?;
        let known = Solution::new(known.to_vec(), self.replay(board, known)?);
        if self.engine.puzzle().prefers_exact() {
            // An interruption here stops the search below too, which then returns `known`.
            let exact = self.engine.puzzle().exact(control);
            exact.map(drop).or_else(|error| control.interruption().map(drop).ok_or(error))?;
        }
        let last = parallel::lock(&self.improving).take();
        let mut search = match last {
            Some((last_board, search)) if last_board == *board => search,
            _ => self.search(board, true),
        };
        offer(&mut search, known);
        restart_counters(&mut search);
        let outcome = search.advance(&self.limits_of_auto(control))?;
        *parallel::lock(&self.improving) = Some((board.clone(), search));
        Ok(outcome)
    }

    /// The chosen heuristic, with its tables. For `auto`, it is the one without tables. Under other rules it
    /// is an error: make a [`RuledHeuristic`](crate::rules::RuledHeuristic).
    pub fn heuristic(&self, control: &Control) -> Result<BuiltInHeuristic, Error> {
        if self.ruled.is_some() {
            return Err(plain_rules_only());
        }
        self.engine.guide(control).cloned().map(BuiltInHeuristic)
    }

    /// That heuristic's value for `board`, under any rules.
    pub(crate) fn estimate(&self, board: &Board, control: &Control) -> Result<Cost, Error> {
        Ok(match &self.ruled {
            Some(engine) => {
                let tiles = engine.puzzle();
                engine.guide(control)?.heuristic.evaluate(&tiles.puzzle, &tiles.layout(board)).cost
            }
            None => self.engine.guide(control)?.evaluate(self.numbered(), board).cost,
        })
    }

    /// A named goal, other than this solver's, that parity shows `board` can reach.
    pub fn reachable_goal(&self, board: &Board) -> Option<Goal> {
        let puzzle = self.numbered();
        let reaches = |goal: Board| {
            goal != *puzzle.goal()
                && SlidingPuzzle::new(goal, puzzle.move_set()).is_solvable(board) == Some(true)
        };
        let has_numbers = !matches!(self.goal, Goal::Picture(_));
        Goal::named().find(|goal| has_numbers && goal.board(board.shape()).is_ok_and(reaches))
    }

    pub(super) fn limits_of_auto(&self, control: &Control) -> Control {
        let is_limited = control.time_limit().is_some() || control.node_limit().is_some();
        if is_limited || self.numbered().shape().cells() <= PROVABLE_CELLS {
            control.clone()
        } else {
            control.clone().with_time_limit(DEFAULT_TIME).with_node_limit(DEFAULT_NODES)
        }
    }

    fn dispatch(&self, board: &Board, control: &Control) -> Result<Outcome<BlankMove>, Error> {
        let settings = &self.engine.puzzle().settings;
        match &self.ruled {
            _ if settings.algorithm == AlgorithmKind::Auto => {
                self.search(board, true).advance(&self.limits_of_auto(control))
            }
            _ if settings.is_resumable() => self.search(board, false).advance(control),
            Some(engine) => dispatch::ruled(engine, &self.goal, board, control),
            None => dispatch::plain(&self.engine, board, control),
        }
    }

    /// A search on whichever engine has the rules.
    pub(super) fn search(&self, board: &Board, has_fallback: bool) -> Search<BlankMove, Error> {
        match &self.ruled {
            Some(engine) => engine.clone().with_fallback(has_fallback).begin(board.clone()),
            None => self.engine.clone().with_fallback(has_fallback).begin(board.clone()),
        }
    }
}
