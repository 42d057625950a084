//! A hash table from a state's key to its node's number.
//!
//! In a large search nearly every lookup misses the processor's cache. So this table is laid out
//! for prefetching: the key alone gives the address that a lookup will read, and the lookup reads
//! no node unless 32 bits of the key, its *fingerprint*, match. Growth reads no node either.
//!
//! A [`Key`] picks one of many small tables, the *shards*, which grow one at a time. A shard is
//! a row of cache lines, with linear probing from line to line. Nothing is ever removed.
//!
//! ```text
//! a line of 64 bytes, with 3 of its 8 slots in use
//!
//! fingerprints  | a | b | c | 0 | 0 | 0 | 0 | 0 |
//! node numbers  | A | B | C |   |   |   |   |   |
//! ```
//!
//! An entry goes in the first free slot of its *home* line or, if that is full, of the next line
//! with room. So a lookup may end at the first line with room.

use taquin_core::prefetch;

use super::node::Id;
use crate::key::{Key, SHARDS};

const SLOTS: usize = 8;
/// A shard grows when its lines hold this many entries on average. So some line always has room.
const MOST_PER_LINE: usize = 7;
/// A shard doubles until it has this many lines. Then it grows by a third, and so stays dense.
const DOUBLING_LINES: usize = 64;

/// What a slot holds of a key. It is zero only in a free slot.
#[derive(Clone, Copy, PartialEq)]
struct Fingerprint(u32);

impl Fingerprint {
    const FREE: Self = Self(0);

    #[inline]
    fn of(key: Key) -> Self {
        Self(key.fingerprint().max(1))
    }
}

/// Some slots of a line, as a bit for each. It yields them from the first.
struct Slots(u32);

impl Slots {
    /// The first slot of a set that is not empty. The remainder only spares a bounds check.
    #[inline]
    fn first(&self) -> usize {
        self.0.trailing_zeros() as usize % SLOTS
    }
}

impl Iterator for Slots {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let slot = self.first();
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line {
    fingerprints: [Fingerprint; SLOTS],
    ids: [Id; SLOTS],
}

impl Line {
    const EMPTY: Self = Self { fingerprints: [Fingerprint::FREE; SLOTS], ids: [0; SLOTS] };

    /// It has no branch, so that it compiles to vector comparisons.
    #[inline]
    fn slots_with(&self, wanted: Fingerprint) -> Slots {
        let bit = |slot: usize| u32::from(self.fingerprints[slot] == wanted) << slot;
        Slots((0..SLOTS).fold(0, |bits, slot| bits | bit(slot)))
    }

    #[inline]
    fn has_room(&self) -> bool {
        self.fingerprints[SLOTS - 1] == Fingerprint::FREE
    }

    #[inline]
    fn set(&mut self, slot: usize, fingerprint: Fingerprint, id: Id) {
        self.fingerprints[slot] = fingerprint;
        self.ids[slot] = id;
    }

    #[inline]
    fn entries(&self) -> impl Iterator<Item = (Fingerprint, Id)> {
        let slots = self.fingerprints.iter().copied().zip(self.ids.iter().copied());
        slots.filter(|&(fingerprint, _)| fingerprint != Fingerprint::FREE)
    }
}

#[derive(Clone, Default)]
struct Shard {
    lines: Vec<Line>,
    entries: usize,
}

impl Shard {
    /// The fingerprint, read as a fraction of 2^32, times the number of lines. Unlike a mask this
    /// suits any number of lines, and it keeps the entries in order as the shard grows.
    #[inline]
    fn home(&self, fingerprint: Fingerprint) -> usize {
        ((u64::from(fingerprint.0) * self.lines.len() as u64) >> 32) as usize
    }

    #[inline]
    fn line_after(&self, place: usize) -> usize {
        if place + 1 < self.lines.len() { place + 1 } else { 0 }
    }

