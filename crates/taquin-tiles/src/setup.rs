//! What all of a solver's searches share, whatever their heuristic.

use std::sync::Arc;

use taquin_board::{Board, Shape};
use taquin_core::{Control, Cost, Error, Heuristic, Meter, Ranked, TableError, parallel};
use taquin_heuristics::Manhattan;
use taquin_moves::{BlankMove, Packed16, Packed25, Rules, SlidingPuzzle, row_first_while};
use taquin_search::{Outcome, Solution};
use taquin_solving::Options;
use taquin_tables::DistanceTable;
use taquin_tables::store::Lazy;

use crate::kinds::HeuristicKind;
use crate::request::Request;

/// On larger boards a proof is seldom within reach.
pub(crate) const PROVABLE_CELLS: usize = 25;
/// Up to this many ranks, a table of every distance takes well under a second.
const EXACT_RANKS: u64 = 4_000_000;

pub(crate) type Exact = DistanceTable<SlidingPuzzle<Packed16>>;

#[derive(Debug)]
pub(crate) struct Setup {
    pub(crate) request: Request,
    pub(crate) rules: Rules,
    pub(crate) packed16: Option<SlidingPuzzle<Packed16>>,
    pub(crate) packed25: Option<SlidingPuzzle<Packed25>>,
    pub(crate) exact: Lazy<Exact>,
}

impl Setup {
    pub(crate) fn new(shape: Shape, request: &Request) -> Result<Self, Error> {
        let rules = request.rules(shape)?;
        request.check_heuristic(&rules)?;
        let (packed16, packed25) = (rules.numbered().packed(), rules.numbered().packed());
        Ok(Self { request: request.clone(), rules, packed16, packed25, exact: Lazy::default() })
    }

    /// Which moves are legal, whatever they cost and whichever tiles look alike.
    pub(crate) fn puzzle(&self) -> &SlidingPuzzle {
        self.rules.numbered()
    }

    pub(crate) fn is_provable(&self) -> bool {
        self.rules.shape().cells() <= PROVABLE_CELLS
    }

    /// Every distance under the plain rules, if the puzzle is small.
    #[inline]
    pub(crate) fn exact(
        &self,
        options: &Options,
        control: &Control,
    ) -> Result<Option<&Arc<Exact>>, TableError> {
        let is_small = |packed: &&SlidingPuzzle<Packed16>| {
            packed.size().is_some_and(|size| size <= EXACT_RANKS)
        };
        let Some(packed) = self.packed16.as_ref().filter(is_small) else { return Ok(None) };
        let build = || DistanceTable::build(packed.clone(), control);
        let build = || parallel::isolated(options.build_threads(), build);
        self.exact.get_or_make(control, build).map(Some)
    }

    /// Without the usual moves, the heuristics that need no table are too weak even for 9 cells.
    pub(crate) fn prefers_exact(&self) -> bool {
        self.request.heuristic == HeuristicKind::Auto && !self.request.moves.has_usual()
    }

    /// A board that looks the same, and is solvable under the plain rules if it is under these. So
    /// their quick solutions serve any variant.
    pub(crate) fn plain_board(&self, board: &Board) -> Board {
        let renumbered = self.rules.variant().and_then(|it| it.board(&it.layout(board).ok()?));
        renumbered.unwrap_or_else(|| board.clone())
    }

    /// An `outcome` for the [plain board](Self::plain_board), with its cost under these rules.
    pub(crate) fn recounted(
        &self,
        board: &Board,
        outcome: Outcome<BlankMove>,
    ) -> Outcome<BlankMove> {
        if self.rules.variant().is_none() {
            return outcome;
        }
        let solution = outcome.moves().map(|steps| self.solution(board, steps.into()));
        // Its bound says nothing here.
        Outcome::new(Vec::from_iter(solution), 0, outcome.stop(), outcome.counters())
    }

    /// `steps`, which solve `board`, with their cost.
    pub(crate) fn solution(&self, board: &Board, steps: Vec<BlankMove>) -> Solution<BlankMove> {
        let cost = self.rules.replay(board, &steps).expect("a search's solution replays");
        Solution::new(steps, cost)
    }

    /// Each move made counts as a node. The first `free_moves` are made whatever `control` says.
    pub(crate) fn row_first(
        &self,
        board: &Board,
        control: &Control,
        free_moves: usize,
    ) -> Outcome<BlankMove> {
        let puzzle = self.puzzle();
        let mut meter = Meter::start(control);
        let mut stop = None;
        let mut counted = 0;
        let moves = row_first_while(puzzle.goal(), &self.plain_board(board), |made| {
            let new = (made - std::mem::replace(&mut counted, made)) as u64;
            let counted = meter.count(new, new).and_then(|()| meter.hold(made));
            stop = counted.err().filter(|_| made >= free_moves);
            stop.is_none()
        });
        let lower_bound = Manhattan::new(puzzle).evaluate(puzzle, board).cost;
        let solution = moves.filter(|_| self.request.moves.has_usual()).map(|moves| {
            let cost = moves.len() as Cost;
            Solution::new(moves, cost)
        });
        let outcome = Outcome::new(Vec::from_iter(solution), lower_bound, stop, meter.counters());
        self.recounted(board, outcome)
    }
}
