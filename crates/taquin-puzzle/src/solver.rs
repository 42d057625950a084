//! Solving any puzzle, on the engine.

use std::sync::Arc;

use taquin_core::{Control, Error, Meter, Random};
use taquin_search::{Outcome, Resumable};
use taquin_solving::{Engine, Hints, Solve};

use crate::error::PuzzleError;
use crate::heuristic::{PuzzleHeuristic, PuzzleHeuristicKind};
use crate::moves::Move;
use crate::position::Position;
use crate::puzzle::Puzzle;
use crate::short::{Choices, Methods, PhaseInfo, ShortMethod, ShortSearch, Subgroups};
use crate::solvable::SolvablePuzzle;

/// What a [`PuzzleSolver`] looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleAlgorithmKind {
    /// Always a solution, and a proof if one is within reach.
    #[default]
    Auto,
    /// The proof alone, however long it takes.
    Ida,
    /// A short solution by every [`ShortMethod`], and no proof.
    Phases,
}

taquin_text::named!(PuzzleAlgorithmKind, "an algorithm for a definition": Auto = "auto", Ida = "ida", Phases = "phases");

/// A solver for one [`Puzzle`]. It grows its tables as far as its searches repay, keeps them, and can be
/// shared between threads.
///
/// A solvable start gets a solution by [words](ShortMethod::Words), and shorter ones for as long as the limits
/// allow. With no limit the search goes on to a proof if that is within reach, and otherwise ends after a
/// few seconds.
#[derive(Clone, Debug)]
pub struct PuzzleSolver {
    engine: Engine<SolvablePuzzle>,
    methods: Arc<Methods>,
    table_bytes: Option<u64>,
}

/// Hints for a game. A position that is neither on the last solution nor among the 500 nearest to the
/// last position counts as a new game.
pub type PuzzleHints = Hints<PuzzleSolver>;

impl PuzzleSolver {
    /// A solver with all threads, whose tables are kept in memory only.
    pub fn new(puzzle: &Puzzle) -> Self {
        let solvable = SolvablePuzzle::new(puzzle, None);
        let methods = Arc::new(Methods::new(puzzle, solvable.choices()));
        Self {
            engine: Engine::new(solvable.with_methods(methods.clone())),
            methods,
            table_bytes: None,
        }
    }

    /// The same options, with other choices and no tables yet.
    fn with_choices(self, choose: impl FnOnce(&mut Choices)) -> Self {
        let mut solvable = SolvablePuzzle::new(&self.methods.puzzle, self.table_bytes);
        solvable.is_unproved = self.engine.puzzle().is_unproved;
        let table_bytes = solvable.choices().table_bytes;
        let mut choices = Choices { table_bytes, ..self.methods.choices.clone() };
        choose(&mut choices);
        let methods = Arc::new(Methods::new(&self.methods.puzzle, choices));
        Self {
            engine: self.engine.with_puzzle(solvable.with_methods(methods.clone())),
            methods,
            ..self
        }
    }

    /// The most memory that the proof's tables take; by default 1 GiB. Those of the phases take up to half as
    /// much again.
    #[must_use]
    pub fn with_table_memory(self, bytes: u64) -> Self {
        Self { table_bytes: Some(bytes), ..self }.with_choices(|_| {})
    }

    /// What it looks for.
    #[must_use]
    pub fn with_algorithm(self, algorithm: PuzzleAlgorithmKind) -> Self {
        let mut solvable = self.engine.puzzle().clone();
        solvable.is_unproved = algorithm == PuzzleAlgorithmKind::Phases;
        let engine = self.engine.with_puzzle(solvable);
        Self { engine: engine.with_fallback(algorithm != PuzzleAlgorithmKind::Ida), ..self }
    }

    /// The methods that improve on the first solution; by default all.
    #[must_use]
    pub fn with_short_methods(self, methods: &[ShortMethod]) -> Self {
        let chosen = ShortMethod::ALL.iter().filter(|it| methods.contains(it));
        self.with_choices(|choices| choices.methods = chosen.copied().collect())
    }

    /// The subgroups that the phases go through, in place of their own choice. Each is a list of moves, and lies
    /// in the one before: `U,D,R2,L2,F2,B2; U2,D2,R2,L2,F2,B2`.
    pub fn with_subgroups(self, subgroups: &str) -> Result<Self, PuzzleError> {
        let subgroups = Subgroups::read(&self.methods.puzzle, subgroups)
            .map_err(|it| it.about("the subgroups"))?;
        Ok(self.with_choices(|choices| choices.subgroups = Some(subgroups)))
    }

    /// The heuristic that suits the puzzle, for any algorithm. Each call gets its tables from the cache. They take
    /// at most the [table memory](Self::with_table_memory), or 64 MiB if none was set.
    pub fn heuristic(&self, control: &Control) -> Result<PuzzleHeuristic, Error> {
        let (kind, cache) = (PuzzleHeuristicKind::Auto, self.engine.options().cache());
        PuzzleHeuristic::new(&self.methods.puzzle, kind, self.table_bytes, &cache, control)
    }

    /// The phases that [`prepare`](Self::prepare) builds tables for. There are none if the puzzle is too large,
    /// or no subgroups of its moves make steps that are small enough. Choosing them takes up to two seconds.
    pub fn phases(&self, control: &Control) -> Result<Vec<PhaseInfo>, Error> {
        let Methods { puzzle, phases, .. } = &*self.methods;
        Ok(phases.describe(puzzle, &self.engine.options().cache().unasked(), control)?)
    }

    /// Moves that lead from the goal to a uniformly random position. They depend on the puzzle and `random` alone.
    pub fn scramble(&self, random: &mut Random, control: &Control) -> Result<Vec<Move>, Error> {
        let Methods { puzzle, words, .. } = &*self.methods;
        let moves =
            words.scramble(puzzle, random, &mut Meter::start(control)).map_err(Error::Stopped)?;
        let too_large =
            || Error::Range("the puzzle's group is too large to draw a position from".into());
        Ok(puzzle.cancelled(&moves.ok_or_else(too_large)?))
    }

    /// A sequence that moves every piece as `moves` do, and is no longer. It is the outcome's solution, whatever
    /// the limits. With none it ends when more effort gains nothing.
    pub fn shorten(&self, moves: &[Move], control: &Control) -> Result<Outcome<Move>, Error> {
        if moves.iter().any(|mv| usize::from(mv.0) >= self.methods.puzzle.rules.actions.len()) {
            return Err(Error::Mismatch("a move is not of this puzzle".into()));
        }
        Ok(ShortSearch::shortening(self.methods.clone(), moves).advance(control))
    }

    taquin_solving::solver_methods!(Position, Move);
}

impl Solve for PuzzleSolver {
    type Start = Position;
    type Move = Move;
    type Puzzle = SolvablePuzzle;

    fn engine(&self) -> &Engine<SolvablePuzzle> {
        &self.engine
    }

    fn engine_mut(&mut self) -> &mut Engine<SolvablePuzzle> {
        &mut self.engine
    }
}
