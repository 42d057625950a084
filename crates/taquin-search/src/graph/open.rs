//! A priority queue for many entries with few different priorities.

use std::collections::BTreeMap;

/// A bucket grows by blocks of at most this many entries, and never by doubling.
const BLOCK: usize = 1 << 10;
/// An allowance for a bucket's share of the tree, and its list of blocks.
const BUCKET_BYTES: usize = 192;

/// Gives back the least key first and, among equals, the latest entry.
pub(super) struct Open<K, T> {
    buckets: BTreeMap<K, Vec<Vec<T>>>,
    capacity: usize,
}

impl<K: Ord + Copy, T> Open<K, T> {
    pub(super) fn new() -> Self {
        Self { buckets: BTreeMap::new(), capacity: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, key: K, entry: T) {
        let blocks = self.buckets.entry(key).or_default();
        if blocks.last().is_none_or(|block| block.len() == block.capacity()) {
            let block = Vec::with_capacity((8 << blocks.len().min(16)).min(BLOCK));
            self.capacity += block.capacity();
            blocks.push(block);
        }
        let last = blocks.len() - 1;
        blocks[last].push(entry);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(K, T)> {
        let mut bucket = self.buckets.first_entry()?;
        let (key, blocks) = (*bucket.key(), bucket.get_mut());
        let entry = blocks.last_mut()?.pop()?;
        if let Some(spent) = blocks.pop_if(|block| block.is_empty()) {
            self.capacity -= spent.capacity();
        }
        if blocks.is_empty() {
            bucket.remove();
        }
        Some((key, entry))
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.capacity * size_of::<T>() + self.buckets.len() * BUCKET_BYTES
    }
}
