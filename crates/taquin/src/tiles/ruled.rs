//! Sliding tiles under other rules, as the solving engine sees them.
//!
//! The search is in slides, but every outcome is told in the blank's steps, as under the plain rules.

use std::sync::OnceLock;
use std::time::Duration;

use taquin_board::Board;
use taquin_core::{Control, Cost, Error};
use taquin_heuristics::RuledHeuristic;
use taquin_heuristics::variants::{
    VariantKernel, VariantPlan, VariantSize, exact, exact_entries, has_cheap_cycles,
};
use taquin_large::{Learned, ShortSearch};
use taquin_moves::{BlankMove, Layout, RuledPuzzle, Slide};
use taquin_search::{Beam, Outcome, ParallelIda, Solution, pausing_a_star};
use taquin_solving::internal::{beam_width, moves_of, numbers_of, translated};
use taquin_solving::{Attempt, Price, Running, Solvable};
use taquin_tables::{Cache, TableError};

use super::description::{HOPELESS_SHARE, PROVABLE_CELLS, SlidingTiles};
use super::options::has_own_patterns;
use super::{HeuristicKind, Settings};

/// A board that takes fewer nodes than this never waits for tables.
const EASY_NODES: u64 = 10_000;
/// An entry takes about this long to build, on one core.
const NANOSECONDS_PER_ENTRY: u64 = 200;
/// Without tables a node takes about as long as an entry. With them it is this many times as fast.
const SPEED_WITH_TABLES: u64 = 2;
/// A beam is dropped after so many nodes for each state of its width.
const BEAM_NODES_PER_STATE: u64 = 2000;
/// The first tables are considered after so many nodes at most, since larger ones may be cached.
const MOST_NODES_WITHOUT_TABLES: u64 = 200_000;

#[derive(Debug)]
pub(super) struct RuledTiles {
    pub(super) puzzle: RuledPuzzle,
    /// Its quick solutions serve here too.
    plain: SlidingTiles,
    learned: OnceLock<Learned>,
}

#[derive(Debug)]
pub(super) struct RuledGuide {
    pub(super) heuristic: RuledHeuristic,
    /// The size of its tables, if `auto` chose them.
    size: Option<VariantSize>,
    is_exact: bool,
}

/// The best heuristic that needs no table.
pub(super) fn without_tables(puzzle: &RuledPuzzle) -> RuledHeuristic {
    RuledHeuristic::linear_conflict(puzzle).unwrap_or_else(|_| RuledHeuristic::manhattan(puzzle))
}

impl RuledTiles {
    pub(super) fn new(puzzle: RuledPuzzle, plain: SlidingTiles) -> Self {
        Self { puzzle, plain, learned: OnceLock::new() }
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.plain.settings
    }

    pub(super) fn layout(&self, board: &Board) -> Layout {
        self.puzzle.layout(board).expect("the solver checks the shape")
    }

    /// `steps` solve `board`. Two slides in one direction have become one, so they are counted anew.
    fn solution(&self, board: &Board, steps: Vec<BlankMove>) -> Solution<BlankMove> {
        let cost = self.puzzle.replay(board, &steps).expect("a search's solution replays");
        Solution::new(steps, cost)
    }

    pub(super) fn in_steps(&self, board: &Board, outcome: &Outcome<Slide>) -> Outcome<BlankMove> {
        outcome.map_solutions(|it| {
            self.solution(board, it.moves().iter().flat_map(|slide| slide.steps()).collect())
        })
    }

