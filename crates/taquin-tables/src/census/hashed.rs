//! Counting in a hash table, which holds one state of each class that has been reached.
//!
//! The table is split into shards by the hash. A thread expands a batch of the frontier, sorts the
//! children by shard, and then locks each shard once.

use std::sync::Mutex;

use taquin_core::{Meter, Stop, parallel, prefetch};

use super::counter::{Counter, Halt, MOST_FARTHEST, sum_of_jobs};

const SHARD_BITS: u32 = 6;
const SHARDS: usize = 1 << SHARD_BITS;
const WORDS_PER_JOB: usize = 1 << 15;
/// The slots of so many children are fetched at once, and then the keys that those point to.
const IN_FLIGHT: usize = 64;

/// A puzzle's states, in classes whose members are equally far from the goal. A class may have only one.
///
/// Each class has one key, of a fixed number of words. A *record* is a key and then the class's size.
pub trait Classes: Sync {
    /// What a class is made of.
    type State;

    /// The length of a key, which is at least 1.
    fn key_words(&self) -> usize;

    /// The most members that a class has.
    fn largest(&self) -> u64;

    /// The most records that [`expand`](Self::expand) gives for one key.
    fn branching(&self) -> usize;

    /// The record of the goal.
    fn goal(&self) -> Vec<u64>;

    /// Adds the record of each class that has a move into one of those that `keys` stand for.
    fn expand(&self, keys: &[u64], records: &mut Vec<u64>);

    /// The states of a class, each once.
    fn members(&self, key: &[u64]) -> Vec<Self::State>;
}

pub(super) struct Hashed<'a, S> {
    classes: &'a dyn Classes<State = S>,
    shards: Vec<Mutex<Shard>>,
    /// The keys that were expanded last.
    frontier: Vec<u64>,
    depth: u64,
    memory: Memory<'a>,
}

/// The bytes that all threads hold, and a meter that says when they are too many.
struct Memory<'a>(Mutex<(usize, Meter<'a>)>);

impl Memory<'_> {
    fn take(&self, more: usize) -> Result<(), Stop> {
        let (bytes, meter) = &mut *parallel::lock(&self.0);
        *bytes = bytes.saturating_add(more);
        meter.hold(*bytes)
    }

    /// Makes room in `words` for `more`, and for a quarter of its length if it must grow at all.
    fn reserve(&self, words: &mut Vec<u64>, more: usize) -> Result<(), Stop> {
        if words.capacity() - words.len() < more {
            let more = more.max(words.len() / 4);
            self.take((words.len() + more - words.capacity()) * size_of::<u64>())?;
            words.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }
}

impl<'a, S> Hashed<'a, S> {
    pub(super) fn new(classes: &'a dyn Classes<State = S>, meter: &Meter<'a>) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        let memory = Memory((0, meter.fork()).into());
        Self { classes, shards, frontier: Vec::new(), depth: 0, memory }
    }

    /// How many children the next depth takes.
    pub(super) fn children(&self) -> u64 {
        let waiting = |shard: &Shard| shard.keys.len() - shard.gathered;
        let words: usize = self.shards.iter().map(|shard| waiting(&parallel::lock(shard))).sum();
        // The goal is in no shard until it is expanded.
        (words / self.classes.key_words()).max(1) as u64 * self.classes.branching() as u64
    }

    /// Adds the classes of `records`, and counts the members of those that are new.
    fn insert(&self, records: &[u64]) -> Result<u64, Stop> {
        let words = self.classes.key_words();
        let usual = records.len() / (words + 1) / SHARDS * 5 / 4;
        let mut by_shard: [_; SHARDS] = std::array::from_fn(|_| Vec::with_capacity(usual));
        for record in records.chunks_exact(words + 1) {
            let hash = hash(&record[..words]);
            by_shard[(hash >> (64 - SHARD_BITS)) as usize].push(((hash >> 16) as u32, record));
        }
        let mut count = 0;
        for (shard, batch) in self.shards.iter().zip(by_shard).filter(|it| !it.1.is_empty()) {
            let mut shard = parallel::lock(shard);
            shard.reserve(batch.len(), words, &self.memory)?;
            for batch in batch.chunks(IN_FLIGHT) {
                batch
                    .iter()
                    .for_each(|&(tag, _)| prefetch(&raw const shard.slots[shard.home(tag)]));
                batch.iter().for_each(|&(tag, _)| shard.prefetch_key(tag, words));
                for &(tag, record) in batch {
                    count += if shard.insert(tag, &record[..words]) { record[words] } else { 0 };
                }
            }
        }
        Ok(count)
    }

    /// Makes the keys that have come since the last call the frontier.
    fn gather(&mut self) -> Result<(), Stop> {
        self.frontier.clear();
        for shard in &self.shards {
            let shard = &mut *parallel::lock(shard);
            let new = &shard.keys[shard.gathered..];
            self.memory.reserve(&mut self.frontier, new.len())?;
            self.frontier.extend(new);
            shard.gathered = shard.keys.len();
        }
        Ok(())
    }
}

