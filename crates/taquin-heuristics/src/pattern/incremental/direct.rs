//! A copy of the tables in which a move adds a number to an index.
//!
//! A *direct* index has a digit for each piece: its cell, in the base of the number of cells. Most
//! such numbers put two pieces on one cell and go unused, so the copy is larger than the stored
//! table: 2.9 times for six tiles on 16 cells, and 1.9 times on 25. In return a lookup is
//!
//! ```text
//! index += share[tile][to] - share[tile][from]
//! ```
//!
//! All the tables lie in one array, and an index includes its table's start.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::Control;
use taquin_core::parallel::{self, Workers};
use taquin_moves::Tiles;
use taquin_rank::{ColexMasks, Permutations};
use taquin_tables::TableError;
use taquin_tables::store::{Pages, check_interruption};

use super::lookups::{SumLookups, tables_by_tile};
use crate::blocks::{CELL_SLOTS, Cells, Grid, MOST_CELLS, MOST_TILES, each};
use crate::pattern::{Key, Pattern, PatternDatabase, PatternHeuristic};

/// A table is copied if the copy is at most this many times as large, or else small anyway.
const MOST_GROWTH: u64 = 3;
const SMALL_BYTES: u64 = 16 << 20;
const SETS_PER_JOB: usize = 256;

/// The copy of all the tables of one [`PatternHeuristic`].
#[derive(Debug)]
pub struct DirectTables {
    entries: Pages,
    /// By sum and table, where its entries begin.
    starts: Vec<Vec<u32>>,
}

/// The size of a pattern's copy, if it is worth making.
fn copied_bytes(pattern: &Pattern) -> Option<u64> {
    let cells = Some(pattern.key.shape.cells()).filter(|&cells| cells <= MOST_CELLS)?;
    let pieces = Some(pattern.key.pieces()).filter(|&pieces| pieces <= MOST_TILES)?;
    let bytes = (cells as u64).pow(pieces as u32);
    (bytes <= SMALL_BYTES.max(MOST_GROWTH * pattern.entries())).then_some(bytes)
}

/// What a piece's cell is multiplied by. The last piece has the lowest digit.
fn weight(key: &Key, piece: u16) -> u32 {
    (key.shape.cells() as u32).pow(key.pieces() as u32 - 1 - u32::from(piece))
}

impl DirectTables {
    /// `None` if the copy would be too large for its tables, or for the memory that is free.
    pub fn new(
        heuristic: &PatternHeuristic,
        control: &Control,
    ) -> Result<Option<Self>, TableError> {
        // Mirror images share a table.
        let mut distinct: Vec<(&PatternDatabase, u64)> = Vec::new();
        let mut starts = vec![Vec::new(); heuristic.sums.len()];
        let mut bytes = 0;
        for (sum, starts) in heuristic.sums.iter().zip(&mut starts) {
            for table in sum {
                let known = distinct.iter().find(|(it, _)| it.pattern.key == table.pattern.key);
                starts.push(known.map_or(bytes, |&(_, start)| start) as u32);
                if known.is_none() {
                    let Some(size) = copied_bytes(&table.pattern) else { return Ok(None) };
                    distinct.push((table, bytes));
                    bytes += size;
                }
            }
        }
        let fits_index = bytes <= u64::from(u32::MAX);
        let Some(Ok(mut entries)) = fits_index.then(|| Pages::zeroed(bytes)) else {
            return Ok(None);
        };
        for (table, start) in distinct {
            copy(table, &entries.atomic_bytes()[start as usize..], control)?;
        }
        Ok(Some(Self { entries, starts }))
    }

    /// Each sum of the `heuristic` that it was made from.
    pub fn sums<'a>(&'a self, heuristic: &'a PatternHeuristic) -> Vec<DirectSum<'a>> {
        let sum = |(tables, starts): (&'a Vec<PatternDatabase>, &'a Vec<u32>)| {
            let mut shares = [[0; CELL_SLOTS]; CELL_SLOTS];
            for (tile, table) in tables_by_tile(tables) {
                let pattern = &tables[table].pattern;
                let weight_of =
                    |tile| pattern.piece_of(tile).map_or(0, |it| weight(&pattern.key, it));
                // If the blank is a piece, it goes the other way.
                let weight = weight_of(tile as u16).wrapping_sub(weight_of(0));
                shares[tile] =
                    pattern.cells_in_table().map(|cell| weight.wrapping_mul(cell.into()));
            }
            DirectSum { tables, starts, shares, entries: self.entries.bytes() }
        };
        heuristic.sums.iter().zip(&self.starts).map(sum).collect()
    }
}