    fn running_in_steps<'a>(
        &'a self,
        board: &Board,
        search: Running<'a, Slide>,
    ) -> Running<'a, BlankMove> {
        let board = board.clone();
        translated(search, move |outcome| self.in_steps(&board, &outcome))
    }

    /// A board that looks the same, and is solvable under the plain rules if it is under these.
    fn plain_board(&self, board: &Board) -> Board {
        self.puzzle.board(&self.layout(board)).expect("it is this puzzle's")
    }

    /// An outcome under the plain rules, whose bound says nothing here.
    fn recounted(&self, board: &Board, outcome: &Outcome<BlankMove>) -> Outcome<BlankMove> {
        let solution = outcome.moves().map(|steps| self.solution(board, steps.into()));
        Outcome::new(Vec::from_iter(solution), 0, outcome.stop(), outcome.counters())
    }

    pub(super) fn row_first(&self, board: &Board, control: &Control) -> Outcome<BlankMove> {
        self.recounted(board, &self.plain.row_first(&self.plain_board(board), control, 0))
    }

    fn may_improve(&self, guide: &RuledGuide) -> bool {
        let Settings { algorithm, heuristic, .. } = self.settings();
        *heuristic == HeuristicKind::Auto && algorithm.is_resumable() && !guide.is_exact
    }

    /// The entries of the next tables. Where IDA* may go round in circles, exact costs follow the last.
    fn next_entries(&self, guide: &RuledGuide) -> Option<u64> {
        let wants_exact = || self.may_improve(guide) && has_cheap_cycles(&self.puzzle);
        let exact = || exact_entries(&self.puzzle).filter(|_| wants_exact());
        self.next_plan(guide).map(|(_, plan)| plan.entries()).or_else(exact)
    }

    /// The tables that `auto` builds after those of `guide`. It never builds the large ones.
    fn next_plan(&self, guide: &RuledGuide) -> Option<(VariantSize, VariantPlan)> {
        let cells = self.puzzle.shape().cells();
        if !self.may_improve(guide) || cells > PROVABLE_CELLS {
            return None;
        }
        let tiles = guide.size.map_or(0, |size| size.tiles(cells));
        let size = VariantSize::ALL
            .into_iter()
            .find(|&size| size < VariantSize::Large && size.tiles(cells) > tiles)?;
        Some((size, VariantPlan::new(&self.puzzle, size).ok()?))
    }
}

impl Solvable for RuledTiles {
    type Start = Board;
    type Move = BlankMove;
    type Guide = RuledGuide;
    type Error = Error;

    fn guide(&self, cache: &Cache, control: &Control) -> Result<RuledGuide, Error> {
        let puzzle = &self.puzzle;
        if self.settings().reflected_patterns && has_own_patterns(&self.settings().heuristic) {
            return Err(Error::Conflict(
                "your own patterns are reflected only under the plain rules".into(),
            ));
        }
        let tables =
            |partitions: &[_]| RuledHeuristic::of_partitions(puzzle, partitions, cache, control);
        let heuristic = match &self.settings().heuristic {
            HeuristicKind::Auto => without_tables(puzzle),
            HeuristicKind::Hamming => RuledHeuristic::hamming(puzzle),
            HeuristicKind::Manhattan => RuledHeuristic::manhattan(puzzle),
            HeuristicKind::LinearConflict => RuledHeuristic::linear_conflict(puzzle)?,
            HeuristicKind::PdbSmall => RuledHeuristic::small_tables(puzzle, cache, control)?,
            HeuristicKind::PdbLarge => RuledHeuristic::large_tables(puzzle, cache, control)?,
            HeuristicKind::PdbSum(patterns) => tables(std::slice::from_ref(patterns))?,
            HeuristicKind::PdbMax(patterns) => {
                tables(&Vec::from_iter(patterns.iter().map(|it| vec![it.clone()])))?
            }
            HeuristicKind::ZeroAware(partitions) => tables(partitions)?,
            other => {
                return Err(Error::Conflict(format!(
                    "{other} is made for the plain rules; with these use auto, hamming, manhattan, \
                     linear-conflict, pdb-small, pdb-large or patterns of your own"
                )));
            }
        };
        Ok(RuledGuide { heuristic, size: None, is_exact: false })
    }

