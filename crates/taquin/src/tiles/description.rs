//! Sliding tiles, as the solving engine sees them.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use taquin_board::Board;
use taquin_core::processor::IS_BARE;
use taquin_core::vector::Instructions;
use taquin_core::{Control, Cost, Error, Heuristic, Meter, Ranked, parallel};
use taquin_heuristics::Manhattan;
use taquin_heuristics::kernels::{
    ConflictEvaluator, DirectTables, ManhattanKernel, PresetKernel, TileCosts, WalkingEvaluator,
    choices, reversed, select,
};
use taquin_large::{Learned, ShortSearch, cached};
use taquin_moves::{BlankMove, MoveSet, Packed16, Packed25, SlidingPuzzle, Tiles, row_first_while};
use taquin_search::{Algorithm, Beam, Greedy, Outcome, ParallelIda, Solution, Status};
use taquin_solving::internal::{Budget, beam_width, numbers_of, solution_of};
use taquin_solving::{Attempt, Price, Running, Solvable};
use taquin_tables::store::Lazy;
use taquin_tables::{Cache, DistanceTable, TableError};

use super::guide::Guide;
use super::presets::Presets;
use super::settings::spelled_out;
use super::sifting::{Patterns, sifted};
use super::{AlgorithmKind, HeuristicKind, Settings, options};

/// Up to this many ranks, a table of every distance takes well under a second.
const EXACT_RANKS: u64 = 4_000_000;
/// What is spent on learning whether a board that parity does not settle is stuck.
const STUCK_NODES: u64 = 300_000;
const STUCK_SHARE: f64 = 0.1;
/// On larger boards no beam of whole boards finishes in time.
const BEAM_CELLS: usize = 256;
/// On larger boards a proof is seldom within reach.
pub(super) const PROVABLE_CELLS: usize = 25;
/// It is within reach there too if the best solution is at most this much above the bound.
const PROVABLE_GAP: Cost = 12;
/// The proof's share where it is not. It then only raises the bound a little.
pub(super) const HOPELESS_SHARE: f64 = 1.0 / 32.0;
/// Where a proof is expected, the short solutions get this many nodes at most.
const NODES_BESIDE_PROOF: u64 = 20_000_000;
/// Row-first makes this many moves in about a millisecond, so they are made even past a deadline.
const MOVES_PAST_DEADLINE: usize = 10_000;

pub(super) type Exact = DistanceTable<SlidingPuzzle<Packed16>>;

#[derive(Debug)]
pub(super) struct SlidingTiles {
    pub(super) puzzle: SlidingPuzzle,
    pub(super) settings: Settings,
    packed16: Option<SlidingPuzzle<Packed16>>,
    packed25: Option<SlidingPuzzle<Packed25>>,
    presets: Option<Presets>,
    exact: Lazy<Exact>,
    /// The copy of the guide's tables that IDA* reads.
    direct: Lazy<Option<DirectTables>>,
    /// What the short solutions follow, unless the guide is learned itself.
    learned: OnceLock<Learned>,
    /// What `auto` proves its bound with, if the guide is learned.
    admissible: OnceLock<Guide>,
}

/// Begins `$algorithm` on the smallest form of the board, as [`super::solve_with`] would run it. In a
/// browser, a copy of the search for each form is not worth its size.
macro_rules! begin_packed {
    ($tiles:expr, $algorithm:expr, $guide:expr, $board:expr) => {{
        let packed16 = $tiles.packed16.as_ref().zip(Packed16::pack($board));
        let packed25 = $tiles.packed25.as_ref().zip(Packed25::pack($board));
        let search: Running<'_, BlankMove> = match (packed16, packed25) {
            (Some((puzzle, start)), _) if !IS_BARE => {
                Box::new($algorithm.begin(puzzle, $guide, &start))
            }
            (_, Some((puzzle, start))) if !IS_BARE => {
                Box::new($algorithm.begin(puzzle, $guide, &start))
            }
            _ => Box::new($algorithm.begin(&$tiles.puzzle, $guide, $board)),
        };
        search
    }};
}

