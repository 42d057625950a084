//! Hints for sliding tiles. [`taquin_solving::internal`] has the idea.

use std::sync::Arc;

use taquin_board::Board;
use taquin_core::{Control, Cost, Error, guard};
use taquin_heuristics::{Manhattan, RuledHeuristic};
use taquin_moves::{BlankMove, SlidingPuzzle};
use taquin_search::{Algorithm, IdaClassic, Outcome, Solution};
use taquin_solving::Search;
use taquin_solving::internal::{Advice, Advised};

use super::Solver;

/// What is spent on finding how a player got from one board to the next. It covers a tap on any
/// cell, or about ten moves of any kind.
const NODES_FOR_WAY: u64 = 2_000;

/// Hints for a game, worked out a frame at a time.
///
/// They improve with every call, and what is known survives when the player follows a hint, strays
/// or undoes. Following them always ends at the goal. They need no threads.
///
/// ```
/// use std::time::Duration;
/// use taquin::{Control, Hints, Settings, Solver};
///
/// let solver = Solver::new("4x4".parse()?, &Settings::new().with_threads(1))?;
/// let mut hints = Hints::new(solver);
/// let mut board = "5 1 3 4/2 13 7 8/14 6 0 11/9 10 15 12".parse()?;
/// let frame = Control::new().with_time_limit(Duration::from_millis(4));
/// while let Some(&[next, ..]) = hints.think(&board, &frame)?.moves() {
///     hints.solver().puzzle().try_apply(&mut board, next)?;
/// }
/// assert_eq!(&board, hints.solver().puzzle().goal());
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Debug)]
pub struct Hints {
    solver: Arc<Solver>,
    latest: Option<Advice<Board, BlankMove>>,
}

impl Hints {
    /// Hints by the rules, heuristic and threads of `solver`, which may be shared. They take the steps of
    /// `auto`, so leave the solver's algorithm at that.
    pub fn new(solver: impl Into<Arc<Solver>>) -> Self {
        Self { solver: solver.into(), latest: None }
    }

    /// The solver, for its rules and its scrambles.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Thinks about the player's `board` until `control` stops it or the solution is proved optimal.
    /// The hint is the outcome's first move. On more than 25 cells, a `control` with no limit gets
    /// that of `auto`: 3 seconds or 200 million nodes.
    ///
    /// Call it after each of the player's moves, at least. A board that is neither on the start of the last
    /// solution nor about ten moves from the last board counts as a new game.
    pub fn think(&mut self, board: &Board, control: &Control) -> Result<Outcome<BlankMove>, Error> {
        board.check_shape(self.solver.numbered().shape())?;
        Advice::think(&mut self.latest, &*self.solver, board, &self.solver.limits_of_auto(control))
    }
}

impl Advised for Solver {
    type Position = Board;
    type Move = BlankMove;

    fn search_from(&self, board: &Board) -> Search<BlankMove, Error> {
        self.search(board, true)
    }

    fn make(&self, board: &mut Board, mv: BlankMove) {
        guard::apply(self.numbered(), board, mv);
    }

    fn inverse(&self, mv: BlankMove) -> BlankMove {
        mv.opposite()
    }

    fn looks_same(&self, one: &Board, other: &Board) -> bool {
        match self.ruled_puzzle() {
            Some(ruled) => one.blank() == other.blank() && ruled.layout(one) == ruled.layout(other),
            None => one == other,
        }
    }

    /// A board that was read from its labels has its like tiles numbered anew, so only their looks
    /// tell the way to it. Numbers are tried first, since they find a longer way.
    fn short_way(&self, from: &Board, to: &Board) -> Option<Vec<BlankMove>> {
        let brief = Control::new().with_node_limit(NODES_FOR_WAY);
        let by_numbers = || {
            let towards = SlidingPuzzle::new(to.clone(), self.numbered().move_set());
            let manhattan = Manhattan::new(&towards);
            IdaClassic::new().search(&towards, &manhattan, from, &brief).moves().map(<[_]>::to_vec)
        };
        let by_looks = || {
            let towards =
                self.ruled_puzzle().filter(|it| it.has_alike_tiles())?.towards(to).ok()?;
            let manhattan = RuledHeuristic::manhattan(&towards);
            let start = towards.layout(from).ok()?;
            let outcome = IdaClassic::new().search(&towards, &manhattan, &start, &brief);
            Some(outcome.moves()?.iter().flat_map(|slide| slide.steps()).collect())
        };
        by_numbers().or_else(by_looks)
    }

    /// Each step is counted as a move of its own.
    fn most_cost(&self, board: &Board, moves: &[BlankMove]) -> Cost {
        let mut board = board.clone();
        let slid = moves.iter().flat_map(|&mv| self.numbered().try_apply(&mut board, mv));
        slid.map(|slid| self.step_cost(slid.tile)).sum()
    }

    fn priced(&self, board: &Board, moves: Vec<BlankMove>) -> Option<Solution<BlankMove>> {
        let cost = self.replay(board, &moves).ok()?;
        Some(Solution::new(moves, cost))
    }
}
