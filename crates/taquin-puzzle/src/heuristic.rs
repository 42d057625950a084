//! The built-in heuristics of a defined puzzle as one type, so that each algorithm is compiled once for them all.

use taquin_core::{Control, Error, Estimate, Heuristic};
use taquin_tables::Cache;

use crate::gap::Gap;
use crate::moves::Move;
use crate::position::Position;
use crate::pruning::PruningTables;
use crate::puzzle::Puzzle;

/// Only the solver's own searches grow their tables as they go.
const DEFAULT_TABLE_BYTES: u64 = 64 << 20;

/// A built-in heuristic for a defined puzzle. It is written and read as the `taquin` command names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleHeuristicKind {
    /// The [gaps](Gap) of pancakes, or else [`PruningTables`].
    #[default]
    Auto,
    /// 0 everywhere.
    None,
}

taquin_text::named!(PuzzleHeuristicKind, "a heuristic for a definition": Auto = "auto", None = "none");

/// A built-in heuristic, for any algorithm. [`PuzzleSolver::heuristic`](crate::PuzzleSolver::heuristic) gives the
/// usual one.
#[derive(Clone, Debug)]
pub struct PuzzleHeuristic(Kind);

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a search has one, and reads it at each node")]
enum Kind {
    Gap(Gap),
    Tables(PruningTables),
    None,
}

impl PuzzleHeuristic {
    /// The heuristic of this `kind`. Its tables take at most `table_bytes`, or else 64 MiB.
    pub fn new(
        puzzle: &Puzzle,
        kind: PuzzleHeuristicKind,
        table_bytes: Option<u64>,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, Error> {
        let bytes = table_bytes.unwrap_or(DEFAULT_TABLE_BYTES);
        Ok(Self(match (kind, Gap::new(puzzle)) {
            (PuzzleHeuristicKind::None, _) => Kind::None,
            (_, Some(gap)) => Kind::Gap(gap),
            _ => Kind::Tables(PruningTables::new(puzzle, bytes, &cache.unasked(), control)?),
        }))
    }
}

impl Heuristic<Puzzle> for PuzzleHeuristic {
    type Memo = ();

    fn evaluate(&self, puzzle: &Puzzle, position: &Position) -> Estimate {
        match &self.0 {
            Kind::Gap(gap) => gap.evaluate(puzzle, position),
            Kind::Tables(tables) => tables.evaluate(puzzle, position),
            Kind::None => 0.into(),
        }
    }

    #[inline]
    fn update(
        &self,
        puzzle: &Puzzle,
        parent: &Position,
        estimate: Estimate,
        mv: Move,
        child: &Position,
    ) -> Estimate {
        match &self.0 {
            Kind::Gap(gap) => gap.update(puzzle, parent, estimate, mv, child),
            _ => self.evaluate(puzzle, child),
        }
    }

    fn is_admissible(&self, puzzle: &Puzzle) -> bool {
        match &self.0 {
            Kind::Gap(gap) => gap.is_admissible(puzzle),
            Kind::Tables(tables) => tables.is_admissible(puzzle),
            Kind::None => true,
        }
    }

    fn is_consistent(&self, puzzle: &Puzzle) -> bool {
        match &self.0 {
            Kind::Gap(gap) => gap.is_consistent(puzzle),
            Kind::Tables(tables) => tables.is_consistent(puzzle),
            Kind::None => true,
        }
    }
}
