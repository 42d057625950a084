//! Dealing the patterns of some partitions out to the stages of the kernel.
//!
//! A *stage* has up to four slots, and each tile is in exactly one. So a move takes one lookup in
//! each stage. A partition of more patterns takes several stages, in each of which an idle slot has
//! the tiles of the others.
//!
//! The kernel relies on every move changing each sum by exactly one. So the tiles that a partition
//! leaves out get a slot too, whose value is their Manhattan distance modulo 2. That is admissible,
//! and as it is 0 or 1 its entry is always 0: a table of zeros serves.

use std::sync::Arc;

use taquin_board::Board;
use taquin_moves::SlidingPuzzle;

use super::bits::BitTable;
use super::children::{MOST_SLOTS, PatternState};
use super::sums::Membership;
use crate::blocks::{Blocks, CELL_SLOTS, MOST_CELLS, each};

/// A table of one tile: a word for each cell.
static ZEROS: [u8; 8 * MOST_CELLS] = [0; _];

/// Some tiles, and where their moves are looked up.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    /// A bit for each tile.
    tiles: u32,
    pub(super) table: Option<Arc<BitTable>>,
    pub(super) blocks: Arc<Blocks>,
    pub(super) sums: Membership,
}

impl Slot {
    pub(super) fn of_table(table: Arc<BitTable>, sums: Membership) -> Self {
        let tiles = table.pattern.tiles().iter().map(|&tile| 1 << tile).sum();
        Self { tiles, blocks: table.blocks.clone(), table: Some(table), sums }
    }

    /// For each of the puzzle's cells, the table's. With no table, a move goes nowhere.
    pub(super) fn cells(&self) -> [u8; CELL_SLOTS] {
        self.table.as_ref().map_or([0; _], |table| table.cells)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.table.as_ref().map_or(&ZEROS, |table| table.table.bytes())
    }

    /// Its state and value on a board of the puzzle.
    pub(super) fn look_up(
        &self,
        rules: &SlidingPuzzle,
        board: &Board,
    ) -> Option<(PatternState, u8)> {
        if let Some(table) = &self.table {
            let position = table.position(board)?;
            let value = table.value(position);
            return Some((PatternState::at(position, value), value));
        }
        let own = board.tiles().iter().zip(0..).filter(|&(&tile, _)| self.tiles >> tile & 1 == 1);
        let distance: usize =
            own.map(|(&tile, cell)| rules.shape().distance(cell, rules.home(tile))).sum();
        // Its one piece stands anywhere but on cell 0, where every move is said to be.
        Some((PatternState::new(1 << 1, 0, distance % 2), distance as u8 % 2))
    }
}

/// The slots that a batch meets together.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub(super) slots: Vec<Slot>,
    /// The slot of each tile in two bits, the first lowest; 0 if there is no such tile.
    pub(super) slot_of_tile: u64,
}

impl Stage {
    /// The stages of one partition, which adds up to `sums`. `one_tile` numbers the table of zeros.
    pub(super) fn of_partition(
        mut slots: Vec<Slot>,
        sums: Membership,
        rules: &SlidingPuzzle,
        one_tile: &Arc<Blocks>,
    ) -> Vec<Self> {
        let all_tiles = (1 << rules.shape().cells()) - 2;
        let of_the_rest = |slots: &[Slot], sums| {
            let tiles = slots.iter().fold(all_tiles, |rest, slot| rest & !slot.tiles);
            (tiles != 0).then(|| Slot { tiles, table: None, blocks: one_tile.clone(), sums })
        };
        slots.extend(of_the_rest(&slots, sums));
        let busy = if slots.len() <= MOST_SLOTS { MOST_SLOTS } else { MOST_SLOTS - 1 };
        let with_idle = |slots: &[Slot]| {
            let idle = of_the_rest(slots, Membership::default());
            let slots = [slots, idle.as_slice()].concat();
            let mut slot_of_tile = 0;
            for (slot, number) in slots.iter().zip(0u64..) {
                each(slot.tiles).for_each(|tile| slot_of_tile |= number << (2 * tile));
            }
            Self { slots, slot_of_tile }
        };
        slots.chunks(busy).map(with_idle).collect()
    }
}
