//! Hints for sliding tiles.

use taquin_board::Board;
use taquin_core::{Control, Cost};
use taquin_heuristics::{Manhattan, RuledHeuristic};
use taquin_moves::{BlankMove, SlidingPuzzle};
use taquin_search::{Algorithm, IdaClassic};
use taquin_solving::Playable;

use crate::solvable::SolvableTiles;
use crate::solver::Solver;

/// What is spent on finding how a player got from one board to the next. It covers a tap on any
/// cell, or about ten moves of any kind.
const NODES_FOR_WAY: u64 = 2_000;

/// Hints for a game, worked out a frame at a time.
///
/// A board that is neither on the start of the last solution nor about ten moves from the last board
/// counts as a new game. On more than 25 cells, a call with no limit gets that of `auto`: 3 seconds or
/// 200 million nodes.
///
/// ```
/// use std::time::Duration;
/// use taquin_core::Control;
/// use taquin_tiles::{Hints, Settings, Solver};
///
/// let solver = Solver::new("4x4".parse()?, &Settings::new().with_threads(1))?;
/// let mut hints = Hints::new(solver);
/// let mut board = "5 1 3 4/2 13 7 8/14 6 0 11/9 10 15 12".parse()?;
/// let frame = Control::new().with_time_limit(Duration::from_millis(4));
/// while let Some(&[next, ..]) = hints.think(&board, &frame)?.moves() {
///     hints.solver().puzzle().try_apply(&mut board, next)?;
/// }
/// assert_eq!(&board, hints.solver().puzzle().goal());
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub type Hints = taquin_solving::Hints<Solver>;

impl Playable for SolvableTiles {
    fn look_same(&self, one: &Board, other: &Board) -> bool {
        self.setup.rules.look_same(one, other)
    }

    /// A board that was read from its labels has its like tiles numbered anew, so only their looks
    /// tell the way to it. Numbers are tried first, since they find a longer way.
    #[inline]
    fn short_way(&self, from: &Board, to: &Board) -> Option<Vec<BlankMove>> {
        let rules = &self.setup.rules;
        let brief = Control::new().with_node_limit(NODES_FOR_WAY);
        let by_numbers = || {
            let towards = SlidingPuzzle::new(to.clone(), rules.numbered().move_set());
            let manhattan = Manhattan::new(&towards);
            IdaClassic::new().search(&towards, &manhattan, from, &brief).moves().map(<[_]>::to_vec)
        };
        let by_looks = || {
            let towards = rules.variant().filter(|it| it.has_alike_tiles())?.towards(to).ok()?;
            let manhattan = RuledHeuristic::manhattan(&towards);
            let start = towards.layout(from).ok()?;
            let outcome = IdaClassic::new().search(&towards, &manhattan, &start, &brief);
            Some(outcome.moves()?.iter().flat_map(|slide| slide.steps()).collect())
        };
        by_numbers().or_else(by_looks)
    }

    /// Each step is counted as a move of its own.
    fn most_cost(&self, board: &Board, moves: &[BlankMove]) -> Cost {
        let rules = &self.setup.rules;
        let mut board = board.clone();
        let slid = moves.iter().flat_map(|&mv| rules.numbered().try_apply(&mut board, mv));
        slid.map(|slid| rules.cost_of(slid.tile)).sum()
    }
}
