//! The patterns of one partition, as the kernel meets them.
//!
//! Each pattern has a *slot* in a node, and each tile is in one slot of each partition. So a move takes
//! one lookup in each partition.
//!
//! The kernel relies on every move changing each sum by exactly one. So the tiles that a partition
//! leaves out get a slot too, whose value is their Manhattan distance modulo 2. That is admissible,
//! and as it is 0 or 1 its entry is always 0: a table of zeros serves.

use std::sync::Arc;

use taquin_board::Board;
use taquin_core::vector::{Lanes, Words};
use taquin_moves::SlidingPuzzle;

use super::bits::{BitTable, Position, values};
use super::sums::{Membership, SUMS};
use crate::batch::Step;
use crate::blocks::{CELL_SLOTS, MOST_CELLS, Numberings, PatternState, each};

/// A table of one tile: eight bytes for each cell.
static ZEROS: [u8; 8 * MOST_CELLS] = [0; _];
/// Every [`Step::edge`] of the usual moves.
const EDGES: usize = 4 * CELL_SLOTS;

/// Some tiles, and where their moves are looked up.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    /// A bit for each tile.
    tiles: u32,
    pub(super) table: Option<Arc<BitTable>>,
    pub(super) sums: Membership,
}

impl Slot {
    pub(super) fn of_table(table: Arc<BitTable>, sums: Membership) -> Self {
        let tiles = table.pattern.tiles().iter().map(|&tile| 1 << tile).sum();
        Self { tiles, table: Some(table), sums }
    }

    /// That of the tiles that `slots` leave out, if there are any.
    pub(super) fn of_rest(slots: &[Self], sums: Membership, rules: &SlidingPuzzle) -> Option<Self> {
        let all_tiles = (1 << rules.shape().cells()) - 2;
        let tiles = slots.iter().fold(all_tiles, |rest, slot| rest & !slot.tiles);
        (tiles != 0).then_some(Self { tiles, table: None, sums })
    }

    /// Its entries, 32 in each little-endian word.
    pub(super) fn words(&self) -> &[[u8; 4]] {
        self.table.as_ref().map_or(&ZEROS[..], |table| table.table.bytes()).as_chunks().0
    }

    /// The state and the value of each of `slots`, on a board of the puzzle.
    pub(super) fn look_up(
        slots: &[Self],
        rules: &SlidingPuzzle,
        board: &Board,
    ) -> Option<Vec<(PatternState, u8)>> {
        let tables = slots.iter().filter_map(|slot| slot.table.as_deref());
        let positions: Vec<_> =
            tables.map(|it| Some((it, it.position(board)?))).collect::<Option<_>>()?;
        let mut found = positions.iter().zip(values(positions.iter().copied()));
        let look_up = |slot: &Self| {
            if slot.table.is_some() {
                let (&(table, Position { set, order, .. }), value) = found.next()?;
                return Some((
                    Numberings::state(set, table.blocks.ranks.rank(set), order, value),
                    value,
                ));
            }
            let own = (0..).zip(board.tiles()).filter(|(_, tile)| slot.tiles >> **tile & 1 == 1);
            let distances = own.map(|(cell, &tile)| rules.shape().distance(cell, rules.home(tile)));
            let value = (distances.sum::<usize>() % 2) as u8;
            // Its one piece stands anywhere but on cell 0, where every move is said to be.
            Some((Numberings::state(1 << 1, 1, 0, value), value))
        };
        slots.iter().map(look_up).collect()
    }
}

pub(super) const SLOT_SHIFT: u32 = 16;
pub(super) const SUMS_SHIFT: u32 = 24;

/// What each step means in each partition, by the partition, the tile and the edge.
///
/// ```text
///  31             24 23             16 15                            0
/// | the slot's sums | the tile's slot | the move on that slot's board |
/// ```
#[derive(Clone, Debug)]
pub(super) struct Effects {
    pub(super) table: Vec<u32>,
    /// By round and by a child's first partition, where the partition that it then meets begins.
    pub(super) rounds: Vec<[u32; SUMS]>,
}

impl Effects {
    /// The slots are numbered through all the `partitions`.
    pub(super) fn new(
        partitions: &[Vec<Slot>],
        rules: &SlidingPuzzle,
        numberings: &Numberings,
    ) -> Self {
        let cells = rules.shape().cells();
        let mut edges = Vec::new();
        for from in 0..cells {
            edges.extend(rules.steps_into(from).map(|(to, mv)| (Step::edge_of(to, mv), from, to)));
        }
        let mut table = vec![[0; EDGES]; partitions.len() * cells];
        let mut number = 0;
        for (slots, by_tile) in partitions.iter().zip(table.chunks_mut(cells)) {
            for slot in slots {
                // With no table, a move goes nowhere.
                let in_table = slot.table.as_ref().map_or([0; _], |table| table.cells);
                let tiles = slot.table.as_ref().map_or(1, |table| table.blocks.tiles);
                let common = u32::from(slot.sums.0) << SUMS_SHIFT | number << SLOT_SHIFT;
                let mut by_edge = [0; EDGES];
                for &(edge, from, to) in &edges {
                    by_edge[edge] =
                        common | u32::from(numberings.move_of(tiles, in_table[from], in_table[to]));
                }
                each(slot.tiles).for_each(|tile| by_tile[tile as usize] = by_edge);
                number += 1;
            }
        }
        let start = |turns: usize| (turns % partitions.len() * cells * EDGES) as u32;
        let rounds =
            (0..partitions.len()).map(|round| std::array::from_fn(|first| start(first + round)));
        Self { table: table.into_flattened(), rounds: rounds.collect() }
    }

    /// The indexes of some steps within a partition.
    #[inline(always)]
    pub(super) fn indexes<V: Lanes<N>, const N: usize>(steps: Words<V, N>) -> Words<V, N> {
        Step::tiles(steps) * EDGES as u32 + Step::edges(steps)
    }
}
