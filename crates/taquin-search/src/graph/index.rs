//! A hash table from a state's key to its node. A lookup reads a few cache lines, whose
//! address is known in advance, and growth reads no node.

use taquin_core::prefetch;

use super::store::Id;
use crate::key::{Key, SHARDS};

const SLOTS: usize = 8;
/// A shard grows when its lines hold this many on average.
const FULL: usize = 7;
/// Few lookups read more lines than this.
const PREFETCHED: usize = 4;
const EMPTY: u32 = 0;

/// Slots fill from the first. What does not fit goes to the next line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line {
    hashes: [u32; SLOTS],
    ids: [Id; SLOTS],
}

impl Line {
    /// A bit for each slot that holds `hash`.
    #[inline]
    fn matches(&self, hash: u32) -> u32 {
        (0..SLOTS).fold(0, |bits, slot| bits | u32::from(self.hashes[slot] == hash) << slot)
    }

    #[inline]
    fn has_room(&self) -> bool {
        self.hashes[SLOTS - 1] == EMPTY
    }
}

#[derive(Clone, Default)]
struct Shard {
    lines: Vec<Line>,
    len: usize,
}

impl Shard {
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.lines.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 < self.lines.len() { place + 1 } else { 0 }
    }

    #[inline]
    fn put(&mut self, hash: u32, id: Id) {
        let mut place = self.home(hash);
        while !self.lines[place].has_room() {
            place = self.after(place);
        }
        let line = &mut self.lines[place];
        let slot = line.matches(EMPTY).trailing_zeros() as usize % SLOTS;
        (line.hashes[slot], line.ids[slot]) = (hash, id);
    }

    /// Returns the lines added. Growing by only a third keeps the table dense.
    #[cold]
    fn grow(&mut self) -> usize {
        let added = if self.lines.len() < 64 { self.lines.len() + 1 } else { self.lines.len() / 3 };
        let larger = vec![Line::default(); self.lines.len() + added];
        // Counting apart is faster than reading back a line that has just been written.
        let mut used = vec![0u8; larger.len()];
        for line in &std::mem::replace(&mut self.lines, larger) {
            for (&hash, &id) in line.hashes.iter().zip(&line.ids).filter(|slot| *slot.0 != EMPTY) {
                let mut place = self.home(hash);
                while usize::from(used[place]) == SLOTS {
                    place = self.after(place);
                }
                let (line, slot) = (&mut self.lines[place], usize::from(used[place]) % SLOTS);
                (line.hashes[slot], line.ids[slot]) = (hash, id);
                used[place] += 1;
            }
        }
        added
    }
}

pub(super) struct Index {
    shards: Vec<Shard>,
    lines: usize,
}

#[inline]
fn hash(key: Key) -> u32 {
    (key.0 as u32).max(EMPTY + 1)
}

impl Index {
    pub(super) fn new() -> Self {
        Self { shards: vec![Shard::default(); SHARDS], lines: 0 }
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        let shard = &self.shards[key.shard()];
        let line = shard.lines.as_ptr().wrapping_add(shard.home(hash(key)));
        (0..PREFETCHED).for_each(|further| prefetch(line.wrapping_add(further)));
    }

    /// The node with this key that `is_wanted`.
    #[inline]
    pub(super) fn find(&self, key: Key, is_wanted: impl Fn(Id) -> bool) -> Option<Id> {
        let (shard, hash) = (&self.shards[key.shard()], hash(key));
        let mut place = shard.home(hash);
        loop {
            let line = shard.lines.get(place)?;
            let mut matches = line.matches(hash);
            while matches != 0 {
                let id = line.ids[matches.trailing_zeros() as usize % SLOTS];
                if is_wanted(id) {
                    return Some(id);
                }
                matches &= matches - 1;
            }
            if line.has_room() {
                return None;
            }
            place = shard.after(place);
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, key: Key, id: Id) {
        let shard = &mut self.shards[key.shard()];
        if shard.len == FULL * shard.lines.len() {
            self.lines += shard.grow();
        }
        shard.len += 1;
        shard.put(hash(key), id);
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        SHARDS * size_of::<Shard>() + self.lines * size_of::<Line>()
    }
}
