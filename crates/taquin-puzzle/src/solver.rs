//! Solving any puzzle optimally, on the engine.

use std::ops::ControlFlow;
use std::time::Duration;

use taquin_core::{Blind, Control, Counters, Error, StateSpace, replay};
use taquin_search::{Beam, Outcome, ParallelIda, Solution};
use taquin_solving::internal::{EngineParts, beam_width, numbers_of, solution_of};
use taquin_solving::{Attempt, Engine, Price, Running, Search, Solvable};
use taquin_tables::{Cache, TableError};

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
#[derive(Clone, Debug)]
pub struct PuzzleSolver(Engine<Description>);

impl PuzzleSolver {
    /// A solver with all threads, and up to 1 GiB of tables that are kept in memory only.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(Engine::new(Description::new(puzzle, None)))
    }

    /// The most memory that the tables take.
    #[must_use]
    pub fn with_table_memory(self, bytes: u64) -> Self {
        let description = Description { table_bytes: bytes, ..self.0.puzzle().clone() };
        Self(self.0.with_puzzle(description))
    }

    /// The most threads that a search, a batch or a build uses; 0 means all.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let description = Description { threads, ..self.0.puzzle().clone() };
        Self(self.0.with_threads(threads).with_puzzle(description))
    }

    /// Whether to find every optimal solution. Moves that commute come in one order only.
    #[must_use]
    pub fn with_all_solutions(self, all: bool) -> Self {
        Self(self.0.with_all_solutions(all))
    }

    /// Where tables are kept.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self(self.0.with_cache(cache))
    }

    /// Finds the fewest moves that solve `position`, or proves that none do. Where
    /// [`Puzzle::is_solvable`] does not know, only a limit may end the search.
    pub fn solve(&self, position: &Position, control: &Control) -> Result<Outcome<Move>, Error> {
        self.0.solve(position.clone(), control)
    }

    /// A search for `position` that a limit only pauses.
    pub fn begin(&self, position: &Position) -> Search<Move, Error> {
        self.0.begin(position.clone())
    }

    /// Solves `positions` in parallel, as [`Engine::solve_all`] does.
    pub fn solve_all(
        &self,
        positions: &[Position],
        control: &Control,
        receive: impl FnMut(&Position, Outcome<Move>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.0.solve_all(positions, control, receive)
    }
}

/// A [`Puzzle`], as the solving engine sees it.
#[derive(Clone, Debug)]
pub struct Description {
    puzzle: Puzzle,
    /// Where it applies, it beats any table.
    gap: Option<Gap>,
    table_bytes: u64,
    threads: usize,
}

impl Description {
    /// With tables of at most `table_bytes`, or else 1 GiB.
    pub fn new(puzzle: &Puzzle, table_bytes: Option<u64>) -> Self {
        let table_bytes = table_bytes.unwrap_or(DEFAULT_TABLE_BYTES);
        Self { puzzle: puzzle.clone(), gap: Gap::new(puzzle), table_bytes, threads: 0 }
    }
}

impl Solvable for Description {
    type Start = Position;
    type Move = Move;
    type Guide = PruningTables;
    type Error = Error;

    fn guide(&self, cache: &Cache, control: &Control) -> Result<PruningTables, Error> {
        let bytes = if self.gap.is_some() { 0 } else { self.table_bytes };
        Ok(PruningTables::smallest(&self.puzzle, bytes, self.threads, &cache.unasked(), control)?)
    }

    fn proof<'a>(
        &'a self,
        tables: &'a PruningTables,
        start: &Position,
        ida: ParallelIda,
    ) -> Running<'a, Move> {
        match &self.gap {
            Some(gap) => Box::new(ida.begin(&self.puzzle, gap, start)),
            // The generic search words the refusal.
            None if !self.puzzle.has_state(start) => {
                Box::new(ida.begin(&self.puzzle, &Blind, start))
            }
            None => Box::new(ida.begin_kernel(PuzzleKernel { tables, start: start.clone() })),
        }
    }

    fn describe(&self, start: &Position) -> Option<String> {
        let position = self.puzzle.has_state(start).then(|| self.puzzle.text(start))?;
        Some(format!(
            "{position}; the puzzle with the fingerprint {:016x}",
            self.puzzle.rules.fingerprint
        ))
    }

    fn encode(&self, start: &Position, moves: &[Move]) -> Option<Vec<u32>> {
        numbers_of(&self.puzzle, start, moves)
    }

    fn decode(&self, start: &Position, numbers: &[u32]) -> Option<Solution<Move>> {
        solution_of(&self.puzzle, start, numbers)
    }

    fn solvability<'a>(&'a self, start: &Position) -> Option<Running<'a, Move>> {
        // Flips sort any stack, which spares a tall one the work on its group.
        let is_open = self.gap.is_none()
            && !self.puzzle.is_scrambled_goal(start)
            && self.puzzle.has_state(start);
        is_open.then(|| Box::new(Solvability::new(&self.puzzle, start)) as Running<'a, Move>)
    }

    fn price(&self, tables: &PruningTables) -> Option<Price> {
        Some(Price::new(EASY_NODES, (tables.next_work()? * PATIENCE) as u64))
    }

    fn build_time(&self, tables: &PruningTables) -> Duration {
        tables.next_build_time()
    }

    fn tables(
        &self,
        tables: &PruningTables,
        cache: &Cache,
        control: &Control,
    ) -> Result<PruningTables, TableError> {
        tables.grown(cache, control)
    }

    /// The scramble undone.
    fn construct(&self, start: &Position, _: &Control) -> Option<Outcome<Move>> {
        let moves = self.puzzle.undone(start.scramble.as_ref()?)?;
        let cost = replay(&self.puzzle, start, &moves).ok()?;
        Some(Outcome::solved(Solution::new(moves, cost), 0, Counters::default()))
    }

    /// Only the gaps can lead a beam: the tables say nothing of distant positions.
    fn attempt<'a>(
        &'a self,
        _: &'a PruningTables,
        start: &Position,
        round: u32,
    ) -> Option<Attempt<'a, Move>> {
        let width = beam_width(round)?;
        let beam = Beam::new(width).begin(&self.puzzle, self.gap.as_ref()?, start);
        Some(Attempt::new(Box::new(beam), width as u64 * BEAM_NODES_PER_STATE))
    }
}
