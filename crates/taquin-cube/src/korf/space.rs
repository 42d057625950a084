//! Searching on the tables' own coordinates.
//!
//! Ranking a cube costs more than turning it. Here a state is its three ranks, and a turn is four
//! reads in move tables, so a search ranks only its start.

use taquin_core::{Control, Cost, Estimate, Heuristic, StateSpace, TableError};

use super::tables::{KorfRanks, KorfTables};
use crate::coordinates::{Corners, SixEdges};
use crate::{Cube, RubiksCube, Turn};

/// A state space with the turns of [`RubiksCube`], and its own heuristic.
#[derive(Debug)]
pub struct KorfSpace {
    tables: KorfTables,
    corners: Corners<8>,
    edges: SixEdges,
    solved: KorfRanks,
}

impl KorfSpace {
    /// Builds 50 MB of move tables, on the current pool's threads. Only an interruption fails it.
    pub fn new(tables: KorfTables, control: &Control) -> Result<Self, TableError> {
        let (corners, edges) = (Corners::new(control)?, SixEdges::new(control)?);
        Ok(Self { tables, corners, edges, solved: KorfRanks::of(&Cube::SOLVED) })
    }

    /// The state that stands for `cube`.
    pub fn state(&self, cube: &Cube) -> KorfRanks {
        KorfRanks::of(cube)
    }
}

impl StateSpace for KorfSpace {
    type State = KorfRanks;
    type Move = Turn;

    #[inline]
    fn moves(&self, _: &KorfRanks) -> impl Iterator<Item = Turn> {
        Turn::all()
    }

    #[inline]
    fn apply(&self, ranks: &mut KorfRanks, turn: Turn) {
        ranks.corners = self.corners.turned(ranks.corners, turn.index());
        ranks.edges = self.edges.turned(ranks.edges, turn);
        ranks.other_edges = self.edges.others_turned(ranks.other_edges, turn);
    }

    taquin_core::unguarded_child!();

    #[inline]
    fn is_goal(&self, ranks: &KorfRanks) -> bool {
        *ranks == self.solved
    }

    #[inline]
    fn may_follow(&self, previous: Turn, next: Turn) -> bool {
        RubiksCube.may_follow(previous, next)
    }
}

impl Heuristic<Self> for KorfSpace {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &Self, &ranks: &KorfRanks) -> Estimate {
        Cost::from(self.tables.lower_bound(ranks)).into()
    }

    #[inline]
    fn prefetch(&self, _: &Self, _: &KorfRanks, _: Turn, &child: &KorfRanks) {
        self.tables.prefetch_entries(child);
    }

    fn is_admissible(&self, _: &Self) -> bool {
        true
    }
}
