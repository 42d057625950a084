//! Solving any puzzle optimally, on the engine.

use std::time::Duration;

use taquin_core::{Control, Counters, Error, StateSpace, TableError, replay};
use taquin_search::{Outcome, ParallelIda, Solution};
use taquin_solving::{Attempt, Engine, Hints, Options, Playable, Price, Running, Solvable, Solve};
use taquin_tables::Cache;

use crate::gap::Gap;
use crate::group::Solvability;
use crate::kernel::PuzzleKernel;
use crate::moves::Move;
use crate::position::Position;
use crate::pruning::PruningTables;
use crate::puzzle::Puzzle;

const DEFAULT_TABLE_BYTES: u64 = 1 << 30;
/// A start that takes fewer nodes than this never waits for tables.
const EASY_NODES: u64 = 1_000;
/// The tables grow once searches have spent this share of the step's work. The step then saves
/// them most of what is left, which is usually more than they have spent.
const PATIENCE: f64 = 0.5;
/// A beam is dropped after this many nodes for each state of its width.
const BEAM_NODES_PER_STATE: u64 = 200_000;

/// An optimal solver for one [`Puzzle`]. It grows its tables as far as its searches repay, keeps
/// them, and can be shared between threads.
///
/// Where [`Puzzle::is_solvable`] does not know, only a limit may end a search.
#[derive(Clone, Debug)]
pub struct PuzzleSolver(Engine<SolvablePuzzle>);

/// Hints for a game. A position that is neither on the last solution nor among the 500 nearest to the
/// last position counts as a new game.
pub type PuzzleHints = Hints<PuzzleSolver>;

impl PuzzleSolver {
    /// A solver with all threads, and up to 1 GiB of tables that are kept in memory only.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(Engine::new(SolvablePuzzle::new(puzzle, None)))
    }

    /// The most memory that the tables take.
    #[must_use]
    pub fn with_table_memory(self, bytes: u64) -> Self {
        let puzzle = SolvablePuzzle { table_bytes: bytes, ..self.0.puzzle().clone() };
        Self(self.0.with_puzzle(puzzle))
    }

    /// Whether to look for solutions beside the proof, so that a stopped search may have an answer; by
    /// default it does.
    #[must_use]
    pub fn with_fallback(self, fallback: bool) -> Self {
        Self(self.0.with_fallback(fallback))
    }

    taquin_solving::solver_methods!(Position, Move);
}

impl Solve for PuzzleSolver {
    type Start = Position;
    type Move = Move;
    type Puzzle = SolvablePuzzle;

    fn engine(&self) -> &Engine<SolvablePuzzle> {
        &self.0
    }

    fn engine_mut(&mut self) -> &mut Engine<SolvablePuzzle> {
        &mut self.0
    }
}

/// A [`Puzzle`], as the engine sees it.
#[derive(Clone, Debug)]
pub struct SolvablePuzzle {
    puzzle: Puzzle,
    /// Where it applies, it beats any table.
    gap: Option<Gap>,
    table_bytes: u64,
}

impl SolvablePuzzle {
    /// With tables of at most `table_bytes`, or else 1 GiB.
    pub fn new(puzzle: &Puzzle, table_bytes: Option<u64>) -> Self {
        let table_bytes = table_bytes.unwrap_or(DEFAULT_TABLE_BYTES);
        Self { puzzle: puzzle.clone(), gap: Gap::new(puzzle), table_bytes }
    }
}

impl Solvable for SolvablePuzzle {
    type Start = Position;
    type Move = Move;
    type Heuristic = PruningTables;

    fn space(&self) -> &impl StateSpace<State = Position, Move = Move> {
        &self.puzzle
    }

    fn heuristic(&self, options: &Options, control: &Control) -> Result<PruningTables, Error> {
        let bytes = if self.gap.is_some() { 0 } else { self.table_bytes };
        let (threads, cache) = (options.build_threads(), options.cache().unasked());
        Ok(PruningTables::smallest(&self.puzzle, bytes, threads, &cache, control)?)
    }

    fn proof<'a>(
        &'a self,
        tables: &'a PruningTables,
        start: &Position,
        ida: ParallelIda,
        _: &Options,
    ) -> Running<'a, Move> {
        match &self.gap {
            Some(gap) => Box::new(ida.begin(&self.puzzle, gap, start)),
            None => Box::new(ida.begin_kernel(PuzzleKernel { tables, start: start.clone() })),
        }
    }

    fn describe(&self, start: &Position) -> Option<String> {
        let position = self.puzzle.has_state(start).then(|| self.puzzle.pieces_text(start))?;
        let fingerprint = self.puzzle.fingerprint();
        Some(format!("{position}; the puzzle with the fingerprint {fingerprint:016x}"))
    }

    fn solvability<'a>(&'a self, start: &Position) -> Option<Running<'a, Move>> {
        // Flips sort any stack, which spares a tall one the work on its group.
        let is_stack = self.gap.is_some() && start.has_pieces();
        let is_open = !is_stack && !self.puzzle.is_scrambled_goal(start);
        is_open.then(|| Box::new(Solvability::new(&self.puzzle, start)) as Running<'a, Move>)
    }

    fn price(&self, tables: &PruningTables, _: &Options) -> Option<Price> {
        Some(Price::new(EASY_NODES, (tables.next_work()? * PATIENCE) as u64))
    }

    fn build_time(&self, tables: &PruningTables, _: &Options) -> Duration {
        tables.next_build_time()
    }

    fn tables(
        &self,
        tables: &PruningTables,
        cache: &Cache,
        _: &Options,
        control: &Control,
    ) -> Result<PruningTables, TableError> {
        tables.grown(cache, control)
    }

    /// The scramble undone.
    fn construct(&self, start: &Position, _: &Control) -> Option<Outcome<Move>> {
        let moves = self.puzzle.undone(start.scramble()?)?;
        let cost = replay(&self.puzzle, start, &moves).ok()?;
        Some(Outcome::solved(Solution::new(moves, cost), 0, Counters::default()))
    }

    /// Only the gaps can lead a beam: the tables say nothing of distant positions.
    fn attempt<'a>(
        &'a self,
        _: &'a PruningTables,
        start: &Position,
        round: u32,
        _: &Options,
    ) -> Option<Attempt<'a, Move>> {
        let gap = self.gap.as_ref()?;
        Attempt::beam(round, BEAM_NODES_PER_STATE, |beam| {
            Box::new(beam.begin(&self.puzzle, gap, start))
        })
    }
}

impl Playable for SolvablePuzzle {}