/// Writes each entry of `table` at its direct index.
///
/// Taken in either one's order, the other's bytes would each miss the cache. So it goes by the set
/// of cells of all the pieces but the last. That reads a few stored blocks, and writes a run of
/// bytes for each order of those pieces.
fn copy(table: &PatternDatabase, direct: &[AtomicU8], control: &Control) -> Result<(), TableError> {
    let key = &table.pattern.key;
    let orders = short_orders(key);
    let block_len = table.pattern.ranking.orders.count() as usize;
    let ranks = ColexMasks::new(key.pieces());
    let stored = table.entries();
    let copy_set = |set: Cells| {
        let taken = Vec::from_iter(each(set));
        // For each cell of the last piece: where its block begins, and its place among the others.
        let mut lasts = Vec::with_capacity(CELL_SLOTS);
        for cell in (0..key.shape.cells()).filter(|cell| set >> cell & 1 == 0) {
            let block = ranks.rank(set | 1 << cell) * block_len;
            lasts.push((cell, block, taken.partition_point(|&other| (other as usize) < cell)));
        }
        for order in &orders {
            let run: u32 =
                taken.iter().zip(order.weights).map(|(cell, weight)| cell * weight).sum();
            for &(cell, block, place) in &lasts {
                let entry = stored[block + usize::from(order.ranks[place])];
                direct[run as usize + cell].store(entry, Relaxed);
            }
        }
    };
    let sets = match key.pieces() - 1 {
        0 => vec![0],
        others => Grid::new(key.shape).sets(others).collect(),
    };
    let jobs = sets.chunks(SETS_PER_JOB).take_while(|_| !control.is_interrupted());
    parallel::share(Workers::Idle, jobs, |jobs| jobs.flatten().copied().for_each(copy_set));
    check_interruption(control)
}

/// An order of all the pieces but the last.
struct ShortOrder {
    /// By place, the weight of the piece there.
    weights: [u32; MOST_TILES],
    /// By the place where the last piece is put in, the rank of the whole order.
    ranks: [u16; MOST_TILES],
}

fn short_orders(key: &Key) -> Vec<ShortOrder> {
    let last = key.pieces() - 1;
    let [short, whole] = [last, last + 1].map(|it| Permutations::new(it).expect("pieces are few"));
    let order = |rank| {
        let pieces = short.unrank(rank).expect("it is below the count");
        let mut order = ShortOrder { weights: [0; _], ranks: [0; _] };
        for place in 0..=last {
            order.weights[place] = pieces.get(place).map_or(0, |&piece| weight(key, piece));
            let all = [&pieces[..place], &[last as u16], &pieces[place..]].concat();
            order.ranks[place] = whole.rank(&all).expect("it is an order") as u16;
        }
        order
    };
    (0..short.count()).map(order).collect()
}

/// The tables of one sum.
#[derive(Debug)]
pub struct DirectSum<'a> {
    tables: &'a [PatternDatabase],
    starts: &'a [u32],
    /// By tile and by the puzzle's cell, what the tile adds to its table's index, wrapping round.
    shares: [[u32; CELL_SLOTS]; CELL_SLOTS],
    entries: &'a [u8],
}

impl<'a> SumLookups<'a> for DirectSum<'a> {
    type Place = u32;

    fn place(&self, table: usize, state: &impl Tiles) -> u32 {
        let pattern = &self.tables[table].pattern;
        let placement = pattern.placement(state);
        let digits = placement.cells().iter().zip(placement.pieces());
        let shares = digits.map(|(&cell, &piece)| u32::from(cell) * weight(&pattern.key, piece));
        self.starts[table] + shares.sum::<u32>()
    }

    #[inline(always)]
    fn moved(&self, before: u32, tile: usize, from: usize, to: usize) -> (u32, &'a u8) {
        let shares = &self.shares[tile % CELL_SLOTS];
        let index =
            before.wrapping_add(shares[to % CELL_SLOTS]).wrapping_sub(shares[from % CELL_SLOTS]);
        (index, &self.entries[index as usize])
    }
}
