//! Places in the tables as they are stored.
//!
//! An index is the rank of the occupied cells, times the number of orders, plus the rank of the
//! order in which the pieces stand on them. A move flips two bits of the set, and changes the order
//! as [`Reorder`](crate::blocks::Reorder) says. This needs no memory of its own, and three times the instructions of a
//! [direct](super::direct) index.

use std::hint::select_unpredictable;

use taquin_moves::Tiles;

use super::lookups::{SumLookups, tables_by_tile};
use crate::blocks::{CELL_SLOTS, Cells, Shift};
use crate::pattern::indexer::Indexer;
use crate::pattern::{PatternDatabase, PatternHeuristic};

/// Where a pattern's pieces stand on its table's board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    set: Cells,
    order: u16,
}

/// A table, with each part one pointer away.
#[derive(Clone, Copy, Debug)]
struct Lookup<'a> {
    /// For each of the puzzle's cells, the bit of the table's.
    cells: [Cells; CELL_SLOTS],
    indexer: &'a Indexer,
    entries: &'a [u8],
}

/// The tables of one sum.
#[derive(Debug)]
pub struct RankedSum<'a> {
    tables: &'a [PatternDatabase],
    by_tile: [Lookup<'a>; CELL_SLOTS],
    /// Whether it is one table that counts every move, and so has the blank for a piece.
    has_blank: bool,
}

impl<'a> RankedSum<'a> {
    /// Each sum of `heuristic`. `None` if the board has over 25 cells, or a table over eight pieces.
    pub fn all(heuristic: &'a PatternHeuristic) -> Option<Vec<Self>> {
        heuristic.sums.iter().map(|tables| Self::new(tables)).collect()
    }

    fn new(tables: &'a [PatternDatabase]) -> Option<Self> {
        let lookup = |table: &'a PatternDatabase| {
            let indexer = table.indexer()?;
            let cells = table.pattern.cells_in_table().map(|cell| 1 << cell);
            Some(Lookup { cells, indexer, entries: table.entries() })
        };
        // A tile that is left out goes from a cell to itself.
        let mut by_tile = [Lookup { cells: [1; _], ..lookup(tables.first()?)? }; CELL_SLOTS];
        for (tile, table) in tables_by_tile(tables) {
            by_tile[tile] = lookup(&tables[table])?;
        }
        Some(Self { tables, by_tile, has_blank: !tables[0].pattern.key.additive })
    }
}

impl<'a> SumLookups<'a> for RankedSum<'a> {
    type Place = Position;

    fn place(&self, table: usize, state: &impl Tiles) -> Position {
        let (set, order) = self.tables[table].pattern.set_and_order(state).unwrap_or_default();
        Position { set, order }
    }

    #[inline(always)]
    fn moved(&self, before: Position, tile: usize, from: usize, to: usize) -> (Position, &'a u8) {
        let Position { set, order } = before;
        let Lookup { cells, indexer, entries } = &self.by_tile[tile % CELL_SLOTS];
        let from = cells[from % CELL_SLOTS];
        let to = cells[to % CELL_SLOTS];
        let after = if self.has_blank {
            let [of_blank, of_tile] = Shift::of_swap(set, to, from);
            Position {
                set: set ^ select_unpredictable(set & from == 0, from ^ to, 0),
                order: indexer.reorder.apply(of_tile, indexer.reorder.apply(of_blank, order)),
            }
        } else {
            let order = indexer.reorder.apply(Shift::between(set, from, to), order);
            Position { set: set ^ from ^ to, order }
        };
        (after, &entries[indexer.index(after.set, after.order)])
    }
}