    #[inline]
    fn find(&self, fingerprint: Fingerprint, is_wanted: impl Fn(Id) -> bool) -> Option<Id> {
        let mut place = self.home(fingerprint);
        loop {
            // A shard has no lines until its first entry.
            let line = self.lines.get(place)?;
            for slot in line.slots_with(fingerprint) {
                if is_wanted(line.ids[slot]) {
                    return Some(line.ids[slot]);
                }
            }
            if line.has_room() {
                return None;
            }
            place = self.line_after(place);
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.entries == MOST_PER_LINE * self.lines.len()
    }

    #[inline]
    fn insert(&mut self, fingerprint: Fingerprint, id: Id) {
        self.entries += 1;
        let mut place = self.home(fingerprint);
        while !self.lines[place].has_room() {
            place = self.line_after(place);
        }
        let line = &mut self.lines[place];
        line.set(line.slots_with(Fingerprint::FREE).first(), fingerprint, id);
    }

    /// [`find`](Self::find) and then, if that fails, [`insert`](Self::insert), in one pass over the lines.
    #[inline]
    fn find_or_insert(
        &mut self,
        fingerprint: Fingerprint,
        is_wanted: impl Fn(Id) -> bool,
        new: Id,
    ) -> Option<Id> {
        let mut place = self.home(fingerprint);
        loop {
            let line = &mut self.lines[place];
            if let Some(slot) = line.slots_with(fingerprint).find(|&slot| is_wanted(line.ids[slot]))
            {
                return Some(line.ids[slot]);
            } else if line.has_room() {
                line.set(line.slots_with(Fingerprint::FREE).first(), fingerprint, new);
                self.entries += 1;
                return None;
            }
            place = self.line_after(place);
        }
    }

    /// Moves every entry into a longer row of lines, and returns the number of lines added.
    #[cold]
    fn grow(&mut self) -> usize {
        let before = self.lines.len();
        let added = if before < DOUBLING_LINES { before + 1 } else { before / 3 };
        let old_lines = std::mem::replace(&mut self.lines, vec![Line::EMPTY; before + added]);
        // `insert` would read back a line that has just been written, which stalls the processor.
        let mut slots_used = vec![0u8; before + added];
        for line in &old_lines {
            for (fingerprint, id) in line.entries() {
                let mut place = self.home(fingerprint);
                while usize::from(slots_used[place]) == SLOTS {
                    place = self.line_after(place);
                }
                self.lines[place].set(usize::from(slots_used[place]) % SLOTS, fingerprint, id);
                slots_used[place] += 1;
            }
        }
        added
    }
}

pub(super) struct Index {
    shards: Vec<Shard>,
    /// The lines of all shards.
    lines: usize,
}

impl Index {
    pub(super) fn new() -> Self {
        Self { shards: vec![Shard::default(); SHARDS], lines: 0 }
    }

    /// Starts to load the first so many `lines` that a lookup of `key` will read.
    #[inline]
    pub(super) fn prefetch(&self, key: Key, lines: usize) {
        let shard = &self.shards[key.shard()];
        // These addresses may lie past the shard's end, which does a prefetch no harm.
        let home = shard.lines.as_ptr().wrapping_add(shard.home(Fingerprint::of(key)));
        (0..lines).for_each(|further| prefetch(home.wrapping_add(further)));
    }

    /// The first node with the fingerprint of `key` that `is_wanted`.
    #[inline]
    pub(super) fn find(&self, key: Key, is_wanted: impl Fn(Id) -> bool) -> Option<Id> {
        self.shards[key.shard()].find(Fingerprint::of(key), is_wanted)
    }

    #[inline]
    pub(super) fn insert(&mut self, key: Key, id: Id) {
        self.shard_with_room(key).insert(Fingerprint::of(key), id);
    }

    /// As [`find`](Self::find), but if there is no such node, `key` leads to the node `new` from now on.
    #[inline]
    pub(super) fn find_or_insert(
        &mut self,
        key: Key,
        is_wanted: impl Fn(Id) -> bool,
        new: Id,
    ) -> Option<Id> {
        self.shard_with_room(key).find_or_insert(Fingerprint::of(key), is_wanted, new)
    }

    #[inline(always)]
    fn shard_with_room(&mut self, key: Key) -> &mut Shard {
        let shard = &mut self.shards[key.shard()];
        if shard.is_full() {
            self.lines += shard.grow();
        }
        shard
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        SHARDS * size_of::<Shard>() + self.lines * size_of::<Line>()
    }
}

#[cfg(test)]
mod tests {
    use super::{Index, Key};

    #[test]
    fn it_finds_exactly_what_was_put_in_even_when_keys_collide() {
        // Twenty nodes with one key fill more than two lines.
        for nodes_per_key in [1, 20] {
            let key = |id: u32| Key::of(&(id / nodes_per_key));
            let mut index = Index::new();
            for id in 0..200_000 {
                assert_eq!(index.find(key(id), |other| other == id), None);
                index.insert(key(id), id);
            }
            for id in 0..200_000 {
                assert_eq!(index.find(key(id), |other| other == id), Some(id));
            }
        }
    }
}