impl SlidingTiles {
    pub(super) fn new(puzzle: SlidingPuzzle, settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            packed16: puzzle.packed(),
            packed25: puzzle.packed(),
            presets: Presets::new(&puzzle, settings),
            exact: Lazy::default(),
            direct: Lazy::default(),
            learned: OnceLock::new(),
            admissible: OnceLock::new(),
            puzzle,
        }
    }

    /// Every distance, if the puzzle is small.
    pub(super) fn exact(&self, control: &Control) -> Result<Option<&Arc<Exact>>, TableError> {
        let is_small = |packed: &&SlidingPuzzle<Packed16>| {
            packed.size().is_some_and(|size| size <= EXACT_RANKS)
        };
        let Some(packed) = self.packed16.as_ref().filter(is_small) else { return Ok(None) };
        let build = || parallel::isolated(0, || DistanceTable::build(packed.clone(), control));
        self.exact.get_or_make(control, build).map(Some)
    }

    /// Without the usual moves, the heuristics that need no table are too weak even for 9 cells.
    pub(super) fn prefers_exact(&self) -> bool {
        self.settings.heuristic == HeuristicKind::Auto && !self.settings.moves.has_usual()
    }

    /// The tables of `guide`, if they are of a byte an entry.
    pub(super) fn patterns<'a>(&'a self, guide: &'a Guide) -> Option<Patterns<'a>> {
        let Guide::Patterns(tables) = guide else { return None };
        Some(Patterns {
            tables,
            direct: self.direct.get().and_then(|direct| Option::as_ref(direct)),
        })
    }

    fn tuned_proof<'a>(
        &'a self,
        guide: &'a Guide,
        board: &Board,
        ida: ParallelIda,
    ) -> Option<Running<'a, BlankMove>> {
        let instructions = Instructions::best();
        if self.prefers_exact() {
            let table = self.exact.get()?;
            return Some(Box::new(ida.begin(table.space(), &**table, &Packed16::pack(board)?)));
        }
        let manhattan_kernel = || -> Option<Running<'a, BlankMove>> {
            Some(Box::new(ida.begin_kernel(ManhattanKernel::new(
                &self.puzzle,
                board,
                instructions,
            )?)))
        };
        match guide {
            Guide::Preset(preset) => {
                let kernel = PresetKernel::new(preset, board, self.settings.all, instructions)?;
                Some(Box::new(ida.begin_kernel(kernel)))
            }
            Guide::Patterns(_) if IS_BARE => None,
            Guide::Patterns(_) => self.patterns(guide)?.batched(board, ida),
            Guide::LinearConflict(conflict) => match ConflictEvaluator::new(conflict) {
                Some(sieve) => sifted(sieve, board, ida),
                // With no table of lines, Manhattan's speed outweighs the fewer nodes.
                None if self.settings.heuristic == HeuristicKind::Auto => manhattan_kernel(),
                None => None,
            },
            Guide::Walking(walking) => sifted(WalkingEvaluator::new(walking), board, ida),
            Guide::Manhattan(manhattan) => {
                manhattan_kernel().or_else(|| sifted(TileCosts::manhattan(manhattan), board, ida))
            }
            Guide::Hamming(_) => sifted(TileCosts::hamming(&self.puzzle), board, ida),
            Guide::Learned(_) => None,
        }
    }

    fn learned<'a>(&'a self, guide: &'a Guide) -> &'a Learned {
        let Settings { seed, cache, repeatable, .. } = &self.settings;
        match guide {
            Guide::Learned(learned) => learned,
            _ if *repeatable => self.learned.get_or_init(|| Learned::built_in(&self.puzzle)),
            _ => self.learned.get_or_init(|| cached(&self.puzzle, *seed, cache, &Control::new())),
        }
    }

    /// Each move made counts as a node. The first `free_moves` are made whatever `control` says.
    pub(super) fn row_first(
        &self,
        board: &Board,
        control: &Control,
        free_moves: usize,
    ) -> Outcome<BlankMove> {
        let mut meter = Meter::start(control);
        let mut stop = None;
        let mut counted = 0;
        let moves = row_first_while(self.puzzle.goal(), board, |made| {
            let new = (made - std::mem::replace(&mut counted, made)) as u64;
            stop = meter
                .count(new, new)
                .and_then(|()| meter.hold(made))
                .err()
                .filter(|_| made >= free_moves);
            stop.is_none()
        });
        let lower_bound = Manhattan::new(&self.puzzle).evaluate(&self.puzzle, board).cost;
        let solution = moves.filter(|_| self.settings.moves.has_usual()).map(|moves| {
            let cost = moves.len() as Cost;
            Solution::new(moves, cost)
        });
        Outcome::new(Vec::from_iter(solution), lower_bound, stop, meter.counters())
    }
}

impl Solvable for SlidingTiles {
    type Start = Board;
    type Move = BlankMove;
    type Guide = Guide;
    type Error = Error;

    fn guide(&self, _: &Cache, control: &Control) -> Result<Guide, Error> {
        if self.prefers_exact() && self.settings.algorithm.is_resumable() {
            self.exact(control)?;
        }
        let guide = Guide::new(&self.settings.heuristic, &self.puzzle, &self.settings, control)?;
        let algorithm = self.settings.algorithm;
        if !IS_BARE
            && let Guide::Patterns(tables) = &guide
            && (algorithm.is_resumable() || algorithm == AlgorithmKind::IdaClassic)
        {
            let copy = || parallel::isolated(0, || DirectTables::new(tables, control));
            self.direct.get_or_make(control, copy)?;
        }
        Ok(guide)
    }

