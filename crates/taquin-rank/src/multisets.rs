//! Permutations of a multiset.

use crate::arithmetic::{WORD_BITS, triangle};

static BINOMIALS: [[u64; WORD_BITS + 1]; WORD_BITS + 1] = triangle();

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
///
/// let (mut digits, mut word) = (MultisetDigits::new(5), ['c'; 5]);
/// digits.unrank(2, 4, |place| word[place] = 'a');
/// digits.unrank(2, 1, |place| word[place] = 'b');
/// assert_eq!(word, ['b', 'a', 'c', 'a', 'b']);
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
        let free = self.free;
        let index_of_lowest =
            |places: u64| Some((free & !places & places.checked_sub(1)?).count_ones() as usize);
        // Most kinds have one item, and `index` choose 1 needs no table.
        let mut digit = 0;
        let mut left = places;
        if count == 1 {
            digit = index_of_lowest(left)? as u64;
            left &= left - 1;
        } else {
            for before in 0..count {
                digit += BINOMIALS[index_of_lowest(left)?][before + 1];
                left &= left - 1;
            }
        }
        self.free &= !places;
        self.free_count -= count;
        (left == 0).then_some(digit)
    }

    /// Visits each place of the next kind, of `count` items, whose `digit` must be below its radix.
    #[inline(always)]
    pub fn unrank(&mut self, count: usize, mut digit: u64, mut visit: impl FnMut(usize)) {
        let mut index = self.free_count;
        for nth in (0..count).rev() {
            index = match nth {
                0 => digit as usize,
                _ => (0..index).rfind(|&index| BINOMIALS[index][nth + 1] <= digit).unwrap_or(0),
            };
            digit -= BINOMIALS[index][nth + 1];
            let place = (0..index).fold(self.free, |free, _| free & (free - 1)).trailing_zeros();
            self.free ^= 1 << place;
            visit(place as usize);
        }
        self.free_count -= count;
    }
}
