//! Korf's tables as a heuristic.

use taquin_core::{Control, Cost, Estimate, Heuristic};
use taquin_tables::{Cache, Distribution, TableError};

use super::nibbles::Nibbles;
use crate::coordinates::{Corners, SixEdges};
use crate::{Cube, RubiksCube, Turn};

/// 8! orders, each with 3^7 twists.
const CORNER_COUNT: u32 = 40_320 * 2_187;

/// The coordinates of a cube's corners and of its two sets of edges. Together they fix the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KorfRanks {
    pub(super) corners: u32,
    pub(super) edges: u32,
    pub(super) other_edges: u32,
}

impl KorfRanks {
    #[inline]
    pub(super) fn of(cube: &Cube) -> Self {
        let [edges, other_edges] = SixEdges::ranks(&cube.edges);
        Self { corners: Corners::<8>::rank(&cube.corners), edges, other_edges }
    }
}

/// The greatest of the turns needed by the corners, by six edges, and by the other six. It is
/// consistent.
///
/// Entries take four bits. The two sets of edges are images of each other, and share a table. So
/// Korf's 82 MiB come to 62.
#[derive(Clone, Debug)]
pub struct KorfTables {
    corners: Nibbles,
    edges: Nibbles,
}

impl KorfTables {
    /// Takes the tables from `cache`, or builds them on all cores and puts them there.
    pub fn new(cache: &Cache, control: &Control) -> Result<Self, TableError> {
        let corners = Nibbles::spec("the corners", CORNER_COUNT);
        let edges = Nibbles::spec("the edges UF, UB, UR, UL, FR, FL", SixEdges::COUNT);
        // Loading the first table would be wasted if the second cannot be had.
        if !cache.may_build() && !cache.has(&edges) {
            return Err(TableError::Missing);
        }
        Ok(Self {
            corners: Nibbles::new(&corners, Corners::<8>::new, cache, control)?,
            edges: Nibbles::new(&edges, SixEdges::new, cache, control)?,
        })
    }

    /// The corners' entries at each distance.
    pub fn corner_distribution(&self) -> &Distribution {
        self.corners.distribution()
    }

    /// The six edges' entries at each distance.
    pub fn edge_distribution(&self) -> &Distribution {
        self.edges.distribution()
    }

    #[inline(always)]
    pub(super) fn prefetch_entries(&self, ranks: KorfRanks) {
        self.corners.prefetch(ranks.corners);
        self.edges.prefetch(ranks.edges);
        self.edges.prefetch(ranks.other_edges);
    }

    #[inline(always)]
    pub(super) fn lower_bound(&self, ranks: KorfRanks) -> u8 {
        let edges = self.edges.distance(ranks.edges).max(self.edges.distance(ranks.other_edges));
        self.corners.distance(ranks.corners).max(edges)
    }
}

impl Heuristic<RubiksCube> for KorfTables {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &RubiksCube, cube: &Cube) -> Estimate {
        Cost::from(self.lower_bound(KorfRanks::of(cube))).into()
    }

    #[inline]
    fn prefetch(&self, _: &RubiksCube, _: &Cube, _: Turn, child: &Cube) {
        self.prefetch_entries(KorfRanks::of(child));
    }

    fn is_admissible(&self, _: &RubiksCube) -> bool {
        true
    }

    fn is_consistent(&self, _: &RubiksCube) -> bool {
        true
    }
}