    fn proof<'a>(
        &'a self,
        guide: &'a Guide,
        board: &Board,
        ida: ParallelIda,
    ) -> Running<'a, BlankMove> {
        let guide = match guide {
            Guide::Learned(_) if self.settings.algorithm == AlgorithmKind::Auto => {
                self.admissible.get_or_init(|| Guide::without_tables(&self.puzzle))
            }
            guide => guide,
        };
        self.tuned_proof(guide, board, ida)
            .unwrap_or_else(|| begin_packed!(self, ida, guide, board))
    }

    fn describe(&self, board: &Board) -> Option<String> {
        let goal = spelled_out(self.settings.goal(), board.shape()).ok()?;
        // `auto` and `ida` have one proof, so either may go on with the other's.
        let rest = options::describe(
            &self.settings.clone().with_algorithm(AlgorithmKind::Ida).with_all_solutions(false),
        );
        Some(format!("{} to {goal}; {rest}; {}", goal.text(board), self.settings.heuristic))
    }

    fn encode(&self, board: &Board, moves: &[BlankMove]) -> Option<Vec<u32>> {
        numbers_of(&self.puzzle, board, moves)
    }

    fn decode(&self, board: &Board, numbers: &[u32]) -> Option<Solution<BlankMove>> {
        solution_of(&self.puzzle, board, numbers)
    }

    fn is_unsolvable(&self, board: &Board, control: &Control) -> Result<bool, Error> {
        if let Some(solvable) = self.puzzle.is_solvable(board) {
            return Ok(!solvable);
        }
        if let Some((table, packed)) = self.exact(control)?.zip(Packed16::pack(board)) {
            return Ok(table.distance(&packed).is_none());
        }
        let manhattan = Manhattan::new(&self.puzzle);
        let brief = Budget::new(control).control_for_share(STUCK_SHARE, STUCK_NODES);
        let status = Greedy::new().search(&self.puzzle, &manhattan, board, &brief).status();
        if let Status::Stopped(_) = status {
            control.notify(&format!(
                "with the moves {} it is not known whether this board can be solved; \
                 if not, only a limit ends the search",
                self.settings.moves
            ));
        }
        Ok(status == Status::Exhausted)
    }

    fn price(&self, guide: &Guide) -> Option<Price> {
        self.presets.as_ref().filter(|_| !matches!(guide, Guide::Preset(_))).map(|it| it.price)
    }

    fn build_time(&self, _: &Guide) -> Duration {
        self.presets.as_ref().map_or(Duration::ZERO, Presets::build_time)
    }

    fn tables(&self, _: &Guide, cache: &Cache, control: &Control) -> Result<Guide, TableError> {
        self.presets.as_ref().ok_or(TableError::Missing)?.get(cache, control).map(Guide::Preset)
    }

    fn construct(&self, board: &Board, control: &Control) -> Option<Outcome<BlankMove>> {
        Some(self.row_first(board, control, MOVES_PAST_DEADLINE))
    }

    fn attempt<'a>(
        &'a self,
        guide: &'a Guide,
        board: &Board,
        round: u32,
    ) -> Option<Attempt<'a, BlankMove>> {
        let cells = board.shape().cells();
        let moves = self.settings.moves;
        // The short solutions make no use of further moves, and a beam of whole boards does.
        if moves == MoveSet::USUAL || (moves.has_usual() && cells > BEAM_CELLS) {
            let most_nodes = if cells <= PROVABLE_CELLS { NODES_BESIDE_PROOF } else { u64::MAX };
            let begin = || ShortSearch::anytime(self.learned(guide), board, self.settings.threads);
            return (round == 0).then(|| Attempt::new(Box::new(begin()), most_nodes));
        }
        let width = beam_width(round).filter(|_| cells <= BEAM_CELLS)?;
        // Solutions grow as the cells times the side; this allows several times their length.
        let nodes_per_state = 10 * (cells as f64).powf(1.5) as u64;
        let search = begin_packed!(self, Beam::new(width), guide, board);
        Some(Attempt::new(search, width as u64 * nodes_per_state))
    }

    fn proof_share(&self, gap: Cost) -> f64 {
        let is_provable = self.puzzle.shape().cells() <= PROVABLE_CELLS || gap <= PROVABLE_GAP;
        if is_provable { 1.0 } else { HOPELESS_SHARE }
    }

    fn choices(&self, guide: &Guide) -> usize {
        if let Guide::Preset(preset) = guide { choices(preset) } else { 0 }
    }

    fn reversed(&self, guide: &Guide, board: &Board) -> Option<Guide> {
        let Guide::Preset(preset) = guide else { return None };
        reversed(preset, board).map(Guide::Preset)
    }

    fn select(&self, guide: &Guide, choices: &[usize]) -> Option<Guide> {
        let Guide::Preset(preset) = guide else { return None };
        Some(Guide::Preset(select(preset, choices)))
    }
}
