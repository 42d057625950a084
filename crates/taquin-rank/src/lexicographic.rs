//! Permutations in dictionary order, through their Lehmer digits: each item's position among
//! the items that are still unused.

use crate::arithmetic::{pop_digit, push_digit};
use crate::items::{Items, RankError, check_choice, require};

/// Up to this many items, one word holds a four-bit field for each, and the work is linear.
const NIBBLES: usize = 16;
const ASCENDING: u64 = 0xfedc_ba98_7654_3210;

/// The ordered choices of `k` out of `0..n`, in lexicographic order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permutations {
    n: usize,
    k: usize,
    count: u64,
}

impl Permutations {
    /// All `n!` permutations.
    pub fn new(n: usize) -> Result<Self, RankError> {
        Self::partial(n, n)
    }

    /// The `n! / (n - k)!` arrangements of `k` items.
    #[inline]
    pub fn partial(n: usize, k: usize) -> Result<Self, RankError> {
        check_choice(n, k)?;
        let count = (n - k..n).try_fold(1u64, |count, below| count.checked_mul(below as u64 + 1));
        Ok(Self { n, k, count: count.ok_or(RankError::Overflow)? })
    }

    /// The number of ranks.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The rank of `items`.
    #[inline]
    pub fn rank(&self, items: &[u16]) -> Result<u64, RankError> {
        self.rank_and_digit_sum(items).map(|(rank, _)| rank)
    }

    /// The same rank for an inner loop. `items` must be different ones below `n`, which is at most
    /// 32; otherwise the rank means nothing.
    #[inline(always)]
    pub fn rank_unchecked(n: usize, items: impl Iterator<Item = u8>) -> u64 {
        let mut unused = u32::MAX;
        let mut rank = 0;
        for (index, item) in items.enumerate() {
            let bit = 1 << (item % 32);
            rank = push_digit(rank, (n - index) as u64, (unused & (bit - 1)).count_ones().into());
            unused ^= bit;
        }
        rank
    }

    /// The items of `rank`.
    #[inline]
    pub fn unrank(&self, rank: u64) -> Result<Items, RankError> {
        let mut items = self.digits(rank)?;
        self.decode(&mut items);
        Ok(items)
    }

    #[inline(always)]
    fn rank_and_digit_sum(&self, items: &[u16]) -> Result<(u64, u64), RankError> {
        require(items.len() == self.k, RankError::NotMember)?;
        let mut rank = 0u64;
        let mut sum = 0u64;
        let mut valid = true;
        let mut push = |index: usize, digit: u64| {
            rank = push_digit(rank, (self.n - index) as u64, digit);
            sum = sum.wrapping_add(digit);
        };
        if self.n <= NIBBLES {
            // Field i holds the number of unused items below i.
            let mut unused_below = ASCENDING;
            let mut used = 0u32;
            let mut largest = 0;
            for (index, &item) in items.iter().enumerate() {
                let shift = item % 16 * 4;
                push(index, (unused_below >> shift) & 15);
                unused_below = unused_below.wrapping_sub(0x1111_1111_1111_1110 << shift);
                used |= 1 << (item % 16);
                largest = largest.max(item);
            }
            valid = used.count_ones() as usize == self.k && usize::from(largest) < self.n.max(1);
        } else {
            // A count that fits in u64 keeps k at 20 or less.
            for (index, &item) in items.iter().enumerate() {
                let earlier = &items[..index];
                valid &= usize::from(item) < self.n && !earlier.contains(&item);
                let used_below = earlier.iter().filter(|&&other| other < item).count();
                push(index, u64::from(item).wrapping_sub(used_below as u64));
            }
        }
        require(valid, RankError::NotMember).map(|()| (rank, sum))
    }

    #[inline]
    fn digits(&self, mut rank: u64) -> Result<Items, RankError> {
        require(rank < self.count, RankError::OutOfRange)?;
        let mut digits = Items::zeroed(self.k);
        for (index, digit) in digits.iter_mut().enumerate().rev() {
            *digit = pop_digit(&mut rank, (self.n - index) as u64) as u16;
        }
        Ok(digits)
    }

    #[inline]
    fn decode(&self, digits: &mut [u16]) {
        if self.n <= NIBBLES {
            let mut unused = ASCENDING;
            for digit in digits {
                let shift = *digit * 4;
                *digit = (unused >> shift) as u16 & 15;
                let below = (1 << shift) - 1;
                unused = (unused & below) | ((unused >> 4) & !below);
            }
        } else {
            for index in (0..digits.len()).rev() {
                let item = digits[index];
                digits[index + 1..]
                    .iter_mut()
                    .for_each(|later| *later += u16::from(*later >= item));
            }
        }
    }
}

/// The even permutations of `0..n`, in lexicographic order with no gaps.
///
/// Ranks `2r` and `2r + 1` of all permutations differ by a swap of the last two items, so
/// exactly one of them is even. It gets rank `r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvenPermutations(Permutations);

impl EvenPermutations {
    /// The `n! / 2` even permutations; one if `n` is below 2.
    pub fn new(n: usize) -> Result<Self, RankError> {
        Permutations::new(n).map(Self)
    }

    /// The number of ranks.
    #[inline]
    pub fn count(&self) -> u64 {
        self.0.count.div_ceil(2)
    }

    /// The rank of `items`.
    #[inline]
    pub fn rank(&self, items: &[u16]) -> Result<u64, RankError> {
        let (rank, inversions) = self.0.rank_and_digit_sum(items)?;
        require(inversions % 2 == 0, RankError::Odd).map(|()| rank / 2)
    }

    /// The items of `rank`.
    #[inline]
    pub fn unrank(&self, rank: u64) -> Result<Items, RankError> {
        let mut items = self.0.digits(rank.saturating_mul(2))?;
        let odd = items.iter().sum::<u16>() % 2;
        if let [.., last_choice, _] = &mut *items {
            *last_choice = odd;
        }
        self.0.decode(&mut items);
        Ok(items)
    }
}
