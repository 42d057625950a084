//! A priority queue for many entries with few different priorities.

use std::collections::BTreeMap;
use std::hash::Hash;

use crate::key::Key;

/// A bucket grows by blocks of at most this many entries, and never by doubling.
const BLOCK: usize = 1 << 10;
/// An allowance for a bucket and its share of the tree.
const BUCKET_BYTES: usize = 192;
const FRONT: usize = 32;
const HINTS: usize = 256;

/// A stack of the entries with one key.
struct Bucket<K, T> {
    key: K,
    /// It is empty only if the bucket is spare.
    top: Vec<T>,
    full: Vec<Vec<T>>,
}

/// Gives back the least key first and, among equals, the latest entry.
pub(super) struct Open<K, T> {
    /// A few entries that come before all the buckets', the next one last. Most entries that
    /// leave soon never need a bucket.
    front: Vec<(K, T)>,
    buckets: Vec<Bucket<K, T>>,
    spare: Vec<usize>,
    by_key: BTreeMap<K, usize>,
    /// The bucket with the least key.
    first: Option<usize>,
    /// By a key's hash, the bucket that it probably has.
    hints: Box<[u32; HINTS]>,
    capacity: usize,
}

impl<K: Ord + Hash + Copy, T> Open<K, T> {
    pub(super) fn new() -> Self {
        Self {
            front: Vec::new(),
            buckets: Vec::new(),
            spare: Vec::new(),
            by_key: BTreeMap::new(),
            first: None,
            hints: Box::new([0; HINTS]),
            capacity: 0,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, key: K, entry: T) {
        if self.first.is_some_and(|first| key > self.buckets[first].key) {
            return self.shelve(key, entry);
        }
        if self.front.len() < FRONT && self.front.last().is_none_or(|&(next, _)| next >= key) {
            return self.front.push((key, entry));
        }
        let place = self.front.iter().rposition(|&(other, _)| other >= key);
        self.front.insert(place.map_or(0, |place| place + 1), (key, entry));
        if self.front.len() > FRONT {
            let (key, entry) = self.front.remove(0);
            self.shelve(key, entry);
        }
    }

    #[inline]
    fn shelve(&mut self, key: K, entry: T) {
        let hint = Key::of(&key).0 as usize % HINTS;
        let hinted = self.buckets.get(self.hints[hint] as usize);
        let place = match hinted.filter(|bucket| bucket.key == key && !bucket.top.is_empty()) {
            Some(_) => self.hints[hint] as usize,
            None => self.bucket_of(key),
        };
        self.hints[hint] = place as u32;
        let Bucket { top, full, .. } = &mut self.buckets[place];
        if top.len() == top.capacity() {
            full.push(std::mem::replace(top, Vec::with_capacity((2 * top.len()).min(BLOCK))));
            self.capacity += top.capacity();
        }
        top.push(entry);
    }

    #[inline(never)]
    fn bucket_of(&mut self, key: K) -> usize {
        let place = *self.by_key.entry(key).or_insert_with(|| {
            self.spare.pop().unwrap_or_else(|| {
                let top = Vec::with_capacity(4);
                self.capacity += top.capacity();
                self.buckets.push(Bucket { key, top, full: Vec::new() });
                self.buckets.len() - 1
            })
        });
        self.buckets[place].key = key;
        self.first = self.by_key.first_key_value().map(|(_, &first)| first);
        place
    }

    #[inline]
    pub(super) fn least_key(&self) -> Option<K> {
        self.front.last().map(|&(key, _)| key).or_else(|| Some(self.buckets[self.first?].key))
    }

    /// An entry that has been queued for long, and will leave soon.
    #[inline]
    pub(super) fn upcoming(&self) -> Option<&T> {
        self.buckets[self.first?].top.iter().nth_back(4)
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(K, T)> {
        if let Some(next) = self.front.pop() {
            return Some(next);
        }
        let Bucket { key, top, full } = &mut self.buckets[self.first?];
        let next = (*key, top.pop()?);
        if top.is_empty() {
            if let Some(block) = full.pop() {
                self.capacity -= std::mem::replace(top, block).capacity();
            } else {
                self.spare.extend(self.by_key.remove(key));
                self.first = self.by_key.first_key_value().map(|(_, &first)| first);
            }
        }
        Some(next)
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.capacity * size_of::<T>() + self.buckets.len() * BUCKET_BYTES
    }
}

#[cfg(test)]
mod tests {
    use super::Open;

    #[test]
    fn it_agrees_with_a_plain_heap() {
        let mut random = taquin_core::Random::new(1);
        for keys in [3, 50, 5000] {
            let (mut open, mut heap) = (Open::new(), std::collections::BinaryHeap::new());
            for entry in 0..40_000 {
                if random.below(40_000) > entry {
                    let key = random.below(keys);
                    open.push(key, entry);
                    heap.push((std::cmp::Reverse(key), entry));
                } else {
                    let expected = heap.pop().map(|(key, entry)| (key.0, entry));
                    assert_eq!(open.least_key(), expected.map(|(key, _)| key));
                    assert_eq!(open.pop(), expected);
                }
            }
        }
    }
}
