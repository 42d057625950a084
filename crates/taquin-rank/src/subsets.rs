//! Subsets of a fixed size.

use crate::arithmetic::binomial;
use crate::items::{Items, RankError, check_choice, require};

/// The subsets of `k` out of `0..n`, as ascending lists in lexicographic order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subsets {
    n: usize,
    k: usize,
    count: u64,
}

impl Subsets {
    /// The `n` choose `k` subsets.
    pub fn new(n: usize, k: usize) -> Result<Self, RankError> {
        check_choice(n, k)?;
        Ok(Self { n, k, count: binomial(n, k)? })
    }

    /// The number of ranks.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Of the subsets that agree before `index`, how many have more than `item` there.
    fn later(&self, index: usize, item: usize) -> Result<u64, RankError> {
        binomial(self.n - 1 - item, self.k - index)
    }

    /// The rank of `items`, which must ascend.
    pub fn rank(&self, items: &[u16]) -> Result<u64, RankError> {
        let in_range = items.last().is_none_or(|&last| usize::from(last) < self.n);
        let ascends = items.is_sorted_by(|a, b| a < b);
        require(items.len() == self.k && in_range && ascends, RankError::NotMember)?;
        items.iter().enumerate().try_fold(self.count - 1, |rank, (index, &item)| {
            Ok(rank - self.later(index, item.into())?)
        })
    }

    /// The items of `rank`, ascending.
    pub fn unrank(&self, rank: u64) -> Result<Items, RankError> {
        require(rank < self.count, RankError::OutOfRange)?;
        let mut items = Items::zeroed(self.k);
        let mut after = self.count - 1 - rank;
        let mut candidates = 0..self.n;
        for (index, item) in items.iter_mut().enumerate() {
            let fits = |candidate| {
                Some((candidate, after.checked_sub(self.later(index, candidate).ok()?)?))
            };
            let (found, rest) = candidates.find_map(fits).ok_or(RankError::OutOfRange)?;
            *item = found as u16;
            after = rest;
        }
        Ok(items)
    }
}
