//! The second phase: solving a cube by domino turns, with a small IDA* of its own.
//!
//! There are thousands of these searches for one cube, and most end at their first lookup. They are
//! too short for batches to pay.

use taquin_core::Control;
use taquin_tables::TableError;

use super::coordinate::{Coordinate, Key, PairDistances, order};
use crate::turn::may_follow;
use crate::{Cube, Face, Turn, TurnMetric};

pub(super) fn is_domino_turn(turn: Turn) -> bool {
    matches!(turn.face(), Face::Up | Face::Down) || turn.quarters() == 2
}

const CORNERS: Key = |cube| order(&cube.corners[..8]);
/// The edges of U and D.
const EDGES: Key = |cube| order(&cube.edges[..8]);
const SLICE: Key = |cube| order(&cube.edges[8..12]);

/// The three permutations that are left to solve.
#[derive(Clone, Copy, Debug)]
struct Orders {
    corners: u16,
    edges: u16,
    slice: u16,
}

impl Orders {
    #[inline]
    fn of(cube: &Cube) -> Self {
        Self { corners: CORNERS(cube) as u16, edges: EDGES(cube) as u16, slice: SLICE(cube) as u16 }
    }
}

#[derive(Debug)]
pub(super) struct SecondPhase {
    /// With their costs, by the face that was turned before; the last list is for none.
    turns_after: [Vec<(Turn, u8)>; 7],
    corners: Coordinate,
    edges: Coordinate,
    slice: Coordinate,
    corners_and_slice: PairDistances,
    edges_and_slice: PairDistances,
}

/// One thread's working space.
#[derive(Debug, Default)]
pub(super) struct SecondScratch {
    /// The solution, from its last turn to its first.
    pub(super) turns: Vec<Turn>,
    pub(super) nodes: u64,
}

impl SecondPhase {
    pub(super) fn new(metric: TurnMetric, control: &Control) -> Result<Self, TableError> {
        let turns: Vec<Turn> = Turn::all().filter(|&turn| is_domino_turn(turn)).collect();
        let corners = Coordinate::new(CORNERS, 40_320, &turns);
        let edges = Coordinate::new(EDGES, 40_320, &turns);
        let slice = Coordinate::new(SLICE, 24, &turns);
        let turns_after = std::array::from_fn(|face| {
            let allowed = turns.iter().filter(|it| face == 6 || may_follow(face, it.face_index()));
            allowed.map(|&turn| (turn, metric.cost(turn) as u8)).collect()
        });
        Ok(Self {
            turns_after,
            corners_and_slice: PairDistances::new([&corners, &slice], &turns, metric, control)?,
            edges_and_slice: PairDistances::new([&edges, &slice], &turns, metric, control)?,
            corners,
            edges,
            slice,
        })
    }

    #[inline(always)]
    fn lower_bound(&self, Orders { corners, edges, slice }: Orders) -> u8 {
        self.corners_and_slice.of(corners, slice).max(self.edges_and_slice.of(edges, slice))
    }

    /// The least cost, up to `most`, of solving `cube` after the turn `last`. The turns are left in
    /// `scratch`.
    pub(super) fn solve(
        &self,
        cube: &Cube,
        last: Option<Turn>,
        most: u8,
        scratch: &mut SecondScratch,
    ) -> Option<u8> {
        scratch.turns.clear();
        let orders = Orders::of(cube);
        let least = self.lower_bound(orders);
        // The inverse needs as many turns, and has a bound of its own.
        if least > most || self.lower_bound(Orders::of(&cube.inverse())) > most {
            return None;
        }
        // Nearly all fail, so the longest is tried first.
        let face = last.map_or(6, Turn::face_index);
        if least > 0 && !self.search(orders, face, most, scratch) {
            return None;
        }
        (least..=most).find(|&cost| {
            scratch.turns.clear();
            least == 0 || self.search(orders, face, cost, scratch)
        })
    }

    /// Whether at most `left` solves `orders`, which are not solved yet.
    fn search(
        &self,
        orders: Orders,
        last_face: usize,
        left: u8,
        scratch: &mut SecondScratch,
    ) -> bool {
        let turns = &self.turns_after[last_face];
        scratch.nodes += turns.len() as u64;
        for &(turn, cost) in turns {
            let next = Orders {
                corners: self.corners.after(orders.corners, turn),
                edges: self.edges.after(orders.edges, turn),
                slice: self.slice.after(orders.slice, turn),
            };
            let least = self.lower_bound(next);
            if cost + least <= left
                && (least == 0 || self.search(next, turn.face_index(), left - cost, scratch))
            {
                scratch.turns.push(turn);
                return true;
            }
        }
        false
    }
}
