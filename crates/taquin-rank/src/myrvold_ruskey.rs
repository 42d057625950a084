//! The linear-time ranking of Myrvold and Ruskey (2001).

use crate::arithmetic::pop_digit;
use crate::items::{Items, RankError, require};
use crate::lexicographic::Permutations;

/// The permutations of `0..n`, each numbered by the swaps that make it from the identity.
/// The order is not lexicographic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MyrvoldRuskey {
    n: usize,
    count: u64,
}

impl MyrvoldRuskey {
    /// All `n!` permutations.
    pub fn new(n: usize) -> Result<Self, RankError> {
        Ok(Self { n, count: Permutations::new(n)?.count() })
    }

    /// The number of ranks.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The rank of `items`.
    pub fn rank(&self, items: &[u16]) -> Result<u64, RankError> {
        require(items.len() == self.n, RankError::NotMember)?;
        let mut order = Items::zeroed(self.n);
        let mut place = Items::zeroed(self.n);
        order.copy_from_slice(items);
        let mut seen = 0u32;
        for (index, &item) in items.iter().enumerate() {
            *place.get_mut(usize::from(item)).ok_or(RankError::NotMember)? = index as u16;
            seen |= 1 << item;
        }
        require(seen.count_ones() as usize == self.n, RankError::NotMember)?;
        let mut rank = 0;
        let mut weight = 1;
        for last in (1..self.n).rev() {
            let displaced = order[last];
            order[usize::from(place[last])] = displaced;
            place[usize::from(displaced)] = place[last];
            rank += u64::from(displaced) * weight;
            weight *= last as u64 + 1;
        }
        Ok(rank)
    }

    /// The items of `rank`.
    pub fn unrank(&self, mut rank: u64) -> Result<Items, RankError> {
        require(rank < self.count, RankError::OutOfRange)?;
        let mut items = Items::zeroed(self.n);
        items.iter_mut().zip(0..).for_each(|(item, index)| *item = index);
        for len in (2..=self.n).rev() {
            items.swap(len - 1, pop_digit(&mut rank, len as u64) as usize);
        }
        Ok(items)
    }
}
