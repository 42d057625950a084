//! Six of the edges as a number.
//!
//! ```text
//! bit   25 ........................ 6   5  4  3  2  1  0
//!       placement                       UF UB UR UL FR FL
//!       the rank of their six           whether each
//!       positions among the twelve      is flipped
//! ```
//!
//! Which edges a turn flips depends only on where they are. So the move table has a row for each
//! placement, made for unflipped edges, and the edges' own flips go in by exclusive or.
//!
//! A half turn of the whole cube about R swaps these six edges with the other six. Seen after that
//! *rotation*, the other six have a value in the same numbering, and use the same tables.

use taquin_core::{Control, TableError, parallel};
use taquin_rank::Permutations;
use taquin_tables::store::check_interruption;

use super::space::Coordinate;
use crate::Turn;
use crate::cube::TURNS;
use crate::pieces::{AT_HOME, FLIPS, Pieces, inverse, number, orientation, oriented};

/// The numbers of UF, UB, UR, UL, FR and FL.
const SIX: [usize; 6] = [0, 1, 4, 5, 8, 9];
const PLACEMENTS: u32 = 12 * 11 * 10 * 9 * 8 * 7;
const FLIP_COUNT: u32 = 1 << 6;

/// Where the rotation takes each edge. It flips none, and is its own inverse.
const ROTATED_EDGES: [u8; 12] = [3, 2, 1, 0, 6, 7, 4, 5, 10, 11, 8, 9];
/// Where the rotation takes each face: it swaps U with D, and F with B.
const ROTATED_FACES: [usize; 6] = [3, 1, 5, 0, 4, 2];

/// Under a millisecond of work.
const ROWS_PER_JOB: usize = 1 << 10;

/// Inlined, this is a constant, and ranking with it unrolls.
#[inline(always)]
fn placements() -> Permutations {
    Permutations::partial(12, 6).expect("a cube has few edges")
}

/// The value of six edges, from a byte for each that has its position where a piece has its number.
#[inline(always)]
fn rank(places: [u8; 6]) -> u32 {
    let placement = placements().rank(&places.map(|place| number(place).into())).unwrap_or(0);
    places.iter().fold(placement as u32, |rank, &place| 2 * rank + u32::from(orientation(place)))
}

/// The positions and flips of the edges UF, UB, UR, UL, FR and FL.
#[derive(Debug)]
pub(crate) struct SixEdges {
    /// For each placement and each turn, the value that unflipped edges get.
    turns: Vec<[u32; 18]>,
}

impl SixEdges {
    pub(crate) const COUNT: u32 = PLACEMENTS * FLIP_COUNT;

    /// Builds the move table, on all threads.
    pub(crate) fn new(control: &Control) -> Result<Self, TableError> {
        // A turn says where each edge comes from, so its inverse says where each goes.
        let destinations = TURNS.map(|turn| inverse(&turn.edges, FLIPS));
        let mut turns: Vec<[u32; 18]> = bytemuck::zeroed_vec(PLACEMENTS as usize);
        let jobs = turns.chunks_mut(ROWS_PER_JOB).zip((0..).step_by(ROWS_PER_JOB));
        parallel::map(jobs.take_while(|_| !control.is_interrupted()), |(rows, first)| {
            for (row, placement) in rows.iter_mut().zip(first..) {
                let positions = placements().unrank(placement).expect("the rank is in range");
                let positions: [usize; 6] = std::array::from_fn(|edge| positions[edge].into());
                for (value, destination) in row.iter_mut().zip(&destinations) {
                    *value = rank(positions.map(|position| destination[position]));
                }
            }
        });
        check_interruption(control)?;
        Ok(Self { turns })
    }

    /// The value of the six edges, and that of the other six as the rotation shows them.
    #[inline]
    pub(crate) fn ranks(edges: &Pieces) -> [u32; 2] {
        let places = inverse(edges, FLIPS);
        let rotated =
            |place: u8| oriented(ROTATED_EDGES[usize::from(number(place))], orientation(place));
        [
            rank(SIX.map(|edge| places[edge])),
            rank(SIX.map(|edge| rotated(places[usize::from(ROTATED_EDGES[edge])]))),
        ]
    }

    /// The value of the six edges after `turn`.
    #[inline]
    pub(crate) fn turned(&self, value: u32, turn: Turn) -> u32 {
        self.row(value)[turn.index()] ^ (value % FLIP_COUNT)
    }

    /// The value of the other six after `turn`, which the rotation shows on another face.
    #[inline]
    pub(crate) fn others_turned(&self, value: u32, turn: Turn) -> u32 {
        let face = ROTATED_FACES[turn.face_index()];
        self.turned(value, Turn::of_face(face, turn.quarters() as usize))
    }

    #[inline]
    fn row(&self, value: u32) -> &[u32; 18] {
        &self.turns[(value / FLIP_COUNT) as usize]
    }
}

impl Coordinate for SixEdges {
    fn count(&self) -> u32 {
        Self::COUNT
    }

    fn solved(&self) -> u32 {
        Self::ranks(&AT_HOME)[0]
    }

    #[inline]
    fn neighbours(&self, value: u32) -> impl Iterator<Item = u32> {
        self.row(value).iter().map(move |unflipped| unflipped ^ (value % FLIP_COUNT))
    }
}
