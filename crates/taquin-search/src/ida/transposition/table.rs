//! The states that have been searched, as many as there is room for.
//!
//! A state's hash picks a bucket of a few entries. An entry holds the whole state, so no match is false. A new
//! state always gets in, since its neighbours are about to ask for it. It takes the place of the entry with the
//! smallest subtree, which is the cheapest to search again.

use std::num::NonZeroU16;

use taquin_core::{Cost, StateSpace, freeing, prefetch};

const WAYS: usize = 4;
const CACHE_LINE: usize = 64;
/// A small search makes no more buckets than twice this.
const FIRST_BUCKETS: usize = 16;
/// Dropping more states than this takes long enough to overrun a time limit.
const QUICKLY_DROPPED: usize = 1 << 16;

struct Entry<S> {
    state: S,
    /// That of the cheapest known path from the start.
    cost: Cost,
    hash: u32,
    /// The last pass that followed such a path.
    pass: NonZeroU16,
    /// The most nodes that have been expanded below it in a pass.
    subtree: u16,
}

/// Its entries come before its empty places.
type Bucket<S> = [Option<Entry<S>>; WAYS];

pub(super) struct Table<'a, P: StateSpace> {
    space: &'a P,
    buckets: Vec<Bucket<P::State>>,
    len: usize,
    /// What the states own.
    heap_bytes: usize,
    pass: NonZeroU16,
}

impl<'a, P: StateSpace> Table<'a, P> {
    const BUCKET_BYTES: usize = size_of::<Bucket<P::State>>();

    /// A table with no room yet.
    pub(super) fn new(space: &'a P) -> Self {
        Self { space, buckets: Vec::new(), len: 0, heap_bytes: 0, pass: NonZeroU16::MIN }
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets.len() * Self::BUCKET_BYTES + self.heap_bytes
    }

    pub(super) fn begin_pass(&mut self) {
        self.pass = self.pass.checked_add(1).unwrap_or_else(|| {
            self.buckets.iter_mut().flatten().flatten().for_each(|it| it.pass = NonZeroU16::MIN);
            NonZeroU16::MIN.saturating_add(1)
        });
    }