    fn proof<'a>(
        &'a self,
        guide: &'a RuledGuide,
        board: &Board,
        ida: ParallelIda,
    ) -> Running<'a, BlankMove> {
        let ida = if self.puzzle.has_costs() { ida.with_strides() } else { ida };
        let start = self.layout(board);
        let search: Running<'a, Slide> = match VariantKernel::new(&guide.heuristic, &start) {
            Some(kernel) => Box::new(ida.begin_kernel(kernel)),
            None => Box::new(ida.begin(&self.puzzle, &guide.heuristic, &start)),
        };
        self.running_in_steps(board, search)
    }

    fn best_first<'a>(
        &'a self,
        guide: &'a RuledGuide,
        board: &Board,
    ) -> Option<Running<'a, BlankMove>> {
        let search = || pausing_a_star(&self.puzzle, &guide.heuristic, &self.layout(board));
        has_cheap_cycles(&self.puzzle).then(|| self.running_in_steps(board, Box::new(search())))
    }

    fn describe(&self, board: &Board) -> Option<String> {
        self.plain.describe(board)
    }

    fn encode(&self, board: &Board, moves: &[BlankMove]) -> Option<Vec<u32>> {
        numbers_of(&self.plain.puzzle, board, moves)
    }

    fn decode(&self, board: &Board, numbers: &[u32]) -> Option<Solution<BlankMove>> {
        let steps = moves_of(&self.plain.puzzle, board, numbers)?;
        let cost = self.puzzle.replay(board, &steps).ok()?;
        Some(Solution::new(steps, cost))
    }

    fn is_unsolvable(&self, board: &Board, _: &Control) -> Result<bool, Error> {
        Ok(!self.puzzle.is_solvable(&self.layout(board)))
    }

    fn price(&self, guide: &RuledGuide) -> Option<Price> {
        let entries = self.next_entries(guide)?;
        let nodes = if guide.size.is_some() {
            entries * SPEED_WITH_TABLES
        } else {
            entries.min(MOST_NODES_WITHOUT_TABLES)
        };
        Some(Price::new(EASY_NODES, nodes))
    }

    fn build_time(&self, guide: &RuledGuide) -> Duration {
        let entries = self.next_entries(guide).unwrap_or(0);
        Duration::from_nanos(entries * NANOSECONDS_PER_ENTRY)
    }

    /// The largest that are cached and fit in memory, or else the next in size.
    fn tables(
        &self,
        guide: &RuledGuide,
        cache: &Cache,
        control: &Control,
    ) -> Result<RuledGuide, TableError> {
        let Some((next_size, next)) = self.next_plan(guide) else {
            self.next_entries(guide).filter(|_| cache.may_build()).ok_or(TableError::Missing)?;
            let heuristic = exact(&self.puzzle, control)?;
            return Ok(RuledGuide { heuristic, size: guide.size, is_exact: true });
        };
        let of_size = |heuristic, size| RuledGuide { heuristic, size: Some(size), is_exact: false };
        let larger = VariantSize::ALL
            .into_iter()
            .rev()
            .filter(|&size| size > next_size && !self.settings().repeatable);
        for size in larger {
            let cached =
                VariantPlan::new(&self.puzzle, size).ok().filter(|plan| plan.is_cached(cache));
            match cached.map(|plan| plan.build(&cache.without_building(), control)) {
                None | Some(Err(TableError::Missing | TableError::TooLarge { .. })) => {}
                Some(built) => return Ok(of_size(built?, size)),
            }
        }
        Ok(of_size(next.build(cache, control)?, next_size))
    }

    fn construct(&self, board: &Board, control: &Control) -> Option<Outcome<BlankMove>> {
        Some(self.recounted(board, &self.plain.construct(&self.plain_board(board), control)?))
    }

    /// A solution of few steps is a fair one under any rules. On a large board nothing else finishes.
    fn attempt<'a>(
        &'a self,
        guide: &'a RuledGuide,
        board: &Board,
        round: u32,
    ) -> Option<Attempt<'a, BlankMove>> {
        let is_small = self.puzzle.shape().cells() <= PROVABLE_CELLS;
        if round == 0 {
            let learned = self.learned.get_or_init(|| Learned::built_in(&self.plain.puzzle));
            let search =
                ShortSearch::anytime(learned, &self.plain_board(board), self.settings().threads);
            let board = board.clone();
            let search =
                translated(Box::new(search), move |outcome| self.recounted(&board, &outcome));
            return Some(Attempt::new(search, if is_small { 10 * EASY_NODES } else { u64::MAX }));
        }
        let width = beam_width(round).filter(|_| is_small)?;
        let search = Beam::new(width).begin(&self.puzzle, &guide.heuristic, &self.layout(board));
        Some(Attempt::new(
            self.running_in_steps(board, Box::new(search)),
            width as u64 * BEAM_NODES_PER_STATE,
        ))
    }

    fn proof_share(&self, _: Cost) -> f64 {
        if self.puzzle.shape().cells() <= PROVABLE_CELLS { 4.0 } else { HOPELESS_SHARE }
    }
}
