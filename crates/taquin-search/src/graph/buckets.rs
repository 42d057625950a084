//! A priority queue for many entries with few different keys.
//!
//! A binary heap would store a key with each entry, and sift through a large array. Here each key
//! in use has one *bucket*, a stack of bare entries, and only the buckets are kept in order.
//!
//! ```text
//! by_key         buckets
//!   41  ---->    [ full block | full block | top ]     `least`: pops come from this top
//!   43  ---->    [ full block | top ]
//!                [ ]                                   spare: it waits for a new key
//! ```

use std::collections::BTreeMap;
use std::hash::Hash;
use std::mem;

use crate::key::Key;

/// A bucket grows by adding blocks, and so never copies its entries. Each block holds twice as
/// many as the last, within these limits.
const FIRST_BLOCK: usize = 4;
const LARGEST_BLOCK: usize = 1 << 10;
/// An allowance for a bucket and its share of the tree and the hints.
const BUCKET_BYTES: usize = 256;
/// There are at least so many hints, and more where there are many buckets.
const FIRST_HINTS: usize = 256;
const HINTS_PER_BUCKET: usize = 8;
/// A prefetch for the entry this far from the top is complete by the time that it leaves.
const PREFETCH_DEPTH: usize = 4;

/// A stack of the entries with one key.
struct Bucket<K, T> {
    key: K,
    /// It is empty only if the bucket is spare.
    top: Vec<T>,
    full_blocks: Vec<Vec<T>>,
}

/// Gives back the least key first and, among equals, the latest entry.
pub(super) struct Buckets<K, T> {
    /// In no order. The fields below name a bucket by its place here.
    buckets: Vec<Bucket<K, T>>,
    spare: Vec<usize>,
    by_key: BTreeMap<K, usize>,
    /// The bucket with the least key.
    least: Option<usize>,
    /// A cache before `by_key`: for a key's hash, the bucket of the last push with that hash. Its length is a
    /// power of two.
    hints: Vec<u32>,
    /// The entries that all blocks have room for.
    capacity: usize,
}

impl<K: Ord + Hash + Copy, T> Buckets<K, T> {
    pub(super) fn new() -> Self {
        Self {
            buckets: Vec::new(),
            spare: Vec::new(),
            by_key: BTreeMap::new(),
            least: None,
            hints: vec![0; FIRST_HINTS],
            capacity: 0,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, key: K, entry: T) {
        let place = self.place_of(key);
        let Bucket { top, full_blocks, .. } = &mut self.buckets[place];
        if top.len() == top.capacity() {
            let block = Vec::with_capacity((2 * top.len()).min(LARGEST_BLOCK));
            self.capacity += block.capacity();
            full_blocks.push(mem::replace(top, block));
        }
        top.push(entry);
    }

    /// The bucket for `key`, by its hint if that is right.
    #[inline]
    fn place_of(&mut self, key: K) -> usize {
        let hint = Key::of(&key).fingerprint() as usize & (self.hints.len() - 1);
        let hinted = self.hints[hint] as usize;
        let is_right = |bucket: &Bucket<K, T>| bucket.key == key && !bucket.top.is_empty();
        if self.buckets.get(hinted).is_some_and(is_right) {
            return hinted;
        }
        self.find_or_add(key, hint)
    }

    #[inline(never)]
    fn find_or_add(&mut self, key: K, hint: usize) -> usize {
        let place = *self.by_key.entry(key).or_insert_with(|| {
            self.spare.pop().unwrap_or_else(|| {
                let top = Vec::with_capacity(FIRST_BLOCK);
                self.capacity += top.capacity();
                self.buckets.push(Bucket { key, top, full_blocks: Vec::new() });
                self.buckets.len() - 1
            })
        });
        self.buckets[place].key = key;
        self.find_least();
        self.hints[hint] = place as u32;
        if self.hints.len() < HINTS_PER_BUCKET * self.buckets.len() {
            // With one more bit of a key's hash, its hint is in the same place of either half.
            self.hints.extend_from_within(..);
        }
        place
    }

    #[inline]
    fn find_least(&mut self) {
        self.least = self.by_key.first_key_value().map(|(_, &place)| place);
    }

    #[inline]
    pub(super) fn least_key(&self) -> Option<K> {
        Some(self.buckets[self.least?].key)
    }

    /// An entry that will leave soon, but not so soon that a prefetch for it would come too late.
    #[inline]
    pub(super) fn upcoming(&self) -> Option<&T> {
        self.buckets[self.least?].top.iter().nth_back(PREFETCH_DEPTH)
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(K, T)> {
        let Bucket { key, top, full_blocks } = &mut self.buckets[self.least?];
        let next = (*key, top.pop()?);
        if top.is_empty() {
            if let Some(block) = full_blocks.pop() {
                self.capacity -= mem::replace(top, block).capacity();
            } else {
                self.spare.extend(self.by_key.remove(key));
                self.find_least();
            }
        }
        Some(next)
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.capacity * size_of::<T>() + self.buckets.len() * BUCKET_BYTES
    }
}