impl<S> Counter<S> for Hashed<'_, S> {
    fn deepen(&mut self, meter: &mut Meter<'_>) -> Result<Option<u64>, Halt> {
        let words = self.classes.key_words();
        self.depth += 1;
        match self.depth {
            1 => return Ok(self.classes.goal().pop()),
            2 => drop(self.insert(&self.classes.goal())?),
            _ => {}
        }
        // No sooner, since the last depth that is asked for is usually the largest.
        self.gather()?;
        let branching = self.classes.branching().max(1);
        let parents = (WORDS_PER_JOB / branching / (words + 1)).max(1);
        let count = sum_of_jobs(self.frontier.chunks(parents * words), meter, |keys, meter| {
            let mut records = Vec::with_capacity(keys.len() / words * branching * (words + 1));
            self.classes.expand(keys, &mut records);
            meter.count((keys.len() / words) as u64, (records.len() / (words + 1)) as u64)?;
            Ok(self.insert(&records)?)
        })?;
        Ok((count > 0).then_some(count))
    }

    fn farthest(&self) -> Vec<S> {
        let mut keys = Vec::from_iter(self.frontier.chunks(self.classes.key_words()));
        keys.sort_unstable();
        keys.into_iter().flat_map(|key| self.classes.members(key)).take(MOST_FARTHEST).collect()
    }

    fn bytes(&self) -> u64 {
        parallel::lock(&self.memory.0).0 as u64
    }
}

/// Keys in the order of their arrival, and an index of them with linear probing.
#[derive(Default)]
struct Shard {
    keys: Vec<u64>,
    /// The words of `keys` that have been in a frontier.
    gathered: usize,
    /// 0, or 32 bits of a key's hash, its tag, above the key's number from 1.
    slots: Vec<u64>,
    len: usize,
}

impl Shard {
    #[inline]
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn prefetch_key(&self, tag: u32, words: usize) {
        let slot = self.slots[self.find(tag, |slot| (slot >> 32) as u32 == tag)];
        prefetch(self.keys.as_ptr().wrapping_add((slot as u32).saturating_sub(1) as usize * words));
    }

    /// The first slot from the home of `tag` on that is empty or `is_wanted`.
    #[inline]
    fn find(&self, tag: u32, is_wanted: impl Fn(u64) -> bool) -> usize {
        let mut at = self.home(tag);
        while self.slots[at] != 0 && !is_wanted(self.slots[at]) {
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        at
    }

    /// Makes room for `more` keys, with a quarter of the slots to spare.
    fn reserve(&mut self, more: usize, words: usize, memory: &Memory<'_>) -> Result<(), Stop> {
        memory.reserve(&mut self.keys, more * words)?;
        let len = self.len + more;
        if len < self.slots.len() / 4 * 3 {
            return Ok(());
        }
        let slots = u32::try_from(len * 5 / 2 + 8).map_err(|_| Stop::Memory)? as usize;
        memory.take((slots - self.slots.len()) * size_of::<u64>())?;
        let empty = bytemuck::try_zeroed_vec(slots).map_err(|()| Stop::Memory)?;
        for slot in std::mem::replace(&mut self.slots, empty).into_iter().filter(|&it| it != 0) {
            let at = self.find((slot >> 32) as u32, |_| false);
            self.slots[at] = slot;
        }
        Ok(())
    }

    /// Returns whether `key` is new.
    #[inline]
    fn insert(&mut self, tag: u32, key: &[u64]) -> bool {
        let key_of = |slot: u64| self.keys[(slot as u32 - 1) as usize * key.len()..].iter();
        let is_same = |slot: u64| {
            (slot >> 32) as u32 == tag && key_of(slot).zip(key).all(|(one, other)| one == other)
        };
        let at = self.find(tag, is_same);
        let is_new = self.slots[at] == 0;
        if is_new {
            self.len += 1;
            self.slots[at] = u64::from(tag) << 32 | self.len as u64;
            self.keys.extend(key.iter().copied());
        }
        is_new
    }
}

#[inline]
fn hash(key: &[u64]) -> u64 {
    let mix = |word: u64| (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(key.iter().fold(0, |hash, word| mix(hash ^ word)))
}
