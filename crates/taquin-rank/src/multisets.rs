//! Permutations of a multiset.

use crate::arithmetic::{BINOMIALS, WORD_BITS};

/// The digits of a permutation of a multiset, in up to 64 places.
///
/// Each kind of item in turn takes some of the places that are still free. Its digit is the
/// colexicographic rank of that choice. The caller joins the digits, in either order, and may leave
/// out the last kind.
///
/// ```
/// use taquin_rank::MultisetDigits;
///
/// // In b a c a b, the two a's have one of 10 choices, and then the two b's one of 3.
/// let mut digits = MultisetDigits::new(5);
/// assert_eq!([digits.rank(2, 0b01010), digits.rank(2, 0b10001)], [Some(4), Some(1)]);
/// let mut digits = MultisetDigits::new(5);
/// assert_eq!([digits.unrank(2, 4), digits.unrank(2, 1)], [0b01010, 0b10001]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MultisetDigits {
    free: u64,
    free_count: usize,
}

impl MultisetDigits {
    /// The most places.
    pub const MOST_PLACES: usize = WORD_BITS;

    /// With so many `places`, all free.
    #[inline(always)]
    pub fn new(places: usize) -> Self {
        Self { free: u64::MAX, free_count: places }
    }

    /// The number of values of a digit, for a kind of `count` items with so many places `free`. It
    /// panics if either is above 64.
    #[inline(always)]
    pub fn radix(free: usize, count: usize) -> u64 {
        BINOMIALS[free][count]
    }

    /// The digit of the next kind, given a bit for each of its `places`, which must be free. `None`
    /// unless there are `count` of them.
    #[inline(always)]
    pub fn rank(&mut self, count: usize, places: u64) -> Option<u64> {
        let mut left = places;
        let mut digit = 0;
        for before in 0..count {
            let free_below = (self.free & !left & left.checked_sub(1)?).count_ones();
            digit += BINOMIALS[free_below as usize][before + 1];
            left &= left - 1;
        }
        self.take(count, places);
        (left == 0).then_some(digit)
    }

    /// The places of the next kind, of `count` items, whose `digit` must be below its radix.
    #[inline(always)]
    pub fn unrank(&mut self, count: usize, mut digit: u64) -> u64 {
        let mut places = 0;
        let mut index = self.free_count;
        for nth in (1..count + 1).rev() {
            index = match nth {
                1 => digit as usize,
                _ => BINOMIALS[..index].partition_point(|row| row[nth] <= digit) - 1,
            };
            digit -= BINOMIALS[index][nth];
            let from_index = (0..index).fold(self.free, |free, _| free & (free - 1));
            places |= from_index & from_index.wrapping_neg();
        }
        self.take(count, places);
        places
    }

    #[inline(always)]
    fn take(&mut self, count: usize, places: u64) {
        self.free &= !places;
        self.free_count -= count;
    }
}