    /// Starts to load the bucket of `hash`.
    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        let bucket = self.buckets.as_ptr().wrapping_add(home(hash, self.buckets.len()));
        let lines = (Self::BUCKET_BYTES / CACHE_LINE + 1).min(WAYS);
        (0..=lines).for_each(|line| {
            let offset = (line * CACHE_LINE).min(Self::BUCKET_BYTES - 1);
            prefetch(bucket.cast::<u8>().wrapping_add(offset));
        });
    }

    /// Whether a path of this `cost` to `state` is dearer than a known one, or a repeat within this pass.
    #[inline]
    pub(super) fn rules_out(&self, hash: u32, state: &P::State, cost: Cost) -> bool {
        let bucket = self.buckets.get(home(hash, self.buckets.len()));
        let known = bucket
            .and_then(|it| it.iter().flatten().find(|it| it.hash == hash && it.state == *state));
        known.is_some_and(|it| it.cost < cost || (it.cost == cost && it.pass == self.pass))
    }

    /// Notes that this pass has followed a path of this `cost` to `state`, and expanded `subtree` nodes from there.
    #[inline]
    pub(super) fn record(&mut self, hash: u32, state: P::State, cost: Cost, subtree: u16) {
        let place = home(hash, self.buckets.len());
        let Some(bucket) = self.buckets.get_mut(place) else { return };
        match bucket.iter_mut().flatten().find(|it| it.hash == hash && it.state == state) {
            Some(known) if known.cost < cost => {}
            Some(known) => {
                known.cost = cost;
                known.pass = self.pass;
                known.subtree = known.subtree.max(subtree);
            }
            None => self.insert(place, Entry { state, cost, hash, pass: self.pass, subtree }),
        }
    }

    #[inline]
    fn insert(&mut self, place: usize, entry: Entry<P::State>) {
        let worth = |slot: &&mut Option<Entry<_>>| slot.as_ref().map(|it| it.subtree);
        let slot = self.buckets[place].iter_mut().min_by_key(worth).expect("a bucket has places");
        self.heap_bytes += self.space.heap_bytes(&entry.state);
        match slot.replace(entry) {
            Some(old) => self.heap_bytes -= self.space.heap_bytes(&old.state),
            None => self.len += 1,
        }
    }

    /// Shrinks until it takes at most `room` bytes.
    #[inline]
    pub(super) fn shrink_to(&mut self, room: usize) {
        while self.bytes() > room {
            // A little more than is needed, so that it is seldom done.
            let buckets = self.buckets_within(room).min(self.buckets.len());
            self.resize(buckets - buckets.div_ceil(8));
        }
    }

    /// The buckets that it should grow to and the bytes that it would then take, if it is half full and `room` allows.
    #[inline]
    pub(super) fn growth_within(&self, room: usize) -> Option<(usize, usize)> {
        let now = self.buckets.len();
        if self.len < now * WAYS / 2 || room / 3 * 2 < self.bytes() {
            return None;
        }
        // Halves of the greatest size, so that it doubles until it has just that.
        let mut sizes =
            std::iter::successors(Some(self.buckets_within(room)), |size| Some(size / 2));
        let is_first = |size: &usize| *size <= (3 * now).max(2 * FIRST_BUCKETS);
        let next = sizes.find(is_first).filter(|&next| next > now + now / 4)?;
        Some((next, next * Self::BUCKET_BYTES + self.heap_bytes))
    }

    /// How many full buckets `room` holds, if their states are like those so far.
    fn buckets_within(&self, room: usize) -> usize {
        let owned = self.heap_bytes.div_ceil(self.len.max(1));
        (room / (Self::BUCKET_BYTES + WAYS * owned)).min(u32::MAX as usize)
    }

    /// Changes the number of buckets in place, so that growth needs no room for a second table.
    #[cold]
    pub(super) fn resize(&mut self, buckets: usize) {
        let before = self.buckets.len();
        // Entries move up as it grows and down as it shrinks, always into buckets that have been dealt with.
        if buckets > before {
            self.buckets.reserve_exact(buckets - before);
            self.buckets.resize_with(buckets, Bucket::default);
            (0..before).rev().for_each(|place| self.rehash(place, buckets));
        } else {
            (0..before).for_each(|place| self.rehash(place, buckets));
            self.buckets.truncate(buckets);
            self.buckets.shrink_to_fit();
        }
    }

    /// Moves the entries at `place` to their homes among so many `buckets`.
    fn rehash(&mut self, place: usize, buckets: usize) {
        for entry in std::mem::take(&mut self.buckets[place]).into_iter().flatten() {
            self.len -= 1;
            self.heap_bytes -= self.space.heap_bytes(&entry.state);
            if buckets > 0 {
                self.insert(home(entry.hash, buckets), entry);
            }
        }
    }

    /// Leaves the destructors of many states to another thread.
    pub(super) fn free_elsewhere(self) {
        let sendable = self.space.sendable();
        if std::mem::needs_drop::<P::State>() && sendable.is_some() && self.len > QUICKLY_DROPPED {
            let states = self.buckets.into_iter().flatten().flatten().map(|it| (it.state, ()));
            freeing::drop_states_elsewhere(vec![states.collect()], sendable);
        }
    }
}

/// The hash, read as a fraction of 2^32, times the number of buckets. Unlike a mask this suits any number of
/// buckets, and keeps the entries in order when that changes.
#[inline]
fn home(hash: u32, buckets: usize) -> usize {
    ((u64::from(hash) * buckets as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Numbers;

    impl StateSpace for Numbers {
        type State = u32;
        type Move = ();
        fn moves(&self, _: &u32) -> impl Iterator<Item = ()> {
            std::iter::empty()
        }
        fn apply(&self, _: &mut u32, (): ()) {}
        fn is_goal(&self, _: &u32) -> bool {
            false
        }
    }

    #[test]
    fn an_old_pass_is_never_taken_for_the_present_one() {
        let mut table = Table::new(&Numbers);
        table.resize(1);
        table.begin_pass();
        table.record(0, 7, 5, 0);
        assert!(table.rules_out(0, &7, 5) && !table.rules_out(0, &7, 4));
        assert!(!table.rules_out(0, &8, 6), "another state has the same hash");
        for _ in 0..200_000 {
            table.begin_pass();
            assert!(!table.rules_out(0, &7, 5) && table.rules_out(0, &7, 6));
        }
    }

    #[test]
    fn entries_outlive_a_change_of_size_where_there_is_room() {
        let hash = |state: u32| state << 24;
        let mut table = Table::new(&Numbers);
        table.resize(64);
        (0..256).for_each(|state| table.record(hash(state), state, 0, state as u16));
        for (buckets, kept) in [(100, 256), (1000, 256), (64, 256), (1, 4), (0, 0)] {
            table.resize(buckets);
            let known = (0..256).filter(|state| table.rules_out(hash(*state), state, 1));
            assert_eq!(
                (Vec::from_iter(known), table.len),
                (Vec::from_iter(256 - kept..256), kept as usize)
            );
        }
    }
}
