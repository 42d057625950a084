//! A transposition table: the best known way to some of the boards that a search has met.
//!
//! IDA* keeps no record of boards, so it searches below one as often as it arrives there. Where some
//! tiles are cheap to move, or look alike, that is most of its work.
//!
//! Arrivals are ordered by cost, and then by the last move's direction. One that is worse than a
//! recorded one is dropped. Going back from the goal by each board's best arrival gives a cheapest
//! solution that is never dropped. That holds whatever has been recorded or overwritten, so the
//! threads and iterations of a search share one table, with no locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::{Cost, prefetch};
use taquin_moves::{BlankMove, RuledPuzzle};

use super::patterns::{Bytes, MOST_CELLS};

const KEY_BITS: u32 = 60;
const INDEX_BITS: u32 = 21;
/// An entry has the part of the key that its index does not imply, and below that an arrival.
const ARRIVAL_BITS: u32 = u64::BITS - (KEY_BITS - INDEX_BITS);
/// No arrival is worse, so an entry that holds this drops nothing.
const WORST: u64 = (1 << ARRIVAL_BITS) - 1;
/// It is odd, so keys that differ still do when they are multiplied by it.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The entries for the keys with one index.
#[derive(Debug)]
struct Bucket {
    /// The cheapest arrival guards the largest subtree, so it stays.
    cheapest: AtomicU64,
    latest: AtomicU64,
}

#[derive(Debug)]
pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// By tile, the number of its face.
    digits: Bytes,
    /// By cell, the worth of a digit there, already scattered.
    worths: Vec<u64>,
}

impl TranspositionTable {
    pub(crate) const BYTES: usize = size_of::<Bucket>() << INDEX_BITS;

    /// `None` if the keys would be too long, or the memory cannot be had.
    pub(crate) fn new(puzzle: &RuledPuzzle) -> Option<Self> {
        let mut digits = [0; MOST_CELLS];
        let mut base = 0u64;
        for alike in puzzle.tiles_by_face().iter().filter(|alike| !alike.is_empty()) {
            alike.iter().for_each(|&tile| digits[usize::from(tile)] = base as u8);
            base += 1;
        }
        let places = puzzle.shape().cells() as u32 - 1;
        base.checked_pow(places).filter(|&keys| keys <= 1 << KEY_BITS)?;
        let worth = |place| base.pow(place).wrapping_mul(SCATTER) << (u64::BITS - KEY_BITS);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(1 << INDEX_BITS).ok()?;
        let empty = || Bucket { cheapest: WORST.into(), latest: WORST.into() };
        buckets.resize_with(1 << INDEX_BITS, empty);
        Some(Self { buckets, digits, worths: (0..places).map(worth).collect() })
    }

    /// A number whose digits are the faces in all cells but the last, scattered over the high bits.
    /// Boards that look different never share one.
    #[inline(always)]
    pub(crate) fn key(&self, tile_at: &Bytes) -> u64 {
        let digit = |&tile: &u8| u64::from(self.digits[usize::from(tile) % MOST_CELLS]);
        let terms = tile_at.iter().map(digit).zip(&self.worths);
        terms.fold(0, |key, (digit, &worth)| key.wrapping_add(digit.wrapping_mul(worth)))
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[(key >> (u64::BITS - INDEX_BITS)) as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// Records an arrival and returns true, unless a better one is known.
    #[inline(always)]
    pub(crate) fn admits(&self, key: u64, cost: Cost, direction: BlankMove) -> bool {
        // Costs that do not fit are all alike, and so drop nothing.
        let arrival = (cost.min(WORST) << 2 | direction as u64).min(WORST);
        let new = key << INDEX_BITS | arrival;
        let Bucket { cheapest, latest } = self.bucket(key);
        let known = [cheapest, latest].map(|entry| entry.load(Relaxed));
        let beats_new = |entry: u64| (entry ^ new) >> ARRIVAL_BITS == 0 && entry < new;
        if known.into_iter().any(beats_new) {
            return false;
        }
        let entry = if arrival <= known[0] & WORST { cheapest } else { latest };
        entry.store(new, Relaxed);
        true
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use taquin_board::Goal;
    use taquin_core::Ranked;
    use taquin_moves::{Costs, SlideMetric};

    use super::*;

    fn puzzle(shape: &str) -> RuledPuzzle {
        RuledPuzzle::new(shape.parse().unwrap(), &Goal::Last, SlideMetric::Single, &Costs::Heavy)
            .unwrap()
    }

    #[test]
    fn only_a_worse_arrival_at_the_same_board_is_dropped() {
        let puzzle = puzzle("2x4");
        let table = TranspositionTable::new(&puzzle).unwrap();
        let key = |rank| {
            let faces = puzzle.unrank(rank).unwrap().faces().to_vec();
            table.key(&std::array::from_fn(|cell| faces.get(cell).map_or(0, |&it| it as u8)))
        };
        let keys: HashSet<u64> = (0..40_320).map(key).collect();
        assert_eq!(keys.len(), 40_320);
        assert!(keys.iter().zip(10..).all(|(&key, cost)| table.admits(key, cost, BlankMove::Down)));

        let tries = [(5, 1), (5, 1), (5, 2), (6, 0), (5, 0), (4, 3), (Cost::MAX, 0)];
        let admitted = tries.map(|(cost, way)| table.admits(key(7), cost, BlankMove::ALL[way]));
        assert_eq!(admitted, [true, true, false, false, true, true, false]);
    }

    #[test]
    fn boards_whose_keys_would_not_fit_have_no_table() {
        assert!(TranspositionTable::new(&puzzle("4x4")).is_some());
        assert!(TranspositionTable::new(&puzzle("3x6")).is_none());
    }
}
