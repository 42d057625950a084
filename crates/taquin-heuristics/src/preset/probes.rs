//! Looking up a batch of children in one partition.
//!
//! A lookup makes two reads that may miss the cache: the record of the new set, then the entry.
//! Each is prefetched well before it is needed.

use taquin_core::prefetch;

use super::bits::{BitTable, Position};
use super::sums::ONE_IN_EACH;
use super::{MOST_PATTERNS, Partition};
use crate::blocks::{Blocks, Record, Reorder};

/// How many lookups are begun between a lookup's first read and its second.
const LEAD: usize = 12;

// A pattern's word holds its set of cells, their order and, at the top, its value modulo 4.
const ORDER_SHIFT: u32 = 32;
const VALUE_SHIFT: u32 = 62;

pub(super) type Words = [u64; MOST_PATTERNS];

pub(super) fn word(position: Position, value: u8) -> u64 {
    u64::from(position.set)
        | u64::from(position.order) << ORDER_SHIFT
        | u64::from(value) << VALUE_SHIFT
}

/// A child that is not written out unless every partition lets it through.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Child {
    /// A byte for each sum, which reaches its top bit when cost plus sum passes the bound.
    pub(super) excess: u64,
    pub(super) sequence: u32,
    /// Counted from the start of the batch.
    pub(super) parent: u16,
    pub(super) tile: u8,
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) mv: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Probe<'a> {
    record: &'a Record,
    byte: &'a u8,
    /// The child's word, if its value goes up.
    word: u64,
    tile: u8,
    blank: u8,
}

impl Default for Probe<'_> {
    fn default() -> Self {
        Self { record: &[0; 3], byte: &0, word: 0, tile: 0, blank: 0 }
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

/// A partition's tables, by tile.
#[derive(Debug)]
pub(super) struct Prober<'a>([Lookup<'a>; 32]);

impl<'a> Prober<'a> {
    pub(super) fn new(Partition { tables, sums }: &'a Partition) -> Self {
        Self(std::array::from_fn(|tile| {
            let pattern =
                tables.iter().position(|table| table.pattern.feels(tile as u16)).unwrap_or(0);
            let BitTable { blocks, table, cells, .. } = &*tables[pattern];
            let (bytes, block_bytes) = (table.bytes(), 8 * blocks.words());
            Lookup { cells: *cells, blocks, bytes, block_bytes, sums: sums[pattern], pattern }
        }))
    }

    #[inline(always)]
    fn lookup(&self, tile: u8) -> &Lookup<'a> {
        &self.0[usize::from(tile) % 32]
    }

    #[inline(always)]
    pub(super) fn pattern(&self, tile: u8) -> usize {
        self.lookup(tile).pattern % MOST_PATTERNS
    }

    #[inline(always)]
    fn begin(&self, child: &Child, parents: &[Words], probe: &mut Probe<'a>) {
        let lookup = self.lookup(child.tile);
        let word = parents[usize::from(child.parent)][lookup.pattern % MOST_PATTERNS];
        let [from, to] =
            [child.from, child.to].map(|cell| u32::from(lookup.cells[usize::from(cell) % 32]) % 32);
        let order = lookup
            .blocks
            .reorder
            .apply(Reorder::kind(word as u32, from, to), (word >> ORDER_SHIFT) as u16);
        let set = word as u32 ^ 1 << from ^ 1 << to;
        probe.record = lookup.blocks.record(set);
        prefetch(probe.record);
        probe.word = u64::from(set)
            | u64::from(order) << ORDER_SHIFT
            | ((word >> VALUE_SHIFT) + 1) << VALUE_SHIFT;
        (probe.tile, probe.blank) = (child.tile, from as u8);
    }

    #[inline(always)]
    fn aim(&self, probe: &mut Probe<'a>) {
        let (lookup, order) =
            (self.lookup(probe.tile), usize::from((probe.word >> ORDER_SHIFT) as u16));
        probe.byte = &lookup.bytes[lookup.blocks.block(probe.record, probe.blank.into())
            * lookup.block_bytes
            + order / 8];
        prefetch(probe.byte);
    }

    /// Looks up the children whose numbers are `alive`, and writes their new words. Moves those
    /// that are still within the bound to the front of `alive`, and returns how many they are.
    #[inline(always)]
    pub(super) fn sift(
        &self,
        parents: &[Words],
        children: &mut [Child],
        alive: &mut [u16],
        probes: &mut [Probe<'a>],
        words: &mut [u64],
    ) -> usize {
        let (probes, words) = (&mut probes[..alive.len()], &mut words[..children.len()]);
        for (place, &number) in alive.iter().enumerate() {
            self.begin(&children[usize::from(number)], parents, &mut probes[place]);
            if let Some(earlier) = probes.get_mut(place.wrapping_sub(LEAD)) {
                self.aim(earlier);
            }
        }
        for probe in &mut probes[alive.len().saturating_sub(LEAD)..] {
            self.aim(probe);
        }
        let mut kept = 0;
        for (place, probe) in probes.iter().enumerate() {
            let fell = (u64::from(*probe.byte) >> ((probe.word >> ORDER_SHIFT) % 8)
                ^ probe.word >> 63)
                & 1;
            let number = alive[place];
            let excess = &mut children[usize::from(number)].excess;
            words[usize::from(number)] = probe.word ^ fell << 63;
            *excess += self.lookup(probe.tile).sums & fell.wrapping_sub(1);
            alive[kept] = number;
            kept += usize::from(*excess & ONE_IN_EACH << 7 == 0);
        }
        kept
    }
}
