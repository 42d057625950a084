//! Looking up a batch of children in one partition.
//!
//! A lookup makes two reads that may miss the cache: the record of the new set, then the entry.
//! Each is prefetched well before it is needed.

use std::hint::select_unpredictable;

use taquin_core::prefetch;

use super::bits::{BitTable, Position};
use super::sums::ONE_IN_EACH;
use super::{MOST_PARTITIONS, MOST_PATTERNS, Partition};
use crate::blocks::{Blocks, Record, Reorder};

/// How many lookups are begun between a lookup's first read and its second.
const LEAD: usize = 12;
/// Children are numbered in a byte.
pub(super) const MOST_CHILDREN: usize = 256;

// A pattern's word holds its set of cells, their order and, at the top, its value modulo 4.
pub(super) const ORDER_SHIFT: u32 = 32;
pub(super) const VALUE_SHIFT: u32 = 62;

// A child's step holds a byte each for the cells that its tile moves between, the tile, four times
// its parent's place plus its move, and its own place in each partition's lookups.
pub(super) const FROM: u32 = 0;
pub(super) const TO: u32 = 8;
pub(super) const TILE: u32 = 16;
pub(super) const NUMBER: u32 = 24;
pub(super) const PLACES: u32 = 32;

pub(super) type Words = [u64; MOST_PATTERNS];
/// A value for each child, and room for a vector that starts at the last.
pub(super) type Column = [u64; MOST_CHILDREN + 8];

pub(super) fn word(position: Position, value: u8) -> u64 {
    u64::from(position.set)
        | u64::from(position.order) << ORDER_SHIFT
        | u64::from(value) << VALUE_SHIFT
}

#[inline(always)]
pub(super) fn field(step: u64, shift: u32) -> usize {
    usize::from((step >> shift) as u8)
}

/// Children that are not written out unless every partition lets them through.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Children<'a> {
    pub(super) steps: Column,
    /// A byte for each sum, which reaches its top bit when cost plus sum passes the bound.
    pub(super) excess: Column,
    /// For each partition and each place in its lookups, the one word that is not the parent's.
    pub(super) words: [Column; MOST_PARTITIONS],
    /// What the vector loops hand on to each other.
    pub(super) addresses: [Column; 3],
    pub(super) spare: [Column; 2],
    records: [&'a Record; MOST_CHILDREN],
    entries: [&'a u8; MOST_CHILDREN],
    pub(super) len: usize,
}

impl Default for Children<'_> {
    fn default() -> Self {
        Self {
            steps: [0; _],
            excess: [0; _],
            words: [[0; _]; _],
            addresses: [[0; _]; _],
            spare: [[0; _]; _],
            records: [&[0; 3]; _],
            entries: [&0; _],
            len: 0,
        }
    }
}

/// A table, with each part one pointer away.
#[derive(Debug)]
#[repr(align(128))]
struct Lookup<'a> {
    cells: [u8; 32],
    blocks: &'a Blocks,
    bytes: &'a [u8],
    block_bytes: usize,
    sums: u64,
    pattern: usize,
}

impl Lookup<'_> {
    #[inline(always)]
    fn cell(&self, step: u64, shift: u32) -> u32 {
        u32::from(self.cells[field(step, shift) % 32]) % 32
    }
}

/// A partition's tables, by tile.
#[derive(Debug)]
pub(super) struct Prober<'a> {
    lookups: [Lookup<'a>; 32],
    /// The partition's place among those in use.
    stage: usize,
}

impl<'a> Prober<'a> {
    pub(super) fn new(stage: usize, partition: &'a Partition) -> Self {
        let lookups = std::array::from_fn(|tile| {
            let pattern = partition.pattern_of(tile);
            let BitTable { blocks, table, cells, .. } = &*partition.tables[pattern];
            let (bytes, block_bytes, sums) =
                (table.bytes(), 8 * blocks.words(), partition.sums[pattern]);
            Lookup { cells: *cells, blocks, bytes, block_bytes, sums, pattern }
        });
        Self { lookups, stage }
    }

    #[inline(always)]
    fn lookup(&self, step: u64) -> &Lookup<'a> {
        &self.lookups[field(step, TILE) % 32]
    }

    #[inline(always)]
    pub(super) fn pattern(&self, step: u64) -> usize {
        self.lookup(step).pattern % MOST_PATTERNS
    }

    /// The record of a child's set, and its word if its value goes up.
    #[inline(always)]
    fn begin(&self, step: u64, parents: &[Words]) -> (&'a Record, u64) {
        let lookup = self.lookup(step);
        let word = parents[field(step, NUMBER) / 4][self.pattern(step)];
        let (from, to) = (lookup.cell(step, FROM), lookup.cell(step, TO));
        let kind = Reorder::kind(word as u32, from, to);
        let order = lookup.blocks.reorder.apply(kind, (word >> ORDER_SHIFT) as u16);
        let set = word as u32 ^ 1 << from ^ 1 << to;
        let record = lookup.blocks.record(set);
        prefetch(record);
        let value = (word >> VALUE_SHIFT) + 1;
        (record, u64::from(set) | u64::from(order) << ORDER_SHIFT | value << VALUE_SHIFT)
    }

    #[inline(always)]
    fn aim(&self, step: u64, record: &Record, word: u64) -> &'a u8 {
        let (lookup, order) = (self.lookup(step), usize::from((word >> ORDER_SHIFT) as u16));
        let block = lookup.blocks.block(record, lookup.cell(step, FROM));
        let entry = &lookup.bytes[block * lookup.block_bytes + order / 8];
        prefetch(entry);
        entry
    }

    /// Looks up the children, writes their new words, and keeps those that are within the bound.
    #[inline(always)]
    pub(super) fn sift(&self, parents: &[Words], children: &mut Children<'a>) {
        let Children { steps, excess, words, records, entries, len, .. } = children;
        let (words, count) = (&mut words[self.stage], MOST_CHILDREN.min(*len));
        for place in 0..count {
            (records[place], words[place]) = self.begin(steps[place], parents);
            if let Some(earlier) = place.checked_sub(LEAD) {
                entries[earlier] = self.aim(steps[earlier], records[earlier], words[earlier]);
            }
        }
        for place in count.saturating_sub(LEAD)..count {
            entries[place] = self.aim(steps[place], records[place], words[place]);
        }
        let (mut kept, shift) = (0, PLACES + 8 * self.stage as u32);
        for place in 0..count {
            let (step, word) = (steps[place], words[place]);
            let fell = (u64::from(*entries[place]) >> ((word >> ORDER_SHIFT) % 8) ^ word >> 63) & 1;
            words[place] = word ^ fell << 63;
            let sums = excess[place] + select_unpredictable(fell == 0, self.lookup(step).sums, 0);
            steps[kept % MOST_CHILDREN] = step | (place as u64) << shift;
            excess[kept % MOST_CHILDREN] = sums;
            kept += usize::from(sums & ONE_IN_EACH << 7 == 0);
        }
        *len = kept;
    }
}
