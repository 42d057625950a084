//! Spreading states over many small hash tables, so that no one step of growth is large or slow.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

pub(crate) const SHARDS: usize = 256;

/// A state's hash.
#[derive(Clone, Copy)]
pub(crate) struct Key(pub(crate) u64);

impl Key {
    #[inline]
    pub(crate) fn of(state: &impl Hash) -> Self {
        let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9e37_79b9_7f4a_7c15;
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// The first shards get twice the share of the last. They then grow at different times,
    /// and the index as a whole grows smoothly.
    #[inline]
    pub(crate) fn shard(self) -> usize {
        let uniform = self.0 >> 32 & 0xffff;
        let skewed = (2 * uniform + ((uniform * uniform) >> 16)) / 3;
        (skewed as usize * SHARDS) >> 16
    }
}
