//! The cube as its three entries in Korf's tables, so that a search ranks nothing.
#![allow(missing_docs)]

use taquin_core::{Cost, Estimate, Heuristic, StateSpace, prefetch};

use crate::coordinates::{Corners, SixEdges};
use crate::korf::{self, KorfTables};
use crate::{Cube, RubiksCube, Turn};

/// Where the half turn of the whole cube that swaps the two sets of edges takes each face.
const SWAPPED_FACES: [usize; 6] = [3, 1, 5, 0, 4, 2];

/// A state space with the turns of [`RubiksCube`], and its own heuristic.
#[derive(Debug)]
pub struct KorfSpace {
    tables: KorfTables,
    corners: Corners<8>,
    edges: SixEdges,
    solved: [u32; 3],
}

impl KorfSpace {
    pub fn new(tables: KorfTables) -> Self {
        let solved = korf::ranks(&Cube::SOLVED);
        Self { tables, corners: Corners::new(), edges: SixEdges::new(), solved }
    }

    pub fn state(&self, cube: &Cube) -> [u32; 3] {
        korf::ranks(cube)
    }
}

impl StateSpace for KorfSpace {
    type State = [u32; 3];
    type Move = Turn;

    #[inline]
    fn moves(&self, _: &[u32; 3]) -> impl Iterator<Item = Turn> {
        Turn::all()
    }

    #[inline]
    fn apply(&self, [corners, some, others]: &mut [u32; 3], turn: Turn) {
        *corners = self.corners.turned(*corners, turn.index());
        *some = self.edges.turned(*some, turn.index());
        *others =
            self.edges.turned(*others, 3 * SWAPPED_FACES[turn.face_index()] + turn.index() % 3);
    }

    #[inline]
    fn is_goal(&self, ranks: &[u32; 3]) -> bool {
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
    fn evaluate(&self, _: &Self, &ranks: &[u32; 3]) -> Estimate {
        Cost::from(self.tables.value(ranks)).into()
    }

    #[inline]
    fn prefetch(&self, _: &Self, _: &[u32; 3], _: Turn, &child: &[u32; 3]) {
        self.tables.entries(child).into_iter().for_each(|entry| prefetch(entry));
    }

    fn is_admissible(&self, _: &Self) -> bool {
        true
    }
}
