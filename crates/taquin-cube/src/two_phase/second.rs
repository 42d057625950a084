//! The second phase: solving a cube by domino turns, with a small IDA* of its own.
//!
//! There are thousands of these searches for one cube, and most end at their first lookup. They are
//! too short for batches to pay.

use taquin_core::{Control, TableError};

use super::coordinate::{CORNERS, Coordinates, EDGES, Phase, SLICE};
use crate::turn::may_follow;
use crate::{Cube, Face, Turn, TurnMetric};

pub(super) fn is_domino_turn(turn: Turn) -> bool {
    matches!(turn.face(), Face::Up | Face::Down) || turn.quarters() == 2
}

#[derive(Debug)]
pub(super) struct SecondPhase {
    /// With their costs, by the face that was turned before; the last list is for none.
    turns_after: [Vec<(Turn, u8)>; 7],
    tables: Phase,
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
        let keys = [(CORNERS, 40_320), (EDGES, 40_320), (SLICE, 24)];
        let turns_after = std::array::from_fn(|face| {
            let allowed = turns.iter().filter(|it| face == 6 || may_follow(face, it.face_index()));
            allowed.map(|&turn| (turn, metric.cost(turn) as u8)).collect()
        });
        Ok(Self { turns_after, tables: Phase::new(keys, &turns, metric, control)? })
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
        let orders = Coordinates::second(cube);
        let least = self.tables.lower_bound(orders);
        // The inverse needs as many turns, and has a bound of its own.
        if least > most || self.tables.lower_bound(Coordinates::second(&cube.inverse())) > most {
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
        orders: Coordinates,
        last_face: usize,
        left: u8,
        scratch: &mut SecondScratch,
    ) -> bool {
        let turns = &self.turns_after[last_face];
        scratch.nodes += turns.len() as u64;
        for &(turn, cost) in turns {
            let next = self.tables.after(orders, turn);
            let least = self.tables.lower_bound(next);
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
